"""Which of a client's accounts a statement continues, where it names none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cached_property

import pandas as pd

from pipeline.uploads.matching import BALANCE, RESTATED_AMOUNTS, RESTATED_SHARE

COLUMNS = f"""date::TIMESTAMP AS date, round(amount, 3) AS amount, {BALANCE} AS balance,
    regexp_extract(lower(coalesce(merchant, '')), '\\pL\\D*\\pL') AS payee"""
CONSECUTIVE_DAYS = 7  # Between two statements, with no room for a third.
SHORTEST_PERIOD_DAYS = 28  # That a statement is taken to cover, however few its rows.
BUSY_DAY = 2  # Times an account's usual turnover, which is what missing days may have moved.
USUAL_PAYEES_SHARE = 0.5
FEWEST_ROWS_TO_DIFFER = 5  # On each side over the same dates, where there are no balances to go by.


class Fit(IntEnum):
    APART = 0
    POSSIBLE = 1
    LIKELY = 2  # Rows are missing in between, but the payees and the size of the balance fit.
    JOINS = 3


class Statement:
    """One account's rows in one file, with the `COLUMNS`."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.rows, self.first, self.last = rows, rows.date.min(), rows.date.max()
        self.stated = rows.dropna(subset="balance")
        self.has_balances = not self.stated.empty

    @cached_property
    def opening(self) -> set[float]:
        day = self.stated.date.min()
        paid = self.rows.amount[self.rows.date <= day].sum()
        return {round(balance + paid, 3) for balance in self._closes(day)}

    @cached_property
    def closing(self) -> set[float]:
        day = self.stated.date.max()
        paid = self.rows.amount[self.rows.date > day].sum()
        return {round(balance - paid, 3) for balance in self._closes(day)}

    @property
    def daily_turnover(self) -> float:
        return self.rows.amount.abs().sum() / max((self.last - self.first).days + 1, SHORTEST_PERIOD_DAYS)

    def during(self, other: "Statement") -> pd.DataFrame:
        return self.rows[self.rows.date.between(other.first, other.last)]

    def _closes(self, day: pd.Timestamp) -> set[float]:
        """The balance that no row starts from, in whatever order the day is listed. Any, if its rows cancel out."""
        rows = self.stated[self.stated.date == day]
        return set(Counter(rows.balance) - Counter((rows.balance + rows.amount).round(3)) or rows.balance)


def best_fits(new: Statement, accounts: Mapping[str, Sequence[Statement]]) -> tuple[Fit, list[str]]:
    """How well the statement fits at best, and the accounts that it fits so well."""
    fits = {name: _fit(new, statements) for name, statements in accounts.items()}
    best = max(fits.values(), default=Fit.APART)
    names = [name for name, fit in fits.items() if fit == best > Fit.APART]
    if len(names) > 1:  # Two accounts can both be swept to nothing.
        names = [name for name in names if _has_usual_payees(new, accounts[name])] or names
    return best, names


def account_fit(one: Sequence[Statement], other: Sequence[Statement]) -> Fit:
    """How well two accounts' statements fit together as one's."""
    best = max(_fit(each, other) for each in one)
    is_contradicted = best < Fit.JOINS and any(_contradicts(mine, theirs) for mine in one for theirs in other)
    return Fit.APART if is_contradicted else best


def _fit(new: Statement, account: Sequence[Statement]) -> Fit:
    if any(_joins(new, each) for each in account):
        return Fit.JOINS
    if any(_contradicts(new, each) for each in account):
        return Fit.APART
    is_usual = _has_usual_payees(new, account)
    with_balances = [each for each in account if each.has_balances]
    if not (new.has_balances and with_balances):
        return Fit.LIKELY if is_usual else Fit.POSSIBLE
    nearest = min(with_balances, key=lambda each: _days_between(new, each))
    earlier, later = sorted([new, nearest], key=lambda each: each.first)
    days = _days_between(new, nearest)
    jump = min(abs(closing - opening) for closing in earlier.closing for opening in later.opening)
    is_in_reach = jump <= BUSY_DAY * max(days, 1) * max(new.daily_turnover, nearest.daily_turnover)
    if is_usual and is_in_reach:
        return Fit.LIKELY
    return Fit.POSSIBLE if days > CONSECUTIVE_DAYS and (is_usual or is_in_reach) else Fit.APART


def _joins(one: Statement, other: Statement) -> bool:
    """One opens with the balance that the other closed with, or they have the same rows where they overlap."""
    earlier, later = sorted([one, other], key=lambda each: (each.first, each.last))
    has_balances = one.has_balances and other.has_balances
    # Any two accounts may open and close with nothing, so that alone joins only consecutive statements.
    void = {0} if _days_between(one, other) > CONSECUTIVE_DAYS else set()
    if has_balances and earlier.last <= later.first and earlier.closing & later.opening - void:
        return True
    if _days_between(one, other) > 0:
        return False
    mine, theirs = one.during(other), other.during(one)
    alike = _shared(mine, theirs, ["date", "amount"])
    # A payment that was posted late changes every balance after it, but not the rows.
    is_restated = alike.total() >= RESTATED_SHARE * max(len(mine), len(theirs))
    if is_restated and len({amount for _, amount in alike}) >= RESTATED_AMOUNTS:
        return True
    # Two formats may date a payment differently, and list a day in another order.
    same = _shared(one.stated, other.stated, ["amount", "balance"]) | _shared(
        mine, theirs, ["date", "balance"]
    )
    return 3 * sum(balance != 0 for _, balance in same) >= max(1, min(len(mine), len(theirs)))


def _contradicts(one: Statement, other: Statement) -> bool:
    """They do not join, though they cover the same days."""
    if one.has_balances and other.has_balances:
        return _days_between(one, other) < 0
    mine, theirs = one.during(other), other.during(one)
    fewest = min(len(mine), len(theirs))
    return (
        (one.has_balances or other.has_balances)
        and fewest >= FEWEST_ROWS_TO_DIFFER
        and _shared(mine, theirs, ["amount"]).total() < RESTATED_SHARE * fewest
    )


def _has_usual_payees(new: Statement, account: Sequence[Statement]) -> bool:
    """Both ways round, since a quiet account's few payees are often a busy one's too."""
    mine, theirs = new.rows.payee, pd.concat([each.rows.payee for each in account])
    return min(mine.isin(theirs).mean(), theirs.isin(mine).mean()) >= USUAL_PAYEES_SHARE


def _days_between(one: Statement, other: Statement) -> int:
    """Negative where they overlap."""
    return max(one.first - other.last, other.first - one.last).days


def _shared(one: pd.DataFrame, other: pd.DataFrame, columns: list[str]) -> Counter[tuple]:
    mine, theirs = (
        Counter(rows[columns].dropna().itertuples(index=False, name=None)) for rows in (one, other)
    )
    return mine & theirs
