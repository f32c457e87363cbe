"""When each client was last spoken to, in a case or outside one, and who is owed a call."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pipeline.store.kinds import CALLS, NoteKind
from pipeline.store.records import ClientNote
from pipeline.views.cases import Case, cases, records_in_run
from pipeline.views.client import ClientView
from pipeline.views.roster import roster_rows
from pipeline.views.run_view import RunView


class Contact(NamedTuple):
    last: date | None = None  # None if nobody has reached them.
    promise: ClientNote | None = None  # The call whose `follow_up` is the next that is still owed.


def contacts(view: RunView, known: Iterable[Case], key: int | None = None) -> dict[int, Contact]:
    """By client, for those with a call or with contact in one of the `known` cases."""
    calls = _calls(view, key)
    in_cases: dict[int, list[date]] = defaultdict(list)
    for case in known:
        if case.contact_days:
            in_cases[case.client] += case.contact_days
    return {client: _contact(calls[client], in_cases[client]) for client in calls.keys() | in_cases.keys()}


def contact_with(client: ClientView) -> Contact:
    """The last may be one that the firm's own table gives."""
    logged = contacts(client.view, cases(client.view, client.key), client.key).get(client.key, Contact())
    given = [
        client.profile[name].date() for name in ("last_contact", "last_review") if name in client.profile
    ]
    return logged._replace(last=max(filter(None, [logged.last, *given]), default=None))


def _contact(calls: list[ClientNote], in_cases: list[date]) -> Contact:
    reached = [call.day for call in calls if call.kind == NoteKind.CALL and call.day]
    owed = [
        call
        for at, call in enumerate(calls)
        if call.follow_up
        and not any(_settles(later, call) for later in calls[at + 1 :])
        and not any(day >= call.follow_up for day in in_cases)
    ]
    next_owed = min(owed, key=lambda call: call.follow_up or date.max, default=None)
    return Contact(max(reached + in_cases, default=None), next_owed)


def _settles(later: ClientNote, call: ClientNote) -> bool:
    """A call that nobody answered only puts a follow-up off, and one that is logged late settles nothing."""
    is_after = bool(later.day and call.day and later.day >= call.day)
    return is_after and (later.kind == NoteKind.CALL or later.follow_up is not None)


def _calls(view: RunView, key: int | None) -> defaultdict[int, list[ClientNote]]:
    """By visible client, in the order in which they were logged."""
    notes = records_in_run(view, ClientNote, key, ClientNote.kind.in_(CALLS))
    visible = set(roster_rows(view.roster, {note.client_key for note in notes})["client"].to_pylist())
    calls = defaultdict(list)
    for note in view.mask.records(note for note in notes if note.client_key in visible):
        calls[note.client_key].append(note)
    return calls
