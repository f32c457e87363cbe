"""How fast a concern's money is leaving, and how fast it has been."""

from datetime import date
from math import fsum
from typing import Any

import numpy as np

from pipeline.concerns.payments import Payments, days
from pipeline.concerns.periods import WEEK_DAYS

RATE_DAYS = 28


def weekly_rates(payments: Payments, last: date) -> dict[str, Any]:
    """`rate` is the money a week over the four weeks to the concern's `last` day.

    `peak_rates` are the earlier ones that nothing later has matched, and `peak_days` how long before `last` each was.
    They give the highest rate since any day, so a run can tell what daily runs would have seen.
    """

    def rate_to(end: date) -> float:
        within = payments.between(end - days(RATE_DAYS - 1), end)
        return abs(fsum(each.amount for each in within)) * WEEK_DAYS / RATE_DAYS

    rate = highest = rate_to(last)
    peaks = {}
    for end in reversed(payments.dates):
        if end < last and (earlier := rate_to(end)) > highest:
            peaks[(last - end).days] = highest = earlier
    return {"rate": rate, "peak_rates": list(peaks.values()), "peak_days": list(peaks)}


def highest_rate(concern: Any, days: int) -> float:
    """In the last `days` days of a row of a run's concerns."""
    peaks = concern.peak_rates
    if not isinstance(peaks, np.ndarray):  # A sign that is not made of payments has one rate.
        return float(concern.rate)
    return float(np.max(peaks[concern.peak_days < days], initial=concern.rate))
