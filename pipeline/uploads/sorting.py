"""Write an upload's rows in order of client key, in bounded memory.

Rows are spilled by range of keys, and each range is then sorted alone. DuckDB's ORDER BY takes twice the CPU time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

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
RANGE_ROWS = 300_000  # Sorted at once. A client is never split between ranges.
# A reader skips whole row groups, and pays a little for each one that it opens.
ROW_GROUPS, FEWEST_GROUP_ROWS, MOST_GROUP_ROWS = 64, 2_048, 60_000


def write_sorted(batches: Iterable[pa.Table], members: pa.Table, target: Path) -> None:
    """`members` has each `client` in order, and at most how many `rows` they have."""
    counts = members["rows"].to_numpy()
    _, firsts = np.unique((counts.cumsum() - counts) // RANGE_ROWS, return_index=True)
    with TemporaryFile(dir=target.parent) as spill, _writer(target) as writer:
        ranges, rows = _spill(batches, members["client"].to_numpy()[firsts], spill)
        group_rows = min(max(rows // ROW_GROUPS, FEWEST_GROUP_ROWS), MOST_GROUP_ROWS)
        for table in one_ahead(_sorted_ranges(spill, ranges)):
            groups = -(-len(table) // group_rows)
            writer.write_table(table, -(-len(table) // groups))


def _spill(
    batches: Iterable[pa.Table], first_keys: np.ndarray, spill: IO[bytes]
) -> tuple[list[list[int]], int]:
    """Returns the numbers of each range's pieces in the file, and how many rows there are."""
    pieces, count = defaultdict(list), 0
    with pa.ipc.new_file(spill, STORED) as writer:
        for rows in batches:
            ranges = first_keys.searchsorted(rows["client"].to_numpy(), "right")
            for number in np.flatnonzero(np.bincount(ranges)):
                for piece in rows.take(np.flatnonzero(ranges == number)).to_batches():
                    pieces[number].append(writer.stats.num_record_batches)
                    writer.write_batch(piece)
            count += len(rows)
    return [pieces[number] for number in sorted(pieces)], count


def _sorted_ranges(spill: IO[bytes], ranges: list[list[int]]) -> Iterator[pa.Table]:
    reader = pa.ipc.open_file(spill)
    for pieces in ranges:
        rows = pa.Table.from_batches(map(reader.get_batch, pieces))
        yield rows.take(rows["client"].to_numpy().argsort(kind="stable"))


def _writer(target: Path) -> pq.ParquetWriter:
    return pq.ParquetWriter(
        target,
        STORED,
        compression="zstd",
        store_schema=False,
        use_dictionary=["client", "account", "merchant", "file_category", "original_currency"],
        dictionary_pagesize_limit=128 * 1024,  # Texts with references never repeat, so it gives up early.
        column_encoding={"line": "DELTA_BINARY_PACKED"},
        write_statistics=["client", "date"],
    )
