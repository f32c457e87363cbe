"""Open a case, and add to its journal. An entry is only ever added, never changed."""

from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from typing import Any

from pipeline.core import formats
from pipeline.core.errors import InputError, NotFound
from pipeline.services.casework.notes import checked_text
from pipeline.store import audit
from pipeline.store.kinds import DATED_BY_HAND, Action, Driver, Outcome, Source, Step
from pipeline.store.records import CaseEntry, new_id
from pipeline.views.case_owners import Owners
from pipeline.views.cases import CONTACT_LEEWAY, Case, find_case
from pipeline.views.client import ClientView
from pipeline.views.findings import Finding, client_findings
from pipeline.views.viewer import Viewer

USUALLY_DUE_IN, USUALLY_CLOSED_FOR = timedelta(days=7), timedelta(days=90)
# What must be written with each step.
_NEEDED = {
    Step.NOTE: "the note",
    Step.CONTACT: "what was said",
    Step.SUPPORT: "what support was given",
    Step.ESCALATED: "why you are escalating it",
    Step.ANSWERED: "the answer",
    Step.CLOSED: "the explanation",
    Step.REOPENED: "the reason",
    Step.CORRECTED: "what was wrong",
}
_ACTIONS = {
    Step.OPENED: Action.CASE_OPENED,
    Step.ESCALATED: Action.CASE_ESCALATED,
    Step.CLOSED: Action.CASE_CLOSED,
}
# Someone who records one of these has looked at the concern as it now is.
_REVIEWING_STEPS = (Step.CONTACT, Step.SUPPORT, Step.CONFIRMED, Step.ESCALATED, Step.CLOSED)


@dataclass(frozen=True)
class Plan:
    owner: str | None
    due: date | None
    driver: str | None = None


@dataclass(frozen=True)
class Entry:
    step: Step
    note: str | None = None
    day: date | None = None  # Of a contact or of support. By default, today.
    outcome: str | None = None
    until: date | None = None  # When a closed case's concerns come back, if they are still open.
    corrects: int | None = None  # The id of the entry whose day this one puts right.


def possible_steps(case: Case, viewer: Viewer) -> list[Step]:
    """An escalation stays in compliance's queue until compliance itself has answered it."""
    notes = [Step.NOTE, Step.CORRECTED] if case.last(*DATED_BY_HAND) else [Step.NOTE]
    if not case.is_open:
        return [*notes, Step.REOPENED]
    steps = [*DATED_BY_HAND, *notes]
    steps += [Step.CONFIRMED] if has_concerns(case) else []
    if not case.escalation:
        return [*steps, Step.ESCALATED, Step.CLOSED]
    return [Step.ANSWERED, *steps, Step.CLOSED] if viewer.oversees else steps


def has_concerns(case: Case) -> bool:
    return any(seen.source == Source.CONCERN for seen in case.seen)


def next_due(case: Case) -> date:
    """For when it is taken up again: its own date, unless that has passed."""
    due, today = case.plan.due, date.today()
    return due if due and due >= today else today + USUALLY_DUE_IN


def open_case(client: ClientView, plan: Plan, first: Entry, about: list[str] | None = None) -> str:
    """Returns its id. `about` is a finding's reference. A first entry that is a note goes with the opening."""
    with client.view.store.lock(f"cases-{client.view.book.id}"):
        seen = [_unclaimed(client, about).now.to_json()] if about else []
        is_note = first.step == Step.NOTE
        note = checked_text(first.note, None if about else "why you are opening it") if is_note else ""
        _check_plan(client, asdict(plan))
        opening = _entry(client, new_id(), Step.OPENED, note=note, seen=seen, **asdict(plan))
        case = Case((opening,), client.identity, date.today())
        _save(client, [opening] if is_note else [opening, _checked(client, case, first)])
        return case.id


def add_to_case(client: ClientView, case_id: str, entry: Entry | None, **changes: Any) -> None:
    """`changes` are to its Plan. Only they are applied, so that a colleague's change to another field stands."""
    with client.view.store.lock(f"cases-{client.view.book.id}"):
        case = _own_case(client, case_id)
        if entry and entry.step == Step.REOPENED:
            changes.setdefault("due", next_due(case))
        added = _changed(client, case, changes)
        _save(client, [*added, _checked(client, case, entry)] if entry else added)


def join_case(client: ClientView, case_id: str, about: list[str], note: str | None, **changes: Any) -> None:
    """Signs come together, and one conversation covers them all. `changes` are to the case's Plan."""
    with client.view.store.lock(f"cases-{client.view.book.id}"):
        case, seen = _own_case(client, case_id), _unclaimed(client, about).now.to_json()
        if not case.is_open:
            raise InputError("That case has been closed. Open a new one.")
        joined = _entry(client, case.id, Step.JOINED, note=checked_text(note, None), seen=[seen])
        _save(client, [*_changed(client, case, changes), joined])


