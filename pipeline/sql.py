"""DuckDB, set up for a machine that is offline and shared with other work."""

from pathlib import Path

import duckdb


def connect(scratch: Path | None = None, memory: str = "1500MB") -> duckdb.DuckDBPyConnection:
    """An in-memory connection. It spills to `scratch` or not at all, since spills hold client data."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": memory,
            "temp_directory": str(scratch / "spill") if scratch else "",
        }
    )
    connection.execute("SET enable_progress_bar = false")
    # The system already caches files, and a copy here would outlive an erasure.
    connection.execute("SET enable_external_file_cache = false")
    return connection
