"""A book's ledger on disk. It serves every run: each row says from which run it holds, and until which.

Clients are split into buckets by key. Each table has two files for a bucket: a large one, and a small one of recent
rows. A run links to the files that it does not change, so a night writes little more than its own transactions.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from pipeline.core.sql import literal, parquet
from pipeline.core.steps import KEY_BITS
from pipeline.ledger.tables import TABLES, joined, no_rows, typed

KEYS = range(1 << KEY_BITS)
ALWAYS = 2**31 - 1
ROWS_PER_BUCKET = 500_000
SPLIT_SHARE = 0.2  # Of a bucket. A book of this size is worth a second core.
LIGHTEST_CLIENT_ROWS = 400  # Heatmaps cost about this much, however few transactions fill them.
GROUP_ROWS = 30_000  # A page about one client reads only one such group of transactions.
JOINED = ("transactions", "parties", "pairs")
_VERSION = {"since": "INT", "until": "INT"}


def bucket_count(clients: int, rows: int) -> int:
    """A power of two, so that it seldom changes as a book grows. Keys are random, so buckets come out alike."""
    needed, count = max(rows, LIGHTEST_CLIENT_ROWS * clients) / ROWS_PER_BUCKET, 1
    while count < needed or (count == 1 and needed > SPLIT_SHARE):
        count += count
    return count


def among(keys: Sequence[int]) -> str:
    """A range of keys, or a few."""
    if isinstance(keys, range):
        return f"client BETWEEN {keys[0]:d} AND {keys[-1]:d}"
    return f"client IN ({', '.join(f'{key:d}' for key in keys)})"


@dataclass(frozen=True)
class LedgerFiles:
    folder: Path  # Of the run that holds it.
    buckets: int  # With none, it is empty.
    verify: Callable[[Path], Path] = (
        Path  # Given each file that is about to be read. It raises if that is damaged.
    )

    def keys(self, bucket: int) -> range:
        size = len(KEYS) // self.buckets
        return range(bucket * size, (bucket + 1) * size)

    def holding(self, keys: Sequence[int]) -> Sequence[int]:
        """The buckets."""
        if isinstance(keys, range):
            return range(keys[0] * self.buckets // len(KEYS), -(-keys.stop * self.buckets // len(KEYS)))
        return sorted({key * self.buckets // len(KEYS) for key in keys})

    def files(self, table: str, bucket: int) -> tuple[Path, Path]:
        folder = self.folder / "ledger" / table
        return folder / f"{bucket}.parquet", folder / f"{bucket}-recent.parquet"

    def paths(self, tables: Sequence[str], keys: Sequence[int] = KEYS) -> list[Path]:
        return [
            path for table in tables for bucket in self.holding(keys) for path in self.files(table, bucket)
        ]

    def stored(self, table: str, keys: Sequence[int] = KEYS) -> str:
        """A query for every version of these clients' rows."""
        return f"(FROM {read_table(table, list(map(self.verify, self.paths([table], keys))))} WHERE {among(keys)})"

    def rows(self, table: str, keys: Sequence[int] = KEYS, run: int = ALWAYS - 1) -> str:
        """A query for them as a run knew them, by default the latest."""
        return f"""(
            SELECT {typed(TABLES[table])} FROM {self.stored(table, keys)} WHERE since <= {run:d} AND until > {run:d}
        )"""

    def ledger(self, keys: Sequence[int] = KEYS, run: int = ALWAYS - 1, clients: str = "true") -> str:
        """Each transaction with its party and flow. `clients` is a further condition on `client`."""
        return joined(*(f"(FROM {self.rows(table, keys, run)} WHERE {clients})" for table in JOINED))


def write_table(sql: DuckDBPyConnection, table: str, query: str, path: Path) -> None:
    """`query` has the table's columns, with `since` and `until`."""
    order = (
        "ORDER BY client" if table in ("transactions", "activity") else ""
    )  # The others are small enough to scan.
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)  # A step that was killed may have left a link to the run before's.
    sql.execute(
        f"""
        COPY (SELECT {typed(stored_columns(table))} FROM ({query}) {order}) TO {literal(path)}
        (FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE {GROUP_ROWS},
            WRITE_BLOOM_FILTER false)
        """
    )


def stored_columns(table: str) -> dict[str, str]:
    """Files hold an enum's names, which outlast a change in their order."""
    return {name: "VARCHAR" if "ENUM" in kind else kind for name, kind in TABLES[table].items()} | _VERSION


def read_table(table: str, paths: Sequence[Path]) -> str:
    if not paths:
        return no_rows(stored_columns(table))
    return parquet(paths)
