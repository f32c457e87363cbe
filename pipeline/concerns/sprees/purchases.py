"""Discretionary purchases, in each client's baseline weeks. A series is one client's in one category."""

from dataclasses import dataclass, replace

import numpy as np

from pipeline.concerns.model import DISCRETIONARY
from pipeline.concerns.periods import WEEK_DAYS
from pipeline.core.arrays import Arrays, total
from pipeline.core.batch import Batch
from pipeline.core.category_names import CATEGORIES

SMALL_PURCHASE_WEEKS = 0.02  # This much of each payment is not counted: about the price of a coffee.
_POSITION = np.array([DISCRETIONARY.index(name) if name in DISCRETIONARY else -1 for name in CATEGORIES])


@dataclass(frozen=True)
class Purchases(Arrays):
    series: np.ndarray
    day: np.ndarray
    size: np.ndarray

    @classmethod
    def of(cls, batch: Batch, baseline_week: np.ndarray) -> "Purchases":
        position = _POSITION[batch.category]
        size = batch.amount / baseline_week[batch.client] - SMALL_PURCHASE_WEEKS
        rows = np.flatnonzero((position >= 0) & (size > 0))
        return cls(batch.client[rows] * len(DISCRETIONARY) + position[rows], batch.day[rows], size[rows])

    def within(self, is_wanted: np.ndarray) -> "Purchases":
        """Those of the marked series, which are renumbered from 0."""
        kept = self[np.flatnonzero(is_wanted[self.series])]
        return replace(kept, series=(np.cumsum(is_wanted) - 1)[kept.series])

    def by_day(self, shape: tuple[int, int], largest: float = np.inf) -> np.ndarray:
        """(series, days), with no purchase counting for more than `largest`."""
        return total(self.series, self.day, np.minimum(self.size, largest), shape)


def by_week(daily: np.ndarray) -> np.ndarray:
    return sum((daily[:, day::WEEK_DAYS] for day in range(1, WEEK_DAYS)), daily[:, ::WEEK_DAYS])
