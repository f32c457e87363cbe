"""Concerns and events, each with how it stands after what people have done.

News comes from this run and the cases alone, never from the run before. So it lasts until someone deals with it,
however often the book is analysed.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from math import nan
from typing import Any

import pandas as pd

from pipeline.concerns.continuity import OPEN, is_worse
from pipeline.concerns.rates import highest_rate
from pipeline.concerns.wording import describe_concern
from pipeline.store.kinds import Source
from pipeline.views.cases import Case, Seen, cases
from pipeline.views.concerns import client_concerns
from pipeline.views.contacts import contacts
from pipeline.views.no_contact import no_contact_events, split_log
from pipeline.views.run_view import RunView


class Standing(StrEnum):
    NEW = "New"  # Nobody has dealt with it.
    WORSE = "Worse"  # Its case is open, and money is leaving faster than when it was last dealt with.
    REOPENED = "Reopened"  # Its case is closed, but it is worse, or the date to look again has passed.
    IN_HAND = "In hand"
    CLOSED = "Closed"


NEWS = (Standing.NEW, Standing.WORSE, Standing.REOPENED)


@dataclass(frozen=True)
class Finding:
    row: Any  # Of the run's concerns or events.
    now: Seen
    case: Case | None = None
    then: Seen | None = None  # As the case last saw it.
    faster: float | None = None  # Its highest rate since then, where that is materially higher.

    @property
    def client(self) -> int:
        return int(self.row.client)

    @property
    def is_concern(self) -> bool:
        return self.now.source == Source.CONCERN

    @property
    def is_live(self) -> bool:
        """Whether it calls for anything: an open concern, or a reason to get in touch."""
        return self.row.state == OPEN if self.is_concern else bool(self.row.get_in_touch)

    @property
    def standing(self) -> Standing:
        if self.case is None:
            return Standing.NEW
        if self.case.closing is None:
            return Standing.WORSE if self.faster else Standing.IN_HAND
        until = self.case.closing.until
        has_expired = self.is_concern and self.is_live and until is not None and until < self.case.today
        return Standing.REOPENED if self.faster or has_expired else Standing.CLOSED

    @property
    def needs_a_case(self) -> bool:
        return self.standing in (Standing.NEW, Standing.REOPENED)

    @property
    def reference(self) -> list[str]:
        """Tells it from the client's others in this run."""
        return [self.now.source, self.now.kind, self.now.subject, str(self.now.start)]

    def sentence(self) -> str:
        return describe_concern(self.row)


def as_findings(source: Source, rows: pd.DataFrame) -> list[Finding]:
    return [Finding(row, _as_seen(source, row)) for row in rows.itertuples()]


def with_cases(view: RunView, findings: Iterable[Finding], known: Iterable[Case]) -> list[Finding]:
    """An open case comes before a closed one, and then the one that was last added to."""
    by_client: dict[int, list[tuple[Case, Seen]]] = defaultdict(list)
    for each in sorted(known, key=lambda case: (case.is_open, case.entries[-1].id), reverse=True):
        by_client[each.client] += [(each, seen) for seen in each.seen]

    def with_its_case(found: Finding) -> Finding:
        for case, then in by_client.get(found.row.client, ()):
            if then.is_same_as(found.now):
                faster = faster_rate(view, found.row, found.now, then) if found.is_concern else None
                return Finding(found.row, found.now, case, then, faster)
        return found

    return list(map(with_its_case, findings))


def client_findings(view: RunView, key: int) -> list[Finding]:
    """Concerns, the most pressing first, and then events, the latest first."""
    known, found = cases(view, key), []
    if view.summary.spending:
        events = view.query(
            'FROM events WHERE client = $key ORDER BY NOT get_in_touch, "end" DESC, kind', key=key
        )
        found = as_findings(Source.CONCERN, client_concerns(view, key)) + as_findings(Source.EVENT, events)
    in_touch, logged = split_log(view, contacts(view, known, key))
    if not in_touch:
        found += as_findings(Source.EVENT, no_contact_events(view.of_client(key), logged))
    return with_cases(view, found, known)


def _as_seen(source: Source, row: Any) -> Seen:
    amount, rate = (
        None if pd.isna(value) else float(value) for value in (row.amount, getattr(row, "rate", nan))
    )
    subject = "" if pd.isna(row.subject) else row.subject
    return Seen(source, subject, row.kind, row.start.date(), row.end.date(), amount, rate)


def faster_rate(view: RunView, row: Any, now: Seen, then: Seen) -> float | None:
    has_grown = now.end > then.end or (now.amount or 0) > (then.amount or 0) or then.is_an_estimate
    if row.state != OPEN or not has_grown or then.rate is None:
        return None
    highest = highest_rate(row, (now.end - then.end).days)
    return highest if is_worse(highest, then.rate, view.summary.policy.worse_by) else None
