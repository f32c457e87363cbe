"""A run's files as tables for DuckDB."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from itertools import chain
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.concerns.detect import EVENTS
from pipeline.core.errors import Damaged
from pipeline.core.sql import read_files
from pipeline.core.window import WEEKS
from pipeline.ledger.merchants import total_by_merchant
from pipeline.ledger.months import by_month
from pipeline.ledger.profiles import find_profiles
from pipeline.ledger.rows import SCHEMA, Ledger
from pipeline.patterns.analyse import scored_contours
from pipeline.run.files import KEYS, RESULTS
from pipeline.run.first_release import in_todays_shape
from pipeline.run.history import HISTORY, news_of
from pipeline.run.policy import Policy
from pipeline.run.replay import StoredRun
from pipeline.run.scoring import by_name
from pipeline.run.summary import RunSummary
from pipeline.store.checksums import damaged_files, recorded_files, verified, verifier
from pipeline.store.home import Store
from pipeline.store.records import Book, Run
from pipeline.store.runs import book_runs, ledger_run

TABLES = (*RESULTS, "transactions", "merchants", "months", "contours", "history")


def stored_run(store: Store, run: Run) -> StoredRun:
    spending = RunSummary.model_validate(run.summary).spending
    if spending is None:
        raise LookupError("This run has no transactions.")
    with store.transaction() as session:
        currency, holder = (
            session.get_one(Book, run.book_id).currency,
            ledger_run(session, run.book_id),
        )
    holder = holder or run
    ledger, verify = store.folder(holder), verifier(store, [run, holder])
    parts = [ledger / name for name in sorted(recorded_files(holder, "ledger"))]
    for part in parts:
        if not part.exists():  # An upgrade cannot tell whose part was lost, so it counts for everyone.
            verify(part)
    is_date_asked_for = run.as_of is not None
    return StoredRun(
        store.folder(run), run.number, spending, ledger, parts, is_date_asked_for, currency, verify
    )


def table_files(store: Store, run: Run, table: str) -> list[Path]:
    """Those that are recorded, once they are known to be sound. Empty if the run has no such table."""
    names = sorted(recorded_files(run, table) | recorded_files(run, f"{table}.parquet"))
    paths = [verified(store, run, name) for name in names]
    return paths if all(path.exists() for path in paths) else []  # A later run may have taken the table over.


def open_table(
    cursor: DuckDBPyConnection, store: Store, run: Run, name: str, keys: range = KEYS
) -> DuckDBPyRelation | None:
    """`keys` only saves reading. The table can still hold other clients' rows."""
    if name in (*RESULTS, "merchants") and (files := table_files(store, run, name)):
        rows = read_files(cursor, files)
        is_first_release = (run.summary["spending"] or {}).get("last_upload") is None
        return in_todays_shape(name, rows) if is_first_release else rows
    if name in _FROM_THE_LEDGER and run.summary["spending"]:
        make, stored = _FROM_THE_LEDGER[name], stored_run(store, run)
        policy = Policy.model_validate(run.summary["policy"])
        tables = (make(rows, stored, policy) for rows in stored.ledgers(keys))
        return _streamed(cursor, next(tables, None) or make(SCHEMA.empty_table(), stored, policy), tables)
    if name == "history":
        return _history(cursor, store, run.book_id)
    if name == "profiles":
        return cursor.from_df(
            find_profiles(pd.DataFrame(), pd.DataFrame(), date.today())
            .reset_index()
            .astype({"client": "int64"})
        )
    empty = {
        "events": EVENTS,
        "details": pa.schema({"client": pa.int64(), "name": pa.string(), "value": pa.string()}),
    }
    return cursor.from_arrow(empty[name].empty_table()) if name in empty else None


def _history(cursor: DuckDBPyConnection, store: Store, book_id: str) -> DuckDBPyRelation:
    """The whole book's. Where no sound file holds it, it is gathered from the runs that there are."""
    with store.transaction() as session:
        holder = ledger_run(session, book_id)
        with suppress(Damaged):
            if holder and (files := table_files(store, holder, "history")):
                return read_files(cursor, files)
        runs = [run for run in reversed(book_runs(session, book_id)) if run.summary["spending"]]
    news = [
        news_of(concerns, run.number, run.created_at, run is runs[0])
        for run in runs
        if not damaged_files(store, run, "concerns.parquet")
        and (concerns := open_table(cursor, store, run, "concerns")) is not None
    ]
    return cursor.from_arrow(pa.concat_tables([HISTORY.empty_table(), *news]))


def _streamed(cursor: DuckDBPyConnection, first: pa.Table, rest: Iterator[pa.Table]) -> DuckDBPyRelation:
    """It can be scanned once."""
    batches = (batch for rows in chain([first], rest) for batch in rows.to_batches())
    return cursor.from_arrow(pa.RecordBatchReader.from_batches(first.schema, batches))


def _months(rows: pa.Table, run: StoredRun, _: Policy) -> pa.Table:
    rows = rows.filter(pc.less_equal(rows["date"], run.spending.as_of)) if run.is_date_asked_for else rows
    months = by_month(Ledger.of(rows))
    return pa.Table.from_pandas(months.assign(client=pc.unique(rows["client"]).to_numpy()[months.client]))


def _contours(rows: pa.Table, run: StoredRun, policy: Policy) -> pa.Table:
    found = [
        pa.Table.from_pandas(
            by_name(scored_contours(batch.last_weeks(WEEKS), policy.ranks, policy.spread_minimum), keys),
            _CONTOURS,
        )
        for keys, batch in run.batches_of(rows)
    ]
    return pa.concat_tables([_CONTOURS.empty_table(), *found])


_CONTOURS = pa.schema(
    {"client": pa.int64(), "category": pa.string()}
    | dict.fromkeys(["first_day", "a", "b", "c"], pa.int16())
    | dict.fromkeys(["d", "f", "v"], pa.float64())
)
# These would take more room in every run than they take time to work out.
_FROM_THE_LEDGER: dict[str, Callable[[pa.Table, StoredRun, Policy], pa.Table]] = {
    "transactions": lambda rows, *_: rows,
    "merchants": lambda rows, run, _: total_by_merchant(rows, run.spending.as_of),
    "months": _months,
    "contours": _contours,
}
