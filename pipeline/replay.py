"""Recompute one client from their uploaded rows, taking the book-wide values from the run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from pipeline import sql
from pipeline.categories.names import Category
from pipeline.concerns.model import HISTORY_WEEKS
from pipeline.continuity import mark_changes
from pipeline.ledger import categorise_texts, read_batches, write_transactions
from pipeline.scoring import Scored, score_batches
from pipeline.status import shortfalls, with_statuses
from pipeline.summary import RunSummary
from pipeline.window import Window


def recompute_client(
    key: int,
    covered: np.ndarray,
    uploads: Sequence[Path],
    repeats: Path,
    corrections: Mapping[str, Category],
    mappings: Mapping[str, Category],
    summary: RunSummary,
    scratch: Path,
) -> Scored:
    """Which days were `covered`, and which rows were `repeats`, depend on other clients, who may since be erased."""
    assert summary.spending
    with sql.connect(scratch) as connection:
        rows = connection.read_parquet([str(path) for path in uploads]).select(
            "*, file_index::BIGINT AS upload"
        )
        rows.filter(f"client = {key:d}").create_view("uploaded")
        connection.read_parquet(str(repeats)).create_view("repeats")
        texts = categorise_texts(connection, corrections, mappings)
        texts.to_parquet(scratch / "texts.parquet")
        write_transactions(connection, scratch / "texts.parquet", scratch / "transactions.parquet")

    window, policy = Window(summary.spending.as_of, HISTORY_WEEKS), summary.policy
    batches = read_batches(
        scratch / "transactions.parquet", texts, np.array([key]), lambda *_: covered[None], window
    )
    scored = score_batches(batches, policy, summary.spending.seasons, scratch / "contours.parquet")
    clients = scored.clients.assign(shortfall=shortfalls(scored.clients))
    concerns = mark_changes(scored.concerns, None, policy.worse_by)
    return Scored(
        clients, with_statuses(scored.scores, clients, concerns, summary.spending.threshold), concerns
    )


def differs(recomputed: pd.DataFrame, stored: pd.DataFrame) -> bool:
    """Another processor's arithmetic can move the last digits of a score."""
    try:
        pd.testing.assert_frame_equal(
            recomputed.reset_index(drop=True),
            stored[recomputed.columns].reset_index(drop=True),
            check_dtype=False,
            atol=1e-5,
            rtol=0,
        )
    except AssertionError:
        return True
    return False
