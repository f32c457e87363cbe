"""Show a run of the first release in today's shape. It kept no accounts or balances, and found no events."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation

from pipeline.concerns.checks import EARLIER_METHOD
from pipeline.concerns.model import FAMILY
from pipeline.ledger.building import build_ledger
from pipeline.ledger.rows import SCHEMA, UPLOADED, with_columns
from pipeline.ledger.wordings import Wordings
from pipeline.run.files import read_keys

_FAMILY = " ".join(f"WHEN '{kind}' THEN '{family}'" for kind, family in FAMILY.items())
_ADDED = {
    "concerns": f"""* EXCLUDE (typical_week), CASE kind {_FAMILY} END AS family, category AS subject,
        severity AS priority,
        7 * amount / greatest(date_diff('day', start, "end") + 1, 28) AS rate, NULL::VARCHAR AS party,
        NULL::BIGINT AS party_id, NULL::VARCHAR AS account, NULL::VARCHAR AS reason, []::BIGINT[] AS rows""",
    "clients": f"""* EXCLUDE (part), '{EARLIER_METHOD}' AS gaps, NULL::TIMESTAMP AS last_date, NULL::DOUBLE AS cash,
        NULL::DOUBLE AS income, NULL::DOUBLE AS spending,
        NULL::DOUBLE AS to_investments, NULL::DOUBLE AS from_investments""",
}


def in_todays_shape(name: str, rows: DuckDBPyRelation) -> DuckDBPyRelation:
    return rows.select(_ADDED.get(name, "*"))


def ledger_of(folder: Path, file: Path, keys: range) -> pa.Table:
    """Its categories stand as they were. Parties and flows are worked out today."""
    rows = read_keys([file], keys)
    if not len(rows):
        return SCHEMA.empty_table()
    texts = pq.read_table(folder / "texts.parquet")
    texts = texts.take(pd.Index(texts["text"].to_numpy()).get_indexer(rows["text"].to_numpy()))
    blank = {name: pa.nulls(len(rows), kind) for name, kind in UPLOADED.items()}
    given = {name: rows[name] for name in ("client", "date", "amount")} | {
        name: texts[name] for name in ("file_category", "mcc")
    }
    uploaded = pa.table(blank | given | {"row": np.arange(len(rows)), "text": texts["merchant"]}).cast(
        pa.schema(UPLOADED)
    )
    as_then = {name: texts[name].cast(pa.string()) for name in ("merchant_key", "category", "source")}
    ledger = build_ledger(with_columns(Wordings({}, {}).read(uploaded), **as_then), {})
    return with_columns(
        ledger, **{name: column.take(ledger["row"]) for name, column in as_then.items()}
    ).cast(SCHEMA)
