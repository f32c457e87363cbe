"""Each client's totals with each merchant, for checking and correcting categories."""

from duckdb import DuckDBPyConnection

from pipeline.core.steps import make_table
from pipeline.ledger.tables import MERCHANTS, typed


def total_by_merchant(sql: DuckDBPyConnection) -> None:
    make_table(
        sql,
        "merchants",
        f"""
        WITH totals AS (
            SELECT wording, category, source, count(*) AS payments, abs(sum(amount)) AS spend, min(date) AS first
            FROM transactions LEFT JOIN pairs USING (row) WHERE amount != 0 GROUP BY ALL
        )
        SELECT {typed(MERCHANTS)} FROM (
            SELECT parties.client, parties.merchant_key, file_category, money_in,
                coalesce(totals.category, parties.category) AS category,
                coalesce(totals.source, parties.source) AS source,
                arg_min_null(example, (first, words)) AS text, arg_min_null(mcc, (first, words)) AS mcc,
                sum(payments) AS payments, sum(spend) AS spend
            FROM totals JOIN parties USING (wording) JOIN wordings USING (wording) GROUP BY ALL
        )
        """,
    )
