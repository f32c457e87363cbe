"""A client's latest months beside the same months a year before. It reads only their ledger, and judges nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import pandas as pd

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.window import EPOCH
from pipeline.ledger.regular import LONGEST_BREAK_DAYS, Regular, day_numbers
from pipeline.ledger.streams import RHYTHMS, SAME_AMOUNT_SHARE

YEAR, QUARTER = 12, 3  # Months.
FEWEST_MONTHS = 1.8  # Of statements. With less, nothing is put as "a month".
COVERED_SHARE = 0.75  # Of last year's months that statements must cover.
LATE_START_DAYS = 7  # A file starts at its first transaction, and not on its first day.
HEADING_SHARE, MONTH_SHARE = (
    0.25,
    0.02,
)  # A marked change is this much of its heading, and of the whole month.
NO_NEWS_SHARE = 0.5  # Of such a change, at most, that may come from payments which are no news.
DRIFT_PAYMENTS = 1.5  # By which chance can move the number of a stream's payments in a period.
SELDOM_PAYMENTS = 3  # In both periods together.
YEAR_DAYS, ANNIVERSARY_SLIP_DAYS = 365, 31
_SENT_TO = (PartyKind.BUSINESS, PartyKind.PERSON, PartyKind.HOUSEHOLD)
_BILLED = (Category.BILLS, Category.FINANCES, Category.EDUCATION)
_BILLERS = (PartyKind.BILL, PartyKind.SCHOOL, PartyKind.PROFESSIONAL, PartyKind.CHARITY)


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    months: float  # That statements cover.
    gaps: tuple[date, ...] = ()  # The days that they do not.

    @classmethod
    def latest(cls, known: pd.DatetimeIndex, months: int, back: int = 0) -> "Period":
        """So many calendar months, ending `back` months before the last of the days that statements cover."""
        after, last = (known[-1] - pd.DateOffset(months=steps) for steps in (back + months, back))
        days = known[(known > after) & (known <= last)]
        first = min(max(after + timedelta(1), known[0]), last)
        began = first - timedelta(1) if first - after <= timedelta(LATE_START_DAYS) else after
        gaps = tuple(pd.date_range(first, last).difference(days).date)
        return cls(first.date(), last.date(), months * len(days) / (last - began).days, gaps)

    def holds(self, transactions: pd.DataFrame) -> np.ndarray:
        dates = transactions.date.to_numpy()
        return (dates >= np.datetime64(self.first)) & (dates <= np.datetime64(self.last))

    def counts(self, transactions: pd.DataFrame) -> np.ndarray:
        """Towards an average. A gap in one account's statements can still hold another's transactions."""
        return self.holds(transactions) & ~transactions.date.isin(pd.DatetimeIndex(self.gaps)).to_numpy()


@dataclass(frozen=True)
class Comparison:
    transactions: pd.DataFrame
    regular: Sequence[Regular]
    first_day: pd.Timestamp  # Of the statements.
    now: Period
    before: Period | None
    same_months: int  # How many are compared with last year's. With 0, it is a quarter and the one before.

    @classmethod
    def of(
        cls, transactions: pd.DataFrame, regular: Sequence[Regular], known: pd.DatetimeIndex
    ) -> "Comparison":
        for months in range(YEAR, QUARTER - 1, -1):
            if known[-1] - pd.DateOffset(months=YEAR + months) + timedelta(LATE_START_DAYS) >= known[0]:
                now, before = Period.latest(known, months), Period.latest(known, months, YEAR)
                if min(now.months, before.months) >= COVERED_SHARE * months:
                    return cls(transactions, regular, known[0], now, before, months)
        now, before = Period.latest(known, QUARTER), Period.latest(known, QUARTER, QUARTER)
        return cls(
            transactions,
            regular,
            known[0],
            now,
            before if min(now.months, before.months) >= FEWEST_MONTHS else None,
            0,
        )

    @property
    def is_monthly(self) -> bool:
        return self.now.months >= FEWEST_MONTHS

    @cached_property
    def monthly(self) -> pd.DataFrame:
        """Each transaction's part of an average month, `now` and `before`. A short history gives plain amounts."""
        net = self.transactions.net
        return pd.DataFrame(
            {
                "now": net
                * (self.weights(self.now) if self.is_monthly else self.now.holds(self.transactions)),
                "before": net * (self.weights(self.before) if self.before else np.nan),
            }
        )

    def of_flow(self, flow: Flow) -> tuple[float, float]:
        """Now and before, as positive amounts. Before is NaN with too little past."""
        now, before = self.monthly[self.transactions.flow == flow].sum()
        sign = 1 if flow in (Flow.SPENDING, Flow.TO_INVESTMENTS) else -1
        return sign * now + 0.0, sign * before + 0.0 if self.before else np.nan

    def spending(self, headings: pd.Series) -> pd.DataFrame:
        """By heading, largest first: now, before and `largest` (a share).

        A heading `differs` if it moved enough to mention, and `is_marked` if that is news.
        """
        rows = self.monthly.assign(
            heading=headings,
            party=self.transactions.party_id,
            is_news=~self._is_expected(),
            change=self.monthly.now - self.monthly.before,
        )[self.transactions.flow == Flow.SPENDING]
        by_heading = rows.groupby("heading")
        now, before = (by_heading[period].sum(min_count=1).clip(lower=0) for period in ("now", "before"))
        least, change = np.maximum(HEADING_SHARE * before, MONTH_SHARE * now.sum()), now - before
        towards = rows.change * np.sign(change[rows.heading].to_numpy())
        news = towards.where(rows.is_news).groupby(rows.heading).sum()
        by_party = towards.mask(rows.is_news).groupby([rows.heading, rows.party]).sum()
        no_news = by_party.clip(lower=0).groupby(level=0).sum()
        differs = abs(change) > least
        is_marked = (
            differs
            & (news > least)
            & (no_news < NO_NEWS_SHARE * abs(change))
            & (now.index != Category.UNCATEGORISED)
        )
        rows = pd.DataFrame(
            {
                "now": now,
                "before": before,
                "differs": differs,
                "is_marked": is_marked,
                "largest": by_heading.now.max() / now,
            }
        )
        return rows[(now > 0) | (before > 0)].sort_values("now", ascending=False)

    def weights(self, period: Period) -> np.ndarray:
        """A stream counts at its own rhythm, since chance decides whether a quarter holds two rents or four."""
        inside, days = period.counts(self.transactions), day_numbers(self.transactions)
        weights, (first, last) = (
            inside.astype(float),
            ((each - EPOCH).days for each in (period.first, period.last)),
        )
        for each in self.regular:
            due = period.months * RHYTHMS["monthly"][0] / each.stream.every
            paid = len(set(days[each.rows[inside[each.rows]]].tolist()))
            runs_through = (
                each.days[0] - each.longest_wait <= first and last <= each.days[-1] + each.longest_wait
            )
            if runs_through and abs(paid - due) < DRIFT_PAYMENTS:
                nearest = each.rows[max(int(np.searchsorted(each.days, first)) - 1, 0)]
                weights[each.rows[inside[each.rows]] if paid else nearest] = due / max(paid, 1)
        return weights / period.months

    def _is_expected(self) -> np.ndarray:
        """Tax, streams that go on as they were, and what falls due too seldom to show a rhythm."""
        rows, before = self.transactions, self.before or self.now
        is_now, is_before = self.now.counts(rows), before.counts(rows)
        in_stream, goes_on = np.zeros(len(rows), bool), np.zeros(len(rows), bool)
        for each in self.regular:
            in_stream[each.rows], goes_on[each.rows] = True, _is_unchanged_stream(each, self.now, before)
        is_compared = (is_now | is_before) & ~in_stream
        marked = rows[["party_id", "amount"]].assign(
            is_compared=is_compared, is_now=is_now, is_before=is_before
        )
        payments = marked.groupby("party_id").is_compared.transform("sum").to_numpy()
        same_sum = marked.groupby(["party_id", "amount"])[["is_now", "is_before"]]
        is_in_both = same_sum.transform("any").all(axis=1).to_numpy()
        is_bill = (rows.category.isin(_BILLED) | rows.kind.isin(_BILLERS)).to_numpy()
        could_be_yearly = rows.kind.isin(_SENT_TO).to_numpy() & is_compared
        is_occasional = (
            (is_bill & ((payments <= SELDOM_PAYMENTS) | is_in_both))
            | (could_be_yearly & (payments <= SELDOM_PAYMENTS) & ~self._shows_anniversary())
            | _has_anniversary(rows, (could_be_yearly | is_bill) & is_compared & (payments <= YEAR))
        )
        return (rows.kind == PartyKind.TAX).to_numpy() | np.where(in_stream, goes_on, is_occasional)

    def _shows_anniversary(self) -> np.ndarray:
        """Whether the statements would show the same payment a year earlier or later."""
        dates, reach = self.transactions.date, timedelta(YEAR_DAYS + ANNIVERSARY_SLIP_DAYS)
        return ((dates - reach >= self.first_day) | (dates + reach <= pd.Timestamp(self.now.last))).to_numpy()


