"""A run's files as tables for DuckDB."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.concerns.history import HISTORY, new_history_rows
from pipeline.concerns.watch_list import Watched
from pipeline.core.activity import Activity
from pipeline.core.errors import Damaged
from pipeline.core.sql import read_files
from pipeline.core.window import WEEKS
from pipeline.ledger.account_spans import find_partial_accounts
from pipeline.ledger.balances import find_balances
from pipeline.ledger.files import KEYS, LedgerFiles
from pipeline.ledger.months import by_month, without_stale_cash
from pipeline.ledger.tables import PLAIN
from pipeline.patterns.analyse import scored_contours
from pipeline.portfolio.as_ledger import as_at_a_bank
from pipeline.portfolio.cancellations import without_cancelled
from pipeline.portfolio.tables import SCHEMAS
from pipeline.portfolio.trading import trades_as_batch
from pipeline.run.dealings import DEALINGS, dealings_files, dealings_in
from pipeline.run.files import RESULTS
from pipeline.run.method import Method
from pipeline.run.policy import Policy
from pipeline.run.scoring import by_name, with_trading_names
from pipeline.run.stored import StoredRun
from pipeline.run.summary import SpendingSummary
from pipeline.store.checksums import damaged_files, recorded_files, verified, verifier
from pipeline.store.home import Store
from pipeline.store.records import Book, Run, Upload
from pipeline.store.runs import book_runs, ledger_run
from pipeline.store.watch_list import run_watch_list
from pipeline.uploads.files import ROWS

TABLES = (
    *RESULTS,
    "transactions",
    "dealings",
    "party_totals",
    "activity",
    "entries",
    "months",
    "contours",
    "history",
)


def stored_run(store: Store, run: Run) -> StoredRun:
    if run.summary["spending"] is None:
        raise LookupError("This run has no transactions.")
    with store.transaction() as session:
        currency, holder = (
            session.get_one(Book, run.book_id).currency,
            ledger_run(session, run.book_id) or run,
        )
    verify = verifier(store, [run, holder])
    files = LedgerFiles(store.folder(holder), holder.summary["spending"]["buckets"], verify)
    spending = SpendingSummary.model_validate(run.summary["spending"])

    def prices() -> list[Path]:
        with store.transaction() as session:
            uploads = [session.get_one(Upload, upload_id) for upload_id in spending.prices]
        return [verified(store, upload, ROWS) for upload in uploads]

    def watched() -> list[Watched]:
        with store.transaction() as session:
            return run_watch_list(session, run)

    knows_days = Method.model_validate(run.summary.get("method") or {}).ledger.version > 1
    return StoredRun(
        store.folder(run), run.number, spending, files, run.as_of, currency, knows_days, prices, watched
    )


def open_table(
    cursor: DuckDBPyConnection, store: Store, run: Run, name: str, keys: Sequence[int] = KEYS
) -> DuckDBPyRelation | None:
    """`keys`, in order, only saves reading. The table can still hold other clients' rows."""
    if recorded_files(run, f"{name}.parquet"):
        return read_files(cursor, [verified(store, run, f"{name}.parquet")])
    if name == "history":
        return book_history(cursor, store, run.book_id)
    if name in SCHEMAS:
        return cursor.from_arrow(SCHEMAS[name].empty_table())
    if name in RESULTS or not run.summary["spending"]:
        return None
    stored = stored_run(store, run)
    if name == "transactions":
        return cursor.sql(f"SELECT {PLAIN} FROM {stored.ledger(keys)}")
    if name == "dealings" and recorded_files(run, DEALINGS):
        return read_files(cursor, map(stored.files.verify, dealings_files(stored.files, keys)))
    if name == "dealings":
        return cursor.sql(f"FROM {dealings_in(stored.ledger(keys))}")
    if name == "activity":
        money = "amount::DOUBLE AS amount, net::DOUBLE AS net"
        words = "flow::VARCHAR AS flow, category::VARCHAR AS category, kind::VARCHAR AS kind"
        return cursor.sql(f"SELECT * REPLACE ({money}, {words}) FROM {stored.portfolio_ledger(keys)}")
    if name == "entries":  # With payments to others, and with no securities, which take time to name.
        standing = without_cancelled(stored.activity(keys))
        rows = f"SELECT client, row, date, activity, amount::DOUBLE AS amount FROM {standing}"
        return cursor.sql(f"{rows} WHERE activity != '{Activity.HOLDING}'")
    policy = Policy.model_validate(run.summary["policy"])
    return _streamed(
        cursor,
        (_WORKED_OUT[name](stored, own, policy) for own in stored.in_buckets(range(keys[0], keys[-1] + 1))),
    )


def book_history(cursor: DuckDBPyConnection, store: Store, book_id: str) -> DuckDBPyRelation:
    """The whole book's. Where no sound file holds it, it is gathered from the runs that there are."""
    with store.transaction() as session:
        holder = ledger_run(session, book_id)
        with suppress(Damaged):
            if holder and (names := recorded_files(holder, "history")):
                return read_files(cursor, [verified(store, holder, name) for name in names])
        runs = [run for run in reversed(book_runs(session, book_id)) if run.summary["spending"]]
    news = [
        new_history_rows(concerns, run.number, run.created_at)
        for run in runs
        if not damaged_files(store, run, "concerns.parquet")
        and (concerns := open_table(cursor, store, run, "concerns")) is not None
    ]
    return cursor.from_arrow(pa.concat_tables([HISTORY.empty_table(), *news]))


def _streamed(cursor: DuckDBPyConnection, tables: Iterator[pa.Table]) -> DuckDBPyRelation:
    """It can be scanned once."""
    first = next(tables)
    batches = (batch for rows in chain([first], tables) for batch in rows.cast(first.schema).to_batches())
    return cursor.from_arrow(pa.RecordBatchReader.from_batches(first.schema, batches))


def _months(run: StoredRun, keys: range, _: Policy) -> pa.Table:
    with run.opened(keys, "client, row, date, amount, net, account, balance, party_id, kind, flow") as sql:
        find_balances(sql)
        find_partial_accounts(sql, run.spending.as_of)
        sql.execute(f"INSERT INTO ledger BY NAME FROM {run.portfolio_ledger(keys, as_at_a_bank)}")
        months = by_month(sql)
        return (without_stale_cash(sql, months) if run.knows_account_days else months).to_arrow_table()


def _contours(run: StoredRun, keys: range, policy: Policy) -> pa.Table:
    found = [
        by_name(scored_contours(batch.last_weeks(WEEKS), policy.ranks, policy.spread_minimum), clients)
        for clients, batch in run.batches(keys)
    ]
    if len(trading := run.trading(keys)):
        batch = trades_as_batch(trading, run.clients(keys), run.spending.window)
        contours = scored_contours(batch, policy.ranks, policy.spread_minimum, trading.scale.to_numpy())
        found.append(with_trading_names(contours, trading))
    return pa.concat_tables(
        [_CONTOURS.empty_table(), *(pa.Table.from_pandas(each, _CONTOURS) for each in found)]
    )


_CONTOURS = pa.schema(
    {"client": pa.int64(), "category": pa.string()}
    | dict.fromkeys(["first_day", "a", "b", "c"], pa.int16())
    | dict.fromkeys(["d", "f", "v"], pa.float64())
)
# These would take more room in every run than they take time to work out.
_WORKED_OUT: dict[str, Callable[[StoredRun, range, Policy], pa.Table]] = {
    "months": _months,
    "contours": _contours,
}
