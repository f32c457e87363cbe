"""The worklist: who to protect, and who to get in touch with. The page and its export share one filter."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import pandas as pd

from pipeline.concerns.continuity import LAPSED, OPEN, RESOLVED, Change
from pipeline.concerns.model import EventKind, severity_in_words
from pipeline.concerns.severity import VULNERABLE_AGE_YEARS
from pipeline.store.kinds import Source, Step
from pipeline.store.records import Look
from pipeline.views import triage
from pipeline.views.arrivals import last_look, with_arrivals, with_year_ends
from pipeline.views.cases import Case, cases
from pipeline.views.client import ClientView
from pipeline.views.client_search import ClientFilter
from pipeline.views.contacts import contacts
from pipeline.views.findings import NEWS, Finding, Standing, as_findings, client_findings, with_cases
from pipeline.views.follow_ups import follow_up_events
from pipeline.views.no_contact import Logged, book_date, no_contact_events, split_log
from pipeline.views.per_run import per_run
from pipeline.views.roster import roster_rows
from pipeline.views.run_view import RunView
from pipeline.views.triage import Band

PROTECT, CONTACT = "protect", "contact"
LISTS = {PROTECT: "Protect", CONTACT: "Get in touch"}
_BANDS = (*Band, None)
_BRINGS_TO_NOTICE = (Step.OPENED, Step.ESCALATED, Step.ANSWERED, Step.REOPENED)


@dataclass(frozen=True)
class Item:
    """A concern, an event, or an open case that has neither on the worklist."""

    identity: Any  # With client, client_id, name, label and manager.
    as_of: date
    case: Case | None
    finding: Finding | None = None
    vulnerability: str | None = None  # Why the client counts as vulnerable, if they do.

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
    def first_listed(self) -> date:
        return (
            self.finding.row.first_listed if self.finding else self.case.opened if self.case else self.as_of
        )

    @cached_property
    def band(self) -> Band | None:
        """Only what is waiting has one."""
        if not self.is_waiting:
            return None
        if self.is_escalated or self.is_overdue:
            return Band.TODAY
        if self.finding is None:
            return Band.THIS_WEEK
        band = triage.band_of(self.finding, self.as_of, bool(self.vulnerability))
        if band == Band.TODAY:
            has_been_called = self.standing == Standing.IN_HAND and self.case and self.case.first_contact
            return Band.THIS_WEEK if has_been_called else band
        return Band.THIS_WEEK if self.standing in (Standing.WORSE, Standing.REOPENED) else band

    @cached_property
    def sort_key(self) -> tuple:
        found, is_vulnerable = self.finding, bool(self.vulnerability)
        return (
            _BANDS.index(self.band),
            not self.is_escalated,
            not self.is_overdue,
            not (found and triage.is_going_to_someone(found, self.as_of)),
            not self.needs_action,
            bool(found and triage.is_routine(found)),
            -triage.preventable(found, self.as_of, is_vulnerable) if found else 0,
            not is_vulnerable,
            not (found and triage.is_going_on(found, self.as_of)),
            -self.amount,
            found.now.end if found else date.max,
            self.identity.client_id,
        )

    def is_since(self, look: Look | None) -> bool:
        """Whether it has appeared, got worse or come back since that look, or a colleague has raised its case."""
        if look is None or not self.is_waiting:
            return False
        if self.finding and self.needs_action and self.finding.row.news_run > look.since_run:
            return True
        if self.finding and self.finding.now.kind == EventKind.FOLLOW_UP:
            return look.since.date() < self.first_listed
        if self.case is None:
            return False
        until = self.case.closing and self.case.closing.until
        if until and look.since.date() <= until < self.case.today:
            return True
        return any(
            entry.step in _BRINGS_TO_NOTICE and entry.created_at > look.since and entry.actor != look.person
            for entry in self.case.entries
        )


def _standing_is(standing: str) -> Callable[[Item], bool]:
    return lambda item: item.standing == standing


def _band_is(band: Band) -> Callable[[Item], bool]:
    return lambda item: item.band == band


WAITING, JUST_IN = "waiting", "just in"
SHOWN: dict[str, Callable[[Item], bool]] = {
    WAITING: lambda item: item.is_waiting,
    JUST_IN: lambda item: item.is_waiting,  # `work_items` knows who is looking, and has left out the rest.
    **{band.lower(): _band_is(band) for band in Band},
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
    known = cases(view)
    log = contacts(view, known)
    in_touch, logged = split_log(view, log)
    fresh = _of_the_run(view) + [
        item for item in _out_of_touch(view, logged) if item.identity.client not in in_touch
    ]
    fresh += _as_items(view, Source.EVENT, follow_up_events(log))
    items = _with_cases(view, fresh, known)

    condition, parameters = chosen.condition(view)
    if parameters:
        passing = f"SELECT client FROM roster LEFT JOIN segments USING (client) WHERE {condition}"
        keys = set(view.query(passing, **parameters).client.tolist())
        items = [item for item in items if item.identity.client in keys]
    if chosen.about:
        items = [item for item in items if chosen.about in _topics(item)]
    if chosen.show == JUST_IN:
        look = last_look(view)
        items = [item for item in items if item.is_since(look)]
    return sorted(items, key=attrgetter("sort_key"))


def client_items(client: ClientView) -> list[Item]:
    """One client's concerns, reasons to get in touch and open cases, banded and ordered as on the worklist."""
    view, identity = client.view, SimpleNamespace(**client.identity)
    vulnerability = _vulnerable(view).get(client.key)
    fresh = [
        Item(identity, book_date(view), None, each, vulnerability)
        for each in client_findings(view, client.key)
        if each.is_concern or each.is_live
    ]
    return sorted(_with_cases(view, fresh, cases(view, client.key)), key=attrgetter("sort_key"))


