"""Let an erased client who has come back be imported again."""

from sqlalchemy import select

from pipeline.core.errors import InputError
from pipeline.store import audit
from pipeline.store.erased_ids import ErasedIds
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.moves import all_keys_of
from pipeline.store.records import Erasure


def erased_key(store: Store, book_id: str, client_id: str) -> int | None:
    """The key that they had, if the book is keeping a client with this id out."""
    return ErasedIds(store, book_id).find(client_id)


def is_erased(store: Store, key: int) -> bool:
    """True from the start of their erasure."""
    with store.transaction() as session:
        return session.get(Erasure, key) is not None


def count_blocked_ids(store: Store, book_id: str) -> int:
    with store.transaction() as session:
        return sum(map(bool, session.scalars(select(Erasure.digests).filter_by(book_id=book_id))))


def readmit(store: Store, book_id: str, client_id: str, actor: str) -> None:
    """Nothing that was erased comes back. Their rows in files that are added from now on are kept."""
    if (key := erased_key(store, book_id, client_id)) is None:
        raise InputError("This book is keeping out no erased client with that id.", field="client_id")
    with store.transaction() as session:
        for each in all_keys_of(session, book_id, key):
            if erasure := session.get(Erasure, each):
                erasure.digests = []
        audit.record(session, actor, Action.READMITTED, book_id, key)
