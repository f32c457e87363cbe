"""Each client's totals with each merchant, for checking and correcting categories."""

from duckdb import DuckDBPyConnection

from pipeline.core.steps import DECIMALS, make_table


def total_by_merchant(sql: DuckDBPyConnection) -> None:
    make_table(
        sql,
        "merchants",
        f"""
        WITH totals AS (
            SELECT wording, category, source, count(*) AS payments, abs(sum(amount))::DOUBLE AS spend
            FROM transactions LEFT JOIN pairs USING (row) WHERE amount != 0 GROUP BY ALL
        )
        SELECT parties.client, parties.merchant_key, file_category, mcc, money_in,
            coalesce(totals.category, parties.category) AS category,
            coalesce(totals.source, parties.source) AS source,
            min(example) AS text, sum(payments)::BIGINT AS payments, round(sum(spend), {DECIMALS}) AS spend
        FROM totals JOIN parties USING (wording) JOIN wordings USING (wording) GROUP BY ALL
        """,
    )
