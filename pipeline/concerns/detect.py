"""Find the concerns in a batch of clients."""

import numpy as np
import pandas as pd

from pipeline.batch import Batch
from pipeline.categories.names import CODE, Category
from pipeline.concerns.changes import find_changes
from pipeline.concerns.clock import stop_clocks
from pipeline.concerns.markers import find_markers
from pipeline.concerns.means import measure_means
from pipeline.concerns.model import ConcernLimits, Seasons
from pipeline.window import WEEKS

COLUMNS = {
    "client": "int64",  # Position in the batch.
    "category": "int64",  # Position in CATEGORIES.
    "kind": "str",
    "severity": "float64",
    "start": "int64",  # Days of the batch's window. A long-silent client's can be negative.
    "end": "int64",
    "amount": "float64",
    "payments": "int64",
    "usual": "float64",  # NaN for a marker with no past.
    "typical_week": "float64",
    "lapsed": "bool",
}


def find_concerns(batch: Batch, limits: ConcernLimits, seasons: Seasons) -> pd.DataFrame:
    """A row a concern, sorted by client, category and start. `batch` spans HISTORY_WEEKS."""
    batch, moved, last_day = stop_clocks(batch)
    means = measure_means(batch)
    found = pd.concat(
        [find_changes(batch, moved, means, limits, seasons), find_markers(batch, means, limits)]
    )
    found = found[found.end >= batch.window.days - 7 * WEEKS]
    found = found.sort_values(["client", "category", "start"], ignore_index=True)
    found = found.join(_money(found, batch)).assign(
        lapsed=last_day[found.client] - found.end > 7 * limits.lapse_weeks,
        start=found.start - moved[found.client],
        end=found.end - moved[found.client],
    )
    return found[list(COLUMNS)].astype(COLUMNS)


def _money(found: pd.DataFrame, batch: Batch) -> pd.DataFrame:
    """Each concern's amount and number of payments. For credit, the loans stand in if they come to more."""
    at = np.flatnonzero(np.isin(batch.client, found.client))
    rows = pd.DataFrame({name: getattr(batch, name)[at] for name in ("client", "category", "day", "amount")})
    rows = rows[(rows.amount > 0) | (rows.category == CODE[Category.SHORT_TERM_CREDIT])]
    rows = found[["client", "category", "start", "end"]].reset_index().merge(rows)
    rows = rows[rows.day.between(rows.start, rows.end)]
    sums = (
        rows.amount.abs()
        .groupby([rows["index"], rows.amount.to_numpy() < 0])
        .agg(amount="sum", payments="size")
    )
    return sums.sort_values("amount", kind="stable").groupby("index").last()
