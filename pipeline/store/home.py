"""The data folder and its database."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session, sessionmaker

from pipeline.errors import InputError
from pipeline.store.databases import PostgreSQL, SQLite
from pipeline.store.records import Book, Run, Upload, new_id


class Store:
    def __init__(self, home: Path, database_url: str | None = None) -> None:
        self.home = home.expanduser().absolute()
        self.home.mkdir(parents=True, exist_ok=True)
        self.home.chmod(0o700)
        self.database = PostgreSQL(database_url) if database_url else SQLite(self.home)
        self.engine = self.database.engine
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)
        try:
            self._migrate()
        except OperationalError as error:
            raise InputError(f"The database cannot be opened: {error.orig}") from None

    def transaction(self) -> AbstractContextManager[Session]:
        return self._sessions.begin()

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
        """Hold a book while writing its files.

        Files count only once their record is committed. Any without one are from work that failed or was
        killed, and are removed here.
        """
        with self.lock(book_id):
            self._sweep(book_id)
            try:
                yield
            finally:
                self._sweep(book_id)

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
        """After a deletion, leave no copy: in killed work, in books with no record, or in the database's free space."""
        with self.lock("leftovers"):
            folders = list(self.home.glob("books/*/"))
            with self.transaction() as session:
                recorded = set(session.scalars(select(Book.id)))
            for folder in folders:
                if folder.name not in recorded:
                    shutil.rmtree(folder)
        self._sweep_scratch()
        self.database.scrub()

    def secret(self) -> str:
        """A lasting random key for signing cookies."""
        path = self.home / "secret"
        with self.lock("secret"):
            if not path.exists():
                path.write_text(secrets.token_hex())
            return path.read_text()

    def _sweep_scratch(self) -> None:
        for folder in self.home.glob("scratch/*/"):
            if not self.is_locked(f"scratch-{folder.name}"):
                shutil.rmtree(folder, ignore_errors=True)  # Its work may just have ended.

    def _sweep(self, book_id: str) -> None:
        with self.transaction() as session:
            for table in (Upload, Run):
                recorded = set(session.scalars(select(table.id).where(table.book_id == book_id)))
                for folder in (self.book_folder(book_id) / table.__tablename__).glob("*/"):
                    if folder.name not in recorded:
                        # Moved first, so that a worker who is still at it can add nothing.
                        shutil.rmtree(folder.rename(folder.with_name(new_id())))

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "pipeline.store:migrations")
        with self.lock("migrations"), self.engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
