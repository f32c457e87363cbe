"""What a manager is told about a client and a category."""

from datetime import date
from enum import StrEnum

import numpy as np
import pandas as pd

from pipeline.concerns.checks import (
    ENDS_EARLY,
    GUESSED_INCOME,
    LARGE_SUMS,
    NEW_PORTFOLIO,
    NO_ACTIVITY,
    NO_HOLDINGS,
    NO_STATEMENTS,
    NOT_UNDERSTOOD,
    ONLY_AN_INITIAL,
    UNKNOWN_CLASS,
    UNPRICED,
    UNPROVEN,
    UNSEEN_CARD,
)
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.doubts import CATEGORISED_SHARE
from pipeline.concerns.model import ACTIVE_WEEKS
from pipeline.core.category_names import TRADING, Category
from pipeline.core.window import WEEKS, Window
from pipeline.ledger.coverage import unpacked

STALE_DAYS = 28


class Status(StrEnum):
    """Most pressing first."""

    CONCERN = "Concern"
    HABIT = "Habit"
    NOT_ENOUGH_DATA = "Not enough data"
    CLEAR = "Clear"


class Shortfall(StrEnum):
    """Why a client cannot be called Clear."""

    BEGINS_LATER = "The files begin after the book's date"
    NO_TRANSACTIONS = f"No transactions in these {WEEKS} weeks"
    SHORT = f"Under {ACTIVE_WEEKS} weeks of history"
    STALE = "No transaction in the last four weeks"
    UNCATEGORISED = "Over half of the spending is uncategorised"
    UNIDENTIFIED = "Over a quarter of the spending went to payees that were not understood"
    GUESSED_INCOME = "Over a tenth of the income is regular money from an unknown source"
    UNSEEN_CARD = "Over a quarter of the spending repaid a card that is not in the book"
    LARGE_SUMS = "Large sums went to or came from a party of whom only the name is known"
    ONLY_AN_INITIAL = "Large sums went to the client's initial and surname, which could be a relative's"
    ENDS_EARLY = "The portfolio's files stop over four weeks ago"
    NO_ACTIVITY = "The portfolio has holdings, but no activity"
    NO_VALUE = "The portfolio's value is not known"
    UNPROVEN = "The holdings show changes that the activity does not"
    NEW_PORTFOLIO = "Under three months of the portfolio's activity"
    UNKNOWN_CLASS = "Over a quarter of the portfolio is of unknown class"


def shortfalls(clients: pd.DataFrame) -> pd.Series:
    """The first that applies to each client, or a missing value. With no statements, it is the portfolio's."""
    is_not_understood = clients.gaps.str.contains(NOT_UNDERSTOOD)
    reasons = {
        Shortfall.NO_TRANSACTIONS: clients.transactions == 0,
        Shortfall.SHORT: ~clients.has_history,
        Shortfall.STALE: clients.quiet_days >= STALE_DAYS,
        Shortfall.UNCATEGORISED: is_not_understood & (clients.categorised < CATEGORISED_SHARE),
        Shortfall.UNIDENTIFIED: is_not_understood,
        Shortfall.GUESSED_INCOME: clients.gaps.str.contains(GUESSED_INCOME),
        Shortfall.UNSEEN_CARD: clients.gaps.str.contains(UNSEEN_CARD),
        Shortfall.LARGE_SUMS: clients.gaps.str.contains(LARGE_SUMS),
        Shortfall.ONLY_AN_INITIAL: clients.gaps.str.contains(ONLY_AN_INITIAL),
    }
    return _first(reasons).mask(clients.gaps.str.contains(NO_STATEMENTS), portfolio_shortfalls(clients.gaps))


def starts_after(clients: pd.DataFrame, holdings: pd.DataFrame, as_of: date) -> pd.Series:
    """Whether each client's files, from a bank or a custodian, say nothing until after the date."""
    day = pd.Timestamp(as_of)
    has_begun = (
        clients.covered.map(any).astype(bool)
        | (clients.transactions > 0)
        | (clients.portfolio_first <= day)
        | clients.client.isin(holdings.client)
    )
    return ~has_begun & ((clients.last_date > day) | (clients.portfolio_last > day))


def portfolio_shortfalls(gaps: pd.Series) -> pd.Series:
    """Without a risk profile or daily prices, most checks can still be made."""
    reasons = {
        Shortfall.ENDS_EARLY: ENDS_EARLY,
        Shortfall.NO_ACTIVITY: NO_ACTIVITY,
        Shortfall.NO_VALUE: f"{NO_HOLDINGS}|{UNPRICED}",
        Shortfall.UNPROVEN: UNPROVEN,
        Shortfall.NEW_PORTFOLIO: NEW_PORTFOLIO,
        Shortfall.UNKNOWN_CLASS: UNKNOWN_CLASS,
    }
    return _first({shortfall: gaps.str.contains(gap) for shortfall, gap in reasons.items()})


def _first(reasons: dict[Shortfall, pd.Series]) -> pd.Series:
    applies = list(reasons.values())
    return pd.Series(np.select(applies, list(reasons), ""), applies[0].index, dtype="str").replace("", None)


def trading_shortfalls(clients: pd.DataFrame, as_of: date) -> pd.Series:
    """Why each client's trading cannot be called Clear, or a missing value. Bank statements have no say in it."""
    covered, today = clients.activity_covered.dropna(), Window(as_of).last_day
    is_recent = unpacked(covered, WEEKS)[:, today + 1 - STALE_DAYS :].any(axis=1)
    reasons = {
        Shortfall.ENDS_EARLY: clients.client.isin(clients.client[covered.index[~is_recent]]),
        Shortfall.UNPROVEN: clients.gaps.str.contains(UNPROVEN),
    }
    return _first(reasons)


def with_statuses(
    scores: pd.DataFrame, clients: pd.DataFrame, concerns: pd.DataFrame, threshold: float
) -> pd.DataFrame:
    """Add `above_threshold` and `status`. Transfers have no status, nor has an odd payment out of a portfolio."""
    pair = ["client", "category"]
    raised = concerns.loc[concerns.state == OPEN, pair].drop_duplicates().assign(raised=True)
    # A silent client's concern can outlast the window, and so have no heatmap.
    rows = scores.merge(raised, "outer", pair).fillna({"payments": 0, "spend": 0}).astype({"payments": int})
    above = rows.score > threshold
    short = rows.client.isin(clients.client[clients.shortfall.notna()]) | rows.score.isna()
    mostly_unknown = clients.client[clients.categorised < CATEGORISED_SHARE]
    short |= rows.client.isin(mostly_unknown) & (rows.category == Category.UNCATEGORISED)
    chosen = np.select(
        [rows.pop("raised").notna(), above, short],
        [Status.CONCERN, Status.HABIT, Status.NOT_ENOUGH_DATA],
        Status.CLEAR,
    )
    is_unbanked = rows.client.isin(clients.client[clients.gaps.str.contains(NO_STATEMENTS)])
    is_odd_payment = is_unbanked & (chosen == Status.NOT_ENOUGH_DATA) & (rows.category != TRADING)
    status = pd.Series(chosen, rows.index, dtype="str").mask(
        (rows.category == Category.TRANSFER) | is_odd_payment
    )
    return rows.assign(above_threshold=above, status=status)
