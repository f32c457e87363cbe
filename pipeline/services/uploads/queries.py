"""Stream a SQL query's rows from the firm's own database into a file, which is then read like any other.

The database's address holds a password. It is never shown, and nor is a driver's message about connecting.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy import URL, Connection, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchModuleError, SQLAlchemyError

from pipeline.core.errors import InputError
from pipeline.store.home import Store

NAME = "SQL query"
SETTING = "CLIENTLENS_SOURCE_URL"
ROWS_AT_ONCE = 20_000


@contextmanager
def query_file(store: Store, address: str | None, query: str) -> Iterator[Path]:
    with store.scratch() as scratch:
        with _connected(address) as connection:
            try:
                _write(connection, query, scratch / NAME)
            except DBAPIError as error:
                lost = error.connection_invalidated
                cause = "the connection was lost" if lost else str(error.orig).strip().partition("\n")[0]
                raise InputError(f"The query failed, so nothing was added: {cause}") from None
        yield scratch / NAME


def _connected(address: str | None) -> Connection:
    if not address:
        raise InputError(f"Set {SETTING} to the address of the database to query.")
    try:
        url = make_url(address)
        if url.get_backend_name() == "sqlite":
            return _read_only_sqlite(url)
        if url.get_backend_name() in ("postgres", "postgresql"):
            # Other drivers let a query hold several statements, one of which could end the read-only transaction.
            url = url.set(drivername="postgresql+psycopg")
        return create_engine(url, poolclass=NullPool).connect()
    except (ImportError, NoSuchModuleError):
        raise InputError(f"The driver for the database in {SETTING} is not installed.") from None
    except (ArgumentError, ValueError, TypeError):
        raise InputError(f"{SETTING} must look like DIALECT+DRIVER://USER:PASSWORD@HOST/NAME.") from None
    except SQLAlchemyError:
        raise InputError(
            f"The database in {SETTING} could not be reached, or refused the sign-in. Check the address."
        ) from None


def _read_only_sqlite(url: URL) -> Connection:
    """A rollback is not enough: SQLite's driver runs DROP and the like outside any transaction."""
    name = url.database or ""
    uri = name if name.startswith("file:") else Path(name).absolute().as_uri()
    url = url.set(database=uri).update_query_dict({"uri": "true", "mode": "ro"})
    connection = create_engine(url, poolclass=NullPool).connect()
    # ATTACH and VACUUM INTO would write other files.
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    return connection


def _write(connection: Connection, query: str, path: Path) -> None:
    """Nothing is committed. Without parameters, a % or : in the query means what it does to the database."""
    options = {"stream_results": True, "no_parameters": True, "postgresql_readonly": True}
    result = connection.execution_options(**options).exec_driver_sql(query)
    if not result.returns_rows:
        raise InputError("The query must be one that returns rows, such as a SELECT.")
    schema = pa.schema([(name, pa.string()) for name in result.keys()])  # noqa: SIM118
    with pq.ParquetWriter(path, schema) as writer:
        for rows in result.partitions(ROWS_AT_ONCE):
            columns = [pa.array(list(map(_text, cells)), pa.string()) for cells in zip(*rows, strict=True)]
            writer.write_table(pa.table(columns, schema=schema))


def _text(cell: object) -> str | None:
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, float | Decimal):
        figure = f"{Decimal(str(cell)):f}"
        # A fourth decimal keeps 1.234 from being taken for thousands.
        return f"{figure}0" if figure[-4:-3] == "." else figure
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    return None if isinstance(cell, bytes | memoryview) else str(cell)
