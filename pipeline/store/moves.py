"""Read which clients have been merged, and which accounts have changed hands."""

from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pipeline.store.records import ClientMove, Record, Run
from pipeline.uploads.moves import Move, survivors


def book_moves(session: Session, book_id: str, first: int | None = None) -> list[Move]:
    """Oldest first. None is ever taken back, so a run knows its own as the `first` so many."""
    found = session.scalars(
        select(ClientMove).filter_by(book_id=book_id).order_by(ClientMove.id).limit(first)
    )
    return [
        Move(
            move.source,
            move.target,
            None if move.lines is None else {int(upload): lines for upload, lines in move.lines.items()},
            [(tuple(later), tuple(earlier)) for later, earlier in move.twins],
        )
        for move in found
    ]


def count_moves(session: Session, book_id: str) -> int:
    return session.execute(select(func.count()).where(ClientMove.book_id == book_id)).scalar_one()


def merged_clients(session: Session, book_id: str, first: int | None = None) -> dict[int, int]:
    """Who each merged client now is."""
    moves = select(ClientMove.source, ClientMove.target, ClientMove.lines.is_(None)).filter_by(
        book_id=book_id
    )
    found = session.execute(moves.order_by(ClientMove.id).limit(first))
    return survivors([Move(source, target) for source, target, is_merge in found if is_merge])


def survivor_of(session: Session, book_id: str, key: int) -> int:
    """The key that a client's records are under. An earlier run may know them by another."""
    return merged_clients(session, book_id).get(key, key)


def one_person(session: Session, book_id: str, key: int) -> list[int]:
    """Every key that a client has had. The one that they now go by is last."""
    merged = merged_clients(session, book_id)
    survivor = merged.get(key, key)
    return [*(each for each in merged if merged[each] == survivor), survivor]


def keys_in_run(session: Session, run: Run, table: type[Record]) -> dict[Any, int]:
    """By id, the records that merges have handed over since a run, with the client whom that run knows."""
    moves = (
        select(ClientMove.source, ClientMove.records).filter_by(book_id=run.book_id).order_by(ClientMove.id)
    )
    later = reversed(session.execute(moves.offset(run.moves)).all())
    return {id_: source for source, records in later for id_ in records.get(table.__tablename__, ())}
