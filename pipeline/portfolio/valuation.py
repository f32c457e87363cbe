"""Each portfolio's value and flows on every day. The days are arrays, since SQL would need a row for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from scipy.sparse import csr_array

from pipeline.core.activity import PRICE_COLUMNS, Activity, AssetClass
from pipeline.core.sql import parquet
from pipeline.core.steps import make_table, one_of
from pipeline.ledger.tables import no_rows
from pipeline.portfolio.instruments import CASH, IS_HOLDING
from pipeline.portfolio.positions import IS_FLOW, IS_IN_KIND, IS_PAID_IN_UNITS
from pipeline.portfolio.prices import Grid, daily_prices
from pipeline.portfolio.returns import YEAR_DAYS

Columns = dict[str, np.ndarray]  # In order of security. They are sliced too often for a DataFrame.

PER_HUNDRED_MULTIPLE = 40
DISUSED_DAYS = 7  # A symbol with no close for longer than another of the same security's has changed.
CELLS = 700_000  # Securities times days, at once.
# The parts of a portfolio whose value is followed day by day.
PARTS = {
    "cash": [AssetClass.CASH],
    "equity": [AssetClass.SHARES, AssetClass.EQUITY_FUND],
    "leveraged": [AssetClass.LEVERAGED],
}


@dataclass(frozen=True)
class Valuation:
    """Arrays are (clients, days). Day 0 is the eve of the history, and takes in everything earlier."""

    clients: np.ndarray
    eve: date
    value: Grid
    parts: dict[str, Grid]  # With `borrowed`, for cash below zero.
    money_in: Grid
    money_out: Grid
    unexplained: Grid  # What holdings gained, or lost, without any activity.
    prices: pd.DataFrame  # security, price and price_day, at the end; and its value_a_year_ago.


def load_closes(sql: DuckDBPyConnection, prices: Sequence[Path], as_of: date) -> None:
    """Make `closes`, of the securities in `instruments`. A later file's price replaces an earlier one's."""
    files = (
        f"(SELECT *, file_index FROM {parquet(prices)})"
        if prices
        else no_rows(PRICE_COLUMNS | {"file_index": "INT"})
    )
    make_table(
        sql,
        "closes",
        f"""
        SELECT upper(instrument) AS instrument, date, arg_max(price, file_index) AS price FROM {files}
        WHERE upper(instrument) IN (SELECT unnest(aliases) FROM instruments) AND date <= $as_of AND price > 0
        GROUP BY ALL
        """,
        as_of=as_of,
    )


def value_daily(sql: DuckDBPyConnection, eve: date, as_of: date) -> Valuation:
    """After roll_positions and load_closes. It makes `securities`, which numbers them."""
    make_table(sql, "securities", _SECURITIES)
    days, day = (as_of - eve).days + 1, f"greatest(least(date, DATE '{as_of}') - DATE '{eve}', 0) AS day"
    securities = sql.sql(
        "SELECT client, asset_class, quoted, instrument = '' AS is_cash FROM securities ORDER BY security"
    ).df()
    make_table(sql, "marks", _MARKS, as_of=as_of)
    sql.execute("DELETE FROM entries WHERE date > ?", [as_of])
    sql.execute(_PRICE_UNITS_PAID)
    changes, marks, transfers = (
        {name: np.asarray(values) for name, values in sql.sql(query.format(day=day)).fetchnumpy().items()}
        for query in (_CHANGES, _LAST_MARKS, _TRANSFERS)
    )
    flows = sql.sql(_CASH_FLOWS.format(day=day)).df()
    quoted, closes = _closes(sql, day, days)
    quote, is_cash = quoted.get_indexer(securities.quoted), securities.is_cash.to_numpy()
    is_in = {name: securities.asset_class.isin(classes).to_numpy() for name, classes in PARTS.items()}
    clients, owners = np.unique(securities.client.to_numpy(), return_inverse=True)
    value, money_in, money_out, unexplained = np.zeros((4, len(clients), days))
    parts = {name: np.zeros_like(value) for name in (*PARTS, "borrowed")}
    year_ago = max(days - 1 - YEAR_DAYS, 0)
    ends = []

    for name, sums in (("money_in", money_in), ("money_out", money_out)):
        sums[clients.searchsorted(flows.client), flows.day] = flows[name]
    for own in _whole_clients(owners, days):
        owner, moved = owners[own], _between(changes, own)
        quantity = np.zeros((len(owner), days))
        quantity[moved["security"], moved["day"]] = moved["quantity"]
        quantity.cumsum(axis=1, out=quantity)
        price = daily_prices(closes[quote[own]], pd.DataFrame(_between(marks, own)), _splits(moved, quantity))
        price.daily[is_cash[own]] = 1
        worth = np.multiply(quantity, price.daily, out=quantity)

        _add_by_owner(value, owner, worth, np.ones(len(owner), bool))
        for name in PARTS:
            _add_by_owner(parts[name], owner, worth, is_in[name][own])
        parts["borrowed"][owner[is_cash[own]]] = np.maximum(-worth[is_cash[own]], 0)
        transferred = _between(transfers, own)
        for sums, rows, column in (
            (money_in, transferred, "gained"),
            (money_out, transferred, "lost"),
            (unexplained, moved, "unexplained"),
        ):
            security, at = rows["security"], rows["day"]
            np.add.at(sums, (owner[security], at), rows[column] * price.daily[security, at])
        ends.append(np.column_stack([price.daily[:, -1], price.last_known, worth[:, year_ago]]))
    names = ["price", "price_day", "value_a_year_ago"]
    prices = pd.DataFrame(np.vstack(ends), columns=names).reset_index(names="security")
    return Valuation(clients, eve, value, parts, money_in, money_out, unexplained, prices)


def day_dates(valuation: Valuation) -> np.ndarray:
    return np.datetime64(valuation.eve) + np.arange(valuation.value.shape[1])


def _whole_clients(owners: np.ndarray, days: int) -> list[slice]:
    """Ranges of securities."""
    starts = np.unique(owners.searchsorted(owners[:: max(CELLS // days, 1)])).tolist()
    return list(map(slice, starts, [*starts[1:], len(owners)]))


def _between(rows: Columns, securities: slice) -> Columns:
    first, last = rows["security"].searchsorted([securities.start, securities.stop])
    own = {name: values[first:last] for name, values in rows.items()}
    return own | {"security": own["security"] - securities.start}


def _add_by_owner(sums: Grid, owner: np.ndarray, worth: Grid, counts: np.ndarray) -> None:
    own, (rows,) = sums[owner[0] : owner[-1] + 1], counts.nonzero()
    own += csr_array((np.ones(len(rows)), (owner[rows] - owner[0], rows)), (len(own), len(worth))) @ worth


def _splits(changes: Columns, quantity: Grid) -> pd.DataFrame:
    """A merger, which leaves none of a security or brings a new one, is no split."""
    security, day, gained = changes["security"], changes["day"], changes["by_split"]
    before = quantity[security, day - 1]
    (at,) = np.nonzero((gained != 0) & (day > 0) & (before > 0) & (before + gained > 0))
    return pd.DataFrame({"security": security[at], "day": day[at], "ratio": 1 + gained[at] / before[at]})


def _closes(sql: DuckDBPyConnection, day: str, days: int) -> tuple[pd.Index, Grid]:
    """The instruments that have closes, and a row for each. A last row, of none, is for all others."""
    rows = sql.sql(
        f"""
        SELECT dense_rank() OVER (ORDER BY instrument) - 1 AS at, {day}, arg_max(price, date) AS price
        FROM closes WHERE instrument IN (SELECT quoted FROM securities) GROUP BY instrument, day
        """
    ).df()
    quoted = pd.Index(
        sql.sql("SELECT DISTINCT quoted FROM securities WHERE quoted NOT NULL ORDER BY ALL").df().quoted
    )
    closes = np.full((len(quoted) + 1, days), np.nan)
    closes[rows["at"], rows.day] = rows.price
    return quoted, closes


# Every client has cash, if only none. `quoted` is the name that the price files have the most days of it under,
# of those that they still use.
_SECURITIES = f"""
    WITH counts AS (SELECT instrument AS alias, count(*) AS days, max(date) AS last FROM closes GROUP BY ALL),
    quoted AS (
        SELECT client, instrument, arg_max(alias, (days, alias)) AS quoted
        FROM (
            FROM (SELECT client, instrument, unnest(aliases) AS alias FROM instruments) JOIN counts USING (alias)
            QUALIFY last >= max(last) OVER (PARTITION BY client, instrument) - {DISUSED_DAYS}
        ) GROUP BY ALL
    )
    SELECT row_number() OVER (ORDER BY client, instrument) - 1 AS security, * FROM (
        SELECT client, instrument, name, asset_class, quoted
        FROM instruments LEFT JOIN quoted USING (client, instrument)
        UNION ALL SELECT DISTINCT client, '{CASH}', 'Cash', '{AssetClass.CASH}', NULL FROM portfolio_accounts
    )
