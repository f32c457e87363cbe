"""Read which clients have been merged, and which accounts have changed hands."""

from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from pipeline.store.records import ClientMove, Record, Run
from pipeline.uploads.moves import Move, survivors


def _in_force(book_id: str, first: int | None) -> ColumnElement[bool]:
    """An undoing is a later entry of the same list, so a run knows its own as the `first` so many."""
    entries = select(ClientMove.id, ClientMove.undoes).filter_by(book_id=book_id).order_by(ClientMove.id)
    then = entries.limit(first).subquery()
    undone = select(then.c.undoes).where(then.c.undoes.is_not(None))
    return ClientMove.id.in_(select(then.c.id).where(then.c.undoes.is_(None)).except_(undone))


def moves_in_force(session: Session, book_id: str, first: int | None = None) -> list[ClientMove]:
    """Oldest first."""
    return list(session.scalars(select(ClientMove).where(_in_force(book_id, first)).order_by(ClientMove.id)))


def book_moves(session: Session, book_id: str, first: int | None = None) -> list[Move]:
    return [
        Move(
            move.source,
            move.target,
            None if move.lines is None else {int(upload): lines for upload, lines in move.lines.items()},
            [(tuple(later), tuple(earlier)) for later, earlier in move.twins],
            move.accounts,
        )
        for move in moves_in_force(session, book_id, first)
    ]


def count_moves(session: Session, book_id: str) -> int:
    return session.execute(select(func.count()).where(ClientMove.book_id == book_id)).scalar_one()


def merged_clients(session: Session, book_id: str, first: int | None = None) -> dict[int, int]:
    """Who each merged client now is."""
    merges = select(ClientMove.source, ClientMove.target).where(
        _in_force(book_id, first), ClientMove.lines.is_(None)
    )
    return survivors([Move(*pair) for pair in session.execute(merges.order_by(ClientMove.id))])


def undone_merges(session: Session, book_id: str) -> list[Move]:
    """Oldest first, and without their twins."""
    undone = select(ClientMove.undoes).filter_by(book_id=book_id).correlate(None)
    merges = select(ClientMove.source, ClientMove.target).where(ClientMove.id.in_(undone))
    return [Move(*pair) for pair in session.execute(merges.order_by(ClientMove.id))]


def current_key(session: Session, book_id: str, key: int) -> int:
    """The key that a client's records are under. An earlier run may know them by another."""
    return merged_clients(session, book_id).get(key, key)


def all_keys_of(session: Session, book_id: str, key: int) -> list[int]:
    """Every key that a client has had. The one that they now go by is last."""
    merged = merged_clients(session, book_id)
    survivor = merged.get(key, key)
    return [*(each for each in merged if merged[each] == survivor), survivor]


def keys_in_run(session: Session, run: Run, table: type[Record]) -> dict[Any, int]:
    """By id, the records that merges have handed over or back since a run, with the client whom that run knows."""
    moves = (
        select(ClientMove.source, ClientMove.records).filter_by(book_id=run.book_id).order_by(ClientMove.id)
    )
    later = reversed(session.execute(moves.offset(run.moves)).all())
    return {id_: source for source, records in later for id_ in records.get(table.__tablename__, ())}
