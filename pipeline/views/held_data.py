"""Every row that a book holds on one client."""

from functools import reduce

import pandas as pd
import pyarrow.compute as pc
import pyarrow.parquet as pq
from sqlalchemy import select

from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.store.checksums import verified
from pipeline.store.client_mentions import ClientMentions
from pipeline.store.moves import all_keys_of
from pipeline.store.records import (
    AuditRow,
    CaseEntry,
    ClientDetail,
    ClientNote,
    Correction,
    Decision,
    DigestEntry,
)
from pipeline.store.uploads import DETAIL, FEATURE, uploaded_rows
from pipeline.views.client import ClientView
from pipeline.views.run_view import RunView
from pipeline.views.segments import feature_values
from pipeline.views.timeline import client_uploads

_RESULTS = (
    "clients",
    "scores",
    "concerns",
    "events",
    "details",
    "segments",
    "portfolios",
    "holdings",
    "valuations",
)


def held_tables(client: ClientView) -> dict[str, pd.DataFrame]:
    """By a name for each table: the records, each upload's rows, and each run's results."""
    view, store = client.view, client.view.store
    tables = {
        "client": pd.DataFrame(
            [{field: client.identity[field] for field in ("client_id", "name", "manager")}]
        )
    }
    with store.transaction() as session:
        keys = all_keys_of(session, view.book.id, client.key)
        for record in (ClientDetail, CaseEntry, Decision, ClientNote, Correction, DigestEntry, AuditRow):
            tables[record.__tablename__] = pd.read_sql(
                select(record).where(record.client_key.in_(keys)), session.connection()
            )
    for number, rows in uploaded_rows(store, view.book.id, keys[-1]).groupby("upload"):
        unused = [
            name for name in (*PORTFOLIO_COLUMNS, "corrects") if name in rows and rows[name].isna().all()
        ]
        tables[f"upload-{number}/transactions"] = rows.drop(columns=["client", "upload", *unused])
    mentions = [ClientMentions(store, key) for key in keys]
    for upload, _ in client_uploads(client):
        if upload.kind == "clients":
            rows = pd.read_parquet(verified(store, upload, "rows.parquet"), filters=[("client", "in", keys)])
            tables[f"upload-{upload.number}/clients"] = rows.drop(columns="client").rename(
                columns=lambda name: name.removeprefix(FEATURE).removeprefix(DETAIL)
            )
        left_out = pq.read_table(verified(store, upload, "rejected.parquet"))
        theirs = reduce(pc.or_, (each.in_rows(upload, left_out) for each in mentions))
        tables[f"upload-{upload.number}/left-out"] = left_out.filter(theirs).to_pandas()
    for run in view.of_book.runs():
        then = RunView(view.of_book, run.id)
        for name in _RESULTS if then.summary.spending else ("segments",):
            rows = then.query(f"FROM {name} WHERE client IN $keys", keys=keys)
            tables[f"run-{run.number}/{name}"] = rows.drop(
                columns=["client", "part", "covered", "activity_covered"], errors="ignore"
            )
        tables[f"run-{run.number}/features"] = feature_values(then, keys)
    return {name: rows for name, rows in tables.items() if len(rows)}
