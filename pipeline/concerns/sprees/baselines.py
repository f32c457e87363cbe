"""What money means to each client: their baseline week, and their pay."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pipeline.concerns.model import ACTIVE_WEEKS, MARKERS
from pipeline.concerns.periods import MONTH_WEEKS, WEEK_DAYS
from pipeline.core.arrays import median, total
from pipeline.core.batch import Batch
from pipeline.core.category_names import CATEGORIES, CODE, Category

# Only this first part of the active weeks sets the baseline, so that a lasting rise does not raise its own bar.
EARLY_SHARE = 0.5
# Gambling and credit are left out. Otherwise, the more a client gambled, the smaller their gambling would look.
_LIVING = np.array([name not in (Category.TRANSFER, *MARKERS) for name in CATEGORIES])


@dataclass(frozen=True)
class Baselines:
    covered: np.ndarray  # (clients, weeks): the share of each week that the statements cover.
    is_active: np.ndarray  # (clients, weeks): wholly covered, and with spending.
    week: np.ndarray  # (clients,): infinite without an active week.
    income: np.ndarray  # (clients,): an ordinary month's, or 0 where none is shown.


def measure_baselines(batch: Batch) -> Baselines:
    covered = batch.covered.reshape(-1, batch.window.weeks, WEEK_DAYS).mean(axis=-1)
    spent = total(
        batch.client, batch.day // WEEK_DAYS, batch.amount.clip(0) * _LIVING[batch.category], covered.shape
    )
    is_active = (spent > 0) & (covered == 1)
    is_early = is_active.cumsum(axis=1) <= np.maximum(
        is_active.sum(axis=1, keepdims=True) * EARLY_SHARE, ACTIVE_WEEKS
    )
    week = median(np.where(is_active & is_early, spent, np.inf))
    return Baselines(covered, is_active, week, _monthly_income(batch, covered))


def _monthly_income(batch: Batch, covered: np.ndarray) -> np.ndarray:
    """The median over every four weeks, which a bonus or the sale of a house does not move."""
    paid = np.flatnonzero(batch.category == CODE[Category.INCOME])
    weekly = total(
        batch.client[paid], batch.day[paid] // WEEK_DAYS, -batch.amount[paid].clip(max=0), covered.shape
    )
    weekly[covered < 1] = np.inf
    monthly = sliding_window_view(weekly, MONTH_WEEKS, axis=1).sum(axis=-1)
    return np.nan_to_num(median(monthly), posinf=0)
