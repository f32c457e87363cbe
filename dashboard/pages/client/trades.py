"""Trades as the rows of a table."""

from typing import Any

import pandas as pd
from dash import html

from dashboard.components.tables import Column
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
        html.Span(formats.day(row.date, weekday=True), className="unbroken"),
        row.party,
        row.activity,
        _figure(abs(row.quantity), 0) if pd.notna(row.quantity) else None,
        formats.symbol(currency) + _figure(row.price, 2) if pd.notna(row.price) else None,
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


def _figure(value: float, fewest_decimals: int) -> str:
    """Units of funds and prices of penny shares need more decimals than money does."""
    whole, _, decimals = f"{value:,.4f}".partition(".")
    return formats.marked(f"{whole}.{decimals.rstrip('0').ljust(fewest_decimals, '0')}".removesuffix("."))
