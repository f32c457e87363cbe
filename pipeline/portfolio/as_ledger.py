"""A portfolio's activity as rows of the ledger."""

from pipeline.core.activity import Activity
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import CATEGORY, FLOW, KIND, one_of
from pipeline.portfolio.cancellations import without_cancelled
from pipeline.portfolio.instruments import IS_HOLDING, IS_SAME_MENTION, mentions_in

_FLOWS = {
    Flow.TRADE: [Activity.BUY, Activity.SELL, Activity.MATURITY, Activity.SPLIT, Activity.CONVERSION],
    Flow.INCOME: [Activity.DIVIDEND, Activity.INTEREST],
    Flow.SPENDING: [Activity.FEE, Activity.TAX],
    Flow.TO_INVESTMENTS: [Activity.DEPOSIT, Activity.TRANSFER_IN],
    Flow.FROM_INVESTMENTS: [Activity.WITHDRAWAL, Activity.TRANSFER_OUT],
}
_FLOW = " ".join(f"WHEN activity IN {one_of(each)} THEN '{flow}'" for flow, each in _FLOWS.items())
_CATEGORY = f"""CASE
    WHEN activity = '{Activity.FEE}' THEN '{Category.FINANCES}' WHEN activity = '{Activity.TAX}' THEN '{Category.BILLS}'
    WHEN activity IN {one_of(_FLOWS[Flow.INCOME])} THEN '{Category.INCOME}' ELSE '{Category.TRANSFER}'
END"""


def with_flows(activity: str, pairs: str) -> str:
    """A query for its rows, but for holdings, cancelled trades, and payments, which the ledger has as a bank's."""
    return f"""(
        SELECT own.*, coalesce(pairs.flow, CASE {_FLOW} END::{FLOW}) AS flow
        FROM {without_cancelled(activity)} AS own LEFT JOIN {pairs} AS pairs USING (row)
        WHERE NOT {IS_HOLDING} AND activity != '{Activity.PAYMENT}'
    )"""


def as_ledger(activity: str, pairs: str) -> str:
    """A query with the ledger's main columns, and activity, instrument, security, quantity, price and placed_by.

    It has no balance, since a portfolio's cash is not the ledger's Cash.
    """
    return f"""(
        WITH held AS MATERIALIZED (FROM {activity})
        SELECT activity.client, row, date, account, amount, amount AS net, text,
            coalesce(name, activity) AS party, flow, ({_CATEGORY})::{CATEGORY} AS category,
            if(activity = '{Activity.TAX}', '{PartyKind.TAX}', '{PartyKind.INVESTMENT}')::{KIND} AS kind,
            original_amount, original_currency, activity, instrument, name AS security, quantity, price, commission,
            placed_by
        FROM {with_flows("held", pairs)} AS activity LEFT JOIN ({mentions_in("held")}) AS mentions ON {IS_SAME_MENTION}
    )"""


def as_at_a_bank(activity: str, pairs: str) -> str:
    """A query for client, date, flow and net. Money put in or taken out has the sign that a bank's leg would."""
    net = f"""CASE flow
        WHEN '{Flow.OWN_TRANSFER}' THEN 0 WHEN '{Flow.TO_INVESTMENTS}' THEN -amount
        WHEN '{Flow.FROM_INVESTMENTS}' THEN -amount ELSE amount
    END"""
    return f"(SELECT client, date, flow, {net} AS net FROM {with_flows(activity, pairs)})"
