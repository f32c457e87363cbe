"""The worklist: who to protect, and who to get in touch with. The page and its export share one filter."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from pipeline.concerns.continuity import LAPSED, OPEN, RESOLVED, Change
from pipeline.concerns.model import EventKind, severity_in_words
from pipeline.store.kinds import Source
from pipeline.views.cases import Case, cases
from pipeline.views.client_search import ClientFilter
from pipeline.views.findings import NEWS, Finding, Standing, as_findings, with_cases
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView

PROTECT, CONTACT = "protect", "contact"
LISTS = {PROTECT: "Protect", CONTACT: "Get in touch"}
RECENT = timedelta(weeks=4)
_BANDS = ("High", "Medium", "Low", None)


@dataclass(frozen=True)
class Item:
    """A concern, an event, or an open case that has neither on the worklist."""

    identity: Any  # With client, client_id, name, label and manager.
    as_of: date
    case: Case | None
    finding: Finding | None = None

    @cached_property
    def list(self) -> str:
        seen = [self.finding.now] if self.finding else self.case.seen if self.case else []
        return CONTACT if seen and all(each.source == Source.EVENT for each in seen) else PROTECT

    @cached_property
    def standing(self) -> str:
        if self.finding is None:
            return Standing.IN_HAND
        return self.finding.standing if self.finding.is_live else self.finding.row.change

    @cached_property
    def is_waiting(self) -> bool:
        return self.standing in (*NEWS, Standing.IN_HAND)

    @cached_property
    def is_escalated(self) -> bool:
        return bool(self.is_waiting and self.case and self.case.escalation)

    @cached_property
    def is_overdue(self) -> bool:
        return bool(self.is_waiting and self.case and self.case.is_overdue)

    @cached_property
    def priority(self) -> float:
        """Only a concern has any."""
        return self.finding.row.priority if self.finding and self.finding.is_concern else 0

    @cached_property
    def urgency(self) -> str | None:
        return severity_in_words(self.priority) if self.priority else None

    @cached_property
    def amount(self) -> float:
        return abs(self.finding.now.amount or 0) if self.finding else 0

    @cached_property
    def needs_action(self) -> bool:
        return self.standing in NEWS or self.is_escalated or self.is_overdue

    @cached_property
    def place(self) -> tuple:
        """What needs action comes first; then by urgency, whether it is still going on, and money."""
        is_recent = self.finding is not None and self.as_of - self.finding.now.end <= RECENT
        band = 0 if self.is_escalated else _BANDS.index(self.urgency)
        is_routine = self.finding is not None and self.finding.now.kind == EventKind.REVIEW
        return not self.needs_action, band, is_routine, not is_recent, -self.amount, self.identity.client_id


def _standing_is(standing: str) -> Callable[[Item], bool]:
    return lambda item: item.standing == standing


WAITING = "waiting"
SHOWN: dict[str, Callable[[Item], bool]] = {
    WAITING: lambda item: item.is_waiting,
    **{standing.lower(): _standing_is(standing) for standing in NEWS},
    "escalated": lambda item: item.is_escalated,
    "overdue": lambda item: item.is_overdue,
    **{
        standing.lower(): _standing_is(standing)
        for standing in (Standing.IN_HAND, Standing.CLOSED, Change.RESOLVED, Change.LAPSED)
    },
}


@dataclass(frozen=True)
class WorkFilter(ClientFilter):
    list: str = PROTECT
    show: str = WAITING  # A key of SHOWN.
    about: str | None = None  # A family, kind or category.


def work_items(view: RunView, chosen: WorkFilter) -> list[Item]:
    """Both lists in every standing, for the chosen clients and topic. The most pressing first."""
    known, fresh = cases(view), _without_cases(view)
    as_of = view.spending.as_of if view.summary.spending else date.today()
    findings = with_cases(view, (item.finding for item in fresh if item.finding), known)
    items = [
        Item(item.identity, as_of, found.case, found) if found.case else item
        for item, found in zip(fresh, findings, strict=True)
    ]
    listed = {each.case.id for each in findings if each.case and each.is_live}
    items += [
        Item(SimpleNamespace(**case.identity), as_of, case)
        for case in known
        if case.is_open and case.id not in listed
    ]

    condition, parameters = chosen.condition(view)
    if parameters:
        passing = f"SELECT client FROM roster LEFT JOIN segments USING (client) WHERE {condition}"
        keys = set(view.query(passing, **parameters).client.tolist())
        items = [item for item in items if item.identity.client in keys]
    if chosen.about:
        items = [item for item in items if chosen.about in _topics(item)]
    return sorted(items, key=lambda item: item.place)


@per_run
def _without_cases(view: RunView) -> list[Item]:
    if view.summary.spending is None:
        return []

    def found(source: Source, rows: str) -> list[Finding]:
        identities = "SELECT client, client_id, name, label, manager FROM roster"
        return as_findings(source, view.query(f"FROM ({rows}) JOIN ({identities}) USING (client)"))

    findings = found(Source.CONCERN, f"FROM concerns WHERE state != '{LAPSED}'")
    findings += found(Source.EVENT, "FROM events WHERE get_in_touch")
    return [Item(each.row, view.spending.as_of, None, each) for each in findings]


def by_client(items: Iterable[Item], name: str, show: str = WAITING) -> list[list[Item]]:
    """The rows of one list: each client's items, with what needs action first."""
    rows = defaultdict(list)
    for item in items:
        if SHOWN[show](item) and item.list == name:
            rows[item.identity.client].append(item)
    return [sorted(own, key=lambda item: (not item.needs_action, -item.priority)) for own in rows.values()]


def at_stake(items: Iterable[Item]) -> float:
    """The largest of a client's amounts. Their sum could count one payment under two signs."""
    return max(item.amount for item in items)


def most_urgent(items: Iterable[Item]) -> str | None:
    return min((item.urgency for item in items), key=_BANDS.index)


def topics(view: RunView) -> dict[str, list[str]]:
    """What the lists can be narrowed to, in groups. Each is offered once."""
    if view.summary.spending is None:
        return {}
    concerns = view.query(
        "SELECT DISTINCT family, kind, category FROM concerns WHERE state IN $states", states=[OPEN, RESOLVED]
    )
    events = view.query("SELECT DISTINCT kind FROM events WHERE get_in_touch")
    groups = {
        "Family": concerns.family,
        "Sign": concerns.kind,
        "Category": concerns.category,
        "Event": events.kind,
    }
    offered: set[str] = set()
    found = {}
    for title, names in groups.items():
        found[title] = sorted(set(names.dropna()) - offered)
        offered.update(found[title])
    return {title: names for title, names in found.items() if names}


def _topics(item: Item) -> list[str]:
    if item.finding is None:
        return [seen.kind for seen in item.case.seen] if item.case else []
    row = item.finding.row
    return [row.family, row.kind, row.category] if item.finding.is_concern else [row.kind]
