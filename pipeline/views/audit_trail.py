"""Read the audit trail. Names are looked up as it is read, so an erased client has none."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

import pandas as pd
from sqlalchemy import ColumnElement, Select, and_, case, func, select

from pipeline.store.home import Store
from pipeline.store.kinds import NOTE_ACTIONS, Action
from pipeline.store.records import AuditRow, Book, Client

ROWS_AT_ONCE = 20_000
# The first release gave every kind of note one name, and its kind as the detail. Rows are never rewritten.
_WHAT = case(
    *(
        (and_(AuditRow.event == Action.NOTED, AuditRow.detail == kind), what)
        for kind, what in NOTE_ACTIONS.items()
    ),
    else_=AuditRow.event,
)
EXPORTED: dict[str, Any] = {
    "row": AuditRow.number,
    "time_utc": AuditRow.created_at,
    "who": AuditRow.actor,
    "what": _WHAT,
    "book": Book.name,
    "client_id": Client.client_id,
    "client_key": AuditRow.client_key,
    "detail": AuditRow.detail,
    "hash": AuditRow.hash,
}


@dataclass(frozen=True)
class TrailFilter:
    event: str | None = None
    actor: str | None = None
    client: int | None = None
    first: date | None = None  # Days are the server's, as are the times that pages show.
    last: date | None = None

    def conditions(self) -> list[ColumnElement[bool]]:
        wanted = (_WHAT, self.event), (AuditRow.actor, self.actor), (AuditRow.client_key, self.client)
        found = [column == value for column, value in wanted if value]
        if self.first:
            found.append(AuditRow.created_at >= _in_utc(self.first, time.min))
        if self.last:
            found.append(AuditRow.created_at <= _in_utc(self.last, time.max))
        return found


def actors(store: Store) -> list[str]:
    with store.transaction() as session:
        return list(session.scalars(select(AuditRow.actor).distinct().order_by(AuditRow.actor)))


def count_rows(store: Store, chosen: TrailFilter) -> int:
    with store.transaction() as session:
        return session.scalar(select(func.count(AuditRow.number)).where(*chosen.conditions())) or 0


def trail_rows(store: Store, chosen: TrailFilter, limit: int, offset: int) -> list[Any]:
    """The latest first, each with the fields in EXPORTED and `book_id`."""
    with store.transaction() as session:
        return list(
            session.execute(_rows(chosen).order_by(AuditRow.number.desc()).limit(limit).offset(offset))
        )


def trail_parts(store: Store, chosen: TrailFilter) -> Iterator[pd.DataFrame]:
    """Oldest first. There is always a first part, though it may be empty."""
    after = 0
    while True:
        following = _rows(chosen).where(AuditRow.number > after).order_by(AuditRow.number).limit(ROWS_AT_ONCE)
        with store.transaction() as session:
            rows = session.execute(following).all()
        part = pd.DataFrame(rows, columns=[*EXPORTED, "book_id"], dtype=object).drop(columns="book_id")
        # A spreadsheet would round a key of 16 digits.
        yield part.astype(dict.fromkeys(EXPORTED, "str") | {"row": int, "time_utc": object})
        if len(rows) < ROWS_AT_ONCE:
            return
        after = rows[-1].row


def _rows(chosen: TrailFilter) -> Select:
    return (
        select(*(column.label(name) for name, column in EXPORTED.items()), AuditRow.book_id)
        .outerjoin(Book, Book.id == AuditRow.book_id)
        .outerjoin(Client, Client.key == AuditRow.client_key)
        .where(*chosen.conditions())
    )


def _in_utc(day: date, at: time) -> datetime:
    # A date field passes through the year 2 on its way to 2026, and not every system can place that.
    day = min(max(day, date(1971, 1, 1)), date(2999, 1, 1))
    return datetime.combine(day, at).astimezone(UTC).replace(tzinfo=None)
