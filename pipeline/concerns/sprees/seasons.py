"""The weeks in which a whole book spends more, such as the run-up to Christmas."""

from datetime import date

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pipeline.concerns.model import DISCRETIONARY, Seasons
from pipeline.concerns.periods import WEEK_DAYS
from pipeline.concerns.sprees.alignment import within_window
from pipeline.concerns.sprees.baselines import measure_baselines
from pipeline.concerns.sprees.purchases import Purchases
from pipeline.core.arrays import median, ratio, total
from pipeline.core.batch import Batch
from pipeline.core.window import Window

SEASON_CLIENTS = 100
LARGEST_LIFT_WEEKS = 2  # A few clients' extremes must not make a season.
LIFT_DECIMALS = 4
PARTS_OF_A_WEEK = 2**20  # Whole numbers add up alike in any order.


def count_seasons(batch: Batch) -> np.ndarray:
    """Spending and covered days by category and week, as whole numbers that add up over batches."""
    batch = within_window(batch)
    baselines = measure_baselines(batch)
    purchases, weeks = Purchases.of(batch, baselines.week), batch.window.weeks
    spent = total(
        purchases.series,
        purchases.day // WEEK_DAYS,
        purchases.size,
        (batch.clients * len(DISCRETIONARY), weeks),
    )
    parts = np.rint(spent.clip(max=LARGEST_LIFT_WEEKS) * PARTS_OF_A_WEEK)
    spent = parts.reshape(batch.clients, -1, weeks).sum(axis=0)
    days = np.rint(WEEK_DAYS * baselines.covered[baselines.week < np.inf])
    return np.array(np.broadcast_arrays(spent, days.sum(axis=0)), int)


def seasons_from(counts: list[np.ndarray], start: date) -> Seasons:
    """A week counts where the statements of SEASON_CLIENTS clients cover it."""
    spent, days = np.sum(counts, axis=0)
    mean, is_measured = ratio(spent / PARTS_OF_A_WEEK, days / WEEK_DAYS), days / WEEK_DAYS >= SEASON_CLIENTS
    lifts = np.where(is_measured, mean - median(np.where(is_measured, mean, np.inf))[:, None], 0).clip(0)
    return Seasons(
        start=start, lifts=dict(zip(DISCRETIONARY, lifts.round(LIFT_DECIMALS).tolist(), strict=True))
    )


def lifts_by_week(seasons: Seasons, window: Window, moved: np.ndarray, position: np.ndarray) -> np.ndarray:
    """The lifts by week, for series in these categories that were `moved` on by some weeks."""
    if seasons.start is None:
        return np.zeros((len(moved), window.weeks))
    table = np.pad([seasons.lifts[name] for name in DISCRETIONARY], ((0, 0), (window.weeks, window.weeks)))
    first = (window.start - seasons.start).days // WEEK_DAYS - moved + window.weeks
    return sliding_window_view(table, window.weeks, axis=1)[
        position, first.clip(0, table.shape[1] - window.weeks)
    ]
