"""Turn reviews into cases: one for each concern, closed if it was last explained, and otherwise open."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

from pipeline.store.migrations.resuming import has_table

revision = "0004"
down_revision = "0003"

# A review had no due date, so none is overdue on the day of the upgrade.
DUE_IN = timedelta(days=14)
BLANK: dict[str, Any] = {
    "note": "",
    "seen": [],
    "owner": None,
    "due": None,
    "driver": None,
    "outcome": None,
    "until": None,
}


def upgrade() -> None:
    entries = op.create_table(
        "case_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("case_id", sa.String(), nullable=False),
        sa.Column("run_id", sa.String(), nullable=False),
        sa.Column("step", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("seen", sa.JSON(), nullable=False),
        sa.Column("owner", sa.String(), nullable=True),
        sa.Column("due", sa.Date(), nullable=True),
        sa.Column("driver", sa.String(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("until", sa.Date(), nullable=True),
        sa.Column("book_id", sa.String(), nullable=False),
        sa.Column("client_key", sa.BigInteger(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["book_id"], ["books.id"], name=op.f("fk_case_entries_book_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["client_key"], ["clients.key"], name=op.f("fk_case_entries_client_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_case_entries")),
        if_not_exists=True,
    )
    for column in ("book_id", "case_id", "client_key"):
        op.create_index(op.f(f"ix_case_entries_{column}"), "case_entries", [column], if_not_exists=True)

    if not has_table("reviews"):
        return
    op.execute(entries.delete())
    reviews = sa.Table("reviews", sa.MetaData(), autoload_with=op.get_bind())
    concerns = _by_concern(op.get_bind().execute(reviews.select().order_by(reviews.c.id)).all())
    rows = [entry for concern in concerns for entry in _journal(concern)]
    if rows:
        op.bulk_insert(entries, sorted(rows, key=lambda entry: entry["created_at"]))
    op.drop_table("reviews")


def _by_concern(reviews: Sequence[Any]) -> list[list[Any]]:
    """Reviews of one client and category whose dates meet are of one concern, seen in different runs."""
    groups: dict[tuple, list[list[Any]]] = defaultdict(list)
    for review in reviews:
        alike = groups[review.client_key, review.category]
        same = [group for group in alike if group[-1].start <= review.end and review.start <= group[-1].end]
        if same:
            same[-1].append(review)
        else:
            alike.append([review])
    return [group for alike in groups.values() for group in alike]


def _journal(reviews: list[Any]) -> Iterator[dict[str, Any]]:
    case_id, is_closed = secrets.token_hex(6), False

    def entry(review: Any, step: str, **fields: Any) -> dict[str, Any]:
        signed = {
            name: getattr(review, name) for name in ("book_id", "client_key", "run_id", "actor", "created_at")
        }
        return BLANK | signed | {"case_id": case_id, "step": step, "day": review.created_at.date()} | fields

    first = reviews[0]
    yield entry(first, "Opened", seen=[_seen(first)], owner=first.actor, due=date.today() + DUE_IN)
    for review in reviews:
        if review.verdict == "Note":
            yield entry(review, "Note", note=review.note)
            continue
        if is_closed:
            yield entry(review, "Opened again")
        is_closed = review.verdict == "Explained"
        closing = {"outcome": "Explained", "until": review.until} if is_closed else {}
        step = "Closed" if is_closed else review.verdict
        yield entry(review, step, note=review.note, seen=[_seen(review)], **closing)


def _seen(review: Any) -> dict[str, Any]:
    """A review kept no rate, so its concern's average stands in."""
    weeks = max(((review.end - review.start).days + 1) / 7, 4)
    return {
        "source": "Concern",
        "subject": review.category,
        "kind": review.kind,
        "start": str(review.start),
        "end": str(review.end),
        "amount": review.amount,
        "rate": review.amount / weeks,
    }
