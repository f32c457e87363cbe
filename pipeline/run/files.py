"""Where a run keeps its tables.

Those that grow with a book's age are folders, with a file for each part of the book, named by the lowest key that it
could hold. Only a book's latest run has them, and its ledger also serves the runs before it.
"""

from bisect import bisect_right
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.ledger.rows import SCHEMA, WORDS, with_used_words

IN_PARTS = ("ledger", "merchants", "history", "client_table")
OF_THE_FIRST_RELEASE = ("transactions", "payees", "contours")  # In parts too, and in every run.
RESULTS = ("clients", "scores", "concerns", "events", "details", "profiles", "features", "segments")
BY_CLIENT = (*IN_PARTS, *OF_THE_FIRST_RELEASE, *RESULTS)
ROW_GROUP = 50_000  # A page about one client reads only one of these.
KEYS = range(2**63 - 1)


def part_file(folder: Path, table: str, lowest_key: int) -> Path:
    return folder / table / f"{lowest_key:019}.parquet"


def table_files(folder: Path, table: str) -> list[Path]:
    """Empty if the run has no such table."""
    is_in_parts = table in (*IN_PARTS, *OF_THE_FIRST_RELEASE)
    return sorted(folder.glob(f"{table}/*.parquet" if is_in_parts else f"{table}.parquet"))


def files_holding(files: list[Path], keys: range) -> list[Path]:
    """Of a table's parts."""
    first, last = (bisect_right(files, key, key=lambda path: int(path.stem)) for key in (keys[0], keys[-1]))
    return files[max(first - 1, 0) : last]


def read_keys(files: list[Path], keys: range, columns: list[str] | None = None) -> pa.Table:
    wanted = [("client", ">=", keys.start), ("client", "<", keys.stop)]
    words = [field.name for field in SCHEMA if field.type == WORDS]
    return pq.read_table(
        files,
        columns=columns,
        filters=wanted,
        partitioning=None,  # A folder called client=acme is no column.
        read_dictionary=words,
        use_threads=False,
        page_checksum_verification=True,
    )


def write_part(rows: pa.Table, path: Path) -> None:
    steps = {name: "DELTA_BINARY_PACKED" for name in ("client", "date", "row") if name in rows.column_names}
    repetitive = [name for name in rows.column_names if name not in (*steps, "amount", "balance", "spend")]
    with pq.ParquetWriter(
        path,
        rows.schema,
        compression="zstd",
        store_schema=False,  # So that words are plain strings to every reader.
        use_dictionary=repetitive,
        column_encoding=steps,
        write_statistics=["client"],
        write_page_checksum=True,
    ) as file:
        for start in range(0, len(rows), ROW_GROUP):
            file.write_table(with_used_words(rows[start : start + ROW_GROUP]))
