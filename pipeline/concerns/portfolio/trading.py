"""Heavy trading. A client has one such concern, from the first sign that fits."""

from collections.abc import Container
from dataclasses import replace
from statistics import median

from pipeline.concerns.bucket import IN_PAST_YEAR, IS_RECENT
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payment, Payments, days, merged
from pipeline.concerns.periods import (
    HALF_YEAR_DAYS,
    MONTH_DAYS,
    QUARTER_DAYS,
    WEEK_DAYS,
    YEAR_DAYS,
    YEAR_WEEKS,
)
from pipeline.concerns.portfolio.book import (
    IS_BUY,
    IS_SELL,
    IS_TRADE,
    Portfolio,
    Portfolios,
    purchases_in,
    sales_in,
)
from pipeline.concerns.portfolio.placed_by import who_placed
from pipeline.concerns.severity import severity_of_loss
from pipeline.core import formats
from pipeline.core.activity import Activity, AssetClass
from pipeline.core.steps import MONEY, make_table, one_of

PLAY_SHARE = 0.1  # Of a client's wealth. An account that has never been seen to hold this much is for play.
STAKE_SHARE = 0.02  # Of their wealth. A smaller purchase is no stake.
LOST_BY_TRADING_SHARE = 0.015  # For severity: what each sum that is traded is taken to cost.

# Turnover.
ONE_CHANGE_TURNS = 1.25  # A change of model or manager turns a portfolio over once,
ONE_CHANGE_WEEKS = 2  # and two of them fill this many weeks,
SPREAD_SHARE = 0.5  # so this share of the purchases must lie outside the busiest.
ACCOUNT_SHARE = 0.15  # Of the client's wealth, for an account to be measured alone.

# Buying and soon selling.
SOON_DAYS = 30
SOLD_AGAIN_SHARE = 0.5  # Of a purchase.
ROUND_TRIPS = 6
ROUND_TRIPS_SHARE = 0.3  # Of the client's wealth, in all.

# Larger purchases after losses.
LOSS_SHARE = 0.02  # Of the price that was last paid.
RAISED_PURCHASES, RAISED_IN_ONE = 4, 3  # Of any securities, and of one.
RAISE_MULTIPLE, LEAP_MULTIPLE = 1.1, 4  # Of the purchase before: the least, and the most.
ALL_RAISES_MULTIPLE = 3  # Of the first.
RAISE_DAYS = 70  # From one to the next, at most.
LOST_BY_CHASING_SHARE = 0.5  # For severity, of the last purchase.
RAISED_SHARE = 0.6  # Of the purchases after losses in that time. With fewer, a rising run is chance.
LAST_STAKE_SHARE = 0.05  # Of the client's wealth.

# Funds switched.
SWITCH_DAYS = 7
CHARGED_DAYS = 3  # Either side of a switch.
SWITCHES = 3
SWITCH_SHARE = 0.05  # Of the client's wealth.
CHARGE_SHARE, HIGHEST_CHARGE_SHARE = 0.0075, 0.07  # Of a purchase. Any more is a price in another currency.
ALL_CHARGES_SHARE = 0.01  # Of the portfolio, in a year.

_FUNDS = one_of([AssetClass.EQUITY_FUND, AssetClass.BOND_FUND, AssetClass.MIXED_FUND, AssetClass.UNKNOWN])
_BILLS = r"(?i)\b(t?bills?|deposits?|cds?|festgeld|termingeld)\b"
_DEALING_CHARGES = r"(?i)initial|switch|sales|load|entry|exit|commission|dealing|redemption|ausgabe"


