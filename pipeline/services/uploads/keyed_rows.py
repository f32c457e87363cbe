"""Copy the rows that intake wrote into a book, under each client's random key and in the keys' order."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from pipeline.core.files import replacing
from pipeline.core.sql import literal, quoted
from pipeline.core.threads import one_ahead
from pipeline.intake.model import Reading
from pipeline.intake.rows import SCHEMA, TEXT, rows_writer
from pipeline.services.uploads.accounts import PAIRS, TOTALS, WHOSE, stored_name
from pipeline.uploads.files import with_every_column
from pipeline.uploads.sorting import stored_schema, write_sorted

_ACCOUNTS = PAIRS.append(pa.field("client", pa.int64()))


class KeyedRows:
    """`accounts` is the file's `client_accounts`, with the key of each as `client`.

    Rows with no account get `name`. If the file has only one account, they all do.
    """

    def __init__(self, source: Path, accounts: pd.DataFrame, name: str | None = None) -> None:
        self._name, self._is_renamed = stored_name(name), bool(name) and len(accounts) == 1
        self._source, self._accounts = source, pa.Table.from_pandas(accounts, _ACCOUNTS)
        self._schema = stored_schema(pq.read_schema(source).names)
        self._values = {name: pc.unique(self._accounts[name]) for name in WHOSE}
        clients = self._accounts.group_by("client", use_threads=False).aggregate(TOTALS)
        self.members = clients.rename_columns(["client", "rows", "first", "last"]).sort_by("client")

    def as_query(self, sql: DuckDBPyConnection, upload: int) -> str:
        sql.register("keyed_accounts", self._accounts)
        own = "NULL::VARCHAR" if self._is_renamed else "rows.account"
        rows = f"""(
            SELECT client, {upload:d} AS upload, rows.* EXCLUDE (client_id)
                REPLACE (coalesce({own}, {literal(self._name) if self._name else "NULL"}) AS account)
            FROM read_parquet({quoted(self._source)}, hive_partitioning = false) AS rows JOIN keyed_accounts AS keyed
                ON rows.client_id IS NOT DISTINCT FROM keyed.client_id
                AND rows.account IS NOT DISTINCT FROM keyed.account
        )"""
        return with_every_column(rows)

    def write(self, target: Path, copies: np.ndarray) -> None:
        """All but the lines in `copies`."""
        write_sorted(one_ahead(self._batches(copies)), self._schema, self.members, target)

    def _batches(self, copies: np.ndarray) -> Iterator[pa.Table]:
        pairs, keys = pd.Index(self._pair_numbers(self._accounts)), self._accounts["client"].to_numpy()
        with pq.ParquetFile(self._source, read_dictionary=WHOSE) as file:
            for group in range(file.num_row_groups):
                rows = file.read_row_group(group, use_threads=False)
                if len(copies):
                    rows = rows.filter(np.isin(rows["line"].to_numpy(), copies, invert=True))
                clients = keys[pairs.get_indexer(self._pair_numbers(rows))]
                if self._name or self._is_renamed:
                    own = pa.nulls(len(rows)) if self._is_renamed else rows["account"]
                    named = own.cast(pa.string()).fill_null(pa.scalar(self._name, pa.string()))
                    rows = rows.set_column(rows.column_names.index("account"), "account", named)
                yield pa.table([clients, *rows.select(self._schema.names[1:]).columns], schema=self._schema)

    def _pair_numbers(self, rows: pa.Table) -> np.ndarray:
        ids, accounts = (_positions(rows[name].combine_chunks(), self._values[name]) for name in WHOSE)
        return ids * len(self._values["account"]) + accounts


def keep_rows(path: Path, wanted: Callable[[pa.Table], pa.Array]) -> None:
    """Rewrite a file of rows with only some of them."""
    plain = pq.read_schema(path)
    texts = [field.name for field in SCHEMA if field.type == TEXT and field.name in plain.names]
    with (
        replacing(path) as unfinished,
        pq.ParquetFile(path, read_dictionary=texts) as file,
        rows_writer(unfinished, file.schema_arrow) as writer,
    ):
        for group in range(file.num_row_groups):
            rows = file.read_row_group(group, use_threads=False)
            if len(kept := rows.filter(wanted(rows))):
                # Each column's dictionary would otherwise keep the texts of the rows that are gone.
                writer.write_table(kept.cast(plain).cast(file.schema_arrow))


def count_as_left_out(reading: Reading, reason: str, amounts: np.ndarray, remaining: Path) -> None:
    """Amend a reading of transactions, once the rows with these amounts have been taken out of its file."""
    receipt = reading.receipt
    receipt.leave_out(reason, len(amounts), amounts.sum())
    receipt.payments -= int((amounts > 0).sum())
    receipt.money_out = round(receipt.money_out - amounts.clip(min=0).sum(), 2)
    receipt.money_in = round(receipt.money_in + amounts.clip(max=0).sum(), 2)
    span = pc.min_max(pq.read_table(remaining, columns=["date"])["date"]).as_py()
    reading.first, reading.last = span["min"], span["max"]


def _positions(column: pa.Array, values: pa.Array) -> np.ndarray:
    """Where each row's text or null is among `values`, looking each distinct one up once."""
    column = pc.dictionary_encode(column)
    distinct = pa.concat_arrays([column.dictionary, pa.nulls(1, pa.string())])
    found = pc.index_in(distinct, values).fill_null(-1).to_numpy().astype(np.int64)
    return found[column.indices.fill_null(-1).to_numpy()]
