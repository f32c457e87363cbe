"""The names and account numbers that a book watches for."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.concerns.watch_list import Watched
from pipeline.store.records import Run, WatchEntry


def watch_entries(session: Session, book_id: str, removed_too: bool = False) -> list[WatchEntry]:
    """Oldest first."""
    found = select(WatchEntry).filter_by(book_id=book_id).order_by(WatchEntry.id)
    return list(session.scalars(found if removed_too else found.filter_by(undone_at=None)))


def as_watched(entries: Iterable[WatchEntry]) -> list[Watched]:
    return [Watched(each.id, each.name, each.number) for each in entries]


def run_watch_list(session: Session, run: Run) -> list[Watched]:
    """As the run had it, but that an erased entry is blank."""
    ids = set(run.summary["spending"].get("watched", ()))
    entries = watch_entries(session, run.book_id, removed_too=True) if ids else []
    return as_watched(each for each in entries if each.id in ids)
