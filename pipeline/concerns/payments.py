"""The discretionary payments, and how much of each counts as evidence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pipeline.batch import Batch
from pipeline.categories.names import CATEGORIES
from pipeline.concerns.model import DISCRETIONARY

SMALL = 0.04  # Of a typical week: the price of a coffee or a sandwich.
_POSITION = np.array([DISCRETIONARY.index(name) if name in DISCRETIONARY else -1 for name in CATEGORIES])


@dataclass(frozen=True)
class Payments:
    series: np.ndarray  # Client × len(DISCRETIONARY) + the category's position in it.
    day: np.ndarray
    amount: np.ndarray

    def of(self, series: np.ndarray) -> "Payments":
        """The payments of these distinct series, which are renumbered from 0 in the order given."""
        row = np.full(max(self.series.max(initial=0), series.max(initial=0)) + 1, -1)
        row[series] = np.arange(len(series))
        kept = np.flatnonzero(row[self.series] >= 0)
        return Payments(row[self.series[kept]], self.day[kept], self.amount[kept])


def discretionary(batch: Batch) -> tuple[Payments, np.ndarray]:
    """Every discretionary transaction, refunds included, and the merchant of each."""
    position = _POSITION[batch.category]
    rows = np.flatnonzero(position >= 0)
    series = batch.client[rows] * len(DISCRETIONARY) + position[rows]
    return Payments(series, batch.day[rows], batch.amount[rows]), batch.merchant[rows]


def evidence(payments: Payments, merchant: np.ndarray, typical_week: np.ndarray) -> Payments:
    """What is left without refunded purchases, monthly instalments, and one small payment a day."""
    series, day, amount = payments.series, payments.day, payments.amount.copy()
    small = SMALL * typical_week[series // len(DISCRETIONARY)]
    account = series * (merchant.max(initial=0) + 2) + merchant  # One client's dealings with one merchant.

    refunded = np.flatnonzero(pd.Index(account).isin(account[amount < 0]))
    amount[refunded] = _after_refunds(account[refunded], day[refunded], amount[refunded])
    large = np.flatnonzero(amount > small)
    amount[large[_is_instalment(account[large], day[large], amount[large])]] = 0
    slight = np.flatnonzero((amount > 0) & (amount <= small))
    amount[slight[_least_of(series[slight] * (day.max(initial=0) + 1) + day[slight], amount[slight])]] = 0

    kept = np.flatnonzero(amount > 0)
    return Payments(series[kept], day[kept], amount[kept])


def _after_refunds(account: np.ndarray, day: np.ndarray, amount: np.ndarray) -> np.ndarray:
    """Each refund cancels the latest purchases before it, so it may be partial or cover several."""
    backwards = np.lexsort((amount, -day, account))
    net = pd.Series(amount[backwards]).groupby(account[backwards]).cumsum()
    kept = net.clip(lower=0).groupby(account[backwards]).cummax()
    left = kept.groupby(account[backwards]).diff().fillna(kept).to_numpy()[np.argsort(backwards)]
    return np.where(left > 1e-6 * abs(amount), left, 0)


def _is_instalment(account: np.ndarray, day: np.ndarray, amount: np.ndarray) -> np.ndarray:
    """The same sum to the same merchant, three or more times, always a month apart."""
    plan = pd.factorize(account * len(amount) + pd.factorize(amount)[0])[0]
    repeated = np.flatnonzero(np.bincount(plan)[plan] >= 3)
    repeated = repeated[np.argsort(plan[repeated], kind="stable")]
    off_beat = (np.diff(plan[repeated]) == 0) & (abs(np.diff(day[repeated]) - 30) > 5)
    return np.isin(plan, np.setdiff1d(plan[repeated], plan[repeated[1:][off_beat]]), kind="table")


def _least_of(group: np.ndarray, amount: np.ndarray) -> np.ndarray:
    """The position of one smallest amount in each group."""
    group, distinct = pd.factorize(group)
    least, position = np.full(len(distinct), np.inf), np.zeros(len(distinct), int)
    np.minimum.at(least, group, amount)
    smallest = np.flatnonzero(amount == least[group])
    position[group[smallest]] = smallest
    return position
