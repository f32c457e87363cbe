"""Bursts that return each month, and that the quiet weeks between them would otherwise hide."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pipeline.batch import Batch
from pipeline.categories.names import CODE, Category
from pipeline.concerns.arrays import before, ratio, total
from pipeline.concerns.past import Calendar, Past, Tally, tally
from pipeline.concerns.payments import Payments
from pipeline.concerns.stretches import Rhythm, could_rise, find_stretches

MONTHLY = Rhythm(longest=10, lull=2, raised=3)
DAYS_OF_MONTH = np.arange(0, 30, 3)  # A week from one of these holds any burst of up to five days.
MAIN_INCOME = 0.55  # The share of a month's income that makes a pay day.
NEVER = -100


def burst_days(batch: Batch, moved: np.ndarray, income: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The days on which a week-long burst might start, as (clients, guesses, months), and who has pay days.

    Pay days are a client's only guess. Without them, every part of the month is one.
    """
    origin = np.datetime64(batch.window.start) - moved
    months = origin.astype("datetime64[M]")[:, None] + np.arange(batch.window.days // 28 + 1)
    firsts = (months.astype("datetime64[D]") - origin[:, None]).astype(int)
    bursts = firsts[:, None, :] + DAYS_OF_MONTH[:, None]

    pay = np.flatnonzero(batch.category == CODE[Category.INCOME])
    pay = pay[-batch.amount[pay] > MAIN_INCOME * np.where(income > 0, income, np.inf)[batch.client[pay]]]
    pay = pay[(np.diff(batch.client[pay], prepend=-1) > 0) | (np.diff(batch.day[pay], prepend=0) > 20)]
    client = batch.client[pay]
    paid = np.bincount(client, minlength=batch.clients) >= MONTHLY.raised
    from_end = np.searchsorted(client, client, side="right") - np.arange(len(client))
    kept = paid[client] & (from_end <= months.shape[1])
    bursts[paid] = NEVER
    bursts[client[kept], 0, -from_end[kept]] = batch.day[pay[kept]]
    return bursts, paid


def find_sprees(
    payments: Payments,
    bursts: np.ndarray,
    calendar: Calendar,
    past: Past,
    opens: np.ndarray,
    deviations: float,
) -> pd.DataFrame:
    """As `find_stretches`, with start and end days. `bursts` and the weekly tables have a row a series."""
    days = 7 * opens.shape[1]
    row, guess = np.nonzero((bursts > NEVER).any(axis=2))
    start = bursts[row, guess]
    so_far = before(total(payments.series, payments.day, payments.amount, (len(bursts), days + 1)))
    spend = so_far[row[:, None], (start + 7).clip(0, days)] - so_far[row[:, None], start.clip(0, days)]
    week = (start // 7).clip(0, opens.shape[1] - 1)

    least = calendar.least.min(axis=1)[row, None]
    floor = np.where(calendar.least < np.inf, 7 * past.rate, np.inf).min(axis=1, initial=spend.max(initial=0))
    promising = could_rise(spend, floor[row, None], least).any(axis=1)
    promising &= (spend > floor[row, None]).sum(axis=1) >= MONTHLY.raised
    row, start, week = row[promising], start[promising], week[promising]

    spent = _tally_bursts(payments, row, start, days)
    cells = row[:, None], week
    exists = (start >= 0) & (start < days)
    monthly, usual = calendar[cells], past[cells]
    monthly = replace(monthly, days=monthly.days * exists, busy_days=monthly.busy_days * exists)
    # A client who has always spent more at this time of the month is doing nothing new.
    seen = before(monthly.busy_days)
    usual = replace(
        usual,
        rate=np.maximum(usual.rate, ratio(before(spent.spend), seen + 7)),
        frequency=np.maximum(usual.frequency, ratio(before(spent.count), seen + 7)),
    )
    found = find_stretches(spent, monthly, usual, opens[cells] & exists, MONTHLY, deviations)
    return found.assign(
        row=row[found.row],
        start=start[found.row, found["first"]],
        end=(start[found.row, found["last"]] + 6).clip(max=days - 1),
        rate=past.rate[row[found.row], week[found.row, found["first"]]],
    )[exists[found.row, found["last"]]]


def _tally_bursts(payments: Payments, row: np.ndarray, start: np.ndarray, days: int) -> Tally:
    """Tally the week from each day of `start`, whose rows belong to the series in `row`."""
    series, row = np.unique(row, return_inverse=True)
    payments = payments.of(series)
    key = payments.series * days + payments.day
    order = np.argsort(key, kind="stable")
    low, high = (
        np.searchsorted(key[order], row[:, None] * days + edge.clip(0, days)).ravel()
        for edge in (start, start + 7)
    )
    burst = np.repeat(np.arange(start.size), high - low)
    payment = order[np.arange(len(burst)) + (low - before(high - low).astype(int))[burst]]
    return tally(*np.divmod(burst, start.shape[1]), payments.amount[payment], start.shape)
