"""Heavy trading: funds switched at a charge, and high costs."""

from collections.abc import Container

from pipeline.concerns.bucket import IN_PAST_YEAR
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import days, merged
from pipeline.concerns.periods import QUARTER_DAYS, YEAR_DAYS, YEAR_WEEKS
from pipeline.concerns.portfolio.book import IS_SELL, IS_TRADE, Portfolios
from pipeline.concerns.portfolio.trades import IS_A_STAKE, SOLD_AGAIN_SHARE, trading_finding
from pipeline.concerns.severity import severity_of_loss
from pipeline.core import formats
from pipeline.core.activity import Activity, AssetClass
from pipeline.core.steps import MONEY, one_of

SWITCH_DAYS = 7
CHARGED_DAYS = 3  # Either side of a switch.
SWITCHES = 3
SWITCH_SHARE = 0.05  # Of the client's wealth.
CHARGE_SHARE, HIGHEST_CHARGE_SHARE = 0.0075, 0.07  # Of a purchase. Any more is a price in another currency.
ALL_CHARGES_SHARE = 0.01  # Of the portfolio, in a year.

_FUNDS = one_of([AssetClass.EQUITY_FUND, AssetClass.BOND_FUND, AssetClass.MIXED_FUND, AssetClass.UNKNOWN])
_DEALING_CHARGES = r"(?i)initial|switch|sales|load|entry|exit|commission|dealing|redemption|ausgabe"


def funds_switched(book: Portfolios) -> Findings:
    """One fund sold for another, again and again, with a charge each time."""
    say = book.say
    charges = book.by_client("net > 0", f"sum(net) > {ALL_CHARGES_SHARE} * any_value(size)", _CHARGES)
    for portfolio, purchases in book.of(charges, "true", _SWITCHED).items():
        occasions = []
        for bought in purchases.split_at_pauses(SWITCH_DAYS):
            near = days(CHARGED_DAYS)
            charged = charges[portfolio].between(bought.first.date - near, bought.last.date + near).total
            if bought.total >= SWITCH_SHARE * portfolio.wealth and charged >= CHARGE_SHARE * bought.total:
                occasions.append((bought, charged))
        bought, charged = merged(own for own, _ in occasions), sum(each for _, each in occasions)
        if len(occasions) >= SWITCHES and charged > ALL_CHARGES_SHARE * portfolio.size:
            reason = (
                f"{say.money(bought.total)} switched between funds on {len(occasions)} occasions {say.when(bought)}, "
                f"in {formats.count(len(bought), 'purchase')}, at charges of {say.money(charged)}"
            )
            yield trading_finding(Kind.SWITCHES, portfolio, reason, bought, lost=charged)


def high_costs(book: Portfolios, left_out: Container[int]) -> Findings:
    """Fees, commissions and interest. The mark is lower for a cautious client, or against a cheaper past."""
    limits, say = book.limits, book.say
    costly = f"""
        SELECT client, sum(cost) FILTER ({IN_PAST_YEAR})::DOUBLE AS costs,
            coalesce(sum(cost) FILTER (NOT {IN_PAST_YEAR}), 0)::DOUBLE
        FROM (SELECT *, if(kind = '{Activity.FEE}', amount, commission::{MONEY}) AS cost FROM portfolio_payments)
        WHERE size > 0 GROUP BY client HAVING costs >= {min(limits.costs, limits.careful_costs)} * any_value(size)
    """
    found = {
        portfolio: sums
        for portfolio, *sums in book.rows(costly)
        if portfolio.is_sized and portfolio.client.key not in left_out
    }
    charged = book.of(found, f"{IN_PAST_YEAR} AND (kind = '{Activity.FEE}' OR commission > 0)")
    for portfolio, (costs, earlier) in found.items():
        share = costs / portfolio.size
        days_before = portfolio.history_days - YEAR_DAYS
        rows = charged[portfolio]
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


_NEARBY = (
    f"PARTITION BY client ORDER BY days_ago RANGE BETWEEN {SWITCH_DAYS} PRECEDING AND {SWITCH_DAYS} FOLLOWING"
)
_SWITCHED = f"""(
    FROM trades WHERE {IN_PAST_YEAR} AND asset_class IN {_FUNDS}
    QUALIFY {IS_A_STAKE} AND -sum(net) FILTER ({IS_SELL}) OVER ({_NEARBY}) >= {SOLD_AGAIN_SHARE} * net
)"""
# A charge is a commission, a fee that says what it is for, or what a purchase cost above its price.
_CHARGES = f"""(
    SELECT * REPLACE (CASE
        WHEN kind = '{Activity.FEE}' THEN if(instrument != '' OR regexp_matches(text, '{_DEALING_CHARGES}'), net, 0)
        WHEN commission > 0 THEN commission
        WHEN net - quantity * price BETWEEN 0 AND {HIGHEST_CHARGE_SHARE} * abs(net) THEN net - quantity * price
    END::{MONEY} AS net)
    FROM portfolio_payments
    WHERE {IN_PAST_YEAR} AND (kind = '{Activity.FEE}' OR ({IS_TRADE} AND asset_class IN {_FUNDS}))
)"""
