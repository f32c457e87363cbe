"""What is added to a client's timeline: notes, calls, outcomes, replays, legal holds and changes of manager."""

from datetime import date

from pipeline.core.errors import InputError
from pipeline.services.admin.readmission import is_erased
from pipeline.services.admin.users import login_of
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.kinds import CALLS, HOLDS, NOTE_ACTIONS, OUTCOMES, NoteKind
from pipeline.store.managers import client_managers, manager_key, note_manager_changes
from pipeline.store.moves import current_key
from pipeline.store.notes import held_clients
from pipeline.store.records import Book, ClientDetail, ClientNote, Decision, new_id
from pipeline.views.client import ClientView
from pipeline.views.managers import checked_manager, known_managers

MAX_NOTE_LENGTH = 2000
EARLIEST_CALL = date(2000, 1, 1)  # A date field takes “26” for the year 26.
# What must be written with each kind of note, if not its reason.
_NEEDED = {
    NoteKind.NOTE: "the note",
    NoteKind.CALL: "what was said",
    NoteKind.NO_ANSWER: None,
    NoteKind.UPHELD: None,
}


def checked_text(text: str | None, needed: str | None) -> str:
    """`needed` says what to write, if it may not be empty."""
    text = (text or "").strip()
    if needed and not text:
        raise InputError(f"Write {needed} first.", field="text")
    if len(text) > MAX_NOTE_LENGTH:
        raise InputError(f"A note can have up to {MAX_NOTE_LENGTH:,} characters.", field="text")
    return text


def add_note(
    store: Store,
    book_id: str,
    key: int,
    kind: NoteKind,
    text: str | None,
    actor: str,
    decision_id: str | None = None,
    **dates: date | None,
) -> None:
    text = checked_text(text, _NEEDED.get(kind, "the reason"))
    if store.is_locked(f"erasing-{key}") or is_erased(store, key):
        raise InputError("This client is already being erased, so nothing can be added or held.")
    with store.transaction() as session:
        key = current_key(session, book_id, key)
        if kind in OUTCOMES and is_own(session.get_one(Decision, decision_id), actor):
            raise InputError("This is your own decision, so someone else must review it.")
        if kind in HOLDS and (key in held_clients(session, book_id)) == (kind == NoteKind.HOLD_PLACED):
            raise InputError(f"The legal hold has already been {kind.split()[-1]}. Reload the page.")
        session.add(
            ClientNote(
                book_id=book_id,
                client_key=key,
                kind=kind,
                text=text,
                decision_id=decision_id,
                actor=actor,
                **dates,
            )
        )
        detail = f"decision {decision_id}" if decision_id else ""
        audit.record(session, actor, NOTE_ACTIONS[kind], book_id, key, detail)


def log_call(
    client: ClientView, kind: NoteKind, text: str | None, day: date | None, follow_up: date | None = None
) -> None:
    view, today = client.view, date.today()
    if kind not in CALLS:
        raise InputError("Choose what happened.", field="kind")
    if day is None or not EARLIEST_CALL <= day <= today:
        raise InputError("Choose the day on which it happened: today or earlier.", field="day")
    if follow_up and follow_up < today:
        raise InputError("Choose the day to follow it up: today or later.", field="follow_up")
    add_note(view.store, view.book.id, client.key, kind, text, view.viewer.name, day=day, follow_up=follow_up)


def is_own(decision: Decision, actor: str) -> bool:
    return login_of(decision.actor) == login_of(actor)


def reassign(store: Store, book_id: str, key: int, manager: str | None, actor: str) -> None:
    """It stands until a client table names someone other than it did before."""
    with store.transaction() as session:
        book = session.get_one(Book, book_id)
    manager = checked_manager(known_managers(store, book), checked_text(manager, "the new manager’s name"))
    with store.transaction() as session:
        key = current_key(session, book_id, key)
        old = client_managers(session, book_id).get(key)
        if manager_key(old or "") == manager_key(manager):
            raise InputError(f"This client is already managed by {old}.", field="text")
        session.add(ClientDetail(client_key=key, field="manager", value=manager))
        session.get_one(Book, book_id).revision = new_id()
        note_manager_changes(session, book_id, {key: (old, manager)}, actor, "reassigned")
