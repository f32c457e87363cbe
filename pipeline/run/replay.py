"""Read a finished run's ledger, and compute from it again: one client, or everyone under another policy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.concerns.model import HISTORY_WEEKS
from pipeline.core import sql
from pipeline.core.batch import Batch
from pipeline.core.window import Window
from pipeline.ledger.batches import in_batches, on_window
from pipeline.ledger.building import build_ledger, in_order
from pipeline.ledger.coverage import unpacked
from pipeline.ledger.names import household_names
from pipeline.ledger.profiles import find_profiles
from pipeline.ledger.rows import SCHEMA, UPLOADED, Ledger, kept
from pipeline.ledger.versions import in_run
from pipeline.ledger.wordings import Wordings
from pipeline.run import first_release
from pipeline.run.dealing import as_uploaded
from pipeline.run.files import KEYS, files_holding, read_keys, table_files
from pipeline.run.policy import Policy
from pipeline.run.scoring import Scored, Setting, score_batches, without_absences
from pipeline.run.summary import SpendingSummary
from pipeline.uploads.counted import counted_rows
from pipeline.uploads.files import LINE_BITS, Uploaded
from pipeline.uploads.moves import Move


@dataclass(frozen=True)
class StoredRun:
    """Its book-wide values are taken as given, since they depend on other clients, who may since be erased."""

    folder: Path
    number: int
    spending: SpendingSummary
    ledger_folder: Path  # The run that holds the book's ledger now.
    parts: list[Path]  # Of that ledger.
    is_date_asked_for: bool
    currency: str | None
    verify: Callable[[Path], Path]  # Given each file that is about to be read. It raises if that is damaged.

    def files(self, keys: range = KEYS) -> list[Path]:
        if self.spending.last_upload is None:
            self.verify(self.folder / "texts.parquet")
            return table_files(self.verify(self.folder / "transactions").parent, "transactions")
        return list(map(self.verify, files_holding(self.parts, keys)))

    def ledger(self, file: Path, keys: range = KEYS) -> pa.Table:
        if self.spending.last_upload is None:
            return first_release.ledger_of(self.folder, file, keys)
        rows = self._in_this_run(read_keys([file], keys))
        # Rows that only earlier runs need are kept after the others.
        is_in_order = self.folder == self.ledger_folder
        return (rows if is_in_order else rows.take(in_order(rows))).select(SCHEMA.names).cast(SCHEMA)

    def ledgers(self, keys: range = KEYS) -> Iterator[pa.Table]:
        """A part of the book at a time."""
        return (rows for file in self.files(keys) if len(rows := self.ledger(file, keys)))

    def ledger_of(self, key: int) -> pa.Table:
        return next(self.ledgers(range(key, key + 1)), SCHEMA.empty_table())

    def columns_of(self, key: int, columns: list[str]) -> pa.Table:
        """Quicker than the client's whole ledger, and in no order. `columns` must have `row`."""
        keys = range(key, key + 1)
        if self.spending.last_upload is None:
            return self.ledger_of(key).select(columns)
        return self._in_this_run(read_keys(self.files(keys), keys, [*columns, "since", "until"]))

    def _in_this_run(self, rows: pa.Table) -> pa.Table:
        assert self.spending.last_upload is not None
        rows = in_run(rows, self.number)
        return kept(rows, pc.less(rows["row"], (self.spending.last_upload + 1) << LINE_BITS))

    def batches(self) -> Iterator[tuple[np.ndarray, Batch]]:
        return (batch for ledger in self.ledgers() for batch in self.batches_of(ledger))

    def batches_of(self, ledger: pa.Table) -> Iterator[tuple[np.ndarray, Batch]]:
        """Each with its clients' keys."""
        window = Window(self.spending.as_of, HISTORY_WEEKS)
        for keys, rows in in_batches(ledger):
            yield (
                keys,
                on_window(Ledger.of(rows), unpacked(self._clients.covered[keys], HISTORY_WEEKS), window),
            )

    def ledger_again(
        self,
        key: int,
        names: pd.Series,
        uploads: Sequence[Uploaded],
        moves: Sequence[Move],
        wordings: Wordings,
    ) -> pa.Table:
        """One client's, from their uploaded rows."""
        with sql.connect() as connection:
            counted = counted_rows(connection, uploads, moves=moves)
            rows = as_uploaded(counted).filter(f"client = {key:d}").to_arrow_table()
        households = self._profiles.set_index("client").household
        return build_ledger(
            wordings.read(rows.cast(pa.schema(UPLOADED))),
            household_names(names, households[households == households.get(key)]),
            self.spending.as_of if self.is_date_asked_for else None,
        )

    def score_again(self, ledger: pa.Table, policy: Policy, weights: Path) -> Scored:
        return self._score(ledger, policy, weights).with_statuses(policy, self.spending.as_of)

    def _score(self, ledger: pa.Table, policy: Policy, weights: Path) -> Scored:
        setting = Setting(
            self.spending.as_of, self.is_date_asked_for, policy, self.spending.seasons, weights, self.currency
        )
        scored = score_batches(
            ledger, lambda keys, _: self._clients.loc[keys].reset_index(), self._profiles, setting
        )
        return without_absences(scored) if self.spending.is_missing_accounts else scored

    @cached_property
    def _clients(self) -> pd.DataFrame:
        return pd.read_parquet(
            self.verify(self.folder / "clients.parquet"), columns=["client", "covered", "posting_days"]
        ).set_index("client")

    @cached_property
    def _profiles(self) -> pd.DataFrame:
        if (path := self.verify(self.folder / "profiles.parquet")).exists():
            return pd.read_parquet(path)
        return find_profiles(pd.DataFrame(), pd.DataFrame(), self.spending.as_of).reset_index()


def differs(recomputed: pd.DataFrame, stored: pd.DataFrame) -> bool:
    """Another processor's arithmetic can move the last digits of a score."""
    pair = recomputed.reset_index(drop=True), stored[recomputed.columns].reset_index(drop=True)
    try:
        pd.testing.assert_frame_equal(*pair, check_dtype=False, atol=1e-5, rtol=0)
    except AssertionError:
        return True
    return False
