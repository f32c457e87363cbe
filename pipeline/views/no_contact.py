"""Clients whom nobody has spoken to for a year. It is no part of a run, so that logging a call ends it at once."""

from collections.abc import Mapping
from datetime import date, timedelta

import pandas as pd

from pipeline.concerns.model import EventKind
from pipeline.core import formats
from pipeline.ledger.tables import no_rows
from pipeline.views.contacts import Contact
from pipeline.views.run_view import RunView

NO_CONTACT = timedelta(days=365)
_NOT_IN_OLDER_RUNS = {"last_review": "TIMESTAMP", "last_contact": "TIMESTAMP"}

Logged = tuple[tuple[int, date], ...]  # Clients' keys, each with the day of their last logged contact.


def book_date(view: RunView) -> date:
    """The firm's table knows of no contact after its data ends, so the year is not counted to today."""
    return view.spending.as_of if view.summary.spending else view.run.created_at.date()


def split_log(view: RunView, log: Mapping[int, Contact]) -> tuple[set[int], Logged]:
    """Those who have been reached within the year, and the others who ever were."""
    year_ago = book_date(view) - NO_CONTACT
    reached = {key: contact.last for key, contact in log.items() if contact.last}
    earlier = tuple(sorted((key, day) for key, day in reached.items() if day <= year_ago))
    return reached.keys() - dict(earlier), earlier


def no_contact_events(view: RunView, logged: Logged) -> pd.DataFrame:
    """Like a run's events, and dated by the day that the year was up. A client with no date on record has none."""
    rows = view.query(
        f"""
        SELECT client, max(day) AS last_day FROM (
            SELECT client, greatest(last_review, last_contact)::DATE AS day
            FROM (FROM profiles UNION ALL BY NAME FROM {no_rows(_NOT_IN_OLDER_RUNS)})
            UNION ALL SELECT unnest($keys::BIGINT[]), unnest($days::DATE[])
        ) GROUP BY client HAVING max(day) <= $year_ago
        """,
        keys=[key for key, _ in logged],
        days=[day for _, day in logged],
        year_ago=book_date(view) - NO_CONTACT,
    )
    last = rows.pop("last_day")
    reasons = {day: f"The last contact on record was on {formats.day(day)}" for day in last.unique()}
    return rows.assign(
        kind=EventKind.NO_CONTACT.value,
        subject=EventKind.NO_CONTACT.value,
        start=last + NO_CONTACT,
        end=last + NO_CONTACT,
        reason=last.map(reasons),
        rows=[()] * len(rows),
        get_in_touch=True,
        **dict.fromkeys(["amount", "category", "party", "party_id"]),
    )
