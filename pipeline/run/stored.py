"""Read a finished run's ledger, and work things out from it again."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from pipeline.concerns.model import HISTORY_WEEKS
from pipeline.concerns.sprees.shopping import PLANNED
from pipeline.concerns.watch_list import Watched
from pipeline.core.batch import Batch
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import UPLOAD, make_table
from pipeline.core.window import Window
from pipeline.ledger.batches import as_batches
from pipeline.ledger.coverage import COVERED
from pipeline.ledger.files import KEYS, LedgerFiles
from pipeline.portfolio.as_ledger import as_ledger
from pipeline.portfolio.coverage import PORTFOLIO_SPAN
from pipeline.portfolio.tables import NO_TRADING
from pipeline.run.files import result_file
from pipeline.run.policy import Policy
from pipeline.run.scoring import Scored, ScoringContext, score_clients, without_absence_findings
from pipeline.run.summary import SpendingSummary


@dataclass(frozen=True)
class StoredRun:
    """Its book-wide values are taken as given, since they depend on other clients, who may since be erased."""

    folder: Path
    number: int
    spending: SpendingSummary
    files: LedgerFiles  # The book's, which a later run may hold.
    asked_as_of: date | None
    currency: str | None
    knows_account_days: bool  # A run from before they were known still shows the cash that it showed.
    prices: Callable[[], Sequence[Path]] = tuple  # Their files, which are verified only when wanted.
    watched: Callable[[], Sequence[Watched]] = tuple

    def ledger(self, keys: Sequence[int] = KEYS) -> str:
        """A query for it. One that was made afresh after damage also has later uploads' rows."""
        return f"""(
            FROM {self.files.ledger(keys, self.number)}
            WHERE {UPLOAD} <= {self.spending.last_upload:d} AND date <= '{self.asked_as_of or date.max}'
        )"""

    def activity(self, keys: Sequence[int] = KEYS) -> str:
        """A query for the portfolios' rows, as they were uploaded."""
        rows = self.files.rows("activity", keys, self.number)
        return f"(FROM {rows} WHERE {UPLOAD} <= {self.spending.last_upload:d})"

    def portfolio_ledger(
        self, keys: Sequence[int] = KEYS, form: Callable[[str, str], str] = as_ledger
    ) -> str:
        """A query for them with their flows and instruments."""
        rows = form(self.activity(keys), self.files.rows("pairs", keys, self.number))
        return f"(FROM {rows} WHERE date <= '{self.asked_as_of or date.max}')"

    def in_buckets(self, keys: range = KEYS) -> list[range]:
        own = map(self.files.keys, self.files.holding(keys))
        return [range(max(each.start, keys.start), min(each.stop, keys.stop)) for each in own]

    @contextmanager
    def opened(self, keys: range, columns: str) -> Iterator[DuckDBPyConnection]:
        """A connection for steps, on which `ledger` has these columns of these clients' rows."""
        with connect_for_steps() as sql:
            make_table(sql, "ledger", f"SELECT {columns} FROM {self.ledger(keys)}")
            yield sql

    def batches(self, keys: range = KEYS) -> Iterator[tuple[np.ndarray, Batch]]:
        """Each with its clients' keys."""
        window = Window(self.spending.as_of, HISTORY_WEEKS)
        for own in self.in_buckets(keys):
            if len(clients := self.clients(own)):
                with self.opened(own, "client, date, amount, net, category, kind") as sql:
                    yield clients.client.to_numpy(), as_batches(sql, clients, window, PLANNED).as_paid

    def clients(self, keys: range) -> pd.DataFrame:
        """Their coverage and profiles."""
        return self._clients[self._clients.client.between(keys[0], keys[-1])].reset_index(drop=True)

    def trading(self, keys: range) -> pd.DataFrame:
        """A run with no trading scores may be too old to have the file."""
        if not self.spending.trading.heatmaps:
            return NO_TRADING
        wanted = [("client", ">=", keys.start), ("client", "<", keys.stop)]
        path = self.files.verify(result_file(self.folder, "trading"))
        return pd.read_parquet(path, filters=wanted, partitioning=None)

    def score_again(
        self, sql: DuckDBPyConnection, ledger: str, keys: Sequence[int], policy: Policy, weights: Path
    ) -> Scored:
        """Some clients, from a query for their ledger."""
        spending = self.spending
        setting = ScoringContext(
            spending.as_of,
            bool(self.asked_as_of),
            policy,
            spending.seasons,
            weights,
            self.currency,
            self.prices(),
            spending.locale,
            self.watched(),
        )
        clients = self._clients[self._clients.client.isin(keys)].reset_index(drop=True)
        scored = score_clients(sql, ledger, self.activity(keys), clients, setting)
        scored = without_absence_findings(scored) if spending.is_missing_accounts else scored
        return scored.with_statuses(policy, spending.as_of)

    @cached_property
    def _clients(self) -> pd.DataFrame:
        clients, profiles = (
            pq.ParquetFile(self.files.verify(result_file(self.folder, name))).read().to_pandas()
            for name in ("clients", "profiles")
        )
        return (
            clients.reindex(columns=[*COVERED, *PORTFOLIO_SPAN])
            .astype(PORTFOLIO_SPAN)
            .merge(profiles, "left", "client")
            .sort_values("client")
        )
