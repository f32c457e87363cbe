"""The ledger's tables, and the view that joins them.

A transaction is stored as it was uploaded, with the id of its wording. What it means is decided once for each wording,
in `parties`. Only `pairs` speaks of single rows.
"""

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import CATEGORY, FLOW, KIND, MONEY, make_table

# Money out is positive. `row` is the upload's number and the line in it.
TRANSACTIONS = {
    "client": "BIGINT",
    "row": "BIGINT",
    "date": "DATE",
    "amount": MONEY,
    "account": "VARCHAR",
    "balance": MONEY,
    "original_amount": "DOUBLE",
    "original_currency": "VARCHAR",
    "text": "VARCHAR",
    "file_category": "VARCHAR",
    "mcc": "INT",
    "wording": "UBIGINT",
}
# What a text says by itself.
READING = {
    "merchant_key": "VARCHAR",
    "category": CATEGORY,
    "source": "VARCHAR",
    "party_id": "BIGINT",
    "party": "VARCHAR",
    "kind": KIND,
    "as_written": "VARCHAR",
}
# A text without its references, on one account and in one direction. One that names nobody keeps its numbers.
WORDINGS = {
    "client": "BIGINT",
    "wording": "UBIGINT",
    "account": "VARCHAR",
    "words": "VARCHAR",
    "file_category": "VARCHAR",
    "mcc": "INT",
    "money_in": "BOOLEAN",
    "payee_number": "BIGINT",
    "last_number": "VARCHAR",
    "example": "VARCHAR",
} | READING
# What a wording means, given the client's other transactions.
PARTIES = {
    "client": "BIGINT",
    "wording": "UBIGINT",
    "merchant_key": "VARCHAR",
    "party_id": "BIGINT",
    "party": "VARCHAR",
    "kind": KIND,
    "flow": FLOW,
    "category": CATEGORY,
    "source": "VARCHAR",
}
# Rows that another row gives a meaning of their own. `undone` is what a refund cancels, and is on both.
PAIRS = {
    "client": "BIGINT",
    "row": "BIGINT",
    "party": "VARCHAR",
    "flow": FLOW,
    "category": CATEGORY,
    "source": "VARCHAR",
    "undone": MONEY,
}
# A portfolio's rows, holdings too. They have no wording, since a security is no payee. Its payments to other people
# are also among the transactions.
ACTIVITY = {
    name: kind for name, kind in TRANSACTIONS.items() if name not in ("file_category", "mcc", "wording")
} | PORTFOLIO_COLUMNS
TABLES = {
    "transactions": TRANSACTIONS,
    "wordings": WORDINGS,
    "parties": PARTIES,
    "pairs": PAIRS,
    "activity": ACTIVITY,
}
CORRECTED = "correction"  # The `source` of a label that a person gave.
FROM_FLOW = "flow"  # The `source` of a category that the flow gave, in place of the one that was worded.
# The joined tables as pages have them, in plain numbers and words.
PLAIN = """
    client, row, date, amount::DOUBLE AS amount, account, balance::DOUBLE AS balance, original_amount,
    original_currency, text, file_category, mcc, merchant_key, party_id, party, kind::VARCHAR AS kind,
    flow::VARCHAR AS flow, category::VARCHAR AS category, source, undone::DOUBLE AS undone, net::DOUBLE AS net
"""
IN_ORDER = "date, amount, text, account, row"  # So that a file's own order changes nothing.


def typed(columns: dict[str, str]) -> str:
    """A select list that gives each column its type."""
    return ", ".join(f"{name}::{kind} AS {name}" for name, kind in columns.items())


def no_rows(columns: dict[str, str]) -> str:
    return f"(SELECT {', '.join(f'NULL::{kind} AS {name}' for name, kind in columns.items())} LIMIT 0)"


def joined(transactions: str = "transactions", parties: str = "parties", pairs: str = "pairs") -> str:
    """Each transaction with its party, flow and category. `net` is less what was undone."""
    return f"""(
        SELECT t.*, p.merchant_key, p.party_id, p.kind,
            coalesce(own.party, p.party) AS party,
            coalesce(own.flow, p.flow) AS flow,
            coalesce(own.category, p.category) AS category,
            coalesce(own.source, p.source) AS source,
            coalesce(own.undone, 0) AS undone,
            (t.amount - coalesce(own.undone, 0))::{MONEY} AS net
        FROM {transactions} AS t JOIN {parties} AS p USING (wording) LEFT JOIN {pairs} AS own USING (row)
    )"""


def as_ledger(rows: pd.DataFrame, account: str) -> DuckDBPyConnection:
    """A connection whose `ledger` holds one client's PLAIN rows, so that a page can use a run's steps."""
    sql, money = connect_for_steps(), ["amount", "net", "balance"]
    sql.register("given", pa.table(rows[["row", "date", account, "party_id", "kind", "flow", *money]]))
    make_table(
        sql,
        "ledger",
        f"""
        SELECT 0 AS client, row, date::DATE AS date, {account} AS account, party_id, kind, flow,
            COLUMNS({money})::{MONEY}
        FROM given
        """,
    )
    return sql
