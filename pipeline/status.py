"""What a manager is told about a client and a category."""

from enum import StrEnum

import numpy as np
import pandas as pd

from pipeline.categories.names import Category

STALE_DAYS = 28
MINIMUM_CATEGORISED = 0.5


class Status(StrEnum):
    """Most pressing first."""

    CONCERN = "Concern"
    HABIT = "Habit"
    NOT_ENOUGH_DATA = "Not enough data"
    CLEAR = "Clear"


class Shortfall(StrEnum):
    """Why a client cannot be called Clear."""

    NO_TRANSACTIONS = "No transactions in these 40 weeks"
    SHORT = "Under 12 weeks of history"
    STALE = "No transaction in the last four weeks"
    UNCATEGORISED = "Over half of the spending is uncategorised"


def shortfalls(clients: pd.DataFrame) -> pd.Series:
    """The first Shortfall that applies to each client, or a missing value."""
    reasons = {
        Shortfall.NO_TRANSACTIONS: clients.transactions == 0,
        Shortfall.SHORT: ~clients.has_history,
        Shortfall.STALE: clients.quiet_days >= STALE_DAYS,
        Shortfall.UNCATEGORISED: clients.categorised < MINIMUM_CATEGORISED,
    }
    chosen = np.select(list(reasons.values()), list(reasons), "")
    return pd.Series(chosen, clients.index, dtype="str").replace("", None)


def statuses(scores: pd.DataFrame, clients: pd.DataFrame) -> pd.Series:
    """A Status for each row of `scores`. Transfers have none."""
    short = scores.client.isin(clients.client[clients.shortfall.notna()]) | scores.score.isna()
    chosen = np.select([scores.above_threshold, short], [Status.HABIT, Status.NOT_ENOUGH_DATA], Status.CLEAR)
    return pd.Series(chosen, scores.index, dtype="str").mask(scores.category == Category.TRANSFER)
