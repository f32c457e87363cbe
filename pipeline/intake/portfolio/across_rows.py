"""What only the whole of a file shows: which trades were cancelled, and what a split by a ratio added."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from pipeline.intake.whole_file import query_rows

POSITION = "client_id, account, coalesce(isin, symbol, security)"
# A cancellation is a trade with its quantity the wrong way round. It undoes the latest such trade before it.
CANCELLED = f"""
WITH trades AS NOT MATERIALIZED (
    SELECT line, date, (quantity > 0) != (activity = 'Buy') AS undoes,
        hash({POSITION}, activity, abs(quantity), abs(amount)) AS key
    FROM read_parquet($rows, hive_partitioning = false) WHERE activity IN ('Buy', 'Sell') AND quantity IS NOT NULL
)
SELECT key, line, undoes FROM trades WHERE key IN (SELECT key FROM trades WHERE undoes) ORDER BY date, undoes, line
"""
AROUND_SPLITS = f"""
WITH changes AS (
    SELECT hash({POSITION}) AS position, line, date, quantity, line IN (SELECT unnest($splits::BIGINT[])) AS is_split
    FROM read_parquet($rows, hive_partitioning = false) WHERE activity != 'Holding'
)
SELECT position, line, coalesce(quantity, 0) AS quantity FROM changes
WHERE position IN (SELECT position FROM changes WHERE is_split) ORDER BY date, NOT is_split, line
"""


def cancelled_lines(rows: Path) -> np.ndarray:
    """A cancellation whose trade is in another file stays, and so takes it back."""
    standing, cancelled = defaultdict(list), []
    for row in query_rows(CANCELLED, rows).to_pylist():
        if not row["undoes"]:
            standing[row["key"]].append(row["line"])
        elif standing[row["key"]]:
            cancelled += [standing[row["key"]].pop(), row["line"]]
    return np.array(sorted(cancelled), np.int64)


def split_quantities(rows: Path, ratios: dict[int, float]) -> dict[int, float]:
    """By line, for the splits of what the file itself shows to be held."""
    held: dict[int, float] = defaultdict(float)
    added = {}
    for row in query_rows(AROUND_SPLITS, rows, splits=list(ratios)).to_pylist():
        position, line = row["position"], row["line"]
        if line in ratios and held[position] > 0:
            added[line] = round(held[position] * (ratios[line] - 1), 8)
        held[position] += added.get(line, row["quantity"])
    return added
