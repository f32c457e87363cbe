"""Write an upload's rows in order of client key, in bounded memory.

Rows are spilled by range of keys, and each range is then sorted alone. DuckDB's ORDER BY takes twice the CPU time.
An upload of several ranges ends with its last fortnight, likewise sorted: the next nights are compared with just that.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.core.threads import one_ahead

STORED = pa.schema(
    {
        "client": pa.int64(),
        "line": pa.int64(),
        "account": pa.string(),
        "date": pa.date32(),
        "amount": pa.float64(),
        "merchant": pa.string(),
        "file_category": pa.string(),
        "mcc": pa.int16(),
        "txn_id": pa.string(),
        "balance": pa.float64(),
        "original_amount": pa.float64(),
        "original_currency": pa.string(),
    }
)
PORTFOLIO_TEXTS = [name for name, kind in PORTFOLIO_COLUMNS.items() if kind == "VARCHAR"]
REPETITIVE = ["client", "account", "merchant", "file_category", "original_currency"]
RANGE_ROWS = 300_000  # Sorted at once. A client is never split between ranges.
RECENT_DAYS = 14  # A rolling week, and the days by which a payment can drift.
# A reader skips whole row groups, and pays a little for each one that it opens.
ROW_GROUPS, FEWEST_GROUP_ROWS, MOST_GROUP_ROWS = 64, 2_048, 60_000


def stored_schema(columns: Collection[str]) -> pa.Schema:
    """With those of the optional columns that a file has."""
    texts = (*PORTFOLIO_TEXTS, "corrects")
    own = (name for name in (*PORTFOLIO_COLUMNS, "corrects") if name in columns)
    return pa.schema([*STORED, *((name, pa.string() if name in texts else pa.float64()) for name in own)])


def write_sorted(batches: Iterable[pa.Table], schema: pa.Schema, members: pa.Table, target: Path) -> None:
    """`members` has each `client` in order, their `last` date, and at most how many `rows` they have."""
    counts = members["rows"].to_numpy()
    _, firsts = np.unique((counts.cumsum() - counts) // RANGE_ROWS, return_index=True)
    first_keys = members["client"].to_numpy()[firsts]
    last_days = members["last"].cast(pa.int32()).to_numpy()
    recent_from = last_days.max() - RECENT_DAYS if len(first_keys) > 1 else 0
    with TemporaryFile(dir=target.parent) as spill, _writer(target, schema) as writer:
        for section in _spill(batches, schema, first_keys, recent_from, spill):
            group_rows = min(max(section.rows // ROW_GROUPS, FEWEST_GROUP_ROWS), MOST_GROUP_ROWS)
            for table in one_ahead(_sorted_ranges(spill, section)):
                groups = ceil(len(table) / group_rows)
                writer.write_table(table, ceil(len(table) / groups))


@dataclass
class _Section:
    rows: int = 0
    # For each range of keys, the numbers of its batches in the spill.
    pieces: dict[int, list[int]] = field(default_factory=dict)


def _spill(
    batches: Iterable[pa.Table], schema: pa.Schema, first_keys: np.ndarray, recent_from: int, spill: IO[bytes]
) -> list[_Section]:
    """Returns the older rows, and the recent ones."""
    sections = [_Section(), _Section()]
    with pa.ipc.new_file(spill, schema) as writer:
        for rows in batches:
            is_recent = rows["date"].cast(pa.int32()).to_numpy() >= recent_from
            places = 2 * first_keys.searchsorted(rows["client"].to_numpy(), "right") + is_recent
            in_order, counts = rows.take(_order_of(places)), np.bincount(places)
            starts = counts.cumsum() - counts
            for place in np.flatnonzero(counts).tolist():
                section = sections[place % 2]
                for piece in in_order.slice(starts[place], counts[place]).to_batches():
                    section.pieces.setdefault(place // 2, []).append(writer.stats.num_record_batches)
                    section.rows += len(piece)
                    writer.write_batch(piece)
    return sections


def _sorted_ranges(spill: IO[bytes], section: _Section) -> Iterator[pa.Table]:
    reader = pa.ipc.open_file(spill)
    for _, pieces in sorted(section.pieces.items()):
        rows = pa.Table.from_batches(map(reader.get_batch, pieces))
        ranks, _ = pd.factorize(rows["client"].to_numpy(), sort=True)
        yield rows.take(_order_of(ranks))


def _order_of(numbers: np.ndarray) -> np.ndarray:
    """NumPy sorts numbers of up to 16 bits in linear time."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0))).argsort(kind="stable")


def _writer(target: Path, schema: pa.Schema) -> pq.ParquetWriter:
    return pq.ParquetWriter(
        target,
        schema,
        compression="zstd",
        store_schema=False,
        use_dictionary=[*REPETITIVE, *PORTFOLIO_TEXTS],
        dictionary_pagesize_limit=128 * 1024,  # Texts with references never repeat, so it gives up early.
        column_encoding={"line": "DELTA_BINARY_PACKED"},
        write_statistics=["client", "date"],
    )
