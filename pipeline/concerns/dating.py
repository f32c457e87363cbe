"""Narrow a rise from whole weeks to the days that made it, and name its kind."""

import numpy as np
import pandas as pd

from pipeline.concerns.arrays import before, between, ratio, total
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payments

EDGE = 0.25  # Days at either end are dropped while they add under this share of the episode's daily pace.
LONGEST_BINGE = 49


def date_rises(rises: pd.DataFrame, payments: Payments, usual: np.ndarray, paid: np.ndarray) -> pd.DataFrame:
    """`usual` is the usual spending on each day, and `paid` whether there are pay days, for each rise."""
    series, row = np.unique(rises.row, return_inverse=True)
    payments, days = payments.of(series), usual.shape[1]
    daily = total(payments.series, payments.day, payments.amount, (len(series), days))[row]
    inside = between(rises.start.to_numpy(), rises.end.to_numpy(), days)
    extra = (daily - usual) * inside
    pace = ratio(extra.sum(axis=1), inside.sum(axis=1)).clip(0)

    # The run of days with the greatest gain. It starts and ends on a payment.
    gain, edge = extra - EDGE * pace[:, None] * inside, inside & (daily > 0)
    opening = np.where(edge, before(gain), np.inf)
    best = before(gain) + gain - np.minimum.accumulate(opening, axis=1)
    end = np.where(edge, best, -np.inf).argmax(axis=1)
    start = np.where(np.arange(days) <= end[:, None], opening, np.inf).argmin(axis=1)

    monthly = rises.monthly.to_numpy(bool)
    kind = np.select(
        [monthly & paid, monthly, end - start < LONGEST_BINGE],
        [Kind.PAY_DAY, Kind.MONTHLY, Kind.BINGE],
        Kind.ESCALATION,
    )
    usual = (usual * between(start, end, days)).sum(axis=1)
    return rises[["severity", "typical_week"]].assign(kind=kind, start=start, end=end, usual=usual)
