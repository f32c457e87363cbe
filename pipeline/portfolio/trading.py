"""The trades that a client's trading heatmap draws, and the scale that it draws them on."""

from datetime import date

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core.activity import Activity, AssetClass
from pipeline.core.batch import Batch
from pipeline.core.steps import one_of
from pipeline.core.window import Window
from pipeline.ledger.coverage import unpacked
from pipeline.portfolio.figures import TRADES
from pipeline.portfolio.tables import SCHEMAS

# Of the portfolio, in place of the typical week. It is about a week's purchases at a turnover of 6, FINRA's mark.
SCALE_SHARE = 0.1
REINVESTED_WITHIN_DAYS = 5

# Nobody decides on a sweep of cash or a reinvestment, and they are so regular that they would be the only pattern.
_TRADING = f"""
    WITH income AS (
        SELECT client, instrument, date, -sum(amount::DECIMAL(18, 3)) AS amount FROM entries
        WHERE activity IN {one_of([Activity.DIVIDEND, Activity.INTEREST])} AND instrument != '' GROUP BY ALL
    ),
    drawn AS (
        SELECT trades.client, row, trades.date - $start AS day, abs(trades.amount) AS amount
        FROM entries AS trades
            ANTI JOIN (FROM instruments WHERE asset_class = '{AssetClass.CASH}') USING (client, instrument)
            ANTI JOIN income ON (trades.client, trades.instrument) = (income.client, income.instrument)
                AND trades.date - income.date BETWEEN 0 AND {REINVESTED_WITHIN_DAYS}
                AND trades.amount BETWEEN 0 AND income.amount::DOUBLE
        WHERE activity IN {TRADES} AND trades.amount != 0 AND trades.date >= $start
    ),
    traded AS (
        SELECT client, list_sort(list(struct_pack(day, amount, row))) AS own, max(amount) AS largest
        FROM drawn GROUP BY client
    ),
    typical AS (
        SELECT client, median(value) AS size FROM portfolio_days WHERE date >= $start AND value > 0 GROUP BY client
    )
    -- Files that show only part of a portfolio still show that it could bear its largest trade.
    SELECT client, round({SCALE_SHARE} * greatest(size, if(value IS NULL OR size IS NULL, largest, 0)), 3) AS scale,
        [x.row FOR x IN own] AS rows, [x.day FOR x IN own] AS days, [x.amount FOR x IN own] AS amounts
    FROM traded JOIN portfolios USING (client) LEFT JOIN typical USING (client) ORDER BY client
"""


def find_trading(sql: DuckDBPyConnection, as_of: date) -> pd.DataFrame:
    """After value_portfolios. One row for each client who traded in the window."""
    found = sql.sql(_TRADING, params={"start": Window(as_of).start}).to_arrow_table()
    return found.cast(SCHEMAS["trading"]).to_pandas()


def trades_as_batch(trading: pd.DataFrame, clients: pd.DataFrame, window: Window) -> Batch:
    """A client's position is that of their row in `trading`. `clients` has what their activity files cover."""
    client = np.repeat(np.arange(len(trading)), [len(each) for each in trading.days])
    day, amount = (np.concatenate([np.empty(0, np.int64), *each]) for each in (trading.days, trading.amounts))
    covered = unpacked(clients.set_index("client").activity_covered[trading.client], window.weeks)
    return Batch(window, client, day, amount.astype(float), np.zeros_like(client), covered)