def _with_cases(view: RunView, fresh: list[Item], known: list[Case]) -> list[Item]:
    """Most clients have no case, and their items are kept from one request to the next."""
    keys = {case.client for case in known}
    drivers = {case.client: f"Vulnerable: {case.plan.driver.lower()}" for case in known if case.plan.driver}
    theirs = [item for item in fresh if item.identity.client in keys]
    findings = with_cases(view, (item.finding for item in theirs if item.finding), known)
    theirs = [
        replace(item, case=found.case, finding=found) for item, found in zip(theirs, findings, strict=True)
    ]
    listed = {each.case.id for each in findings if each.case and each.is_live}
    theirs += [
        Item(
            SimpleNamespace(**case.identity), book_date(view), case, None, _vulnerable(view).get(case.client)
        )
        for case in known
        if case.is_open and case.id not in listed
    ]
    return [item for item in fresh if item.identity.client not in keys] + [
        replace(item, vulnerability=item.vulnerability or drivers.get(item.identity.client))
        for item in theirs
    ]


@per_run
def _of_the_run(view: RunView) -> list[Item]:
    if view.summary.spending is None:
        return []
    concerns = with_arrivals(view, f"FROM concerns WHERE state != '{LAPSED}'", Source.CONCERN)
    events = with_arrivals(view, "FROM events WHERE get_in_touch", Source.EVENT)
    return _as_items(view, Source.CONCERN, concerns) + _as_items(view, Source.EVENT, events)


@per_run
def _out_of_touch(view: RunView, logged: Logged) -> list[Item]:
    return _as_items(view, Source.EVENT, with_year_ends(view, no_contact_events(view, logged)))


def _as_items(view: RunView, source: Source, rows: pd.DataFrame) -> list[Item]:
    """In order, which makes every later sort quick."""
    if rows.empty:
        return []
    theirs = roster_rows(view.roster, rows.client)
    identities = theirs.select(["client", "client_id", "name", "label", "manager"]).to_pandas()
    as_of, vulnerable = book_date(view), _vulnerable(view)
    findings = as_findings(source, rows.merge(identities, on="client"))
    items = (Item(each.row, as_of, None, each, vulnerable.get(each.client)) for each in findings)
    return sorted(items, key=attrgetter("sort_key"))


@per_run
def _vulnerable(view: RunView) -> dict[int, str]:
    found = view.query(
        f"""
        SELECT client, if(is_vulnerable, 'Flagged as vulnerable', 'Aged {VULNERABLE_AGE_YEARS} or over') AS why
        FROM profiles WHERE is_vulnerable OR age >= {VULNERABLE_AGE_YEARS}
        """
    )
    return dict(zip(found.client.tolist(), found.why.tolist(), strict=True))


def by_client(items: Iterable[Item], name: str, show: str = WAITING) -> list[list[Item]]:
    """The rows of one list: each client's items, in the order given. So a row's first item gives it its band."""
    rows, is_shown = defaultdict(list), SHOWN[show]
    for item in items:
        if item.list == name and is_shown(item):
            rows[item.identity.client].append(item)
    return list(rows.values())


def clients_to_call(view: RunView) -> set[int]:
    """The keys of those with something waiting on the Protect list."""
    return {
        item.identity.client
        for item in work_items(view, WorkFilter())
        if item.list == PROTECT and item.is_waiting
    }


def at_stake(items: Iterable[Item]) -> float:
    """The largest of a client's amounts. Their sum could count one payment under two signs."""
    return max(item.amount for item in items)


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
        "Event": pd.Series([*events.kind, EventKind.NO_CONTACT.value, EventKind.FOLLOW_UP.value]),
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
