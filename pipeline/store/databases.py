"""All that differs between SQLite, on one machine, and PostgreSQL, shared by several."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine, event, func, make_url, select, text
from sqlalchemy.exc import ArgumentError, OperationalError, SQLAlchemyError

from pipeline.core.errors import InputError
from pipeline.core.extras import require
from pipeline.core.files import is_throwaway
from pipeline.store.records import Record

SQLITE_FILE = "records.db"
LOCK_NOT_AVAILABLE = "55P03"
PATIENCE_SECONDS = 60
STILL_READ = (
    "The records are gone, but another program has a long read of the database open, so copies of them are still on "
    "disk. Close that program, and do this again to finish."
)
LOCK_LOST = "The connection to PostgreSQL was cut while this work held a lock, so it was stopped. Try again."
# Queries are planned by these, and they hold only fixed words.
_FIXED_WORDS = {"field", "kind", "status", "task"}
_WITHOUT_CLIENT_DATA = {"audit", "audit_head", "sign_ins", "users"}


class SQLite:
    name = f"its {SQLITE_FILE}"

    def __init__(self, home: Path) -> None:
        self._file = home / SQLITE_FILE
        url = URL.create("sqlite", database=str(self._file))
        self.engine = create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, hide_parameters=True)
        event.listen(self.engine, "connect", _configure_sqlite)
        # A commit is on disk when it returns.
        safety = f"PRAGMA synchronous = {'OFF' if is_throwaway(home) else 'FULL'}"
        event.listen(self.engine, "connect", lambda connection, _: connection.execute(safety))
        self._locks = home / "locks"

    def exists(self) -> bool:
        return self._file.exists()

    @contextmanager
    def lock(self, name: str, wait: bool) -> Iterator[bool]:
        try:
            held = FileLock(self._locks / name).acquire(blocking=wait)
        except Timeout:
            yield False
        else:
            with held:
                yield True

    def check_locks(self) -> None:
        """A lock on a file lasts as long as its process."""

    def keep_no_samples(self, connection: Connection) -> None:
        """SQLite takes none."""

    @contextmanager
    def changing_tables(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")  # The driver would commit each CREATE and ALTER alone.
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")  # The driver opens a transaction only to write.
            yield connection

    def continue_numbering(self, connection: Connection) -> None:
        """SQLite always goes on from the largest id."""

    def scrub(self) -> None:
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                raise InputError(STILL_READ)


class _HeldLocks(threading.local):
    def __init__(self) -> None:
        self.connections: list[Connection] = []


class PostgreSQL:
    name = "the PostgreSQL database"

    def __init__(self, address: str) -> None:
        require("team", "DATABASE_URL")
        try:
            url = make_url(address)
        except ArgumentError:
            url = URL.create("unreadable")
        if url.get_backend_name() not in ("postgres", "postgresql"):
            raise InputError("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME.")
        url, timeout = url.set(drivername="postgresql+psycopg"), {"connect_timeout": 10}
        self.engine = create_engine(url, connect_args=timeout, hide_parameters=True, pool_pre_ping=True)
        # A lock lasts as long as its connection, so each has one of its own.
        self._unpooled = create_engine(
            url, connect_args=timeout, poolclass=NullPool, isolation_level="AUTOCOMMIT"
        )
        self._held = _HeldLocks()

    def exists(self) -> bool:
        """Connecting never creates one."""
        return True

    @contextmanager
    def lock(self, name: str, wait: bool) -> Iterator[bool]:
        """In the database, since not every shared volume honours locks on files."""
        with self._unpooled.connect() as connection:
            # If this machine vanishes, the server notices within a minute rather than two hours.
            connection.exec_driver_sql(
                "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
            )
            # The connection is idle for as long as the work takes.
            connection.exec_driver_sql(
                "SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'idle_session_timeout'"
            )
            # Waiting within one query would run into statement_timeout, and keep erased rows from being cleared.
            take = select(func.pg_try_advisory_lock(func.hashtextextended(name, 0)))
            while not (is_held := connection.scalar(take)) and wait:
                time.sleep(0.05)
            self._held.connections.append(connection)
            try:
                yield bool(is_held)
            finally:
                self._held.connections.remove(connection)

    def check_locks(self) -> None:
        """Before a commit. A restart, a proxy or an admin can end a lock's connection, and nothing would say so."""
        for connection in self._held.connections:
            try:
                connection.exec_driver_sql("SELECT 1")
            except SQLAlchemyError:
                raise InputError(LOCK_LOST) from None

    def keep_no_samples(self, connection: Connection) -> None:
        """Keep text out of pg_stats, which holds sample values long after their rows have gone."""
        sampled = connection.exec_driver_sql(
            "SELECT relname, attname, format_type(atttypid, atttypmod) FROM pg_attribute "
            "JOIN pg_class ON pg_class.oid = attrelid WHERE relkind = 'r' AND pg_table_is_visible(attrelid) "
            "AND atttypid IN ('varchar'::regtype, 'text'::regtype) AND attstattarget IS DISTINCT FROM 0"
        )
        for table, name, kind in sampled.all():
            if table not in Record.metadata.tables or table in _WITHOUT_CLIENT_DATA or name in _FIXED_WORDS:
                continue
            column = Record.metadata.tables[table].c.get(name)
            if column is not None and not (column.primary_key or column.foreign_keys):
                # Restating the type is how a table's owner drops the samples that are already there.
                alter = f'ALTER "{name}" TYPE {kind}, ALTER "{name}" SET STATISTICS 0'
                connection.exec_driver_sql(f'ALTER TABLE "{table}" {alter}')

    def changing_tables(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self.engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
            yield connection

    def continue_numbering(self, connection: Connection) -> None:
        for table in Record.metadata.sorted_tables:
            if (column := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                connection.execute(
                    select(func.setval(sequence, func.coalesce(func.max(column), 0) + 1, False))
                )

    def scrub(self) -> None:
        """Rewrite each table. That would copy any row that an older transaction can still see, so those end first."""
        tables = list(Record.metadata.tables.keys() - _WITHOUT_CLIENT_DATA)
        with self._unpooled.connect() as connection:
            # Pages would queue behind a rewrite that was itself waiting for a backup.
            connection.exec_driver_sql("SET lock_timeout = '500ms'")
            begun = {"begun": connection.scalar(text("SELECT (txid_current() % 4294967296)::text"))}
            deadline = time.monotonic() + PATIENCE_SECONDS
            while tables:
                if not connection.scalar(_OLDER_TRANSACTIONS, begun) and _rewrite(connection, tables[-1]):
                    tables.pop()
                    deadline = time.monotonic() + PATIENCE_SECONDS
                elif time.monotonic() > deadline:
                    raise InputError(STILL_READ)
                else:
                    time.sleep(0.5)


_OLDER_TRANSACTIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() "
    "AND usename IS NOT NULL AND greatest(age(backend_xmin), age(backend_xid)) > age(CAST(:begun AS xid))"
)


def _rewrite(connection: Connection, table: str) -> bool:
    """False if the table is in use."""
    try:
        connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {table}")
    except OperationalError as error:
        if getattr(error.orig, "sqlstate", None) != LOCK_NOT_AVAILABLE:
            raise
        return False
    return True


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA journal_mode = WAL")  # Pages keep reading while a job writes.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # Its temporary files would lie outside the data folder.
    connection.execute("PRAGMA cache_size = -32000")  # Kilobytes. Random keys touch an index all over.
