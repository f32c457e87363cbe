"""Investments sold and left in cash: a concern after a fall, and otherwise a reason to get in touch."""

from pipeline.concerns.bucket import IN_PAST_YEAR
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.payments import Payments, days
from pipeline.concerns.periods import HALF_YEAR_DAYS, MONTH_DAYS
from pipeline.concerns.portfolio.book import IS_TRADE, Daily, Portfolios, sales_in
from pipeline.concerns.severity import severity_of_loss
from pipeline.core import formats

SOLD_SHARE = 0.1  # Of the portfolio, within a month and less what was bought. Nothing smaller is looked at.
LARGE_SALE_SHARE = 0.2  # The same, for an event.
ROUTINE_SHARE = 0.05  # Of that month's sales. A day with less neither begins nor ends them.
MOST_SHARE = 0.5
FALL_SHARE = 0.08  # Of what was then sold, from its height in the half year before.
SETTLED_DAYS, LEFT_DAYS = 5, 45  # It lay in cash for the second, or until today and for at least the first.
SPENT_WITHIN_DAYS = 120  # Money that leaves this soon was raised for something, such as a house or tax.
MISSED_SHARE = 0.2  # For severity: the recovery that is missed.


def sold_and_left_in_cash(book: Portfolios) -> Findings:
    say = book.say
    sellers = book.of((portfolio for (portfolio,) in book.rows(_SELLERS)), f"{IS_TRADE} AND {IN_PAST_YEAR}")
    for portfolio, daily in book.daily(sellers).items():
        sold = _month_of_most_sales(sellers[portfolio])
        eve, end = sold.first.days_ago + 1, sold.last.days_ago
        if (
            eve >= len(daily.value)
            or daily.value[eve] <= 0
            or not _is_left_in_cash(daily, eve, end, sold.total)
        ):
            continue
        still_in_cash = min(daily.cash[: end + 1].min() - daily.cash[eve], sold.total)
        is_still_there = still_in_cash >= MOST_SHARE * sold.total
        share, fall = _sold_and_fallen(daily, eve, end)
        what = say.paid(sold, "sold", "sale")
        if share >= MOST_SHARE and fall >= FALL_SHARE:
            yield Finding(
                Kind.SOLD_IN_A_FALL,
                portfolio.client,
                f"{what}, {formats.percent(share)} of what was in the market, after a fall of {formats.percent(fall)}; "
                f"{f'{say.money(still_in_cash)} is still in cash' if is_still_there else 'it lay in cash for weeks'}",
                sold,
                period=(sold.first.date, portfolio.today if is_still_there else sold.last.date),
                rate=max(still_in_cash, 0),
                severity=severity_of_loss(
                    MISSED_SHARE * sold.total / max(portfolio.wealth, daily.value[eve])
                ),
            )
        elif is_still_there and sold.total >= LARGE_SALE_SHARE * daily.value[eve]:
            reason = (
                f"{what}, {formats.percent(min(sold.total / daily.value[eve], 1))} of the portfolio; "
                f"{say.money(still_in_cash)} is still in cash"
            )
            yield Finding(EventKind.SOLD_TO_CASH, portfolio.client, reason, sold)


def _month_of_most_sales(trades: Payments) -> Payments:
    months = (trades.between(first, first + days(MONTH_DAYS)) for first in sales_in(trades).dates)
    sales = sales_in(min(months, key=lambda month: sum(month.amounts)))
    by_day = sales.grouped_by(lambda each: each.date)
    least = min(ROUTINE_SHARE, 1 / len(by_day)) * sales.total
    dates = [day for day, own in by_day.items() if round(own.total) >= int(least)]
    return sales.between(dates[0], dates[-1])


def _is_left_in_cash(daily: Daily, eve: int, end: int, sold: float) -> bool:
    kept = daily.cash[max(end - LEFT_DAYS, 0) : end + 1].min() - daily.cash[eve]
    spent = daily.money_out[max(end - SPENT_WITHIN_DAYS, 0) : eve].sum()
    return end >= SETTLED_DAYS and kept >= MOST_SHARE * sold > spent


def _sold_and_fallen(daily: Daily, eve: int, end: int) -> tuple[float, float]:
    """The share of equities that went, and how far they had fallen. With few of those, it is of all investments."""
    invested = daily.value - daily.cash
    held = daily.equity if daily.equity[eve] >= SOLD_SHARE * daily.value[eve] else invested
    height = daily.growth[end : eve + HALF_YEAR_DAYS].max()
    if min(held[eve], height) <= 0:
        return 0, 0
    fall = 1 - daily.growth[end : eve + 1].min() / height
    return 1 - held[end] / held[eve], fall / (fall + (1 - fall) * held[eve] / daily.value[eve])


_SELLERS = f"""
    SELECT DISTINCT client FROM (
        SELECT client, days_ago, size, sum(net) AS net FROM portfolio_payments
        WHERE {IS_TRADE} AND {IN_PAST_YEAR} GROUP BY ALL
    ) QUALIFY -sum(net) OVER (PARTITION BY client ORDER BY days_ago RANGE {MONTH_DAYS} PRECEDING) > {SOLD_SHARE} * size
"""

SIGNS = (sold_and_left_in_cash,)
