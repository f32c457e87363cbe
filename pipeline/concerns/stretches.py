"""Test every stretch of periods for a rise that is material, unusual, and more than a purchase or two.

Each test only gets easier, and severity only higher, as spending within the stretch grows.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import xlogy

from pipeline.concerns.arrays import ratio
from pipeline.concerns.past import Calendar, Past, Tally, running_top_two

PACE = 0.1  # Typical weeks a week. A slower rise is a change of routine, however long it lasts.
LEEWAY = 1.2  # Severity counts what lies above this multiple of the usual.
BEYOND_TWO = 1 / 4  # The share of the smallest rise that must remain without the two largest payments.


class Rhythm(NamedTuple):
    longest: int  # Periods in a stretch.
    lull: int  # This many ordinary periods in a row end it.
    raised: int  # The fewest periods that must stand out.


def could_rise(spend: np.ndarray, floor: np.ndarray, least: np.ndarray) -> np.ndarray:
    """Where a stretch could start and reach `least`, were the usual only `floor` in each period."""
    climb = np.cumsum(spend - floor, axis=1)
    peak = np.maximum.accumulate(climb[:, ::-1], axis=1)[:, ::-1]
    return (spend > floor) & (peak - climb + spend - floor >= least)


def find_stretches(
    spent: Tally, calendar: Calendar, past: Past, opens: np.ndarray, rhythm: Rhythm, deviations: float
) -> pd.DataFrame:
    """Every stretch that passes, among those whose first period `opens` allows.

    Columns: row, first and last (periods), severity, rate (the usual spending a day), typical_week.
    """
    periods = opens.shape[1]
    lowest_rate = np.where(calendar.typical < np.inf, past.rate, np.inf).min(axis=1, keepdims=True)
    floor = np.nan_to_num(lowest_rate, posinf=0) * calendar.busy_days
    opens = opens & (spent.spend > past.rate * calendar.busy_days)
    row, first = np.nonzero(opens & could_rise(spent.spend, floor, calendar.least))

    period = first[:, None] + np.arange(rhythm.longest)
    exists = period < periods
    cells = row[:, None], period.clip(max=periods - 1)
    starts = row[:, None], first[:, None]
    within, days, past = spent[cells], calendar[cells], past[starts]
    typical, least = calendar.typical[starts], calendar.least[starts]

    usual = np.maximum(past.rate * days.busy_days, past.rate * days.days + days.lift * typical)
    usual += days.away * typical
    raised = within.spend > usual + PACE * typical * days.days / 7
    spend, usual, length = within.spend.cumsum(1), usual.cumsum(1), days.days.cumsum(1)
    rest = spend - sum(running_top_two(within.largest, within.second))
    at = np.nonzero(
        exists
        & _unbroken(raised, rhythm.lull)
        & (raised.cumsum(1) >= rhythm.raised)
        & (spend - usual >= np.maximum(least, PACE * typical * length / 7))
        & (rest - usual >= BEYOND_TWO * least)
    )

    found, past = at[0], past[at[0], 0]
    busy, count = days.busy_days.cumsum(1)[at], within.count.cumsum(1)[at]
    allowed = usual[at] - past.rate * busy
    by_money = _surprise(rest[at] - allowed, past.rate * past.days, busy, past.days, past.lump)
    by_count = _surprise(
        count * (1 - allowed / spend[at]), past.frequency * past.days, busy, past.days, past.clump
    )
    stretches = pd.DataFrame(
        {
            "row": row[found],
            "first": first[found],
            "last": period[at],
            "severity": (spend - LEEWAY * usual)[at] / typical[found, 0],
            "rate": past.rate,
            "typical_week": typical[found, 0],
        }
    )
    return stretches[(np.maximum(by_money, by_count) >= deviations) & (stretches.severity > 0)]


def _unbroken(raised: np.ndarray, lull: int) -> np.ndarray:
    step = np.arange(raised.shape[1])
    quiet = step - np.maximum.accumulate(np.where(raised, step, -1), axis=1)
    return np.logical_and.accumulate(quiet < lull, axis=1)


def _surprise(
    now: np.ndarray, then: np.ndarray, days_now: np.ndarray, days_then: np.ndarray, lump: np.ndarray
) -> np.ndarray:
    """How far `now` exceeds the rate of `then`, in standard deviations, if both came in random lumps.

    This is the root of the quasi-Poisson deviance. Unlike a plain z-score, it allows for the skew of rare
    purchases and for the shortness of the past.
    """
    expected_now = (now + then) * ratio(days_now, days_now + days_then)
    expected_then = now + then - expected_now
    deviance = xlogy(now, ratio(now, expected_now)) + xlogy(then, ratio(then, expected_then))
    return np.sign(now - expected_now) * np.sqrt(2 * ratio(deviance, lump).clip(0))
