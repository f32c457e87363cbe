"""Spending sprees, where they bite or the client's means are unknown."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import pandas as pd

from pipeline.concerns.bucket import Bucket
from pipeline.concerns.client import Client
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.payments import Payments, days
from pipeline.concerns.periods import HALF_YEAR_DAYS, MONTH_DAYS, WEEK_DAYS, YEAR_DAYS
from pipeline.concerns.signs.to_someone import EVERYDAY_CASH_SHARE
from pipeline.concerns.sprees.shopping import PLANNED
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, Category
from pipeline.core.flows import Flow
from pipeline.core.steps import CATEGORY, make_table, one_of

LONGEST_BURST_DAYS = 49
PAY_SHARE = 0.5  # A receipt of more than this share of a month's income makes a pay day.
IN_BURSTS_SHARE = 2 / 3  # Of a rise, that falls in one week of the month.
SEASON_DAYS = 21  # How far last year's same season may lie to either side.
SEASONAL_SHARE = 0.5  # Of the extra spending, that last year had too.
CHRISTMAS_FROM_MONTH, CHRISTMAS_FROM_DAY = 11, 20
CHRISTMAS_WEEKS = 4  # Of ordinary spending, that it may add in one category.
LIVES_ON_CASH_SHARE = 0.5  # Of a usual week.
_ON_HOLIDAY = (Category.RESTAURANT, Category.PUB_BAR, Category.CAFE, Category.CASH)
_MANNER = {Kind.PAY_DAY: ", in bursts after pay day", Kind.MONTHLY: ", in monthly bursts"}


class _Spree(NamedTuple):
    client: Client
    category: str
    payments: Payments
    history: Payments  # All of the client's shopping in that category.
    severity: float

    @property
    def is_a_burst(self) -> bool:
        return self.payments.span_days <= LONGEST_BURST_DAYS

    @property
    def could_be_a_holiday(self) -> bool:
        return self.is_a_burst and self.category in _ON_HOLIDAY


def sprees(bucket: Bucket, rises: pd.DataFrame) -> Findings:
    """The rises that the search found, less holidays, Christmas, last year's same season and living on cash."""
    if rises.empty:
        return
    say, found = bucket.say, list(_with_payments(bucket, rises))
    long_lasting = [each.client for each in found if not each.is_a_burst]
    pay = bucket.of_clients(long_lasting, f"flow = '{Flow.INCOME}' AND -net > {PAY_SHARE} * monthly_income")
    perhaps_away = [each.client for each in found if each.could_be_a_holiday]
    travel = bucket.of_clients(perhaps_away, f"category = '{Category.TRAVEL}'")

    for rise in found:
        client, category, spree, history, severity = rise
        kind = Kind.BINGE if rise.is_a_burst else _kind_of_long_spree(spree, pay[client])
        usual = client.usual_for(spree, history)
        extra = spree.total - (usual or 0)

        is_holiday = rise.could_be_a_holiday and _fares(spree, travel[client]) >= extra
        is_christmas = _is_at_christmas(spree) and extra <= CHRISTMAS_WEEKS * client.usual_week
        is_seasonal = _last_year(spree, history).total - (usual or 0) >= SEASONAL_SHARE * extra
        usual_a_week = (usual or 0) / spree.span_days * WEEK_DAYS
        lives_on_cash = category == Category.CASH and usual_a_week >= LIVES_ON_CASH_SHARE * client.usual_week
        if is_holiday or is_christmas or is_seasonal or lives_on_cash:
            continue

        is_small = extra <= bucket.limits.affordable_share * client.wealth
        extra_a_month = extra / max(spree.span_days, MONTH_DAYS) * MONTH_DAYS
        is_everyday_cash = (
            category == Category.CASH and extra_a_month < EVERYDAY_CASH_SHARE * client.monthly_income
        )
        is_affordable = client.cash > 0 and (is_small or is_everyday_cash)
        yield Finding(
            EventKind.AFFORDABLE_RISE if is_affordable else kind,
            client,
            f"{category}: {say.money(spree.total)} {say.when(spree)}"
            f"{_MANNER.get(kind, '')}{_compared(bucket, client, spree, usual)}",
            spree,
            usual=usual,
            severity=severity,
        )


def _with_payments(bucket: Bucket, rises: pd.DataFrame) -> Iterator[_Spree]:
    clients = [bucket.clients[key] for key in rises.client]
    categories = [str(CATEGORIES[code]) for code in rises.category]
    risen = f"SELECT unnest($clients) AS client, unnest($categories)::{CATEGORY} AS category"
    make_table(bucket.sql, "risen", risen, clients=rises.client.tolist(), categories=categories)
    in_risen_categories = "payments SEMI JOIN risen USING (client, category)"
    shopping = dict(bucket.by_client(f"net > 0 AND kind NOT IN {one_of(PLANNED)}", among=in_risen_categories))
    for rise, client, category in zip(rises.itertuples(), clients, categories, strict=True):
        history = shopping[client].grouped_by(lambda each: each.category)[category]
        payments = history.between(rise.start.date(), rise.end.date())
        yield _Spree(client, category, payments, history, rise.severity)


def _kind_of_long_spree(spree: Payments, pay: Payments) -> Kind:
    after_pay_day = {pay_day + days(later) for pay_day in pay.dates for later in range(WEEK_DAYS)}
    if spree.where(lambda each: each.date in after_pay_day).total >= IN_BURSTS_SHARE * spree.total:
        return Kind.PAY_DAY
    return (
        Kind.MONTHLY if _costliest_week_of_month(spree) >= IN_BURSTS_SHARE * spree.total else Kind.ESCALATION
    )


def _costliest_week_of_month(payments: Payments) -> float:
    by_day = payments.grouped_by(lambda each: each.date.day % MONTH_DAYS)
    totals = [by_day[day].total for day in range(MONTH_DAYS)]
    wrapped = totals + totals
    return max(sum(wrapped[first : first + WEEK_DAYS]) for first in range(MONTH_DAYS))


def _fares(spree: Payments, travel: Payments) -> float:
    """Travel that could belong to these days: a holiday is paid for months before, or on leaving."""
    return sum(
        travel.between(spree.first.date - days(HALF_YEAR_DAYS), spree.last.date + days(WEEK_DAYS)).amounts
    )


def _is_at_christmas(spree: Payments) -> bool:
    return spree.first.date >= date(spree.last.date.year, CHRISTMAS_FROM_MONTH, CHRISTMAS_FROM_DAY)


def _last_year(spree: Payments, history: Payments) -> Payments:
    first, last = spree.first.date - days(YEAR_DAYS), spree.last.date - days(YEAR_DAYS)
    return history.before(spree.first).between(first - days(SEASON_DAYS), last + days(SEASON_DAYS))


def _compared(bucket: Bucket, client: Client, spree: Payments, usual: float | None) -> str:
    if usual is None:
        return ""
    before = f"the {client.months_before(spree)} months before"
    if not usual:
        return f"; none in {before}"
    weeks = round(spree.span_days / WEEK_DAYS)
    span = (
        formats.count(spree.span_days, "day")
        if spree.span_days < MONTH_DAYS
        else formats.count(weeks, "week")
    )
    return f"; usually {bucket.say.money(usual)} in {span}, going by {before}"
