"""Erase one client of a book from every file and record.

It is recorded as unfinished first. That hides the client, and lets whoever next changes the book finish it.
"""

from sqlalchemy import select

from pipeline.core.errors import InputError
from pipeline.services.admin.erasing import clear_copies, erase_pending, undamaged_uploads
from pipeline.services.uploads.drafts import Drafts
from pipeline.store import audit
from pipeline.store.client_mentions import ClientMentions
from pipeline.store.erased_ids import digests_of
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.moves import all_keys_of
from pipeline.store.notes import held_clients
from pipeline.store.records import (
    Book,
    Client,
    Erasure,
    UnfinishedErasure,
    new_id,
)


def refuse_if_held(store: Store, book_id: str, key: int, actor: str) -> None:
    with store.transaction() as session:
        is_held = key in held_clients(session, book_id)
    if is_held:
        audit.record_alone(store, actor, Action.ERASURE_REFUSED, book_id, key, "legal hold")
        raise InputError("This client is on legal hold, and cannot be erased until compliance lifts it.")


def erase_client(store: Store, book_id: str, key: int, actor: str, despite_hold: bool = False) -> None:
    with store.writing(book_id), store.lock(f"erasing-{key}"):
        with store.transaction() as session:
            is_there = session.scalar(select(Client).filter_by(key=key, book_id=book_id))
            if not (is_there or session.get(Erasure, key)):
                raise InputError("The book has no such client.")
            person = all_keys_of(session, book_id, key)
            keys = [
                each
                for each in person
                if session.get(Client, each) and not session.get(UnfinishedErasure, each)
            ]
        if keys:
            if not despite_hold:
                refuse_if_held(store, book_id, key, actor)
            _begin(store, book_id, keys, actor)
        erase_pending(store, book_id)
        clear_copies(store, book_id)


def _begin(store: Store, book_id: str, keys: list[int], actor: str) -> None:
    undamaged_uploads(store, book_id)
    digests = {key: digests_of(store, book_id, ClientMentions(store, key).ids) for key in keys}
    # A waiting file is still as it was saved, and cannot be edited.
    Drafts(store).discard_for_book(book_id)
    Drafts(store).discard_for_book(None)
    with store.transaction() as session:
        for key in keys:
            session.add(UnfinishedErasure(client_key=key, book_id=book_id, actor=actor))
            erasure = session.merge(Erasure(client_key=key, book_id=book_id))
            # Otherwise a restore is erasing them again, and they may since have been let back in.
            if erasure.digests is None:
                erasure.digests = digests[key]
        session.get_one(Book, book_id).revision = new_id()
        audit.record_each(session, actor, Action.ERASURE_BEGUN, book_id, keys, "")
