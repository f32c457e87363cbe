"""The days on which markets were closed."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from pipeline.core.sql import connect_for_steps, parquet
from pipeline.core.window import Window

QUIET_SHARE = 0.1  # Fewer weekdays than this are holidays, anywhere.
FEWEST_TRADERS = 5  # Unless so many trade even on a quiet day, a day with none can be chance.


def find_holidays(trading: pd.DataFrame, prices: Sequence[Path], window: Window) -> list[date]:
    """The window's weekdays with no close in a daily price file, or with no trade in a busy book."""
    traded = np.concatenate([np.empty(0, np.int64), *map(np.unique, trading.days)])
    traders, has_close = np.bincount(traded, minlength=window.days), _has_close(prices, window)
    is_holiday = _silent(has_close, 1) | (_silent(traders, FEWEST_TRADERS) & ~has_close)
    return [window.date_of(day) for day in np.flatnonzero(is_holiday).tolist()]


def open_days(holidays: Sequence[date], window: Window) -> np.ndarray:
    """True on each day of the window that is neither a weekend nor a holiday."""
    return np.is_busday(np.datetime64(window.start) + np.arange(window.days), holidays=list(holidays))


def _has_close(prices: Sequence[Path], window: Window) -> np.ndarray:
    if not prices:
        return np.zeros(window.days, bool)
    with connect_for_steps() as sql:
        dates = sql.sql(f"SELECT DISTINCT date FROM {parquet(prices)}").df().date
    return np.isin(np.arange(window.days), window.days_of(dates.to_numpy()))


def _silent(counts: np.ndarray, fewest: int) -> np.ndarray:
    """The weekdays with none, between the first day and the last with any, if even the quiet ones have `fewest`."""
    has_any = counts > 0
    is_within = np.maximum.accumulate(has_any) & np.maximum.accumulate(has_any[::-1])[::-1]
    weekdays = is_within & (np.arange(len(counts)) % 7 < 5)
    is_busy = weekdays.any() and np.quantile(counts[weekdays].astype(int), QUIET_SHARE) >= fewest
    return weekdays & ~has_any & is_busy
