"""Things that happened in a portfolio, and are no harm."""

import numpy as np

from pipeline.concerns.bucket import IS_RECENT
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import EventKind
from pipeline.concerns.payments import Payments
from pipeline.concerns.periods import HALF_YEAR_DAYS, MONTH_DAYS, QUARTER_DAYS, WEEK_DAYS, YEAR_DAYS
from pipeline.concerns.portfolio.book import IS_TRADE, Portfolios, is_one_of, purchases_in, sales_in
from pipeline.core import formats
from pipeline.core.activity import Activity
from pipeline.core.steps import MONEY

DOWN_SHARE = 0.1
IN_CASH_SHARE = 0.25
# Money-market funds are part of the plan if cash was never below this share of today's.
ALLOCATION_SHARE = 0.5
# Each of these is a share of the portfolio.
LEAVING_SHARE = 0.1
DEPOSIT_SHARE = 0.1
REBALANCED_SHARE = 0.05
MATURED_SHARE = 0.01
UNINVESTED_SHARE = 0.75  # Of a deposit.
REBALANCED_TRADES = 4


def down_by_a_tenth(book: Portfolios) -> Findings:
    """Since the calendar quarter began, and apart from money in and out. Its value then must be known."""
    fallen = f"""
        SELECT client, min(date) + 1, 1 - arg_max(growth, date) / arg_min(growth, date) AS fall
        FROM days WHERE date >= date_trunc('quarter', today)::DATE - 1 AND growth > 0 AND client IN (
            FROM often_priced UNION SELECT client FROM entries JOIN portfolio_baselines USING (client)
            WHERE activity = '{Activity.HOLDING}' AND abs(date - date_trunc('quarter', today)::DATE) <= {WEEK_DAYS}
        )
        GROUP BY client HAVING fall >= {DOWN_SHARE} AND fall < 1
    """
    for portfolio, start, fall in book.rows(fallen):
        if portfolio.is_sized:
            yield Finding(
                EventKind.DOWN_A_TENTH,
                portfolio.client,
                f"Down by {formats.percent(fall)} since {formats.day(start)}, to {book.say.money(portfolio.value)}",
                amount=portfolio.value * fall / (1 - fall),
                period=(start, portfolio.today),
            )


def transferred_out(book: Portfolios) -> Findings:
    """Securities, or an account's cash, that went to no account of the client's in the book."""
    transfers = f"{is_one_of(Activity.TRANSFER_OUT, Activity.TRANSFER_IN)} AND {IS_RECENT}"
    for portfolio, moved in book.by_client(
        transfers, f"sum(net) > {LEAVING_SHARE} * any_value(size)"
    ).items():
        left = moved.paid_out
        reason = (
            f"{book.say.paid(left, 'transferred to another firm', 'transfer')}; "
            f"{book.say.money(portfolio.value)} is left"
        )
        yield Finding(EventKind.TRANSFERRED_OUT, portfolio.client, reason, left)


def not_invested(book: Portfolios) -> Findings:
    """A large deposit, after which cash has stayed higher by most of it for over a month."""
    say = book.say
    large = f"""
        {is_one_of(Activity.DEPOSIT, Activity.TRANSFER_IN)} AND {IS_RECENT} AND days_ago >= {MONTH_DAYS}
        AND -amount > {DEPOSIT_SHARE} * size
    """
    deposits = book.by_client(large)
    for portfolio, daily in book.daily(deposits).items():
        idle = Payments(
            each
            for each in deposits[portfolio]
            if daily.cash[: each.days_ago + 1].min() - daily.cash[min(each.days_ago + 1, len(daily.cash) - 1)]
            >= -UNINVESTED_SHARE * each.net
        )
        if idle:
            reason = f"{say.paid(idle, 'paid in', 'deposit')}, and still in cash"
            yield Finding(EventKind.NOT_INVESTED, portfolio.client, reason, idle)


