"""What every run so far has found anew, in one table, so that a timeline or a report needs no old run's files."""

from datetime import datetime

import pyarrow as pa
from duckdb import DuckDBPyRelation

from pipeline.concerns.continuity import Change
from pipeline.concerns.detect import CONCERNS

EVENT = "event"  # The `state` of a reason to get in touch. Other rows are concerns.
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


def new_history_rows(concerns: DuckDBPyRelation, run: int, at: datetime) -> pa.Table:
    columns = ", ".join(f'"{name}"' for name in _KEPT)
    rows = concerns.filter("NOT carried AND change IS NOT NULL")
    return (
        rows.select(
            f"{columns}, state, change::VARCHAR AS change, {run:d} AS run, TIMESTAMP '{at}' AS run_at"
        )
        .to_arrow_table()
        .cast(HISTORY)
    )


def new_events(events: DuckDBPyRelation, history: DuckDBPyRelation) -> DuckDBPyRelation:
    """The reasons to get in touch that no run has had before, in the form that `new_history_rows` takes."""
    is_same = """
        a.client = b.client AND a.kind = b.kind AND a.subject IS NOT DISTINCT FROM b.subject
        AND a.start <= b."end" AND b.start <= a."end"
    """
    new = events.filter("get_in_touch").set_alias("a").join(history.set_alias("b"), is_same, "anti")
    return new.select(
        f"*, NULL AS account, NULL AS usual, false AS carried, '{EVENT}' AS state, '{Change.NEW}' AS change"
    )
