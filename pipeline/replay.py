"""Compute again what a run computed: one client from their uploaded rows, or everyone under another policy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pipeline import sql
from pipeline.batch import Batch
from pipeline.categories.names import Category
from pipeline.concerns.model import HISTORY_WEEKS
from pipeline.continuity import mark_changes
from pipeline.ledger import categorise_texts, read_batches, write_transactions
from pipeline.patterns.network import model_id
from pipeline.policy import Policy
from pipeline.scoring import Scored, score_batches
from pipeline.status import shortfalls, with_statuses
from pipeline.summary import SpendingSummary
from pipeline.window import Window


@dataclass(frozen=True)
class StoredRun:
    """Its book-wide values are taken as given, since they depend on other clients, who may since be erased."""

    folder: Path
    spending: SpendingSummary
    weights: Path

    def batches(
        self, ledger: Path | None = None, key: int | None = None
    ) -> Iterator[tuple[np.ndarray, Batch]]:
        """Of every client, or of one. `ledger` is a folder to take the transactions from instead."""
        ledger, only = ledger or self.folder, None if key is None else [("client", "=", key)]
        clients = pd.read_parquet(
            self.folder / "clients.parquet", columns=["client", "covered"], filters=only
        )

        def covered(part: slice, window: Window) -> np.ndarray:
            packed = np.stack([np.frombuffer(days, np.uint8) for days in clients.covered[part]])
            return np.unpackbits(packed, axis=1, count=window.days).astype(bool)

        texts = pd.read_parquet(ledger / "texts.parquet")
        window = Window(self.spending.as_of, HISTORY_WEEKS)
        return read_batches(
            ledger / "transactions.parquet", texts, clients.client.to_numpy(), covered, window
        )

    def rescore(
        self, policy: Policy, scratch: Path, ledger: Path | None = None, key: int | None = None
    ) -> tuple[Scored, Policy]:
        """The results with their statuses, and the policy with its threshold. Contours go into `scratch`."""
        scored = score_batches(
            self.batches(ledger, key),
            policy,
            self.spending.seasons,
            self.weights,
            scratch / "contours.parquet",
        )
        policy = policy.calibrated(scored.scores.score.dropna().to_numpy(), model_id(self.weights))
        clients = scored.clients.assign(shortfall=shortfalls(scored.clients))
        concerns = mark_changes(scored.concerns, None, policy.worse_by)
        return Scored(
            clients, with_statuses(scored.scores, clients, concerns, policy.threshold_in_force), concerns
        ), policy

    def rebuild_ledger(
        self,
        key: int,
        uploads: Sequence[Path],
        corrections: Mapping[str, Category],
        mappings: Mapping[str, Category],
        into: Path,
    ) -> None:
        """Categorise one client's uploaded rows afresh."""
        with sql.connect(into) as connection:
            rows = connection.read_parquet([str(path) for path in uploads]).select(
                "*, file_index::BIGINT AS upload"
            )
            rows.filter(f"client = {key:d}").create_view("uploaded")
            connection.read_parquet(str(self.folder / "repeats.parquet")).create_view("repeats")
            categorise_texts(connection, corrections, mappings).to_parquet(into / "texts.parquet")
            write_transactions(connection, into / "texts.parquet", into / "transactions.parquet")


def differs(recomputed: pd.DataFrame, stored: pd.DataFrame) -> bool:
    """Another processor's arithmetic can move the last digits of a score."""
    pair = recomputed.reset_index(drop=True), stored[recomputed.columns].reset_index(drop=True)
    try:
        pd.testing.assert_frame_equal(*pair, check_dtype=False, atol=1e-5, rtol=0)
    except AssertionError:
        return True
    return False
