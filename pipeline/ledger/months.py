"""Each client's flows by calendar month, and their cash at its end."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.core.flows import Flow
from pipeline.ledger.balances import cash_on, same_account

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
    return sql.sql(f"""
        WITH by_flow AS (
            SELECT client, last_day(date) AS month_end, flow, sum(net) AS net FROM ledger GROUP BY ALL
        ),
        totals AS (SELECT client, month_end AS date, {", ".join(map(flow_total, COLUMNS))} FROM by_flow GROUP BY ALL),
        closing_balances AS (
            SELECT client, account, max(date) AS date, arg_max(balance, date) AS balance
            FROM balances GROUP BY client, account, last_day(balances.date)
        )
        SELECT client, strftime(date, '%Y-%m') AS month, {", ".join(COLUMNS)}, cash::DOUBLE AS cash
        FROM totals LEFT JOIN ({cash_on("totals", "closing_balances")}) USING (client, date)
        ORDER BY client, date
    """)


def without_stale_cash(sql: DuckDBPyConnection, months: DuckDBPyRelation) -> DuckDBPyRelation:
    """After find_partial_accounts. Cash is null in the months for which an account has no statement."""
    months.create_view("by_month")
    return sql.sql(f"""
        SELECT * REPLACE (if(EXISTS (
            FROM accounts JOIN partial_accounts AS part ON {same_account("accounts", "part")}
            WHERE part.client = by_month.client
                AND (month < strftime(covered_from, '%Y-%m') OR month > strftime(covered_to, '%Y-%m')
                    OR list_contains(gap_days, last_day((month || '-01')::DATE)))
        ), NULL, cash) AS cash)
        FROM by_month ORDER BY client, month
    """)
