"""The data folder and its database."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from filelock import FileLock
from sqlalchemy import URL, create_engine, event, select
from sqlalchemy.orm import Session, sessionmaker

from pipeline.store.records import Run, Upload

DATABASE = "records.db"


class Store:
    def __init__(self, home: Path) -> None:
        self.home = home.expanduser().absolute()
        self.home.mkdir(parents=True, exist_ok=True)
        self.home.chmod(0o700)
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.home / DATABASE)), connect_args={"timeout": 60}
        )
        event.listen(self.engine, "connect", _configure_sqlite)
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)
        self._migrate()

    def transaction(self) -> AbstractContextManager[Session]:
        return self._sessions.begin()

    def lock(self, name: str) -> FileLock:
        """A lock between processes, which the system releases if its holder is killed."""
        return FileLock(self.home / "locks" / name)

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

    def scrub_database(self) -> None:
        """Leave no copy of deleted rows in the database's free space or its log."""
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def secret(self) -> str:
        """A lasting random key for signing cookies."""
        path = self.home / "secret"
        with self.lock("secret"):
            if not path.exists():
                path.write_text(secrets.token_hex())
            return path.read_text()

    def _sweep(self, book_id: str) -> None:
        with self.transaction() as session:
            for table in (Upload, Run):
                recorded = set(session.scalars(select(table.id).where(table.book_id == book_id)))
                for folder in (self.book_folder(book_id) / table.__tablename__).glob("*/"):
                    if folder.name not in recorded:
                        shutil.rmtree(folder)

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "pipeline.store:migrations")
        with self.lock("migrations"), self.engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA journal_mode = WAL")  # Pages keep reading while a job writes.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA cache_size = -32000")  # Kilobytes. Random keys touch an index all over.
