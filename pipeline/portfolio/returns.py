"""Time-weighted and money-weighted returns. Arrays are (portfolios, days)."""

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]

YEAR_DAYS = 365
SMALLEST_VALUE = 0.005  # Less is nothing but rounding.
LARGEST_LOG_RATE, HALVINGS = 12, 50


def growth(value: Grid, money_in: Grid, money_out: Grid) -> Grid:
    """What 1 on the first day has become. A day's is (value + out) ÷ (value the day before + in)."""
    at_work, grown = value[:, :-1] + money_in[:, 1:], value[:, 1:] + money_out[:, 1:]
    daily = np.ones_like(value)
    np.divide(grown, at_work, out=daily[:, 1:], where=(at_work > SMALLEST_VALUE) & (grown > SMALLEST_VALUE))
    return daily.cumprod(axis=1)


def money_weighted(value: Grid, money_in: Grid, money_out: Grid) -> NDArray[np.float64]:
    """The yearly rate at which the first day's value, and the later flows, grow to the last. NaN where none does."""
    put_in = money_in - money_out
    put_in[:, 0] = value[:, 0]
    portfolio, day = put_in.nonzero()
    sums, years = put_in[portfolio, day], (value.shape[1] - 1 - day) / YEAR_DAYS

    def is_too_high(log_rate: NDArray[np.float64]) -> NDArray[np.bool_]:
        return np.bincount(portfolio, sums * np.exp(log_rate[portfolio] * years), len(value)) > value[:, -1]

    # From no growth outwards, since flows in both directions can give a second, far-off answer.
    low, high = np.zeros((2, len(value)))
    has_lost, step = is_too_high(low), 1 / 8
    while step < LARGEST_LOG_RATE:
        low = np.where(has_lost & is_too_high(low), -step, low)
        high = np.where(has_lost | is_too_high(high), high, step)
        step += step
    has_answer = is_too_high(high) & ~is_too_high(low)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        is_over = is_too_high(middle)
        low, high = np.where(is_over, low, middle), np.where(is_over, middle, high)
    return np.where(has_answer, np.expm1(low), np.nan)
