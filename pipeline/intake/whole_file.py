"""Questions about a whole rows.parquet, which need not fit in memory."""

import glob
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MEMORY = "800MB"

# Two exports pasted together share rows. A repeated id proves it; so does a repeated balance, but only
# across a repeated header, since some banks give every row of a day the same closing balance.
REPEATS = """
WITH rows AS NOT MATERIALIZED (
    SELECT *, hash(client_id, account, date, amount, txn_id) AS key FROM read_parquet($rows, hive_partitioning = false)
    WHERE txn_id IS NOT NULL OR (balance IS NOT NULL AND len($headers::BIGINT[]) > 0)
), suspects AS (
    SELECT *, if(txn_id IS NULL, len(list_filter($headers::BIGINT[], lambda h: h < line)), line) AS export
    FROM rows WHERE key IN (SELECT key FROM rows GROUP BY key HAVING count(*) > 1)
)
SELECT line FROM suspects
QUALIFY export > min(export) OVER (
    PARTITION BY client_id, account, date, amount, merchant, txn_id, CASE WHEN txn_id IS NULL THEN balance END
)
ORDER BY line
"""
# An account's first row has no balance before it, so there its words decide.
MONEY_IN = """
SELECT line FROM read_parquet($rows, hive_partitioning = false)
QUALIFY coalesce(
    balance * $side > lag(balance * $side IGNORE NULLS) OVER (PARTITION BY client_id, account ORDER BY line * $way),
    regexp_matches(merchant, $income)
)
ORDER BY line
"""
TOTALS = """
SELECT coalesce(client_id, $default_id) AS id, count(*) FILTER (amount > 0),
       coalesce(fsum(amount) FILTER (amount > 0), 0),
       min(date) FILTER (amount > 0), max(date) FILTER (amount > 0)
FROM read_parquet($rows, hive_partitioning = false) GROUP BY id ORDER BY id
"""


def query_rows(query: str, rows: Path, **parameters: object) -> Any:
    from pipeline.core.sql import connect

    with connect(rows.parent, MEMORY) as connection:
        return connection.sql(query, params={"rows": glob.escape(str(rows)), **parameters}).to_arrow_table()


def has_repeats(ids: pa.Array) -> bool:
    return pc.count_distinct(ids).as_py() < len(ids) - ids.null_count


def repeated_lines(rows: Path, header_lines: list[int]) -> np.ndarray:
    return query_rows(REPEATS, rows, headers=header_lines)["line"].to_numpy()


def lines_of_money_in(rows: Path, newest_first: bool, is_owed: bool, income_pattern: str) -> np.ndarray:
    way, side = (-1 if flag else 1 for flag in (newest_first, is_owed))
    return query_rows(MONEY_IN, rows, way=way, side=side, income=income_pattern)["line"].to_numpy()


def totals_by_client(rows_path: Path, default_id: str) -> dict[str, dict[str, Any]]:
    """Each client's payments: their count, their sum, and the first and last day as ISO text."""
    columns = (column.to_pylist() for column in query_rows(TOTALS, rows_path, default_id=default_id).columns)
    return {
        client: {
            "payments": payments,
            "spend": round(spend, 2),
            "first": first and first.isoformat(),
            "last": last and last.isoformat(),
        }
        for client, payments, spend, first, last in zip(*columns, strict=True)
    }
