"""A lived portfolio's true figures for the year, as the product defines them."""

from typing import NamedTuple

import numpy as np

from pipeline.core.activity import Activity, AssetClass
from pipeline.simulation.portfolios.portfolio import Portfolio

YEAR = 365


class Figures(NamedTuple):
    value: float
    time_weighted_return: float
    instruments: int
    trades: int
    deposits: float
    withdrawals: float
    costs: float


def true_figures(p: Portfolio) -> Figures:
    rows, eve = [row for account in p.accounts for row in account.rows], p.today - YEAR
    # Row 0 of each array is the eve of the year, and holds all that came before.
    gained = np.zeros((YEAR + 1, len(p.market.securities)))
    cash, paid_in, paid_out = np.zeros((3, YEAR + 1))
    for row in rows:
        day = max(row.day - eve, 0)
        cash[day] += row.amount
        if row.security and row.quantity:
            gained[day, row.security.number] += row.quantity
        if row.flow:
            (paid_in if row.flow > 0 else paid_out)[day] += abs(row.flow)
    traded = gained.any(axis=0)
    values = cash.cumsum() + (gained[:, traded].cumsum(axis=0) * p.market.prices[eve:, traded]).sum(axis=1)
    before, after = values[:-1] + paid_in[1:], values[1:] + paid_out[1:]
    year = [row for row in rows if row.day > eve]
    held = {each for account in p.accounts for each in account.held}
    closes = p.market.closes[p.today]
    positions = [
        units * closes[each.number] for account in p.accounts for each, units in account.held.items()
    ]
    return Figures(
        value=round(cash.sum() + sum(round(value, 2) for value in positions), 2),
        time_weighted_return=round(np.prod(after[before > 0] / before[before > 0]) - 1, 8),
        instruments=sum(each.group.asset_class != AssetClass.CASH for each in held),
        trades=sum(row.activity in (Activity.BUY, Activity.SELL) for row in year),
        deposits=round(paid_in[1:].sum(), 2),
        withdrawals=round(paid_out[1:].sum(), 2),
        costs=round(sum(-row.amount if row.activity == Activity.FEE else row.commission for row in year), 2),
    )
