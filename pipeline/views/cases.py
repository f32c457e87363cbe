"""Cases. A case is its journal: everything about it is read from its entries, so it can be read as of any day."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from math import isclose
from textwrap import shorten
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import select

from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.periods import YEAR_WEEKS
from pipeline.core.errors import NotFound
from pipeline.store.kinds import Source, Step
from pipeline.store.moves import all_keys_of, keys_in_run, merged_clients
from pipeline.store.records import CaseEntry, ClientNote
from pipeline.views.roster import roster_rows
from pipeline.views.run_view import RunView

Row = TypeVar("Row", CaseEntry, ClientNote)

LIFE_EVENT_LEEWAY = timedelta(weeks=26)
CONTACT_LEEWAY = timedelta(days=7)  # A case is often opened a few days after the call that prompted it.
BY_HAND, REASON_LETTERS = "Opened by hand", 100
_LIFE_EVENTS = (
    EventKind.FUNERAL,
    EventKind.NEW_CHILD,
    EventKind.FAMILY_LAW,
    EventKind.CARE,
    EventKind.SCHOOL,
)


class Seen(NamedTuple):
    """A concern or event as it stood when someone dealt with it. It names nobody."""

    source: str
    subject: str
    kind: str
    start: date
    end: date
    amount: float | None = None
    rate: float | None = None

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Seen":
        seen = cls(**stored)
        return seen._replace(start=date.fromisoformat(stored["start"]), end=date.fromisoformat(stored["end"]))

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"start": str(self.start), "end": str(self.end)}

    @property
    def is_an_estimate(self) -> bool:
        """Earlier releases stored a projection as the amount of these kinds."""
        if self.kind == Kind.BEYOND_MEANS:
            return isclose(self.amount or 0, YEAR_WEEKS * (self.rate or 0))
        return self.kind in (Kind.INCOME_STOPPED, Kind.CASH_GONE) and bool(self.amount)

    def is_same_as(self, other: "Seen") -> bool:
        """Dates shift as data arrives, so they need only meet. A concern's kind can change as it grows.

        An event's party gets another id when names are read anew, so its sum can stand in for that. And a life
        event is dated by the first payment that was understood, which can then be another.
        """
        if self.source == Source.CONCERN:
            is_alike = self.subject == other.subject
        else:
            is_same_sum = self.amount is not None and (self.start, self.amount) == (other.start, other.amount)
            is_alike = self.kind == other.kind and (self.subject == other.subject or is_same_sum)
        apart = max(self.start - other.end, other.start - self.end)
        leeway = LIFE_EVENT_LEEWAY if self.kind in _LIFE_EVENTS else timedelta()
        return self.source == other.source and is_alike and apart <= leeway


@dataclass(frozen=True)
class Case:
    entries: tuple[CaseEntry, ...]  # Oldest first. The first one opened it.
    identity: dict[str, Any]  # The client's row of the roster.
    today: date

    @property
    def id(self) -> str:
        return self.entries[0].case_id

    @property
    def client(self) -> int:
        return self.entries[0].client_key

    @property
    def opened(self) -> date:
        return self.entries[0].day

    @cached_property
    def plan(self) -> CaseEntry:
        """The entry that holds its owner, due date and driver."""
        return self.last(Step.CHANGED) or self.entries[0]

    @cached_property
    def closing(self) -> CaseEntry | None:
        """None while it is open."""
        last = self.last(Step.CLOSED, Step.REOPENED)
        return last if last and last.step == Step.CLOSED else None

    @property
    def is_open(self) -> bool:
        return self.closing is None

    @cached_property
    def escalation(self) -> CaseEntry | None:
        """One that compliance has yet to answer."""
        last = self.last(Step.ESCALATED, Step.ANSWERED, Step.CLOSED)
        return last if last and last.step == Step.ESCALATED else None

    @property
    def is_overdue(self) -> bool:
        return self.is_open and self.plan.due is not None and self.plan.due < self.today

    @cached_property
    def contact_days(self) -> list[date]:
        return [self.day_of(entry) for entry in self.entries if entry.step == Step.CONTACT]

    @property
    def first_contact(self) -> date | None:
        """Earlier releases took any date, but a contact long before the case was not about it."""
        return min((day for day in self.contact_days if day >= self.opened - CONTACT_LEEWAY), default=None)

    @property
    def days_to_first_contact(self) -> int | None:
        """A call that came just before the case counts as one on the day."""
        return None if self.first_contact is None else max((self.first_contact - self.opened).days, 0)

    @cached_property
    def seen(self) -> list[Seen]:
        """What it is about, each as it was last dealt with."""
        found: list[Seen] = []
        for seen in (Seen.from_json(each) for entry in self.entries for each in entry.seen):
            found = [*(each for each in found if not each.is_same_as(seen)), seen]
        return found

    @property
    def about(self) -> str:
        return "; ".join(dict.fromkeys(seen.kind for seen in self.seen)) or BY_HAND

    @property
    def reason(self) -> str:
        """Why someone opened it by hand. That is with the opening, or with the escalation that came with it."""
        notes = (entry.note for entry in self.entries[:2] if entry.note)
        return "" if self.entries[0].seen else next(notes, "")

    @property
    def title(self) -> str:
        """For a list. Unlike `about`, it can hold what a person typed."""
        reason = shorten(self.reason, REASON_LETTERS, placeholder="…")
        if not reason:
            return self.about
        return f"{self.about}. Opened because: {reason}" if self.seen else f"{BY_HAND}: {reason}"

    @property
    def closings(self) -> list[tuple[CaseEntry, bool]]:
        """Each time it was closed, and whether it had been overdue. Moving a missed date does not undo that."""
        found, due, since, was_overdue = [], None, self.opened, False
        for entry in self.entries:
            if entry.step in (Step.CHANGED, Step.CLOSED):
                was_overdue |= due is not None and since <= due < entry.day
            if entry.step in (Step.OPENED, Step.CHANGED):
                due = entry.due
            elif entry.step == Step.CLOSED:
                found.append((entry, was_overdue))
            elif entry.step == Step.REOPENED:
                since, was_overdue = entry.day, False
        return found

    def day_of(self, entry: CaseEntry) -> date:
        """On which it happened, as last corrected."""
        return self._corrected.get(entry.corrects or entry.id, entry.day)

    @cached_property
    def _corrected(self) -> dict[int, date]:
        return {entry.corrects: entry.day for entry in self.entries if entry.corrects}

    def last(self, *steps: Step) -> CaseEntry | None:
        return next((entry for entry in reversed(self.entries) if entry.step in steps), None)

    def as_of(self, day: date) -> "Case":
        """As it stood at the end of a day on or after its opening."""
        entries = tuple(entry for entry in self.entries if self.day_of(entry) <= day)
        return Case(entries, self.identity, min(day, self.today))


def records_in_run(view: RunView, table: type[Row], key: int | None, *conditions: Any) -> list[Row]:
    """Of every client, visible or not, or of any whom `key` was ever merged with. The oldest first.

    A record follows a merged client only in the runs that have taken the merge in.
    """
    wanted = select(table).filter_by(book_id=view.book.id).where(*conditions)
    if view.at:
        wanted = wanted.where(table.created_at <= view.at)
    with view.store.transaction() as session:
        if key is not None:
            wanted = wanted.where(table.client_key.in_(all_keys_of(session, view.book.id, key)))
        records = list(session.scalars(wanted.order_by(table.id)))
        earlier = keys_in_run(session, view.run, table)
        merged = merged_clients(session, view.book.id, view.run.moves)
    for record in records:
        own = earlier.get(record.id, record.client_key)
        record.client_key = merged.get(own, own)
    return records


def cases(view: RunView, key: int | None = None) -> list[Case]:
    """Those of the viewer's clients, or of one of them. The oldest first."""
    entries = records_in_run(view, CaseEntry, key)
    of_case: dict[str, int] = {}  # A case is the client's who had its first entry.
    for entry in entries:
        entry.client_key = of_case.setdefault(entry.case_id, entry.client_key)
    entries = [entry for entry in entries if key in (None, entry.client_key)]
    visible = roster_rows(view.roster, {entry.client_key for entry in entries})
    identities = {row["client"]: row for row in visible.to_pylist()}
    journals = defaultdict(list)
    for entry in view.mask.records(entry for entry in entries if entry.client_key in identities):
        journals[entry.case_id].append(entry)
    today = view.at.date() if view.at else date.today()
    return [Case(tuple(own), identities[own[0].client_key], today) for own in journals.values()]


def find_case(view: RunView, case_id: str) -> Case:
    with view.store.transaction() as session:
        key = session.scalar(select(CaseEntry.client_key).filter_by(case_id=str(case_id)).limit(1))
        keys = [] if key is None else all_keys_of(session, view.book.id, key)
    found = [case for each in keys for case in cases(view, each) if case.id == case_id]
    if not found:
        raise NotFound("This book has no such case. Its client may have been reassigned or erased.")
    return found[0]
