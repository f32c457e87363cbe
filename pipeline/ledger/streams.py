"""Streams: a party's run of regular payments, in or out."""

from statistics import median
from typing import NamedTuple

import numpy as np

# The days between payments, and by how many they may slip.
RHYTHMS = {
    "weekly": (7, 2),
    "fortnightly": (14, 3),
    "twice-monthly": (15.22, 4),
    "four-weekly": (28, 3),
    "monthly": (30.44, 6),
    "quarterly": (91.3, 12),
    "termly": (121.75, 35),
    "half-yearly": (182.6, 15),
    "yearly": (365.25, 20),
}
_NAMES, (_EVERY, _SLIP) = list(RHYTHMS), np.array(list(RHYTHMS.values())).T
WEEK_DAYS = 7
ON_TIME_SHARE = 0.7  # The share of gaps that must keep the rhythm.
SAME_AMOUNT_SHARE = 0.15  # Within this share of the usual amount, a payment is unchanged.
LATEST_PAYMENTS = 3  # That give its usual amount.


class Stream(NamedTuple):
    rhythm: str
    every: float  # Days.
    usual: float  # Of the latest payments.
    is_level: bool  # Most payments are of one amount.

    @property
    def a_month(self) -> float:
        return self.usual * RHYTHMS["monthly"][0] / self.every


def as_stream(day: np.ndarray, amount: np.ndarray) -> Stream | None:
    """One party's payments in one direction, in order. Those on one day count as one."""
    days, which = np.unique(day, return_inverse=True)
    totals, gaps = abs(np.bincount(which, amount)), np.diff(days)
    if not len(gaps) or (len(gaps) == 1 and gaps[0] < RHYTHMS["yearly"][0] - RHYTHMS["yearly"][1]):
        return None
    if not (rhythm := _rhythm(days)):
        return None
    every, middle = RHYTHMS[rhythm][0], median(totals.tolist())
    is_level = np.mean(abs(totals - middle) <= SAME_AMOUNT_SHARE * middle) >= ON_TIME_SHARE
    return Stream(rhythm, every, median(totals[-LATEST_PAYMENTS:].tolist()), bool(is_level))


def _rhythm(days: np.ndarray) -> str | None:
    gaps = np.diff(days)
    on_time = abs(gaps - _EVERY[:, None]) <= _SLIP[:, None]
    is_kept = on_time.sum(axis=1) / len(gaps) >= ON_TIME_SHARE
    if np.bincount(days % WEEK_DAYS).max() < ON_TIME_SHARE * len(days):
        is_kept[_NAMES.index("four-weekly")] = False  # It keeps to one day of the week.
    if not is_kept.any():
        return None
    # One gap cannot tell a fortnight from half a month. In the mean of many, the slips cancel out.
    usual = gaps[on_time[is_kept].any(axis=0)].mean()
    return _NAMES[np.where(is_kept, abs(usual - _EVERY), np.inf).argmin()]


def keeps_rhythm(gaps: np.ndarray, rhythm: str) -> np.ndarray:
    every, slip = RHYTHMS[rhythm]
    return abs(gaps - every) <= slip
