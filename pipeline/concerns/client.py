"""One client's baselines, and how payments compare with their own past."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import inf, isinf, isnan, nan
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
    # From each account's last balance, however old. It is only fit to excuse or rank a sign.
    cash: float = nan
    cash_today: float = nan
    has_only_cards: bool = False
    # The accounts whose statements start late or end early, and how many days ago.
    late_starts: Sequence[tuple[str | None, int]] = ()
    early_ends: Sequence[tuple[str | None, int]] = ()
    gaps: Sequence[tuple[str | None, list[int]]] = ()  # How many days ago each day of an account's gaps was.
    usual_week: float = nan  # Of spending, without transfers, bets or credit.
    usual_month: float = nan  # A month of their means: the greater of ordinary income and ordinary spending.
    monthly_income: float = nan  # On average over the last year.
    yearly_income: float
    yearly_spending: float
    yearly_to_investments: float
    yearly_from_investments: float
    months_shown: list[int]  # How many months ago each whole month with transactions was.
    months_measured: list[int]  # The same, back from the last day that all the main accounts cover,
    monthly_spending: list[float]  # and what was spent in each.

    @property
    def wealth(self) -> float:
        """Cash and assets, as far as they are known."""
        known = [each for each in (self.cash, self.assets) if not isnan(each)]
        return sum(known) if known else nan

    @property
    def has_stale_account(self) -> bool:
        """One account's statements end before the others'."""
        return any(days_ago > 0 for _, days_ago in self.early_ends)

    @property
    def has_gap_in_year(self) -> bool:
        return any(min(days_ago) < YEAR_DAYS for _, days_ago in self.gaps)

    def has_paid(self, payments: Payments, months: float) -> bool:
        """The past year's come to so many months of their means. Where those are not known, any sum does."""
        past_year = payments.in_last(YEAR_DAYS)
        return bool(past_year) and (isnan(self.usual_month) or past_year.total >= months * self.usual_month)

    def spending_in_last(self, months: int) -> list[float]:
        """For each of them that the statements show, from the least to the most."""
        shown = zip(self.months_measured, self.monthly_spending, strict=True)
        return sorted(spent for months_ago, spent in shown if months_ago < months)

    def has_statements(self, months_ago: int) -> bool:
        return months_ago in self.months_shown

    def seen_from(self, payments: Payments) -> float:
        """How many days ago the last of their accounts' statements started. Infinite if none starts late."""
        return min((ago for account, ago in self.late_starts if account in payments.accounts), default=inf)

    def seen_until(self, payments: Payments) -> int:
        """How many days ago the statements of the last one's account ended."""
        return dict(self.early_ends).get(payments.last.account, 0)

    def gap_days(self, payments: Payments) -> list[int]:
        """How many days ago each day was that is missing from the middle of their accounts' statements."""
        return [ago for account, days_ago in self.gaps if account in payments.accounts for ago in days_ago]

    def longest_seen(self, payments: Payments, from_ago: int, to_ago: int) -> int:
        """The most days in a row, between these two, without a gap in their accounts' statements."""
        missing = sorted(ago for ago in self.gap_days(payments) if to_ago < ago < from_ago)
        return max(earlier - later for later, earlier in pairwise([to_ago, *missing, from_ago]))

    def months_before(self, payments: Payments, days_ago: int | None = None) -> int:
        """How many months of their accounts' statements come before a day, which by default is the first one's."""
        month = (payments.first.days_ago if days_ago is None else days_ago) // MONTH_DAYS
        whole_months = (self.seen_from(payments) + 1) / MONTH_DAYS
        shown = set(self.months_shown) - {ago // MONTH_DAYS for ago in self.gap_days(payments)}
        return len([each for each in shown if month < each <= whole_months - 1])

    def is_new(self, payments: Payments) -> bool:
        """They began within a year, and there are enough statements before that to say so."""
        return payments.first.days_ago < YEAR_DAYS and self.months_before(payments) >= ENOUGH_MONTHS

    def shows(self, payments: Payments, from_ago: int, to_ago: int) -> bool:
        """Their accounts' statements neither start late nor have a gap between these two days."""
        is_unbroken = self.longest_seen(payments, from_ago, to_ago) == from_ago - to_ago
        return is_unbroken and self.seen_from(payments) >= from_ago

    def shows_year_before(self, payments: Payments) -> bool:
        """False where last year's bonus or last term's fees could be in statements that are missing."""
        return self.shows(payments, payments.first.days_ago + YEAR_DAYS, payments.first.days_ago)

    def rise_in(self, payments: Payments, multiple: float) -> Rise | None:
        """All of the payments if they are new or the history is short, or else the recent ones if they have risen."""
        if self.is_new(payments):
            return Rise(payments, Payments(), usual=0)
        if self.months_before(payments, QUARTER_DAYS - 1) < ENOUGH_MONTHS:
            return Rise(payments, Payments(), usual=None) if isinf(self.seen_from(payments)) else None
        for period in (HALF_YEAR_DAYS, QUARTER_DAYS):
            recent, months = payments.in_last(period), self.months_before(payments, period - 1)
            if recent and months >= ENOUGH_MONTHS:
                earlier = payments.before(recent.first)
                usual = earlier.total / (months * MONTH_DAYS) * period
                if recent.total >= multiple * usual:
                    return Rise(recent, earlier, usual)
        return None

    def usual_for(self, payments: Payments, history: Payments) -> float | None:
        """What as long a time would have cost at the pace of the history before them. None with too little past."""
        months = self.months_before(payments)
        if months < ENOUGH_MONTHS:
            return None
        earlier = history.before(payments.first).in_last(HISTORY_MONTHS * MONTH_DAYS)
        return earlier.total / (months * MONTH_DAYS) * payments.span_days
