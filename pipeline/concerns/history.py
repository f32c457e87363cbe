"""What every run so far has found anew, in one table, so that a timeline or a report needs no old run's files."""

from datetime import datetime

import pyarrow as pa
from duckdb import DuckDBPyRelation

from pipeline.concerns.detect import CONCERNS

_KEPT = (
    "client",
    "subject",
    "kind",
    "category",
    "party",
    "party_id",
    "account",
    "start",
    "end",
    "amount",
    "usual",
    "reason",
)
HISTORY = pa.schema(
    [
        *map(CONCERNS.field, _KEPT),
        ("state", pa.string()),
        ("change", pa.string()),
        ("run", pa.int64()),
        ("run_at", pa.timestamp("us")),
    ]
)


def news_of(concerns: DuckDBPyRelation, run: int, at: datetime) -> pa.Table:
    columns = ", ".join(f'"{name}"' for name in _KEPT)
    rows = concerns.filter("NOT carried AND change IS NOT NULL")
    return (
        rows.select(
            f"{columns}, state, change::VARCHAR AS change, {run:d} AS run, TIMESTAMP '{at}' AS run_at"
        )
        .to_arrow_table()
        .cast(HISTORY)
    )
