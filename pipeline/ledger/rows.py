"""The ledger's columns, as Arrow holds them and as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.arrays import Arrays, numbered, run_starts
from pipeline.core.category_names import CATEGORIES
from pipeline.core.flows import FLOW_CODE, FLOWS, KIND_CODE, KINDS, Flow, PartyKind

WORDS = pa.dictionary(pa.int32(), pa.string())
# As uploaded. Money out is positive. `row` is the upload's number and the line in it.
UPLOADED = {
    "client": pa.int64(),
    "row": pa.int64(),
    "date": pa.date32(),
    "amount": pa.float64(),
    "account": WORDS,
    "balance": pa.float64(),
    "original_amount": pa.float64(),
    "original_currency": WORDS,
    "text": pa.string(),
    "file_category": WORDS,
    "mcc": pa.int32(),
}
# What the text says by itself.
WORDED = dict.fromkeys(
    ["merchant_key", "category", "source", "party_name", "party_kind", "as_written"], WORDS
) | {"party_id": pa.int64()}
# What the client's other transactions add. `undone` is the part of the amount that a refund cancels, on both rows.
FOLLOWED = {"party": WORDS, "kind": WORDS, "flow": WORDS, "undone": pa.float64()}
SCHEMA = pa.schema(UPLOADED | WORDED | FOLLOWED)
FROM_FLOW = "flow"  # The `source` of a category that the flow gave, in place of the one that was worded.


@dataclass(frozen=True)
class Ledger(Arrays):
    """Sorted by client and then day."""

    client: np.ndarray  # Position, from 0.
    row: np.ndarray
    day: np.ndarray  # From 1970.
    amount: np.ndarray
    net: np.ndarray  # Less what was undone.
    account: np.ndarray  # This and the party are numbered from 0, and no two clients share a number.
    party: np.ndarray
    balance: np.ndarray
    category: np.ndarray
    kind: np.ndarray
    flow: np.ndarray

    @classmethod
    def of(cls, table: pa.Table) -> "Ledger":
        client, amount = np.cumsum(run_starts(table["client"].to_numpy())) - 1, table["amount"].to_numpy()
        return cls(
            client,
            table["row"].to_numpy(),
            days_of(table),
            amount,
            amount - table["undone"].to_numpy(),
            numbered(client, word_numbers(table["account"])),
            numbered(client, table["party_id"].to_numpy()),
            table["balance"].to_numpy(),
            codes_of(table["category"], CATEGORIES),
            codes_of(table["kind"], KINDS),
            codes_of(table["flow"], FLOWS),
        )

    def is_kind(self, *kinds: PartyKind) -> np.ndarray:
        return is_kind(self.kind, *kinds)

    def is_flow(self, flow: Flow) -> np.ndarray:
        return self.flow == FLOW_CODE[flow]


def is_kind(kind: np.ndarray, *kinds: PartyKind) -> np.ndarray:
    found = np.zeros(kind.shape, bool)
    for each in kinds:  # Comparing bytes is many times quicker than looking each one up.
        found |= kind == KIND_CODE[each]
    return found


def days_of(table: pa.Table) -> np.ndarray:
    return table["date"].cast(pa.int32()).to_numpy().astype(np.int64)


def encoded(column: pa.ChunkedArray) -> pa.DictionaryArray:
    """As one array with one dictionary."""
    return pc.dictionary_encode(column).combine_chunks() if len(column) else pa.array([], WORDS)


def word_numbers(column: pa.ChunkedArray) -> np.ndarray:
    """Each value's place in alphabetical order, or -1 for a missing one."""
    words = encoded(column)
    places = np.r_[pc.rank(words.dictionary, tiebreaker="min").to_numpy().astype(np.int64), -1]
    return places[words.indices.fill_null(-1).to_numpy()]


def codes_of(column: pa.ChunkedArray, names: Sequence[str]) -> np.ndarray:
    words = encoded(column)
    return (
        pd.Index(names)
        .get_indexer(words.dictionary.to_pylist())
        .astype(np.int8)
        .take(words.indices.to_numpy())
    )


def names_of(codes: np.ndarray, names: Sequence[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(codes.astype(np.int32), list(map(str, names)))


def with_used_words(table: pa.Table) -> pa.Table:
    """Parquet stores a column's whole dictionary, so it must first lose the words of rows that are not there."""

    def used(column: pa.ChunkedArray) -> pa.DictionaryArray:
        words = encoded(column)
        is_used = np.zeros(len(words.dictionary), bool)
        is_used[words.indices.drop_null().to_numpy()] = True
        places = pa.array(np.cumsum(is_used, dtype=np.int32) - 1)
        return pa.DictionaryArray.from_arrays(
            places.take(words.indices), words.dictionary.filter(is_used), safe=False
        )

    columns = [used(column) if column.type == WORDS else column for column in table.columns]
    return pa.table(columns, schema=table.schema)


def kept(table: pa.Table, is_wanted: pa.ChunkedArray) -> pa.Table:
    """Arrow's own filter copies every column, even to keep every row."""
    return table if pc.all(is_wanted).as_py() else table.filter(is_wanted)


def with_columns(table: pa.Table, **columns: object) -> pa.Table:
    return pa.table({name: table[name] for name in table.column_names} | columns)
