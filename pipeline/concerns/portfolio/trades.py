"""What the signs of heavy trading share: the trades that count, and the finding that they give."""

from pipeline.concerns.bucket import IN_PAST_YEAR
from pipeline.concerns.finding import Finding
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payments
from pipeline.concerns.portfolio.book import IS_BUY, IS_TRADE, Portfolio
from pipeline.concerns.severity import severity_of_loss
from pipeline.core.activity import Activity, AssetClass
from pipeline.core.steps import MONEY

PLAY_SHARE = 0.1  # Of a client's wealth. An account that has never been seen to hold this much is for play.
STAKE_SHARE = 0.02  # Of their wealth. A smaller purchase is no stake.
LOST_BY_TRADING_SHARE = 0.015  # For severity: what each sum that is traded is taken to cost.
SOLD_AGAIN_SHARE = 0.5  # Of a purchase.

_BILLS = r"(?i)\b(t?bills?|deposits?|cds?|festgeld|termingeld)\b"


ACCOUNT_VALUES = (
    f"SELECT client, coalesce(account, '') AS account, sum(value::{MONEY}) AS held FROM holdings GROUP BY ALL"
)
TRADES = f"""
    WITH held AS ({ACCOUNT_VALUES}),
    serious AS (
        SELECT client, account FROM portfolio_payments LEFT JOIN held USING (client, account) GROUP BY client, account
        HAVING any_value(wealth) + any_value(size) > 0 AND greatest(
            any_value(held), max(abs(net)) FILTER ({IN_PAST_YEAR}), -sum(net) FILTER (kind = '{Activity.DEPOSIT}')
        ) >= {PLAY_SHARE} * any_value(wealth)
    )
    SELECT * EXCLUDE (instrument, text, is_own_move) FROM portfolio_payments SEMI JOIN serious USING (client, account)
    WHERE {IS_TRADE} AND party_id NOT IN (
        SELECT security FROM securities WHERE asset_class != '{AssetClass.SHARES}' AND regexp_matches(name, '{_BILLS}')
    )
"""
IS_A_STAKE = f"({IS_BUY} AND {IN_PAST_YEAR} AND net >= {STAKE_SHARE} * wealth)"


def trading_finding(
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
