"""Streams: a party's run of regular payments, in or out."""

from typing import NamedTuple

import numpy as np

# The days between payments, and by how many they may slip.
RHYTHMS = {
    "weekly": (7, 2),
    "fortnightly": (14, 3),
    "four-weekly": (28, 1),
    "monthly": (30.44, 6),
    "quarterly": (91.3, 12),
    "termly": (121.75, 35),
    "half-yearly": (182.6, 15),
    "yearly": (365.25, 20),
}
ON_TIME_SHARE = 0.7  # The share of gaps that must keep the rhythm.
SAME_AMOUNT_SHARE = 0.15  # Within this share of the usual amount, a payment is unchanged.
LATEST_PAYMENTS = 3  # That give its usual amount.


class Stream(NamedTuple):
    rhythm: str
    every: float  # Days.
    usual: float  # Of the latest payments.
    is_level: bool  # Most payments are of one amount.
    next_day: int

    @property
    def a_month(self) -> float:
        return self.usual * RHYTHMS["monthly"][0] / self.every


def as_stream(day: np.ndarray, amount: np.ndarray) -> Stream | None:
    """One party's payments in one direction, in order. Those on one day count as one."""
    days, which = np.unique(day, return_inverse=True)
    totals, gaps = abs(np.bincount(which, amount)), np.diff(days)
    if not len(gaps) or (len(gaps) == 1 and gaps[0] < RHYTHMS["yearly"][0] - RHYTHMS["yearly"][1]):
        return None
    on_time = {name: np.mean(abs(gaps - every) <= slip) for name, (every, slip) in RHYTHMS.items()}
    rhythm = max(on_time, key=lambda name: on_time[name])
    if on_time[rhythm] < ON_TIME_SHARE:
        return None
    every, middle = RHYTHMS[rhythm][0], np.median(totals)
    is_level = np.mean(abs(totals - middle) <= SAME_AMOUNT_SHARE * middle) >= ON_TIME_SHARE
    return Stream(
        rhythm, every, float(np.median(totals[-LATEST_PAYMENTS:])), bool(is_level), round(days[-1] + every)
    )