def _has_anniversary(rows: pd.DataFrame, is_asked: np.ndarray) -> np.ndarray:
    """The party had about the same sum about a year earlier or later, as with a present each Christmas."""
    paid = rows[["party_id", "date", "net"]].reset_index(drop=True)
    pairs = paid[is_asked].reset_index().merge(paid, on="party_id", suffixes=("", "_other"))
    is_like = (abs((pairs.date - pairs.date_other).dt.days.abs() - YEAR_DAYS) <= ANNIVERSARY_SLIP_DAYS) & (
        abs(pairs.net - pairs.net_other) <= SAME_AMOUNT_SHARE * pairs.net
    )
    return paid.index.isin(pairs["index"][is_like])


def _is_unchanged_stream(regular: Regular, now: Period, before: Period) -> bool:
    """It ran through both periods, and its recent payments are within the range of its earlier ones."""
    began_by = (before.first - EPOCH).days + max(regular.longest_wait, LONGEST_BREAK_DAYS)
    is_recent = regular.days >= (now.first - EPOCH).days
    recent, earlier = regular.amounts[is_recent], regular.amounts[~is_recent]
    if regular.days[0] > began_by or regular.has_stopped(now.last):
        return False
    if not len(earlier):  # The statements may begin during its break.
        return regular.is_fixed
    return not len(recent) or earlier.min() <= np.median(recent) <= earlier.max()