"""
_CHANGES = f"""
    SELECT security, {{day}}, sum(quantity)::DOUBLE AS quantity,
        coalesce(sum(quantity) FILTER (cause = 'unexplained'), 0)::DOUBLE AS unexplained,
        coalesce(sum(by_split), 0)::DOUBLE AS by_split
    FROM (
        FROM changes UNION ALL BY NAME
        SELECT client, instrument, date, 0 AS quantity, quantity::DECIMAL(28, 8) AS by_split FROM entries
        WHERE activity = '{Activity.SPLIT}'
    ) JOIN securities USING (client, instrument)
    GROUP BY security, day ORDER BY security, day
"""
_TRADED = one_of([Activity.BUY, Activity.SELL, Activity.MATURITY])
_MARKS = f"""
    WITH marks AS (
        SELECT client, instrument, date, true AS is_stated, true AS is_money,
            sum(value ORDER BY value) / sum(coalesce(quantity, value) ORDER BY quantity, value) AS price
        FROM entries WHERE {IS_HOLDING} GROUP BY ALL
        UNION ALL
        SELECT client, instrument, date, false, amount != 0,
            coalesce(price, abs(coalesce(value, amount - coalesce(commission, 0)) / quantity))
        FROM entries WHERE activity IN {_TRADED} OR {IS_PAID_IN_UNITS} OR ({IS_IN_KIND} AND NOT is_own_move)
    )
    -- A transfer can have only a quote, which can be in pence or for 100 of face value.
    SELECT * REPLACE (
        if(NOT is_money AND price > {PER_HUNDRED_MULTIPLE} * max(price) FILTER (is_money) OVER own, price / 100, price)
            AS price
    )
    FROM marks WHERE instrument != '{CASH}' AND isfinite(price) AND (price > 0 OR (is_stated AND price = 0))
    WINDOW own AS (PARTITION BY client, instrument)
    -- A later price serves only where there is no other.
    QUALIFY date <= $as_of OR date = min(date) OVER own