def heavy_trading(book: Portfolios) -> Findings:
    make_table(book.sql, "trades", _TRADES)
    found: dict[int, Finding] = {}
    for sign in (raised_stakes, high_turnover, one_account_turned_over, funds_switched, in_and_out):
        found |= {each.client.key: each for each in sign(book)}
        # Heavy traders have the most rows, and later signs need not read them.
        book.sql.execute(
            "DELETE FROM trades WHERE client IN (SELECT unnest($keys::BIGINT[]))", {"keys": list(found)}
        )
    return who_placed(book, [*found.values(), *high_costs(book, found)])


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
            before = (
                _turnover(portfolio, trades.before(recent.first), days_before)
                if days_before >= QUARTER_DAYS
                else None
            )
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
                yield _finding(Kind.TURNOVER, portfolio, reason, bought, sales_in(recent))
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
                _finding(Kind.TURNOVER, portfolio, reason, bought, sales_in(trades)), account=account
            )


def _busy_accounts(turnover: float) -> str:
    return f"""
        SELECT client, account, held::DOUBLE FROM trades JOIN ({_ACCOUNTS}) USING (client, account)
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


def raised_stakes(book: Portfolios) -> Findings:
    """Each purchase follows a loss, on that security or on one just sold, and is larger than the one before."""
    say = book.say
    enough = f"count(DISTINCT date) >= {RAISED_IN_ONE} AND {_ONE_IS_LARGE}"
    for portfolio, purchases in book.by_client(IS_RECENT, enough, _AFTER_LOSSES).items():
        by_day = purchases.grouped_by(lambda each: each.date).values()
        stakes = Payments(max(own, key=lambda each: each.net) for own in by_day)
        run = _longest_rise(stakes)
        is_long = len(run) >= (RAISED_PURCHASES if len(run.parties) > 1 else RAISED_IN_ONE)
        is_steep = is_long and run.last.net >= ALL_RAISES_MULTIPLE * run.first.net
        is_the_rule = len(run) >= RAISED_SHARE * len(stakes.between(run.first.date, run.last.date))
        if is_steep and is_the_rule and run.last.net >= LAST_STAKE_SHARE * portfolio.wealth:
            reason = (
                f"{say.paid(run, 'bought', 'purchase')}, each after a loss, "
                f"rising from {say.money(run.first.net)} to {say.money(run.last.net)}"
            )
            yield _finding(
                Kind.RAISED_STAKES, portfolio, reason, run, lost=LOST_BY_CHASING_SHARE * run.last.net
            )


def _longest_rise(stakes: Payments) -> Payments:
    """Its steps are close enough that a quarterly rebalance makes none."""
    runs: list[list[Payment]] = []
    for each in stakes:
        before = [
            run
            for run in runs
            if RAISE_MULTIPLE * run[-1].net <= each.net <= LEAP_MULTIPLE * run[-1].net
            and (each.date - run[-1].date).days <= RAISE_DAYS
        ]
        longest = max(before or [[]], key=len)
        runs.append([*longest, each])
    longest = max(reversed(runs), key=len)
    return Payments(longest)


def in_and_out(book: Portfolios) -> Findings:
    """Large purchases that are sold again within a month, over and over."""
    say = book.say
    enough = f"count(DISTINCT date) >= {ROUND_TRIPS} AND {_TOTAL_IS_LARGE}"
    found = book.by_client("true", f"{enough} AND max(net) >= {book.limits.smallest_sum}", _SOON_SOLD)
    sales = book.of(found, f"{IS_SELL} AND {IN_PAST_YEAR}", "trades")
    for portfolio, bought in found.items():
        reason = (
            f"{say.paid(bought, 'bought', 'purchase')}, each sold again within {SOON_DAYS} days; "
            f"the usual stake was {say.money(median(bought.amounts))}"
        )
        sold = sales[portfolio].since(bought.first.date).where(lambda each: each.party_id in bought.parties)  # noqa: B023
        yield _finding(Kind.IN_AND_OUT, portfolio, reason, bought, sold)


def funds_switched(book: Portfolios) -> Findings:
    """One fund sold for another, again and again, with a charge each time."""
    say = book.say
    charges = book.by_client("net > 0", f"sum(net) > {ALL_CHARGES_SHARE} * any_value(size)", _CHARGES)
    for portfolio, purchases in book.of(charges, "true", _SWITCHED).items():
        occasions = []
        for bought in purchases.split_at_pauses(SWITCH_DAYS):
            charged = (
                charges[portfolio]
                .between(bought.first.date - days(CHARGED_DAYS), bought.last.date + days(CHARGED_DAYS))
                .total
            )
            if bought.total >= SWITCH_SHARE * portfolio.wealth and charged >= CHARGE_SHARE * bought.total:
                occasions.append((bought, charged))
        bought, charged = merged(own for own, _ in occasions), sum(each for _, each in occasions)
        if len(occasions) >= SWITCHES and charged > ALL_CHARGES_SHARE * portfolio.size:
            reason = (
                f"{say.money(bought.total)} switched between funds on {len(occasions)} occasions {say.when(bought)}, "
                f"in {formats.count(len(bought), 'purchase')}, at charges of {say.money(charged)}"
            )
            yield _finding(Kind.SWITCHES, portfolio, reason, bought, lost=charged)


def high_costs(book: Portfolios, left_out: Container[int]) -> Findings:
    """Fees, commissions and interest. The mark is lower for a cautious client, or against a cheaper past."""
    limits, say = book.limits, book.say
    costly = f"""
        SELECT client, sum(cost) FILTER ({IN_PAST_YEAR})::DOUBLE AS costs,
            coalesce(sum(cost) FILTER (NOT {IN_PAST_YEAR}), 0)::DOUBLE
        FROM (SELECT *, if(kind = '{Activity.FEE}', amount, commission::{MONEY}) AS cost FROM dealings)
        WHERE size > 0 GROUP BY client HAVING costs >= {min(limits.costs, limits.careful_costs)} * any_value(size)
    """
    found = {
        portfolio: sums
        for portfolio, *sums in book.rows(costly)
        if portfolio.is_sized and portfolio.client.key not in left_out
    }
    charged = book.of(found, f"{IN_PAST_YEAR} AND (kind = '{Activity.FEE}' OR commission > 0)")
    for portfolio, (costs, earlier) in found.items():
        share, days_before, rows = (
            costs / portfolio.size,
            portfolio.history_days - YEAR_DAYS,
            charged[portfolio],
        )
        usual = earlier * YEAR_DAYS / days_before if days_before >= QUARTER_DAYS else None
        was_cheap = usual is not None and costs >= book.bucket.limits.rise * usual
        if share >= limits.costs or (share >= limits.careful_costs and (portfolio.is_cautious or was_cheap)):
            yield Finding(
                Kind.COSTS,
                portfolio.client,
                f"{say.money(costs)} in fees, commissions and interest {say.when(rows)}, "
                f"{formats.percent(share)} of a portfolio of {say.money(portfolio.size)}",
                behind=rows,
                usual=usual,
                amount=costs,
                period=(rows.first.date, rows.last.date),
                rate=costs / YEAR_WEEKS,
                severity=severity_of_loss(costs / max(portfolio.wealth, portfolio.size)),
            )


def _finding(
    kind: Kind,
    portfolio: Portfolio,
    reason: str,
    bought: Payments,
    sold: Payments | None = None,
    lost: float = 0,
) -> Finding:
    share = max(lost, LOST_BY_TRADING_SHARE * bought.total) / max(portfolio.wealth, portfolio.size)
    return Finding(
        kind,
        portfolio.client,
        reason,
        bought,
        behind=sold or Payments(),
        amount=min(bought.total, portfolio.size),  # The same money, traded again, is at stake only once.
        severity=severity_of_loss(share),
    )


_TURNED_OVER = (
    f"least(sum(if({IS_BUY} AND {IN_PAST_YEAR}, net, 0)), -sum(if({IS_SELL} AND {IN_PAST_YEAR}, net, 0)))"
)
_ACCOUNTS = (
    f"SELECT client, coalesce(account, '') AS account, sum(value::{MONEY}) AS held FROM holdings GROUP BY ALL"
)
_TRADES = f"""
    WITH held AS ({_ACCOUNTS}),
    serious AS (
        SELECT client, account FROM dealings LEFT JOIN held USING (client, account) GROUP BY client, account
        HAVING any_value(wealth) + any_value(size) > 0 AND greatest(
            any_value(held), max(abs(net)) FILTER ({IN_PAST_YEAR}), -sum(net) FILTER (kind = '{Activity.DEPOSIT}')
        ) >= {PLAY_SHARE} * any_value(wealth)
    )
    SELECT * EXCLUDE (instrument, text, is_own_move) FROM dealings SEMI JOIN serious USING (client, account)
    WHERE {IS_TRADE} AND party_id NOT IN (
        SELECT security FROM securities WHERE asset_class != '{AssetClass.SHARES}' AND regexp_matches(name, '{_BILLS}')
    )
