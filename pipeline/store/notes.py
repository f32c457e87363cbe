"""What is added to a client's timeline: notes, outcomes, replays, legal holds and changes of manager."""

from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.errors import InputError
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.records import Book, ClientDetail, ClientNote, new_id

MAX_NOTE_LENGTH = 2000


class NoteKind(StrEnum):
    NOTE = "Note"
    UPHELD = "Upheld"
    NOT_UPHELD = "Not upheld"
    REPLAY = "Replay"
    HOLD_PLACED = "Legal hold placed"
    HOLD_LIFTED = "Legal hold lifted"
    REASSIGNED = "Reassigned"


def checked_text(text: str | None, needed: str | None) -> str:
    """`needed` says what to write, if it may not be empty."""
    text = (text or "").strip()
    if needed and not text:
        raise InputError(f"Write {needed} first.")
    if len(text) > MAX_NOTE_LENGTH:
        raise InputError(f"A note can have up to {MAX_NOTE_LENGTH:,} characters.")
    return text


def add_note(
    store: Store,
    book_id: str,
    key: int,
    kind: NoteKind,
    text: str | None,
    actor: str,
    decision_id: str | None = None,
) -> None:
    text = checked_text(
        text, None if kind == NoteKind.UPHELD else "the note" if kind == NoteKind.NOTE else "the reason"
    )
    if store.is_locked(f"erasing-{key}"):
        raise InputError("This client is already being erased, so nothing can be added or held.")
    with store.transaction() as session:
        _add(
            session,
            ClientNote(
                book_id=book_id, client_key=key, kind=kind, text=text, decision_id=decision_id, actor=actor
            ),
        )


def reassign(store: Store, book_id: str, key: int, manager: str | None, actor: str) -> None:
    manager = " ".join(checked_text(manager, "the new manager’s name").split())
    with store.transaction() as session:
        session.add(ClientDetail(client_key=key, field="manager", value=manager))
        session.get_one(Book, book_id).revision = new_id()
        _add(
            session,
            ClientNote(
                book_id=book_id, client_key=key, kind=NoteKind.REASSIGNED, text=f"To {manager}", actor=actor
            ),
        )


def client_notes(session: Session, key: int) -> list[ClientNote]:
    return list(session.scalars(select(ClientNote).filter_by(client_key=key).order_by(ClientNote.id)))


def held_clients(session: Session, book_id: str) -> set[int]:
    holds = (
        select(ClientNote)
        .filter_by(book_id=book_id)
        .where(ClientNote.kind.in_([NoteKind.HOLD_PLACED, NoteKind.HOLD_LIFTED]))
    )
    latest = {note.client_key: note.kind for note in session.scalars(holds.order_by(ClientNote.id))}
    return {key for key, kind in latest.items() if kind == NoteKind.HOLD_PLACED}


def _add(session: Session, note: ClientNote) -> None:
    session.add(note)
    audit.record(session, note.actor, audit.Event.NOTED, note.book_id, note.client_key, note.kind)
