"""What people have said about concerns. A review is only ever added, never changed."""

from datetime import date
from enum import StrEnum
from typing import Any

import pandas as pd
from sqlalchemy import select

from pipeline.continuity import is_worse, overlapping
from pipeline.errors import InputError
from pipeline.store import audit
from pipeline.store.notes import checked_text
from pipeline.store.records import Review
from pipeline.store.veil import COLLEAGUE, HIDDEN
from pipeline.store.view import RunView


class Verdict(StrEnum):
    NOTE = "Note"
    ESCALATED = "Escalated"
    CONFIRMED = "Confirmed"
    EXPLAINED = "Explained"


REOPENED, NOTED = "Reopened", "Noted"


def add_review(view: RunView, concern: Any, verdict: Verdict, note: str, until: date | None = None) -> None:
    """`concern` is a row of the view's concerns."""
    note = checked_text(note, {Verdict.NOTE: "the note", Verdict.EXPLAINED: "the explanation"}.get(verdict))
    if verdict == Verdict.EXPLAINED and (until is None or until < date.today()):
        raise InputError("Choose the date until which the explanation holds: today or later.")
    review = Review(
        book_id=view.book.id,
        client_key=int(concern.client),
        run_id=view.run.id,
        category=concern.category,
        kind=concern.kind,
        start=concern.start.date(),
        end=concern.end.date(),
        amount=float(concern.amount),
        verdict=verdict,
        note=note,
        until=until if verdict == Verdict.EXPLAINED else None,
        actor=view.viewer.name,
    )
    with view.store.transaction() as session:
        session.add(review)
        audit.record(session, review.actor, audit.Event.REVIEWED, view.book.id, review.client_key, verdict)


def reviews_of(view: RunView, concerns: pd.DataFrame) -> pd.DataFrame:
    """Each review of these concerns from any run, oldest first. `row` is the concern's index label."""
    wanted = select(Review, Review.client_key.label("client")).filter_by(book_id=view.book.id)
    if view.at:
        wanted = wanted.where(Review.created_at <= view.at)
    if concerns.client.nunique() == 1:
        wanted = wanted.filter_by(client_key=int(concerns.client.iloc[0]))
    with view.store.transaction() as session:
        reviews = pd.read_sql(
            wanted, session.connection(), parse_dates=["start", "end", "until", "created_at"]
        )
    reviews = reviews.astype({"client": "int64", "category": "str", "amount": float})
    if view.is_veiled:
        reviews = reviews.assign(actor=COLLEAGUE, note=reviews.note.map(lambda note: note and HIDDEN))
    return overlapping(concerns[["client", "category", "start", "end", "amount"]], reviews).sort_values("id")


def with_standing(view: RunView, concerns: pd.DataFrame) -> pd.DataFrame:
    """Add `standing`, the latest verdict or else whether there is a note, and `until`.

    An explanation holds until its date, or until the concern is materially worse than the one explained.
    """
    reviews = reviews_of(view, concerns)
    latest = reviews[reviews.verdict != Verdict.NOTE].drop_duplicates("row", keep="last").set_index("row")
    expired = latest.until < pd.Timestamp(view.at.date() if view.at else date.today())
    worse = is_worse(latest.amount, latest.amount_then, view.summary.policy.worse_by)
    standing = latest.verdict.mask((latest.verdict == Verdict.EXPLAINED) & (expired | worse), REOPENED)
    standing = standing.reindex(reviews.row.unique(), fill_value=NOTED)
    return concerns.join(pd.DataFrame({"standing": standing.astype("str"), "until": latest.until}))
