"""Each security's price on every day, from its closes and from the client's own trades and holdings."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Grid = NDArray[np.float64]  # (securities, days)

# A file's closes are in the book's currency, or in its pence or per 100 of face value, if they are this near to it.
STATED_TOLERANCE_SHARE, TRADED_TOLERANCE_SHARE = 0.03, 0.08
SPLIT_DAYS = 4  # A split can be booked this far from the day on which the price moves.


class Prices(NamedTuple):
    daily: Grid  # Zero for a security that never has one.
    last_known: NDArray[np.intp]  # The day of each security's latest, or -1.


def daily_prices(closes: Grid, marks: pd.DataFrame, splits: pd.DataFrame) -> Prices:
    """`closes` is NaN on a day without one, and is changed. A price holds until the next, and before the first.

    `marks` (security, day, price, is_stated) are from the client's own files, and `splits` has security, day and ratio.
    """
    split, units = _units_since_splits(closes, splits)
    security, day, price = (marks[name].to_numpy() for name in ("security", "day", "price"))
    closes *= _scales(closes, marks)[:, None]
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


def _scales(closes: Grid, marks: pd.DataFrame) -> NDArray[np.float64]:
    """What makes money of each security's closes. The client's own prices settle it, and holdings before trades."""
    security, day, price, is_stated = (
        marks[name].to_numpy() for name in ("security", "day", "price", "is_stated")
    )
    close = closes[security, day]
    for days_before in range(1, SPLIT_DAYS):  # Holdings can be dated on a closed day.
        close = np.where(np.isnan(close), closes[security, np.maximum(day - days_before, 0)], close)
    ratio, has_stated = price / close, np.zeros(len(closes), bool)
    has_stated[security[is_stated & (ratio > 0)]] = True
    counts = (ratio > 0) & (is_stated == has_stated[security])
    medians = pd.Series(ratio[counts]).groupby(security[counts]).median()

    scales = np.ones(len(closes))
    scales[medians.index] = medians
    decimal = 10 ** np.log10(scales).round()
    tolerance = np.where(has_stated, STATED_TOLERANCE_SHARE, TRADED_TOLERANCE_SHARE)
    # Otherwise it is quoted in another currency.
    return np.where(abs(scales / decimal - 1) <= tolerance, decimal, scales)
