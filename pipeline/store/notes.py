"""Read the notes on clients, legal holds among them."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.store.kinds import HOLDS, NoteKind
from pipeline.store.moves import merged_clients
from pipeline.store.records import ClientNote


def client_notes(session: Session, key: int) -> list[ClientNote]:
    return list(session.scalars(select(ClientNote).filter_by(client_key=key).order_by(ClientNote.id)))


def held_clients(session: Session, book_id: str) -> set[int]:
    holds = select(ClientNote).filter_by(book_id=book_id).where(ClientNote.kind.in_(HOLDS))
    latest = {note.client_key: note.kind for note in session.scalars(holds.order_by(ClientNote.id))}
    held = {key for key, kind in latest.items() if kind == NoteKind.HOLD_PLACED}
    merged = merged_clients(session, book_id) if held else {}
    return held | {key for key, survivor in merged.items() if survivor in held}
