"""What people have said about concerns. A review is only ever added, never changed."""

from datetime import date
from enum import StrEnum
from typing import Any

import pandas as pd
from sqlalchemy import select

from pipeline.continuity import is_worse, overlapping
from pipeline.errors import InputError
from pipeline.store.records import Review
from pipeline.store.view import RunView

MAX_NOTE_LENGTH = 2000


class Verdict(StrEnum):
    NOTE = "Note"
    ESCALATED = "Escalated"
    CONFIRMED = "Confirmed"
    EXPLAINED = "Explained"


REOPENED = "Reopened"


def add_review(view: RunView, concern: Any, verdict: Verdict, note: str, until: date | None = None) -> None:
    """`concern` is a row of the view's concerns."""
    note = note.strip()
    if not note and verdict in (Verdict.NOTE, Verdict.EXPLAINED):
        raise InputError(
            "Write the explanation first." if verdict == Verdict.EXPLAINED else "Write the note first."
        )
    if len(note) > MAX_NOTE_LENGTH:
        raise InputError(f"A note can have up to {MAX_NOTE_LENGTH:,} characters.")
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


def reviews_of(view: RunView, concerns: pd.DataFrame) -> pd.DataFrame:
    """Each review of these concerns from any run, oldest first. `row` is the concern's index label."""
    wanted = select(Review, Review.client_key.label("client")).filter_by(book_id=view.book.id)
    if concerns.client.nunique() == 1:
        wanted = wanted.filter_by(client_key=int(concerns.client.iloc[0]))
    with view.store.transaction() as session:
        reviews = pd.read_sql(
            wanted, session.connection(), parse_dates=["start", "end", "until", "created_at"]
        )
    reviews = reviews.astype({"client": "int64", "category": "str", "amount": float})
    return overlapping(concerns[["client", "category", "start", "end", "amount"]], reviews).sort_values("id")


def with_standing(view: RunView, concerns: pd.DataFrame) -> pd.DataFrame:
    """Add `standing`, the latest verdict if there is one, and `until`.

    An explanation holds until its date, or until the concern is materially worse than the one explained.
    """
    reviews = reviews_of(view, concerns)
    latest = reviews[reviews.verdict != Verdict.NOTE].drop_duplicates("row", keep="last").set_index("row")
    expired = latest.until < pd.Timestamp(date.today())
    worse = is_worse(latest.amount, latest.amount_then, view.summary.policy.worse_by)
    standing = latest.verdict.mask((latest.verdict == Verdict.EXPLAINED) & (expired | worse), REOPENED)
    return concerns.join(pd.DataFrame({"standing": standing.astype("str"), "until": latest.until}))
