"""Each client's flows by calendar month, and their cash at its end."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.core.flows import Flow
from pipeline.core.steps import make_table
from pipeline.ledger.balances import cash_on

# Each column's flow, and the sign that makes it positive.
COLUMNS = {
    "income": (Flow.INCOME, -1),
    "spending": (Flow.SPENDING, 1),
    "to_investments": (Flow.TO_INVESTMENTS, 1),
    "from_investments": (Flow.FROM_INVESTMENTS, -1),
    "borrowing": (Flow.BORROWING, -1),
    "other_in": (Flow.OTHER_IN, -1),
    "to_own_accounts": (Flow.OWN_TRANSFER, 1),  # Not zero where an account is outside the book.
}


def flow_total(column: str) -> str:
    """The aggregate for one of COLUMNS."""
    flow, sign = COLUMNS[column]
    return f"coalesce({sign} * sum(net) FILTER (flow = '{flow}'), 0)::DOUBLE AS {column}"


def by_month(sql: DuckDBPyConnection) -> DuckDBPyRelation:
    """After find_balances: a row for each client and month with a transaction. A refund is in its purchase's month."""
    totals = f"""
        SELECT client, max(date) AS date, {", ".join(map(flow_total, COLUMNS))}
        FROM ledger GROUP BY client, last_day(ledger.date)
    """
    make_table(sql, "calendar_months", totals)
    return sql.sql(f"""
        SELECT client, strftime(date, '%Y-%m') AS month, {", ".join(COLUMNS)}, cash::DOUBLE AS cash
        FROM calendar_months LEFT JOIN ({cash_on("calendar_months")}) USING (client, date)
        ORDER BY client, date
    """)
