"""Each security's price on every day, from its closes and from the client's own trades and holdings."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Grid = NDArray[np.float64]  # (securities, days)

# A file's closes are in the book's currency, or in its pence or per 100 of face value, if they are this near to it.
STATED_TOLERANCE_SHARE, TRADED_TOLERANCE_SHARE = 0.03, 0.08
SPLIT_DAYS = 4  # A split can be booked this far from the day on which the price moves.
_TRADED, _STATED = 3, 4  # How far a price is trusted.


class Prices(NamedTuple):
    daily: Grid  # Zero for a security that never has one.
    last_known: NDArray[np.intp]  # The day of each security's latest, or -1.


def daily_prices(closes: Grid, marks: pd.DataFrame, splits: pd.DataFrame) -> Prices:
    """`closes` is NaN on a day without one, and is changed. A price holds until the next, and before the first.

    `marks` (security, day, price, is_stated, is_money) are from the client's own files, in order.
    `splits` has security, day and ratio.
    """
    split, units = _units_since_splits(closes, splits)
    security, day, price = (marks[name].to_numpy() for name in ("security", "day", "price"))
    _convert(closes, marks)
    # A holding's own value stands, but a trade's price is only one of the day's.
    counts = marks.is_stated.to_numpy() | np.isnan(closes[security, day])
    closes[security[counts], day[counts]] = price[counts]

    closes[split] *= units
    is_known = ~np.isnan(closes)
    has_any, first = is_known.any(axis=1), is_known.argmax(axis=1)
    closes[:, 0] = np.where(has_any, closes[np.arange(len(closes)), first], 0)
    by_day = pd.DataFrame(closes.T, copy=False)
    by_day.ffill(inplace=True)  # It shares its memory with `closes`.
    closes[split] /= units
    return Prices(closes, np.where(has_any, closes.shape[1] - 1 - is_known[:, ::-1].argmax(axis=1), -1))


def _units_since_splits(closes: Grid, splits: pd.DataFrame) -> tuple[NDArray[np.intp], Grid]:
    """The securities that split, and what one of their first units has become on each day.

    Closes that were adjusted for a split show no step at it, and are put back as they were.
    """
    split = np.unique(splits.security.to_numpy())
    units = np.ones((len(split), closes.shape[1]))
    for security, day, ratio in zip(splits.security, splits.day, splits.ratio, strict=True):
        units[split.searchsorted(security), day:] *= ratio
        near = closes[security, max(day - SPLIT_DAYS, 0) : day + SPLIT_DAYS + 1]
        near = near[~np.isnan(near)]
        if len(near) > 1 and abs(np.log(near[0] / near[-1])) < abs(np.log(near[0] / near[-1] / ratio)):
            closes[security, :day] *= ratio
    return split, units


def _convert(closes: Grid, marks: pd.DataFrame) -> None:
    """Make money of the closes. Each of the client's own prices gives the rate of its day."""
    security, day, price, is_stated, is_money = (
        marks[name].to_numpy() for name in ("security", "day", "price", "is_stated", "is_money")
    )
    close = closes[security, day]
    for days_before in range(1, SPLIT_DAYS):  # Holdings can be dated on a closed day.
        close = np.where(np.isnan(close), closes[security, np.maximum(day - days_before, 0)], close)
    has_rate = price / close > 0
    rate = np.where(has_rate, price / close, 1)
    # Day 0 stands for all earlier ones too, so a price there can show only that the closes are in hundredths.
    rate = np.where(day > 0, rate, 100 ** (np.log10(rate) / 2).round())
    # A transfer can be booked at what it once cost.
    trust = has_rate * np.select([day == 0, ~is_money, ~is_stated], [1, 2, _TRADED], _STATED)
    best = np.zeros(len(closes), int)
    np.maximum.at(best, security, trust)

    settles = has_rate & (trust == best[security])
    owners, rates = security[settles], pd.Series(rate[settles])
    scales = np.ones(len(closes))
    scales[np.unique(owners)] = 10 ** np.log10(rates.groupby(owners).median()).round()
    misses = abs(rates / scales[owners] - 1).groupby(owners).median()
    tolerance = np.where(best[misses.index] == _STATED, STATED_TOLERANCE_SHARE, TRADED_TOLERANCE_SHARE)
    foreign = misses.index[misses > tolerance].to_numpy()
    scales[foreign] = 1
    closes *= scales[:, None]

    # Another currency's rate moves evenly from each day that gives it to the next.
    follows, days = settles | (trust >= _TRADED), np.arange(closes.shape[1])
    security, day, rate = security[follows], day[follows], rate[follows]
    for each, first, last in zip(foreign, *security.searchsorted([foreign, foreign + 1]), strict=True):
        closes[each] *= np.interp(days, day[first:last], rate[first:last])
