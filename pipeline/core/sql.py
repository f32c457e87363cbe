"""DuckDB, set up for a machine that is offline and shared with other work."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

import duckdb

from pipeline.core.threads import MOST_THREADS


def connect(scratch: Path | None = None, memory: str = "1500MB") -> duckdb.DuckDBPyConnection:
    """An in-memory connection. It spills to `scratch` or not at all, since spills hold client data."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": memory,
            "temp_directory": str(scratch / "spill") if scratch else "",
            # Each thread has buffers of its own, and a large machine's would not all fit.
            "threads": min(os.cpu_count() or 1, MOST_THREADS),
        }
    )
    connection.execute("SET enable_progress_bar = false")
    # The system already caches files, and a copy here would outlive an erasure.
    connection.execute("SET enable_external_file_cache = false")
    return connection


def read_files(connection: duckdb.DuckDBPyConnection, paths: Iterable[Path]) -> duckdb.DuckDBPyRelation:
    """Parquet files as one table. DuckDB would take a path for a pattern, and a folder called a=b for a column."""
    return connection.read_parquet([glob.escape(str(path)) for path in paths], hive_partitioning=False)
