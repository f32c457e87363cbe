"""Heavy gambling and stacked credit. They need no past, and regularity never excuses them."""

import numpy as np
import pandas as pd

from pipeline.batch import Batch
from pipeline.categories.names import CODE, Category
from pipeline.concerns.arrays import before, ratio, total
from pipeline.concerns.means import Means
from pipeline.concerns.model import ACTIVE_WEEKS, MARKERS, ConcernLimits, Kind
from pipeline.window import WEEKS

WEIGHT = 2  # In severity, a pound of these counts as two of any other.
BREAK_DAYS = 91  # A longer pause ends an episode.
STACK_DAYS = 56
SAME_INSTALMENT = 1.02
SMALL_PAYMENTS_A_WEEK = 20


def find_markers(batch: Batch, means: Means, limits: ConcernLimits) -> pd.DataFrame:
    """Columns: client, category, kind, severity, start, end, usual, typical_week."""
    at = np.flatnonzero(np.isin(batch.category, [CODE[name] for name in MARKERS]) & (batch.amount != 0))
    columns = ("client", "day", "amount", "category", "merchant")
    rows = pd.DataFrame({name: getattr(batch, name)[at] for name in columns})
    rows["typical_week"] = _scale(rows, means)

    recent = rows[rows.day >= batch.window.days - 7 * WEEKS]
    bets = recent[(recent.category == CODE[Category.GAMBLING]) & (recent.amount > 0)]
    week = bets.groupby([bets.client, bets.day // 7]).amount.transform("sum")
    heavy = bets[week > limits.gambling_share * bets.typical_week]
    stacked = _stacked(recent[recent.category == CODE[Category.SHORT_TERM_CREDIT]], limits.credit_plans)

    found = pd.concat(
        [_episodes(heavy).assign(kind=Kind.GAMBLING), _episodes(stacked).assign(kind=Kind.CREDIT)],
        ignore_index=True,
    )
    found = found[found.severity >= WEIGHT * limits.marker_weeks]
    return found.assign(usual=_usual(found, rows, batch))


def _scale(rows: pd.DataFrame, means: Means) -> np.ndarray:
    """The typical week before each row. An account used for nothing else is measured by what it does show."""
    scale = means.typical[rows.client, rows.day // 7]
    smallest = rows.amount.abs().groupby(rows.client).transform("min").to_numpy()
    income = means.income[rows.client]
    for fallback in (means.first_typical[rows.client], np.where(income > 0, income / 4, np.inf)):
        scale = np.where(scale < np.inf, scale, fallback)
    return np.where(scale < np.inf, scale, SMALL_PAYMENTS_A_WEEK * smallest)


def _stacked(credit: pd.DataFrame, needed: int) -> pd.DataFrame:
    """The loans and repayments in any eight weeks that hold enough lenders, or enough repayment plans."""
    plans = credit[credit.amount > 0].sort_values(["client", "merchant", "amount"])
    earlier = plans.groupby(["client", "merchant"]).amount.shift()
    plan = (~(plans.amount <= SAME_INSTALMENT * earlier)).cumsum()
    clients, row = np.unique(credit.client, return_inverse=True)
    credit = credit.assign(row=row)
    shape = len(clients), int(credit.day.to_numpy().max(initial=0)) + STACK_DAYS + 1
    at_once = np.maximum(
        _distinct(credit, credit.merchant, shape), _distinct(credit.loc[plan.index], plan, shape)
    )
    stacked_days = before(at_once >= needed)
    return credit[stacked_days[row, credit.day + STACK_DAYS] > stacked_days[row, credit.day]]


def _distinct(credit: pd.DataFrame, identity: pd.Series, shape: tuple[int, int]) -> np.ndarray:
    """(rows, days): how many identities appear in the eight weeks up to each day."""
    credit = credit.sort_values("day")
    following = credit.day.groupby([credit.row, identity[credit.index]]).shift(-1, fill_value=shape[1])
    row, day = credit.row.to_numpy(), credit.day.to_numpy()
    until = np.minimum(following.to_numpy(), day + STACK_DAYS)
    return np.cumsum(total(row, day, None, shape) - total(row, until, None, shape), axis=1)


def _episodes(rows: pd.DataFrame) -> pd.DataFrame:
    """Split rows, sorted by client and day, at long pauses. Borrowing and repaying it count once."""
    episode = ((rows.client.diff() != 0) | (rows.day.diff() > BREAK_DAYS)).cumsum()
    found = rows.assign(paid=rows.amount.clip(lower=0), borrowed=-rows.amount.clip(upper=0)).groupby(episode)
    episodes = found[["client", "category", "typical_week"]].first()
    money = np.maximum(found.paid.sum(), found.borrowed.sum())
    return episodes.assign(
        start=found.day.min(), end=found.day.max(), severity=WEIGHT * money / episodes.typical_week
    )


def _usual(found: pd.DataFrame, rows: pd.DataFrame, batch: Batch) -> np.ndarray:
    """What the client paid over as many days before. NaN without a past."""
    pairs = found[["client", "category", "start"]].reset_index().merge(rows[rows.amount > 0])
    paid = pairs[pairs.day < pairs.start].groupby("index").amount.sum().reindex(found.index, fill_value=0)
    days = (batch.covered[found.client] & (np.arange(batch.window.days) < found[["start"]].to_numpy())).sum(1)
    usual = ratio(paid.to_numpy(), days) * (found.end - found.start + 1).to_numpy()
    return np.where(days >= 7 * ACTIVE_WEEKS, usual, np.nan)
