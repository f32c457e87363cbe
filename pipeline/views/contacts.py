"""When each client was last spoken to, in a case or outside one, and who is owed a call."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import select

from pipeline.store.kinds import CALLS, NoteKind
from pipeline.store.moves import all_keys_of, keys_in_run, merged_clients
from pipeline.store.records import ClientNote
from pipeline.views.cases import Case, cases
from pipeline.views.client import ClientView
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
    wanted = select(ClientNote).filter_by(book_id=view.book.id).where(ClientNote.kind.in_(CALLS))
    if view.at:
        wanted = wanted.where(ClientNote.created_at <= view.at)
    with view.store.transaction() as session:
        if key is not None:
            wanted = wanted.where(ClientNote.client_key.in_(all_keys_of(session, view.book.id, key)))
        notes = list(session.scalars(wanted.order_by(ClientNote.id)))
        earlier = keys_in_run(session, view.run, ClientNote)
        merged = merged_clients(session, view.book.id, view.run.moves)
    # As with a case, a call follows a merged client only in the runs that have taken the merge in.
    for note in notes:
        own = earlier.get(note.id, note.client_key)
        note.client_key = merged.get(own, own)
    keys = pa.array({note.client_key for note in notes}, pa.int64())
    visible = set(view.roster["client"].filter(pc.is_in(view.roster["client"], keys)).to_pylist())
    calls = defaultdict(list)
    for note in view.mask.records(note for note in notes if note.client_key in visible):
        calls[note.client_key].append(note)
    return calls
