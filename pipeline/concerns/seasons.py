"""The weeks in which a whole book spends more, such as the run-up to Christmas."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from pipeline.batch import Batch
from pipeline.concerns.arrays import median, ratio, total
from pipeline.concerns.clock import within_window
from pipeline.concerns.means import active_weeks, covered_days
from pipeline.concerns.model import DISCRETIONARY, HISTORY_WEEKS, Seasons
from pipeline.concerns.payments import discretionary

CLIENTS_NEEDED = 200
LARGEST_FACTOR = 3
_CAP = 2  # Typical weeks. A few clients' extremes must not make a season.
_UNIT = 2**20  # Whole numbers add up alike in any order.


def measure_seasons(batches: Iterable[Batch]) -> Seasons:
    """Neutral for a book of under 200 clients."""
    spent, present = np.zeros((len(DISCRETIONARY), HISTORY_WEEKS), int), np.zeros(HISTORY_WEEKS, int)
    clients, start = 0, None
    for batch in batches:
        shares, days = _weekly_shares(within_window(batch))
        spent = spent + np.rint(shares * _UNIT).astype(np.int64).sum(axis=0)
        present, clients, start = present + days.sum(axis=0), clients + len(days), batch.window.start
    if clients < CLIENTS_NEEDED:
        return Seasons()
    mean = ratio(spent / _UNIT, present / 7)
    measured = present >= CLIENTS_NEEDED
    ordinary = median(np.where(measured, mean, np.inf))[:, None]
    lifts = np.where(measured, mean - ordinary, 0).clip(0)
    factors = (1 + ratio(lifts, ordinary)).clip(max=LARGEST_FACTOR)
    return Seasons(
        start=start,
        factors=dict(zip(DISCRETIONARY, factors.round(4).tolist(), strict=True)),
        lifts=dict(zip(DISCRETIONARY, lifts.round(4).tolist(), strict=True)),
    )


def _weekly_shares(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """Spending in typical weeks (clients, categories, weeks), and covered days, of those with any."""
    days = covered_days(batch)
    typical = median(active_weeks(batch, days))
    payments, _ = discretionary(batch)
    shape = batch.clients * len(DISCRETIONARY), batch.window.weeks
    spent = total(payments.series, payments.day // 7, payments.amount, shape)
    shares = (spent.reshape(batch.clients, -1, shape[1]) / typical[:, None, None]).clip(0, _CAP)
    return shares[typical < np.inf], days[typical < np.inf].astype(int)


def lay_out(seasons: Seasons, start: date, weeks: np.ndarray, series: np.ndarray) -> tuple[np.ndarray, ...]:
    """The factors and lifts for `weeks`, which has a row for each series and counts from `start`."""
    if seasons.start is None:
        return np.ones(weeks.shape), np.zeros(weeks.shape)
    laid = []
    for values, neutral in ((seasons.factors, 1), (seasons.lifts, 0)):
        table = np.pad([values[name] for name in DISCRETIONARY], ((0, 0), (1, 1)), constant_values=neutral)
        column = (weeks + (start - seasons.start).days // 7 + 1).clip(0, table.shape[1] - 1)
        laid.append(table[series[:, None] % len(DISCRETIONARY), column])
    return tuple(laid)
