"""Back up the records and the files together, and restore them without bringing erased clients back."""

import os
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sqlalchemy import delete, select

from pipeline.errors import InputError
from pipeline.store import audit
from pipeline.store.books import list_books
from pipeline.store.erasure import erase_client
from pipeline.store.home import DATABASE, Store
from pipeline.store.records import AuditHead, AuditRow, Client, Erasure, Job, SignIn, now

FOLDERS = ("books", "models")


def back_up(store: Store, path: Path, actor: str) -> None:
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name.")
    audit.record_alone(store, actor, audit.Event.BACKED_UP)
    unfinished = path.with_name(f"{path.name}.unfinished")
    with _holding_books(store), TemporaryDirectory(dir=store.home) as scratch:
        _copy_database(store.home / DATABASE, Path(scratch, DATABASE))
        private = open(unfinished, "wb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
        with private, zipfile.ZipFile(private, "w") as archive:
            archive.write(Path(scratch, DATABASE), DATABASE, zipfile.ZIP_DEFLATED)
            for file in (
                file for name in FOLDERS for file in (store.home / name).rglob("*") if file.is_file()
            ):
                archive.write(file, file.relative_to(store.home))
    unfinished.replace(path)


def restore(store: Store, path: Path, actor: str) -> int:
    """Replace everything in the store. Returns how many clients in the backup had since been erased."""
    with _holding_books(store), TemporaryDirectory(dir=store.home) as scratch:
        # Everything that can fail happens to a copy.
        staged = _unpack(path, Path(scratch))
        _carry_over(store, staged)
        with staged.transaction() as session:
            returning = list(session.scalars(select(Client).join(Erasure, Erasure.client_key == Client.key)))
        for client in returning:
            erase_client(staged, client.book_id, client.key, actor, despite_hold=True)
        audit.record_alone(staged, actor, audit.Event.RESTORED)
        staged.engine.dispose()

        for name in FOLDERS:
            if (store.home / name).exists():
                (store.home / name).replace(Path(scratch, f"old-{name}"))
            if (staged.home / name).exists():
                (staged.home / name).replace(store.home / name)
        _copy_database(staged.home / DATABASE, store.home / DATABASE)
        shutil.rmtree(store.home / "incoming", ignore_errors=True)
    store.scrub_database()
    return len(returning)


@contextmanager
def _holding_books(store: Store) -> Iterator[None]:
    with ExitStack() as held:
        for book_id in sorted(book.id for book in list_books(store)):
            held.enter_context(store.writing(book_id))
        yield


def _unpack(path: Path, folder: Path) -> Store:
    try:
        with zipfile.ZipFile(path) as archive:
            archive.getinfo(DATABASE)
            archive.extractall(folder)
    except (zipfile.BadZipFile, KeyError):
        raise InputError(
            f"{path.name} is not a ClientLens backup, or is damaged. Nothing has been changed."
        ) from None
    return Store(folder)


def _carry_over(live: Store, staged: Store) -> None:
    """Keep what a restore must not undo: erasures, and the audit trail since the backup."""
    with live.transaction() as source, staged.transaction() as target:
        for erasure in source.scalars(select(Erasure)):
            target.merge(erasure)
        head = target.scalars(select(AuditHead)).one()
        if source.scalar(select(AuditRow.hash).filter_by(number=head.rows)) == head.hash:
            for row in source.scalars(select(AuditRow).where(AuditRow.number > head.rows)):
                target.merge(row)
            target.merge(source.scalars(select(AuditHead)).one())
        elif len(trail := pd.read_sql(select(AuditRow), source.connection())):
            # The backup is of another history, so the two chains cannot be joined.
            trail.to_csv(live.home / f"audit-until-{now():%Y%m%d-%H%M%S}.csv", index=False)
        target.execute(delete(SignIn))
        target.execute(delete(Job))


def _copy_database(source: Path, target: Path) -> None:
    """SQLite's own copy is consistent while others read and write."""
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target, timeout=60)) as writing:
        reading.backup(writing)
