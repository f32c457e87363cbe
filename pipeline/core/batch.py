"""Transactions as arrays, a batch of whole clients at a time."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pipeline.core.window import Window


@dataclass(frozen=True)
class Batch:
    window: Window

    # One entry a transaction, sorted by client and then day. None is dated after the as-of date.
    client: NDArray[np.intp]  # Position in this batch, from 0.
    day: NDArray[np.int64]  # Day of the window; negative before it.
    amount: NDArray[np.float64]  # Money out is positive.
    category: NDArray[np.integer]  # Position in CATEGORIES.

    # One entry a client.
    covered: NDArray[np.bool_]  # (clients, window.days): False means "no data", not "no spending".

    @property
    def clients(self) -> int:
        return len(self.covered)

    def last_weeks(self, weeks: int) -> "Batch":
        """The same transactions on a shorter window."""
        dropped = self.window.days - 7 * weeks
        window = Window(self.window.as_of, weeks)
        return replace(self, window=window, day=self.day - dropped, covered=self.covered[:, dropped:])
