"""Back up the records and the files together, and restore them without bringing erased clients back."""

import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlalchemy import Engine, delete, func, insert, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from pipeline.core.errors import InputError
from pipeline.core.files import replacing, sync, sync_tree
from pipeline.services.admin.carrying_over import carry_accounts, carry_erasures, carry_holds, carry_trail
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.upkeep import Damage, find_damage, find_shared_damage
from pipeline.store import audit
from pipeline.store.checksums import expect_hashes, recorded_files
from pipeline.store.databases import SQLITE_FILE
from pipeline.store.erased_ids import KEYS_FOLDER
from pipeline.store.home import MODELS_FOLDER, Store
from pipeline.store.kinds import Action
from pipeline.store.notes import held_clients
from pipeline.store.records import (
    Book,
    Client,
    Decision,
    Erasure,
    InBook,
    Job,
    Pairing,
    Record,
    Run,
    SignIn,
    Upload,
    User,
)
from pipeline.views.books import list_books


@dataclass(frozen=True)
class Report:
    counts: dict[str, int]  # By the name of one such thing.
    erased_again: int = 0
    unreadable: tuple[str, ...] = ()  # What damaged records could not give.
    damage: tuple[Damage, ...] = ()


def nothing_to_back_up(home: Path) -> InputError:
    return InputError(f"The data folder {home} holds nothing, so no backup was made. Check CLIENTLENS_HOME.")


def back_up(store: Store, path: Path, actor: str) -> Report:
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name.")
    if _is_empty(store):
        raise nothing_to_back_up(store.home)
    audit.record_alone(store, actor, Action.BACKED_UP)
    path.parent.mkdir(parents=True, exist_ok=True)
    with (
        _locking_books(store, {book.id for book in list_books(store)}),
        store.scratch() as scratch,
        replacing(path) as unfinished,
    ):
        _copy_records(store, copy := Store(scratch))
        with copy.transaction() as session:
            session.execute(delete(Pairing))
        damage = _damage(store)
        report = Report(_counts(copy), damage=damage)
        damaged = {file for each in damage for file in each.files}
        copy.close()  # That moves its log into the file.
        unfinished.touch(0o600)
        with zipfile.ZipFile(unfinished, "w") as archive:
            archive.write(copy.home / SQLITE_FILE, SQLITE_FILE, zipfile.ZIP_DEFLATED)
            for file in (file for file in _files(store) if file not in damaged):
                archive.write(file, file.relative_to(store.home))
    return report


def restore(store: Store, path: Path, actor: str) -> Report:
    """Replace the store's books with the backup's."""
    with _locking_books(store, {book.id for book in list_books(store)}), store.scratch() as scratch:
        staged = unpack(path, scratch)
        _refuse_to_drop_legal_holds(store, staged, actor)
        report = carry_over_since_backup(staged, store.engine, store.home, actor)
        put_in_place(staged, store)
    store.clear_leftovers()
    return report


def carry_over_since_backup(
    staged: Store, live: Engine, home: Path, actor: str, is_damaged: bool = False
) -> Report:
    """Carry over what has happened since the backup and must last. From damaged records, whatever can be read."""
    steps: dict[str, Callable[[Session, Session], None]] = {
        "erasures": carry_erasures,
        "legal holds": carry_holds,
        "accounts": carry_accounts,
        "the audit trail": partial(carry_trail, home=home),
    }
    unreadable = []
    for name, carry in steps.items():
        try:
            with Session(live) as source, staged.transaction() as target:
                carry(source, target)
        except (SQLAlchemyError, ValueError, TypeError):  # Damage can also give a cell the wrong type.
            if not is_damaged:
                raise
            unreadable.append(name)
    with staged.transaction() as session:
        session.execute(delete(SignIn))
        session.execute(delete(Job))
        returning = list(session.scalars(select(Client).join(Erasure, Erasure.client_key == Client.key)))
    for client in returning:
        erase_client(staged, client.book_id, client.key, actor, despite_hold=True)
    audit.record_alone(staged, actor, Action.RESTORED, detail="over damaged records" if is_damaged else "")
    return Report(_counts(staged), len(returning), tuple(unreadable), _damage(staged))


