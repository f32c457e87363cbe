"""Heavy trading: a portfolio, or one of its accounts, turned over many times."""

from dataclasses import replace

from pipeline.concerns.bucket import IN_PAST_YEAR
from pipeline.concerns.finding import Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payments
from pipeline.concerns.periods import HALF_YEAR_DAYS, QUARTER_DAYS, WEEK_DAYS, YEAR_DAYS
from pipeline.concerns.portfolio.book import IS_BUY, IS_SELL, Portfolio, Portfolios, purchases_in, sales_in
from pipeline.concerns.portfolio.trades import ACCOUNT_VALUES, trading_finding
from pipeline.core import formats
from pipeline.core.steps import make_table

ONE_CHANGE_TURNS = 1.25  # A change of model or manager turns a portfolio over once,
ONE_CHANGE_WEEKS = 2  # and two of them fill this many weeks,
SPREAD_SHARE = 0.5  # so this share of the purchases must lie outside the busiest.
ACCOUNT_SHARE = 0.15  # Of the client's wealth, for an account to be measured alone.


_TURNED_OVER = (
    f"least(sum(if({IS_BUY} AND {IN_PAST_YEAR}, net, 0)), -sum(if({IS_SELL} AND {IN_PAST_YEAR}, net, 0)))"
)


def high_turnover(book: Portfolios) -> Findings:
    """Selling to buy again, week after week. The mark is lower for a cautious client, or against a quiet past."""
    limits, say = book.limits, book.say
    busy = book.by_client("size > 0", f"{_TURNED_OVER} >= {ONE_CHANGE_TURNS} * any_value(size)", "trades")
    for portfolio, trades in busy.items():
        for period in (YEAR_DAYS, HALF_YEAR_DAYS, QUARTER_DAYS):
            recent = trades.in_last(period)
            if not portfolio.is_sized or not _is_sustained(portfolio, recent):
                break
            pace = _turnover(portfolio, recent, min(period, portfolio.history_days))
            days_before = portfolio.history_days - period
            earlier = trades.before(recent.first)
            before = _turnover(portfolio, earlier, days_before) if days_before >= QUARTER_DAYS else None
            was_quiet = before is not None and pace >= book.bucket.limits.rise * before
            if pace >= limits.turnover or (
                pace >= limits.careful_turnover and (portfolio.is_cautious or was_quiet)
            ):
                bought = purchases_in(recent)
                reason = (
                    f"{say.paid(bought, 'bought', 'purchase')}, with sales to match: "
                    f"a portfolio of {say.money(portfolio.size)} turned over "
                    f"at a pace of {formats.digits(pace, '.1f')} times a year"
                    f"{', up from ' + formats.digits(before, '.1f') if was_quiet and before is not None else ''}"
                    f"{', against a cautious profile' if portfolio.is_cautious else ''}"
                )
                yield trading_finding(Kind.TURNOVER, portfolio, reason, bought, sales_in(recent))
                break


def one_account_turned_over(book: Portfolios) -> Findings:
    """Quiet accounts beside it hide it in the whole. It is measured against its value now, as no earlier is kept."""
    say, limits = book.say, book.limits
    make_table(book.sql, "busy_accounts", _busy_accounts(limits.turnover))
    traded = book.by_client(
        IN_PAST_YEAR, among="(FROM trades SEMI JOIN busy_accounts USING (client, account))"
    )
    for portfolio, account, held in book.rows("FROM busy_accounts"):
        trades = traded[portfolio]
        own, bought = replace(portfolio, size=held), purchases_in(trades)
        if _is_sustained(own, trades):
            reason = (
                f"{say.paid(bought, 'bought', 'purchase')}, with sales to match: "
                f"an account of {say.money(held)} turned over "
                f"{formats.digits(_turnover(own, trades, YEAR_DAYS), '.1f')} times a year"
            )
            yield replace(
                trading_finding(Kind.TURNOVER, portfolio, reason, bought, sales_in(trades)), account=account
            )


def _busy_accounts(turnover: float) -> str:
    return f"""
        SELECT client, account, held::DOUBLE FROM trades JOIN ({ACCOUNT_VALUES}) USING (client, account)
        WHERE {IN_PAST_YEAR} AND held > {ACCOUNT_SHARE} * greatest(wealth, size) GROUP BY client, account, held
        HAVING {_TURNED_OVER} >= {turnover} * held
        QUALIFY row_number() OVER (PARTITION BY client ORDER BY held DESC, account) = 1
    """


def _turnover(portfolio: Portfolio, trades: Payments, count_of_days: int) -> float:
    """A year. New money, reinvested dividends and maturing bills are bought with no sale, and so do not count."""
    switched = min(purchases_in(trades).total, sales_in(trades).total)
    return switched / portfolio.size * YEAR_DAYS / count_of_days


def _is_sustained(portfolio: Portfolio, trades: Payments) -> bool:
    bought = purchases_in(trades)
    weeks = sorted(own.total for own in bought.grouped_by(lambda each: each.days_ago // WEEK_DAYS).values())
    is_spread = sum(weeks[:-ONE_CHANGE_WEEKS]) >= SPREAD_SHARE * bought.total
    return is_spread and _turnover(portfolio, trades, YEAR_DAYS) >= ONE_CHANGE_TURNS
