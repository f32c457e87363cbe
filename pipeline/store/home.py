"""The data folder and its database."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import select
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session, sessionmaker

from pipeline.core.disk_faults import disk_fault
from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.store.databases import PostgreSQL, SQLite
from pipeline.store.pairing import check_pairing, pair
from pipeline.store.records import Book, Run, Upload, new_id

MODELS_FOLDER = "models"
SET_ASIDE = "damaged-records-"
_PROVISIONAL = ".provisional"
_TABLES: dict[str, type[Book | Upload | Run]] = {"books": Book, "uploads": Upload, "runs": Run}


class Store:
    def __init__(self, home: Path, database_url: str | None = None) -> None:
        self.home = home.expanduser().absolute()
        self.database = PostgreSQL(database_url) if database_url else SQLite(self.home)
        self.engine = self.database.engine
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)
        try:
            self._open()
        except DatabaseError as error:
            raise InputError(disk_fault(error) or f"The database cannot be opened: {error.orig}") from None

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        with self._sessions.begin() as session:
            yield session
            self.database.check_locks()

    def lock(self, name: str, wait: bool = True) -> AbstractContextManager[bool]:
        """A lock between processes, released if its holder is killed. Without `wait`, it says if it was had."""
        return self.database.lock(name, wait)

    def is_locked(self, name: str) -> bool:
        with self.lock(name, wait=False) as was_free:
            return not was_free

    def book_folder(self, book_id: str) -> Path:
        return self.home / "books" / book_id

    def folder(self, record: Upload | Run) -> Path:
        return self.book_folder(record.book_id) / record.__tablename__ / record.id

    @contextmanager
    def writing(self, book_id: str) -> Iterator[None]:
        """Hold a book while writing its files, and settle its provisional folders before and after."""
        with self.lock(book_id):
            self._settle(book_id)
            try:
                yield
            finally:
                self._settle(book_id)

    def provisional(self, folder: Path) -> Path:
        """While `writing`, mark a book's, upload's or run's folder to be removed unless a record then names it.

        Nothing else is ever removed: a folder that merely has no record may belong to records that were lost.
        """
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.with_suffix(_PROVISIONAL).touch()
        folder.mkdir(exist_ok=True)
        return folder

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for passing work. If its process is killed, the next such work removes it."""
        self._sweep_scratch()
        folder = self.home / "scratch" / new_id()
        with self.lock(f"scratch-{folder.name}"):
            folder.mkdir(parents=True)
            try:
                yield folder
            finally:
                shutil.rmtree(folder)

    def clear_leftovers(self) -> None:
        """After a deletion, leave no copy: in killed work, damaged records, or the database's free space."""
        for folder in self.home.glob(f"{SET_ASIDE}*/"):
            shutil.rmtree(folder)
        for mark in self.home.glob(f"books/*{_PROVISIONAL}"):
            with self.lock(mark.stem, wait=False) as is_free:
                if is_free:
                    self._settle(mark.stem)
        self._sweep_scratch()
        self.database.scrub()

    @cached_property
    def secret(self) -> str:
        """A lasting random key for signing cookies and sealing links."""
        path = self.home / "secret"
        with self.lock("secret"):
            if not path.exists():
                with replacing(path) as unfinished:
                    unfinished.write_text(secrets.token_hex())
            return path.read_text()

    def _sweep_scratch(self) -> None:
        for folder in self.home.glob("scratch/*/"):
            if not self.is_locked(f"scratch-{folder.name}"):
                shutil.rmtree(folder, ignore_errors=True)  # Its work may just have ended.

    def _settle(self, book_id: str) -> None:
        book = self.book_folder(book_id)
        marks = [*book.glob(f"*/*{_PROVISIONAL}"), *book.parent.glob(book_id + _PROVISIONAL)]
        for mark in marks:
            folder, table = mark.with_suffix(""), _TABLES[mark.parent.name]
            with self.transaction() as session:
                is_recorded = session.scalar(select(table.id).where(table.id == folder.name))
            if not is_recorded and folder.exists():
                # Moved first, so that a worker who is still at it can add nothing.
                with self.scratch() as scratch:
                    folder.rename(scratch / folder.name)
            mark.unlink()

    def _open(self) -> None:
        from pipeline.store.upgrade.files import upgrade_files  # It imports this module.

        config = Config()
        config.set_main_option("script_location", "pipeline.store:migrations")
        with self.lock("migrations"):
            check_pairing(self.home, self.database)
            self.home.mkdir(parents=True, exist_ok=True)
            try:
                self.home.chmod(0o700)
            except PermissionError:
                # A mounted volume often belongs to another user. Then each file in it must be private itself.
                os.umask(0o077)
            with self.database.changing_tables() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                self.database.keep_no_samples(connection)
            with self._sessions() as session:
                pair(self.home, session)
            upgrade_files(self)