def escalate_findings(client: ClientView, findings: list[Finding], note: str) -> None:
    """Put them before compliance, each in its open case. Those that have none share a new one."""
    with client.view.store.lock(f"cases-{client.view.book.id}"):
        references = [each.reference for each in findings]
        findings = [each for each in client_findings(client.view, client.key) if each.reference in references]
        held = {each.case.id: each.case for each in findings if each.case and each.case.is_open}
        entries = [
            _entry(client, case.id, Step.NOTE if case.escalation else Step.ESCALATED, note=note)
            for case in held.values()
        ]
        if seen := [each.now.to_json() for each in findings if not (each.case and each.case.is_open)]:
            owner = next(iter(Owners(client.view).of(client.identity)), None)
            case_id, plan = new_id(), Plan(owner, date.today() + USUALLY_DUE_IN)
            entries.append(_entry(client, case_id, Step.OPENED, seen=seen, **asdict(plan)))
            entries.append(_entry(client, case_id, Step.ESCALATED, note=note))
        _save(client, entries)


def find_finding(client: ClientView, reference: list[str]) -> Finding:
    for finding in client_findings(client.view, client.key):
        if finding.reference == reference:
            return finding
    raise NotFound("This run has no such concern or event.")


def _unclaimed(client: ClientView, reference: list[str]) -> Finding:
    finding = find_finding(client, reference)
    if finding.case and not finding.needs_a_case:
        raise InputError(
            f"{finding.case.entries[-1].actor} has just dealt with this. Reload the page to see its case.",
            field="text",
        )
    return finding


def _own_case(client: ClientView, case_id: str) -> Case:
    case = find_case(client.view, case_id)
    if case.client != client.key:
        raise NotFound("This client has no such case.")
    return case


def _changed(client: ClientView, case: Case, changes: dict[str, Any]) -> list[CaseEntry]:
    """The entry that records them, unless they change nothing."""
    plan = Plan(case.plan.owner, case.plan.due, case.plan.driver)
    if (changed := replace(plan, **changes)) == plan:
        return []
    _check_plan(client, changes)
    return [_entry(client, case.id, Step.CHANGED, **asdict(changed))]


def _check_day(case: Case, day: date) -> None:
    earliest = case.opened - CONTACT_LEEWAY
    if day > date.today():
        raise InputError("Choose the day on which it happened: today or earlier.", field="day")
    if day < earliest:
        raise InputError(
            f"That is long before this case was opened. Choose {formats.day(earliest)} or later, "
            "or use “Log a call” on the client’s page.",
            field="day",
        )


def _check_plan(client: ClientView, values: dict[str, Any]) -> None:
    if "owner" in values and values["owner"] not in Owners(client.view).of(client.identity):
        raise InputError("Choose an owner who can see this client.", field="owner")
    if "due" in values and (values["due"] is None or values["due"] < date.today()):
        raise InputError("Choose a due date: today or later.", field="due")
    if values.get("driver") not in (None, *Driver):
        raise InputError("Choose a driver from the list.", field="driver")


def _checked(client: ClientView, case: Case, entry: Entry) -> CaseEntry:
    step, today = entry.step, date.today()
    if step not in possible_steps(case, client.view.viewer):
        state = "closed" if not case.is_open else "with compliance" if case.escalation else "open"
        raise InputError(f"This case is {state}, so “{step}” cannot be added. Reload the page.", field="step")
    fields: dict[str, Any] = {}
    if step == Step.CORRECTED:
        if entry.corrects not in [each.id for each in case.entries if each.step in DATED_BY_HAND]:
            raise InputError("Choose the entry whose date is wrong.", field="corrects")
        if entry.day is None:
            raise InputError("Choose the right date.", field="day")
        fields["corrects"] = entry.corrects
    if step in (*DATED_BY_HAND, Step.CORRECTED) and entry.day:
        _check_day(case, entry.day)
        fields["day"] = entry.day
    if step == Step.CLOSED:
        if entry.outcome not in list(Outcome):
            raise InputError("Choose the outcome.", field="outcome")
        if has_concerns(case) and (entry.until is None or entry.until < today):
            raise InputError("Choose the date to look again: today or later.", field="until")
        fields = {"outcome": entry.outcome, "until": entry.until if has_concerns(case) else None}
    if step in _REVIEWING_STEPS:
        # An open case keeps its first rate until it has been seen to be worse, so that slow growth adds up.
        fields["seen"] = [
            finding.now.to_json()
            for finding in client_findings(client.view, client.key)
            if finding.case and finding.case.id == case.id and (finding.faster or step == Step.CLOSED)
        ]
    return _entry(client, case.id, step, note=checked_text(entry.note, _NEEDED.get(step)), **fields)


def _entry(client: ClientView, case_id: str, step: Step, **fields: Any) -> CaseEntry:
    view = client.view
    return CaseEntry(
        book_id=view.book.id,
        client_key=client.key,
        case_id=case_id,
        run_id=view.run.id,
        step=step,
        actor=view.viewer.name,
        **{"day": date.today(), "note": "", "seen": []} | fields,
    )


def _save(client: ClientView, entries: list[CaseEntry]) -> None:
    with client.view.store.transaction() as session:
        for entry in entries:
            session.add(entry)
            action = _ACTIONS.get(Step(entry.step), Action.CASE_UPDATED)
            detail = f"case {entry.case_id}: {entry.step}"
            audit.record(session, entry.actor, action, entry.book_id, client.key, detail)
