"""Where a run keeps its tables. Those that grow with a book's age are in folders, which only its latest run has."""

from pathlib import Path

CARRIED_FORWARD = ("ledger", "history", "client_table")
RESULTS = (
    "clients",
    "scores",
    "concerns",
    "events",
    "details",
    "profiles",
    "features",
    "segments",
    "portfolios",
    "holdings",
    "valuations",
    "trading",
)
ROW_GROUP = 30_000  # A page about one client reads only one of these.


def result_file(folder: Path, table: str) -> Path:
    return folder / f"{table}.parquet"


def carried_forward_file(folder: Path, table: str) -> Path:
    return folder / table / f"{table}.parquet"
