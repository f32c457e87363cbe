"""Each client's totals within the window, for tables and segments."""

import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow
from pipeline.core.window import Window


def window_totals(sql: DuckDBPyConnection, window: Window) -> pd.DataFrame:
    """A row for each of `profiles`, by key. `spend` is the ledger's spending, so a card's repayment adds nothing."""
    return sql.execute(
        f"""
        WITH so_far AS (
            SELECT client, date, net, category, date >= $first AS is_inside,
                is_inside AND flow = '{Flow.SPENDING}' AS is_spent,
                is_spent AND net > 0 AND category != '{Category.TRANSFER}' AS is_bought
            FROM ledger WHERE date <= $last
        ),
        totals AS (
            SELECT client, count_if(is_inside) AS transactions, count_if(is_bought) AS payments,
                sum(net) FILTER (is_spent) AS spend, max(date) AS last, sum(net) FILTER (is_bought) AS bought,
                sum(net) FILTER (is_bought AND category = '{Category.UNCATEGORISED}') AS unknown
            FROM so_far GROUP BY client
        )
        SELECT coalesce(transactions, 0)::BIGINT AS transactions, coalesce(payments, 0)::BIGINT AS payments,
            greatest(spend, 0)::DOUBLE AS spend, coalesce(1 - unknown / bought, 1) AS categorised,
            coalesce(($last - last)::DOUBLE, 'infinity') AS quiet_days
        FROM profiles LEFT JOIN totals USING (client) ORDER BY client
        """,
        {"first": window.start, "last": window.as_of},
    ).df()
