"""One client's baselines, and how payments compare with their own past."""

from dataclasses import dataclass
from datetime import date
from math import isnan, nan
from typing import NamedTuple

from pipeline.concerns.payments import Payments
from pipeline.concerns.periods import (
    ENOUGH_MONTHS,
    HALF_YEAR_DAYS,
    HISTORY_MONTHS,
    MONTH_DAYS,
    QUARTER_DAYS,
    YEAR_DAYS,
)


class Rise(NamedTuple):
    payments: Payments
    earlier: Payments
    usual: float | None  # Over as long a time, at the earlier pace. None with too little past.


@dataclass(frozen=True, kw_only=True, eq=False)
class Client:
    """A row of `baselines`. A number that is not known is NaN, so every comparison with it is false."""

    key: int
    first_date: date
    last_date: date
    is_covered: bool  # Their statements cover the book's date.
    is_vulnerable: bool = False
    next_review: date | None = None
    age: float = nan
    assets: float = nan
    cash: float = nan
    usual_week: float = nan  # Of spending, without transfers, bets or credit.
    usual_month: float = nan  # A month of their means: the greater of ordinary income and ordinary spending.
    monthly_income: float = nan  # On average over the last year.
    yearly_income: float
    yearly_spending: float
    yearly_to_investments: float
    yearly_from_investments: float
    months_shown: list[int]  # How many months ago each whole month with transactions was,
    monthly_spending: list[float]  # and what was spent in it.

    @property
    def wealth(self) -> float:
        """Cash and assets, as far as they are known."""
        known = [each for each in (self.cash, self.assets) if not isnan(each)]
        return sum(known) if known else nan

    def has_paid(self, payments: Payments, months: float) -> bool:
        """The past year's come to so many months of their means. Where those are not known, any sum does."""
        past_year = payments.in_last(YEAR_DAYS)
        return bool(past_year) and (isnan(self.usual_month) or past_year.total >= months * self.usual_month)

    def spending_in_last(self, months: int) -> list[float]:
        """For each of them that the statements show, from the least to the most."""
        shown = zip(self.months_shown, self.monthly_spending, strict=True)
        return sorted(spent for months_ago, spent in shown if months_ago < months)

    def has_statements(self, months_ago: int) -> bool:
        return months_ago in self.months_shown

    def months_before(self, days_ago: int) -> int:
        """How many months of statements come before a day."""
        month = days_ago // MONTH_DAYS
        return len([each for each in self.months_shown if each > month])

    def is_new(self, payments: Payments) -> bool:
        """They began within a year, and there are enough statements before that to say so."""
        began = payments.first.days_ago
        return began < YEAR_DAYS and self.months_before(began) >= ENOUGH_MONTHS

    def rise_in(self, payments: Payments, multiple: float) -> Rise | None:
        """All of the payments if they are new or the history is short, or else the recent ones if they have risen."""
        if self.is_new(payments):
            return Rise(payments, Payments(), usual=0)
        if self.months_before(QUARTER_DAYS - 1) < ENOUGH_MONTHS:
            return Rise(payments, Payments(), usual=None)
        for period in (HALF_YEAR_DAYS, QUARTER_DAYS):
            recent, months = payments.in_last(period), self.months_before(period - 1)
            if recent and months >= ENOUGH_MONTHS:
                earlier = payments.before(recent.first)
                usual = earlier.total / (months * MONTH_DAYS) * period
                if recent.total >= multiple * usual:
                    return Rise(recent, earlier, usual)
        return None

    def usual_for(self, payments: Payments, history: Payments) -> float | None:
        """What as long a time would have cost at the pace of the history before them. None with too little past."""
        months = self.months_before(payments.first.days_ago)
        if months < ENOUGH_MONTHS:
            return None
        earlier = history.before(payments.first).in_last(HISTORY_MONTHS * MONTH_DAYS)
        return earlier.total / (months * MONTH_DAYS) * payments.span_days
