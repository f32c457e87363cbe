"""The days over which money can be averaged and compared, where accounts have statements for different days.

Scaling each account up by itself would count some money twice: a card's repayments are spending until its own
statements begin, and pay can move from one account to another.
"""

from typing import NamedTuple

import pandas as pd

from pipeline.core.flows import Flow
from pipeline.ledger.account_spans import MAIN_SHARE
from pipeline.ledger.comparison import YEAR_DAYS

ENOUGH_DAYS = 92  # A quarter.


class LikeForLike(NamedTuple):
    days: pd.DatetimeIndex
    accounts: list[int]  # These have statements on each of the days,
    left_out: list[int]  # and these on none. Any other is too small to matter.


def like_for_like(transactions: pd.DataFrame, covered: pd.DataFrame) -> LikeForLike:
    """The latest accounts to share a quarter's statements, unless they shared one with more in the last year.

    `covered` has a row for each day and a column for each `account_number`, true where statements cover it.
    """
    main = covered[_main_accounts(transactions, covered)]
    main = main[main.any(axis=1)]
    days_of = {
        frozenset(main.columns[main.loc[days.index[0]]]): pd.DatetimeIndex(days.index)
        for _, days in main.groupby([main[account] for account in main])
    }
    recent = [each for each, days in days_of.items() if (main.index[-1] - days[-1]).days < YEAR_DAYS]
    enough = [each for each in recent if len(days_of[each]) >= ENOUGH_DAYS]
    fullest = [each for each in enough if not any(each < other for other in enough)]
    if fullest:
        chosen = max(fullest, key=lambda each: days_of[each][-1])
    else:
        chosen = max(recent, key=lambda each: len(days_of[each]))
    return LikeForLike(days_of[chosen], sorted(chosen), sorted(set(main.columns) - chosen))


def _main_accounts(transactions: pd.DataFrame, covered: pd.DataFrame) -> pd.Index:
    """Those with enough of the money in, or of the money out, to pass for a change."""
    rows = transactions[transactions.flow != Flow.OWN_TRANSFER]
    daily = rows.net.abs() / rows.account_number.map(covered.sum().clip(lower=ENOUGH_DAYS))
    by_account = daily.groupby([rows.net > 0, rows.account_number]).sum()
    shares = by_account / by_account.groupby(level=0).transform("sum")
    main = shares.index[shares >= MAIN_SHARE].unique("account_number")
    return main if len(main) else covered.columns
