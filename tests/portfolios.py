"""Small portfolios, written row by row."""

from datetime import date, timedelta

import pandas as pd
import pyarrow as pa

from pipeline.core.activity import Activity
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.ledger.wordings import as_activity
from pipeline.portfolio.figures import value_portfolios

TODAY = date(2026, 12, 31)


def row(ago, activity, amount=0.0, account="A", **others):
    """`amount` is cash out."""
    return {
        "date": TODAY - timedelta(ago),
        "activity": str(activity),
        "amount": float(amount),
        "account": account,
        **others,
    }


def deposit(ago, amount, **others):
    return row(ago, Activity.DEPOSIT if amount > 0 else Activity.WITHDRAWAL, -amount, **others)


def trade(ago, symbol, quantity, price, **others):
    side = Activity.BUY if quantity > 0 else Activity.SELL
    return row(ago, side, round(quantity * price, 3), symbol=symbol, quantity=quantity, price=price, **others)


def holding(ago, symbol, quantity, price=1.0, **others):
    """With no symbol, it is cash."""
    return row(
        ago, Activity.HOLDING, symbol=symbol, quantity=symbol and quantity, value=quantity * price, **others
    )


def write_prices(path, closes):
    """`closes` is by symbol, and then by days ago."""
    rows = [
        (symbol, TODAY - timedelta(ago), price)
        for symbol, own in closes.items()
        for ago, price in own.items()
    ]
    pd.DataFrame(rows, columns=["instrument", "date", "price"]).astype({"price": float}).to_parquet(path)
    return path


def as_rows(sql, rows):
    given = pd.DataFrame([{"client": 1, "upload": 1} | each for each in rows])
    return sql.from_arrow(pa.Table.from_pandas(given.assign(row=given.upload * 2**32 + given.index)))


def valued(rows, prices=None, as_of=TODAY):
    with connect_for_steps() as sql:
        sql.register("portfolio_rows", as_activity(as_rows(sql, rows)))
        spans = "min(date) FILTER (activity != 'Holding') AS first, max(date) AS last"
        make_table(sql, "activity_spans", f"SELECT client, {spans} FROM portfolio_rows GROUP BY client")
        return value_portfolios(sql, [prices] if prices else [], as_of, {})


def figures(rows, prices=None, as_of=TODAY):
    return valued(rows, prices, as_of).portfolios.iloc[0]
