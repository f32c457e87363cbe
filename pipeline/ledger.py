"""Merge a book's uploads into one categorised ledger, and read it back in batches of whole clients."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from pipeline.batch import Batch
from pipeline.categories import categorise
from pipeline.categories.names import CODE, Category
from pipeline.overlap import find_repeats
from pipeline.window import Window

CLIENTS_PER_BATCH = 1000


def open_uploads(sql: DuckDBPyConnection, uploads: Sequence[Path]) -> None:
    """Make the view `uploaded` of every row, oldest upload first, and the table of `repeats` among them."""
    rows = sql.read_parquet([str(path) for path in uploads])
    rows.select("*, file_index::BIGINT AS upload").create_view("uploaded")
    find_repeats(sql, len(uploads))


def categorise_texts(
    sql: DuckDBPyConnection, corrections: Mapping[str, Category], mappings: Mapping[str, Category]
) -> pd.DataFrame:
    """One row for each distinct wording in `uploaded`, numbered in the column `text`."""
    texts = sql.sql(
        "SELECT DISTINCT merchant, file_category, mcc, amount < 0 AS money_in FROM uploaded ORDER BY ALL"
    ).df()
    verdicts = categorise(texts, corrections, mappings)
    return texts.join(verdicts).assign(text=np.arange(len(texts), dtype=np.int32))


def write_transactions(sql: DuckDBPyConnection, texts: Path, path: Path) -> None:
    """Write (client, date, amount, text), sorted so that one client is quick to find and sums never vary."""
    sql.read_parquet(str(texts)).create_view("texts")
    sql.sql(
        """
        SELECT client, date, amount, text
        FROM (FROM uploaded ANTI JOIN repeats USING (upload, line)) AS kept JOIN texts
            ON kept.merchant IS NOT DISTINCT FROM texts.merchant
            AND kept.file_category IS NOT DISTINCT FROM texts.file_category::VARCHAR
            AND kept.mcc IS NOT DISTINCT FROM texts.mcc
            AND (amount < 0) = money_in
        ORDER BY ALL
        """
    ).write_parquet(str(path))


def read_batches(
    transactions: Path,
    texts: pd.DataFrame,
    keys: np.ndarray,
    covered: Callable[[slice, Window], np.ndarray],
    window: Window,
) -> Iterator[tuple[np.ndarray, Batch]]:
    """Each batch with its clients' keys. `keys` is sorted, and lists every client in `transactions`."""
    # Erasing a client leaves gaps in the numbering.
    texts = texts.set_index("text").reindex(range(texts.text.to_numpy().max(initial=0) + 1))
    category = texts.category.map(CODE).to_numpy(np.int8, na_value=0)
    merchant = pd.factorize(texts.merchant_key)[0]
    file = pq.ParquetFile(transactions)
    chunks, waiting = file.iter_batches(), file.schema_arrow.empty_table()

    for start in range(0, len(keys), CLIENTS_PER_BATCH):
        part = slice(start, start + CLIENTS_PER_BATCH)
        last = keys[part][-1]
        while not len(waiting) or waiting["client"][-1].as_py() <= last:
            if (chunk := next(chunks, None)) is None:
                break
            waiting = pa.concat_tables([waiting, pa.table(chunk)])
        end = np.searchsorted(waiting["client"].to_numpy(), last, side="right")
        rows, waiting = waiting[:end], waiting[end:]

        day = window.days_of(rows["date"].to_numpy())
        known = day <= window.last_day
        text = rows["text"].to_numpy()[known]
        yield (
            keys[part],
            Batch(
                window,
                client=np.searchsorted(keys[part], rows["client"].to_numpy()[known]),
                day=day[known],
                amount=rows["amount"].to_numpy()[known],
                category=category[text],
                merchant=merchant[text],
                covered=covered(part, window),
            ),
        )