def long_in_cash(book: Portfolios) -> Findings:
    """A quarter or more, on every day for six months. Money-market funds count unless they always were the plan."""
    throughout = f"""
        SELECT client, coalesce(any_value(uninvested), 0)::DOUBLE FROM days LEFT JOIN (
            SELECT client, sum(value::{MONEY}) AS uninvested FROM holdings WHERE instrument IS NULL GROUP BY client
        ) USING (client)
        WHERE days_ago < {HALF_YEAR_DAYS} AND value > 0 AND cash >= {IN_CASH_SHARE} * value
        GROUP BY client HAVING count(*) = {HALF_YEAR_DAYS}
    """
    uninvested = dict(book.rows(throughout))
    for portfolio, daily in book.daily(uninvested).items():
        shares = np.divide(daily.cash, daily.value, out=np.zeros_like(daily.cash), where=daily.value > 0)
        is_the_plan = shares[daily.value > 0].min() >= ALLOCATION_SHARE * shares[:HALF_YEAR_DAYS].min()
        if uninvested[portfolio] >= IN_CASH_SHARE * portfolio.value or not is_the_plan:
            lasted = int(np.append(shares >= IN_CASH_SHARE, False).argmin())
            yield Finding(
                EventKind.LONG_IN_CASH,
                portfolio.client,
                f"{book.say.money(daily.cash[0])} is in cash, {formats.percent(shares[0])} of the portfolio; "
                f"a quarter or more has been in cash for {formats.duration(lasted / YEAR_DAYS)}",
                amount=daily.cash[0],
                period=(portfolio.ago(lasted - 1), portfolio.today),
            )


def fees_with_no_review(book: Portfolios) -> Findings:
    overdue = [
        each for each in book.portfolios.values() if each.review_due and each.review_due < book.bucket.as_of
    ]
    for portfolio, fees in book.of(overdue, f"kind = '{Activity.FEE}' AND days_ago < {YEAR_DAYS}").items():
        if portfolio.review_due and fees.in_last(QUARTER_DAYS + MONTH_DAYS).paid_out:
            yield Finding(
                EventKind.FEES_NO_REVIEW,
                portfolio.client,
                f"The review was due on {formats.day(portfolio.review_due)}; "
                f"{book.say.money(fees.total)} was charged in fees {book.say.when(fees)}",
                behind=fees,
                amount=fees.total,
                period=(portfolio.review_due, max(portfolio.review_due, portfolio.today)),
            )


def bond_matured(book: Portfolios) -> Findings:
    repaid = f"kind = '{Activity.MATURITY}' AND days_ago < {QUARTER_DAYS} AND -net > {MATURED_SHARE} * size"
    for portfolio, matured in book.by_client(repaid).items():
        yield Finding(
            EventKind.MATURITY,
            portfolio.client,
            book.say.paid(matured, "repaid at maturity", "payment"),
            matured,
        )


def rebalance(book: Portfolios) -> Findings:
    """The last quarter's latest week of several sales and purchases."""
    say = book.say
    for portfolio, trades in book.by_client(among=_REBALANCES).items():
        bought = purchases_in(trades)
        reason = (
            f"{say.money(bought.total)} moved between holdings in {len(trades)} trades {say.when(trades)}"
        )
        yield Finding(EventKind.REBALANCE, portfolio.client, reason, bought, behind=sales_in(trades))


_REBALANCES = f"""(
    WITH recent AS (
        SELECT *, date_trunc('week', date) AS week FROM portfolio_payments
        WHERE {IS_TRADE} AND days_ago < {QUARTER_DAYS}
    ),
    weeks AS (
        SELECT client, week FROM recent GROUP BY ALL HAVING count(*) >= {REBALANCED_TRADES}
            AND least(sum(greatest(net, 0)), sum(greatest(-net, 0))) > {REBALANCED_SHARE} * any_value(size)
    )
    FROM recent SEMI JOIN (SELECT client, max(week) AS week FROM weeks GROUP BY client) USING (client, week)
)"""

SIGNS = (
    down_by_a_tenth,
    transferred_out,
    not_invested,
    long_in_cash,
    fees_with_no_review,
    bond_matured,
    rebalance,
)
