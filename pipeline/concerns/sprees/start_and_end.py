"""Narrow a rise from whole weeks to the days that made it."""

import numpy as np

from pipeline.core.arrays import before, between

EDGE_SHARE = 0.25  # Days at either end are dropped while they add under this share of the rise's daily pace.


def narrow(
    daily: np.ndarray, usual: np.ndarray, start: np.ndarray, end: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first and last day, both with a payment. The spending and the usual are (rises, days)."""
    inside = between(start, end, usual.shape[1])
    extra = (daily - usual) * inside
    gain = extra - EDGE_SHARE * (extra.sum(axis=1) / (end - start + 1))[:, None] * inside

    # The run of days with the greatest gain.
    paid, so_far = inside & (daily > 0), before(gain)
    opening = np.where(paid, so_far, np.inf)
    end = np.where(paid, so_far + gain - np.minimum.accumulate(opening, axis=1), -np.inf).argmax(axis=1)
    return np.where(between(start, end, usual.shape[1]), opening, np.inf).argmin(axis=1), end
