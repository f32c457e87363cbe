"""Files read as a run would read them, but held in memory so that episodes can be added."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from pipeline import sql
from pipeline.batch import Batch
from pipeline.categories import categorise
from pipeline.categories.names import CODE
from pipeline.concerns.model import HISTORY_WEEKS
from pipeline.coverage import Coverage
from pipeline.histories import survey_histories
from pipeline.intake import ReadOptions, read_file
from pipeline.ledger import CLIENTS_PER_BATCH, categorise_texts, kept_rows, open_uploads
from pipeline.window import Window


@dataclass(frozen=True)
class BookInMemory:
    rows: pd.DataFrame  # client_id (a position in `ids`), date, amount, merchant, category
    ids: pd.Index
    coverage: Coverage
    window: Window

    def plus(self, rows: pd.DataFrame) -> "BookInMemory":
        return replace(self, rows=pd.concat([self.rows, rows[self.rows.columns]], ignore_index=True))

    def batches(self) -> Iterator[tuple[int, Batch]]:
        """Each batch, with the position of its first client."""
        rows = self.rows.sort_values(["client_id", "date"])
        client, day = rows.client_id.to_numpy(np.intp), self.window.days_of(rows.date.to_numpy())
        columns = rows.amount.to_numpy(), rows.category.map(CODE).to_numpy(), pd.factorize(rows.merchant)[0]
        for first in range(0, len(self.ids), CLIENTS_PER_BATCH):
            part = slice(first, first + CLIENTS_PER_BATCH)
            at = slice(*np.searchsorted(client, [part.start, part.stop]))
            amount, category, merchant = (column[at] for column in columns)
            covered = self.coverage.days(part, self.window)
            yield first, Batch(self.window, client[at] - first, day[at], amount, category, merchant, covered)


def as_stated(planted: pd.DataFrame) -> pd.DataFrame:
    """Planted rows with the categories that their statement text earns, right or wrong."""
    verdicts = categorise(planted[["merchant", "mcc"]].assign(money_in=planted.amount < 0))
    return planted.assign(merchant=verdicts.merchant_key, category=verdicts.category)


def read_book(files: Sequence[Path]) -> BookInMemory:
    """Several files make one book, as several uploads do."""
    with tempfile.TemporaryDirectory() as scratch, sql.connect(Path(scratch)) as connection:
        folder = Path(scratch)
        uploads = [folder / str(number) / "rows.parquet" for number in range(len(files))]
        for file, upload in zip(files, uploads, strict=True):
            read_file(file, upload.parent, ReadOptions(kind="transactions"))
        tables = [pd.read_parquet(upload).fillna({"client_id": ""}) for upload in uploads]
        ids = pd.Index(pd.concat([table.client_id for table in tables]).unique()).sort_values()
        for table, upload in zip(tables, uploads, strict=True):
            table.assign(client=ids.get_indexer(table.client_id)).to_parquet(upload)

        open_uploads(connection, uploads)
        histories, texts = survey_histories(connection), categorise_texts(connection, {}, {})
        ledger = kept_rows(connection, texts).order("ALL").df()

    rows = pd.DataFrame(
        {
            "client_id": ledger.client,
            "date": ledger.date.astype("datetime64[s]"),
            "amount": ledger.amount,
            "merchant": texts.merchant_key.array.take(ledger.text),
            "category": texts.category.array.take(ledger.text),
        }
    )
    rows = rows[rows.date <= pd.Timestamp(histories.last_date)]
    return BookInMemory(rows, ids, histories.coverage, Window(histories.last_date, HISTORY_WEEKS))