def put_in_place(staged: Store, store: Store) -> None:
    """Files are only added, and count once their records do. So a failure here loses nothing."""
    incoming = {book.id for book in list_books(staged)} - {book.id for book in list_books(store)}
    with _locking_books(store, incoming):
        for folder in {*_recorded_folders(store), *_recorded_folders(staged)}:
            store.provisional(store.home / folder)
        coming = {record.id: recorded_files(record) for record in _records_with_files(staged)}
        for record in _records_with_files(store):  # An erasure or an upgrade writes other bytes each time.
            expect_hashes(store, record, coming.get(record.id, {}))
        targets = {file: store.home / file.relative_to(staged.home) for file in _files(staged)}
        sync(*targets)
        for file, target in targets.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
        sync_tree(store.home, list(targets.values()))
        _copy_records(staged, store)
    staged.close()
    shutil.rmtree(store.home / "incoming", ignore_errors=True)


def _refuse_to_drop_legal_holds(live: Store, staged: Store, actor: str) -> None:
    """Restoring a backup from before a client arrived would erase them."""
    for book in list_books(live):
        with live.transaction() as source, staged.transaction() as target:
            held = () if book.simulated else sorted(held_clients(source, book.id))
            if lost := [key for key in held if not target.get(Client, key)]:
                audit.record_each(
                    source, actor, Action.ERASURE_REFUSED, book.id, lost, "legal hold, when restoring"
                )
        if lost:
            raise InputError(
                f"A client of “{book.name}” is on legal hold and is not in this backup, so restoring it would erase "
                "them. Nothing has been changed. Use a later backup, or restore into an empty folder."
            )


def _counts(store: Store) -> dict[str, int]:
    """Without the demo."""
    real = [book.id for book in list_books(store) if not book.simulated]
    in_books: dict[str, type[InBook]] = {"client": Client, "upload": Upload, "run": Run, "decision": Decision}
    with store.transaction() as session:
        counts = {"book": len(real)}
        for name, table in in_books.items():
            counts[name] = session.scalar(select(func.count()).where(table.book_id.in_(real))) or 0
        counts["legal hold"] = sum(len(held_clients(session, book_id)) for book_id in real)
        return counts | {"account": session.scalar(select(func.count(User.login))) or 0}


def _is_empty(store: Store) -> bool:
    with store.transaction() as session:
        return not any(session.scalar(select(table).limit(1)) for table in (Book, User, Erasure))


def _files(store: Store) -> list[Path]:
    """Those of recorded uploads and runs, of the books themselves, the networks and the erasures' keys."""
    folders = [Path(MODELS_FOLDER), Path(KEYS_FOLDER), *_recorded_folders(store)]
    found = (
        (store.home / folder).glob("*" if folder.parent.name == "books" else "**/*") for folder in folders
    )
    return [file for files in found for file in files if file.is_file()]


def _recorded_folders(store: Store) -> list[Path]:
    """Within the data folder."""
    with store.transaction() as session:
        folders = [store.book_folder(book_id) for book_id in session.scalars(select(Book.id))]
    folders += map(store.folder, _records_with_files(store))
    return [folder.relative_to(store.home) for folder in folders]


def _records_with_files(store: Store) -> list[Upload | Run]:
    with store.transaction() as session:
        return [*session.scalars(select(Upload)), *session.scalars(select(Run))]


def _damage(store: Store) -> tuple[Damage, ...]:
    in_books = (damage for book in list_books(store) for damage in find_damage(store, book))
    return (*in_books, *find_shared_damage(store))


@contextmanager
def _locking_books(store: Store, book_ids: set[str]) -> Iterator[None]:
    with ExitStack() as held:
        for book_id in sorted(book_ids):
            held.enter_context(store.writing(book_id))
        yield


def unpack(path: Path, folder: Path) -> Store:
    try:
        with zipfile.ZipFile(path) as archive:
            archive.getinfo(SQLITE_FILE)
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, KeyError):
        raise InputError(
            f"{path.name} is not a ClientLens backup, or is damaged. Nothing has been changed."
        ) from None
    if _is_empty(staged := Store(folder)):
        raise InputError(f"{path.name} is a backup of an empty data folder. Nothing has been changed.")
    return staged


def _copy_records(source: Store, target: Store) -> None:
    """Row by row, so that a backup is the same whichever database it came from, and goes into either."""
    tables = [table for table in Record.metadata.sorted_tables if table is not Pairing.__table__]
    with source.database.snapshot() as reading, target.engine.begin() as writing:
        for table in reversed(tables):
            writing.execute(delete(table))
        for table in tables:
            for rows in (
                reading.execute(select(table).execution_options(yield_per=10_000)).mappings().partitions()
            ):
                writing.execute(insert(table), [dict(row) for row in rows])
        target.database.continue_numbering(writing)