"""
# Where a fee gives only its units, they cost what the client's nearest price says.
_PRICE_UNITS_PAID = f"""
    UPDATE entries SET amount = paid.amount FROM (
        SELECT row, round(-quantity * arg_min(marks.price, (abs(marks.date - own.date), marks.date, marks.price)), 2)
            AS amount
        FROM (FROM entries WHERE {IS_PAID_IN_UNITS} AND amount = 0) AS own JOIN marks USING (client, instrument)
        GROUP BY row, quantity
    ) AS paid WHERE entries.row = paid.row
"""
_LAST_MARKS = """
    SELECT security, day, unnest(mark) FROM (
        SELECT security, {day}, max(struct_pack(date, is_stated, is_money, price)) AS mark
        FROM marks JOIN securities USING (client, instrument) GROUP BY security, day
    ) ORDER BY security, day
"""
_TRANSFERS = f"""
    SELECT security, {{day}}, greatest(quantity, 0) AS gained, greatest(-quantity, 0) AS lost
    FROM entries JOIN securities USING (client, instrument) WHERE {IS_FLOW} AND {IS_IN_KIND} ORDER BY ALL
"""
_CASH_FLOWS = f"""
    WITH flows AS (
        SELECT client, date, amount::DECIMAL(18, 3) AS money_out
        FROM entries WHERE {IS_FLOW} AND amount != 0
        UNION ALL
        SELECT client, date, -sum(amount::DECIMAL(18, 3)) FROM entries JOIN portfolio_accounts USING (client, account)
        WHERE NOT has_cash AND NOT {IS_PAID_IN_UNITS} GROUP BY client, date
    )
    SELECT client, {{day}}, sum(greatest(-money_out, 0))::DOUBLE AS money_in, sum(greatest(money_out, 0))::DOUBLE
        AS money_out
    FROM flows GROUP BY client, day
"""