"""
_IS_A_STAKE = f"({IS_BUY} AND {IN_PAST_YEAR} AND net >= {STAKE_SHARE} * wealth)"


def _trades_of_frequent_buyers(count: int, enough: str) -> str:
    """Few portfolios have so many, and the others are spared the windows."""
    return f"""trades SEMI JOIN (
        SELECT client FROM trades WHERE {_IS_A_STAKE} GROUP BY client
        HAVING count(DISTINCT date) >= {count} AND {enough}
    ) USING (client)"""


_ONE_IS_LARGE = f"max(net) >= {LAST_STAKE_SHARE} * any_value(wealth)"
_TOTAL_IS_LARGE = f"sum(net) >= {ROUND_TRIPS_SHARE} * any_value(wealth)"
_AFTER_LOSSES = f"""(
    WITH priced AS (
        SELECT *, price <= (1 - {LOSS_SHARE}) * last_value(if({IS_BUY}, price, NULL) IGNORE NULLS) OVER (
            PARTITION BY client, party_id ORDER BY date, row ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS is_lower
        FROM {_trades_of_frequent_buyers(RAISED_IN_ONE - 1, _ONE_IS_LARGE)}
    )
    FROM priced QUALIFY {IS_BUY} AND (
        is_lower
        OR bool_or({IS_SELL} AND is_lower) OVER (PARTITION BY client ORDER BY -days_ago RANGE {MONTH_DAYS} PRECEDING)
    )
)"""
_SOON_SOLD = f"""(
    FROM {_trades_of_frequent_buyers(ROUND_TRIPS, _TOTAL_IS_LARGE)} WHERE {IN_PAST_YEAR}
    QUALIFY {_IS_A_STAKE} AND -sum(net) FILTER ({IS_SELL}) OVER (
        PARTITION BY client, account, party_id ORDER BY days_ago RANGE {SOON_DAYS} PRECEDING
    ) >= {SOLD_AGAIN_SHARE} * net
)"""
_NEARBY = (
    f"PARTITION BY client ORDER BY days_ago RANGE BETWEEN {SWITCH_DAYS} PRECEDING AND {SWITCH_DAYS} FOLLOWING"
)
_SWITCHED = f"""(
    FROM trades WHERE {IN_PAST_YEAR} AND asset_class IN {_FUNDS}
    QUALIFY {_IS_A_STAKE} AND -sum(net) FILTER ({IS_SELL}) OVER ({_NEARBY}) >= {SOLD_AGAIN_SHARE} * net
)"""
# A charge is a commission, a fee that says what it is for, or what a purchase cost above its price.
_CHARGES = f"""(
    SELECT * REPLACE (CASE
        WHEN kind = '{Activity.FEE}' THEN if(instrument != '' OR regexp_matches(text, '{_DEALING_CHARGES}'), net, 0)
        WHEN commission > 0 THEN commission
        WHEN net - quantity * price BETWEEN 0 AND {HIGHEST_CHARGE_SHARE} * abs(net) THEN net - quantity * price
    END::{MONEY} AS net)
    FROM dealings WHERE {IN_PAST_YEAR} AND (kind = '{Activity.FEE}' OR ({IS_TRADE} AND asset_class IN {_FUNDS}))
)"""

SIGNS = (heavy_trading,)
