"""Trades as the rows of a table."""

from typing import Any

import pandas as pd

from dashboard.components.tables import Column, date_cell
from dashboard.reports.portfolio_wording import quantity
from pipeline.core import formats
from pipeline.core.activity import Activity

TRADE_COLUMNS = [
    Column("Date"),
    Column("Security"),
    Column("Side"),
    Column("Quantity", numeric=True, optional=True),
    Column("Price", numeric=True, optional=True),
    Column("Amount", numeric=True),
    Column("Placed by", optional=True),
]


def trade_cells(row: Any, currency: str | None) -> list:
    return [
        date_cell(row.date, weekday=True),
        row.party,
        row.activity,
        quantity(abs(row.quantity)) if pd.notna(row.quantity) else None,
        formats.symbol(currency) + _price(row.price) if pd.notna(row.price) else None,
        formats.money(abs(row.amount), currency, exact=True),
        row.placed_by if pd.notna(row.placed_by) else None,
    ]


def trades_total(rows: pd.DataFrame, currency: str | None) -> str:
    sides = {"bought": rows[rows.activity == Activity.BUY], "sold": rows[rows.activity == Activity.SELL]}
    parts = [
        f"{formats.money(own.amount.abs().sum(), currency, exact=True)} {side} in {formats.count(len(own), 'trade')}"
        for side, own in sides.items()
        if len(own)
    ]
    return "; ".join(parts) or "Nothing traded"


def _price(value: float) -> str:
    """Two to four decimals, since penny shares need more than money does."""
    return formats.marked(f"{value:,.4f}".removesuffix("0").removesuffix("0"))
