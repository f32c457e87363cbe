"""Add to a book's watch list, or remove from it. An entry is never edited, so that a run's list can be read again."""

from collections.abc import Iterable

from sqlalchemy import select

from pipeline.core.errors import NotFound
from pipeline.intake.watch_list import Payee, read_payees
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.records import WatchEntry, now
from pipeline.store.watch_list import watch_entries


def watch(store: Store, book_id: str, payees: Iterable[Payee], actor: str) -> int:
    """Returns how many were not yet on the list."""
    with store.lock(f"watch-list-{book_id}"), store.transaction() as session:
        listed = {Payee(each.name, each.number).spelling for each in watch_entries(session, book_id)}
        new = {each.spelling: each for each in payees if each.spelling not in listed}
        entries = [WatchEntry(book_id=book_id, actor=actor, **each._asdict()) for each in new.values()]
        if entries:
            session.add_all(entries)
            session.flush()
            first, last = entries[0].id, entries[-1].id
            detail = f"entry {first}" if first == last else f"entries {first} to {last}"
            audit.record(session, actor, Action.WATCHED, book_id, detail=detail)
    return len(entries)


def watch_file(store: Store, book_id: str, content: bytes, name: str, actor: str) -> int:
    with store.scratch() as scratch:
        (scratch / "list").write_bytes(content)
        return watch(store, book_id, read_payees(scratch / "list", name), actor)


def stop_watching(store: Store, book_id: str, entry_id: int, actor: str) -> None:
    with store.transaction() as session:
        entry = session.scalar(select(WatchEntry).filter_by(book_id=book_id, id=entry_id, undone_at=None))
        if entry is None:
            raise NotFound("That is no longer on the watch list.")
        entry.undone_by, entry.undone_at = actor, now()
        audit.record(session, actor, Action.UNWATCHED, book_id, detail=f"entry {entry.id}")


def keep_off_list(store: Store, book_id: str, payee: Payee, actor: str) -> None:
    """It is stored as an entry that has been removed, since those are not offered again."""
    entry = WatchEntry(book_id=book_id, actor=actor, undone_by=actor, undone_at=now(), **payee._asdict())
    with store.transaction() as session:
        session.add(entry)
        session.flush()
        audit.record(session, actor, Action.NOT_WATCHED, book_id, detail=f"entry {entry.id}")
