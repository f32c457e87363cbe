"""What each client's own past leads one to expect, in one category, at the start of every week."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from pipeline.concerns.arrays import before, ratio, total
from pipeline.concerns.payments import Payments

PRIOR_PAYMENTS = 3  # How many payments' worth of weight a guess at the lumpiness has.
PRIOR_LUMP = 0.3  # That guess, in typical weeks.


@dataclass(frozen=True)
class Table:
    """Arrays that share their leading axes: rows, and then periods such as weeks."""

    def __getitem__(self, index: np.ndarray | tuple) -> Self:
        return replace(self, **{field.name: getattr(self, field.name)[index] for field in fields(self)})


@dataclass(frozen=True)
class Tally(Table):
    spend: np.ndarray
    count: np.ndarray
    largest: np.ndarray
    second: np.ndarray  # The second largest payment.


@dataclass(frozen=True)
class Calendar(Table):
    days: np.ndarray  # Covered days.
    busy_days: np.ndarray  # The same, but a day of a season counts for more.
    lift: np.ndarray  # Typical weeks that the season adds for the average client.
    away: np.ndarray  # Typical weeks that a trip may add.
    typical: np.ndarray  # The typical week before the period.
    least: np.ndarray  # The smallest rise that is material, for a stretch that starts in the period.


@dataclass(frozen=True)
class Past(Table):
    """Everything before each period."""

    days: np.ndarray
    rate: np.ndarray  # Spending a day.
    frequency: np.ndarray  # Payments a day.
    lump: np.ndarray  # Weekly variance ÷ mean: spending varies as if it came in lumps of this size.
    clump: np.ndarray  # The same for the number of payments.


def tally(row: np.ndarray, period: np.ndarray, amount: np.ndarray, shape: tuple[int, int]) -> Tally:
    cell = row * shape[1] + period
    largest, second = np.zeros((2, shape[0] * shape[1]))
    np.maximum.at(largest, cell, amount)
    on_top = amount == largest[cell]
    tied = np.bincount(cell[on_top], minlength=len(largest))[cell] > 1
    np.maximum.at(second, cell, np.where(on_top & ~tied, 0, amount))
    return Tally(
        total(row, period, amount, shape),
        total(row, period, None, shape),
        largest.reshape(shape),
        second.reshape(shape),
    )


def tally_weeks(payments: Payments, shape: tuple[int, int]) -> Tally:
    return tally(payments.series, payments.day // 7, payments.amount, shape)


def learn_past(weeks: Tally, calendar: Calendar, counted: np.ndarray) -> Past:
    """From the `counted` weeks alone, so that one episode does not excuse the next."""
    spend, count, days = (values * counted for values in (weeks.spend, weeks.count, calendar.busy_days))
    scale = np.nan_to_num(calendar.typical, posinf=0)
    days_before, spent, paid = before(days), before(spend), before(count)
    squares = before(spend**2)

    # One large purchase says nothing about how the client normally varies, so it is cut down to size.
    highest, next_highest = _two_highest_before(spend)
    cut = np.minimum(highest, np.maximum(next_highest, scale))
    spent, squares = spent - highest + cut, squares - highest**2 + cut**2

    def lumpiness(sums: np.ndarray, squares: np.ndarray, guess: np.ndarray | float) -> np.ndarray:
        variation = (squares - 7 * ratio(sums**2, days_before)).clip(0)
        return ratio(variation + PRIOR_PAYMENTS * guess**2, sums + PRIOR_PAYMENTS * guess)

    return Past(
        days_before,
        ratio(spent, days_before),
        ratio(paid, days_before),
        lumpiness(spent, squares, PRIOR_LUMP * scale),
        lumpiness(paid, before(count**2), 1.5),
    )


def _two_highest_before(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    earlier = np.pad(values[:, :-1], ((0, 0), (1, 0)))
    return running_top_two(earlier, np.zeros(values.shape))


def running_top_two(largest: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The two largest values so far along each row, given each period's own two."""
    top = np.maximum.accumulate(largest, axis=1)
    overtaken = np.minimum(largest, np.pad(top[:, :-1], ((0, 0), (1, 0))))
    return top, np.maximum.accumulate(np.maximum(second, overtaken), axis=1)
