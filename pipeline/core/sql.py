"""DuckDB, set up for a machine that is offline and shared with other work."""

import glob
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import duckdb

from pipeline.core.threads import MOST_THREADS


def connect(
    scratch: Path | None = None, memory: str = "1500MB", threads: int = MOST_THREADS
) -> duckdb.DuckDBPyConnection:
    """An in-memory connection. It spills to `scratch` or not at all, since spills hold client data."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": memory,
            "temp_directory": str(scratch / "spill") if scratch else "",
            # Each thread has buffers of its own, and a large machine's would not all fit.
            "threads": min(os.cpu_count() or 1, threads),
        }
    )
    connection.execute("SET enable_progress_bar = false")
    # The system already caches files, and a copy here would outlive an erasure.
    connection.execute("SET enable_external_file_cache = false")
    return connection


def connect_for_steps() -> duckdb.DuckDBPyConnection:
    """For one bucket's temporary tables. It has one thread, since each core has a bucket of its own."""
    return _database_for_steps(os.getpid()).cursor()


@cache
def _database_for_steps(process: int) -> duckdb.DuckDBPyConnection:
    """Starting one takes longer than a small book's steps do. A forked worker needs its own."""
    return connect(memory="8GB", threads=1)


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def quoted(path: Path) -> str:
    """For reading, when DuckDB would take a path for a pattern."""
    return literal(glob.escape(str(path)))


def parquet(paths: Iterable[Path]) -> str:
    """Files as one table in a query. DuckDB would take a folder called a=b for a column."""
    return f"read_parquet([{', '.join(map(quoted, paths))}], hive_partitioning = false)"


def read_files(connection: duckdb.DuckDBPyConnection, paths: Iterable[Path]) -> duckdb.DuckDBPyRelation:
    return connection.sql(f"FROM {parquet(paths)}")
