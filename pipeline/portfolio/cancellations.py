"""Take cancelled trades back. A trade and its cancellation can be in different uploads, so no file can do it alone."""

from duckdb import DuckDBPyConnection

from pipeline.core.activity import Activity
from pipeline.core.steps import make_table, one_of
from pipeline.portfolio.instruments import IS_HOLDING

CANCELLED = "Cancelled"  # In place of a side. It moves securities and cash, and is no trade.


def cancellations(activity: str) -> str:
    """A query for each cancellation's `row` and `date`, with the `trade` that it undoes, if any, and its `traded_on`.

    A cancellation has its quantity the wrong way round. It undoes the latest such trade, as a bracket closes one.
    """
    return f"""(
        WITH trades AS NOT MATERIALIZED (
            SELECT client, row, date, (quantity > 0) != (activity = '{Activity.BUY}') AS undoes,
                hash(client, account, coalesce(isin, symbol, security), activity, abs(quantity),
                    abs(coalesce(original_amount, amount))) AS key
            FROM {activity} WHERE activity IN {one_of([Activity.BUY, Activity.SELL])} AND quantity IS NOT NULL
        ),
        nested AS (
            SELECT *, sum(if(undoes, -1, 1)) OVER (PARTITION BY key ORDER BY date, undoes, row) + undoes::INT AS depth
            FROM trades SEMI JOIN (FROM trades WHERE undoes) USING (client, key)
        )
        SELECT client, row, date, lag(row) OVER alike AS trade, lag(date) OVER alike AS traded_on FROM nested
        WINDOW alike AS (PARTITION BY key, depth ORDER BY date, undoes, row) QUALIFY undoes
    )"""


def without_cancelled(activity: str) -> str:
    """A query for its rows, less each trade that was cancelled, and its cancellation."""
    both = f"SELECT unnest([trade, row]) AS row FROM {cancellations(activity)} WHERE trade IS NOT NULL"
    return f"(FROM {activity} ANTI JOIN ({both}) USING (row))"


def cancel_trades(sql: DuckDBPyConnection) -> None:
    """Remove both rows from `entries`, unless holdings were stated while the trade stood, and so include it."""
    of_accounts = (
        f"FROM {cancellations('portfolio_rows')} JOIN (SELECT row, account FROM entries) USING (row)"
    )
    if not make_table(sql, "cancelled", of_accounts):
        return
    while_it_stood = """entries.client = cancelled.client AND entries.account = cancelled.account
        AND entries.date >= traded_on AND entries.date < cancelled.date"""
    sql.execute(
        f"""
        UPDATE entries SET activity = '{CANCELLED}', commission = NULL
        WHERE row IN (SELECT unnest([trade, row]) FROM cancelled);
        DELETE FROM cancelled WHERE trade IS NULL OR EXISTS (FROM entries WHERE {IS_HOLDING} AND {while_it_stood});
        UPDATE entries SET balance = NULL WHERE EXISTS (FROM cancelled WHERE {while_it_stood});
        DELETE FROM entries WHERE row IN (SELECT unnest([trade, row]) FROM cancelled)
        """
    )
