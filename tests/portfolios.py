"""Small portfolios, written row by row."""

from datetime import date, timedelta

import pandas as pd
import pyarrow as pa

from pipeline.core.activity import Activity
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.ledger.wordings import as_activity
from pipeline.portfolio.figures import value_portfolios
from tests.books import day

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


# As a custodian's file has them, on the calendar of tests.books.
ACTIVITY = "Client,Trade Date,Transaction Type,Symbol,Description,Quantity,Price,Net Amount"
WEEKDAYS = [each for each in range(280) if each % 7 < 5]


def account(client, value, last=277):
    """It opens before the window, and pays its interest in fees every four weeks until `last`."""
    return [
        (client, day(-30), "Deposit", "", "Cash in", "", "", value),
        *((client, day(each), "Fee", "", "Platform fee", "", "", -1) for each in range(last, -30, -28)),
        *((client, day(each), "Interest", "", "Interest", "", "", 1) for each in range(last, -30, -28)),
    ]


def in_and_out(client, days, money):
    """It buys on one day, and sells on the next."""
    sides = [("Buy", -money), ("Sell", money)]
    return [
        (client, day(each), sides[at % 2][0], "ACME", "Acme plc", money / 10, 10, sides[at % 2][1])
        for at, each in enumerate(days)
    ]
