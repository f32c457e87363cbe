"""Deal uploaded rows of any number into piles, one for each part of the book, which can then be sorted in memory."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation

from pipeline.core.threads import one_ahead
from pipeline.ledger.rows import UPLOADED, WORDS
from pipeline.uploads.files import LINE_BITS

_AT_ONCE = 500_000
_PLAIN = pa.schema({name: pa.string() if kind == WORDS else kind for name, kind in UPLOADED.items()})


def as_uploaded(counted: DuckDBPyRelation) -> DuckDBPyRelation:
    spelt = {"row": f"(upload::BIGINT << {LINE_BITS}) + line", "text": "merchant"}
    return counted.select(", ".join(f'{spelt.get(name, name)} AS "{name}"' for name in UPLOADED))


def deal(counted: DuckDBPyRelation, lowest_keys: Sequence[int], pile: Callable[[int], Path]) -> None:
    def by_part(chunk: pa.RecordBatch) -> tuple[pa.RecordBatch, np.ndarray]:
        part = np.searchsorted(lowest_keys, chunk["client"].to_numpy(), side="right") - 1
        # A stable sort of narrow integers is a radix sort.
        order = np.argsort(part.astype(np.min_scalar_type(len(lowest_keys))), kind="stable")
        return chunk.cast(_PLAIN).take(order), np.bincount(part)

    for dealt, counts in one_ahead(map(by_part, as_uploaded(counted).to_arrow_reader(_AT_ONCE))):
        for number in np.flatnonzero(counts).tolist():
            with pile(number).open("ab") as file:
                file.write(dealt.slice(counts[:number].sum(), counts[number]).serialize())


def read_pile(pile: Path) -> pa.Table:
    messages = pa.ipc.MessageReader.open_stream(pile.read_bytes()) if pile.exists() else []
    return pa.Table.from_batches([pa.ipc.read_record_batch(each, _PLAIN) for each in messages], _PLAIN)
