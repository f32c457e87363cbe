"""Heavy trading: larger purchases after losses, and purchases that are soon sold again."""

from statistics import median

from pipeline.concerns.bucket import IN_PAST_YEAR, IS_RECENT
from pipeline.concerns.finding import Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payment, Payments
from pipeline.concerns.periods import MONTH_DAYS
from pipeline.concerns.portfolio.book import IS_BUY, IS_SELL, Portfolios
from pipeline.concerns.portfolio.trades import IS_A_STAKE, SOLD_AGAIN_SHARE, trading_finding

# Buying and soon selling.
SOON_DAYS = 30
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
            yield trading_finding(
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
        yield trading_finding(Kind.IN_AND_OUT, portfolio, reason, bought, sold)


def _trades_of_frequent_buyers(count: int, enough: str) -> str:
    """Few portfolios have so many, and the others are spared the windows."""
    return f"""trades SEMI JOIN (
        SELECT client FROM trades WHERE {IS_A_STAKE} GROUP BY client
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
    QUALIFY {IS_A_STAKE} AND -sum(net) FILTER ({IS_SELL}) OVER (
        PARTITION BY client, account, party_id ORDER BY days_ago RANGE {SOON_DAYS} PRECEDING
    ) >= {SOLD_AGAIN_SHARE} * net
)"""
