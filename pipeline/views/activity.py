"""The activity behind a portfolio's figure, concern or event."""

from enum import StrEnum
from typing import Any

import pandas as pd

from pipeline.core.activity import Activity
from pipeline.views.client import ClientView
from pipeline.views.portfolio import Portfolio


class Topic(StrEnum):
    FLOWS = "flows"
    IN = "in"
    OUT = "out"
    INCOME = "income"
    COSTS = "costs"
    TAX = "tax"


TITLES = {
    Topic.FLOWS: "Put in and taken out",
    Topic.IN: "Put in",
    Topic.OUT: "Taken out",
    Topic.INCOME: "Dividends and interest",
    Topic.COSTS: "Fees and commission",
    Topic.TAX: "Tax",
}


def on_topic(portfolio: Portfolio, topic: Topic) -> pd.DataFrame:
    rows = portfolio.activity
    if topic == Topic.INCOME:
        return rows[rows.activity.isin([Activity.DIVIDEND, Activity.INTEREST])]
    if topic == Topic.TAX:
        return rows[rows.activity == Activity.TAX]
    if topic == Topic.COSTS:
        is_fee = rows.activity == Activity.FEE
        costs = rows.assign(
            amount=rows.amount.where(is_fee, rows.commission),
            activity=rows.activity.where(is_fee, "Commission"),
            quantity=rows.quantity.where(is_fee),
        )
        return costs[costs.amount.fillna(0) != 0]
    flows = portfolio.flows
    is_in = flows.amount.where(flows.amount != 0, -flows.quantity) < 0
    return flows if topic == Topic.FLOWS else flows[is_in == (topic == Topic.IN)]


def rows_of_finding(client: ClientView, finding: Any) -> pd.DataFrame:
    """From the portfolio and the bank alike. One about values has none of its own, and gives those of its dates."""
    rows = client.activity
    if not len(finding.rows):
        return rows[rows.date.between(finding.start, finding.end)]
    own = rows[rows.row.isin(finding.rows)]
    if len(own) == len(finding.rows):
        return own
    paid = client.transactions[client.transactions.row.isin(set(finding.rows) - set(own.row))]
    at_the_bank = paid[["row", "date", "account", "amount", "text"]].assign(activity="At the bank")
    return pd.concat([own, at_the_bank]).sort_values(["date", "row"])
