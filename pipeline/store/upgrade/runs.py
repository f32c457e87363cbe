"""Convert a book's older runs: write the new files, say so in the records, and only then remove the old files."""

import shutil
from datetime import date
from pathlib import Path

import pyarrow.parquet as pq
from sqlalchemy import select, update

from pipeline.core.files import sync_tree
from pipeline.core.window import Window
from pipeline.ledger.files import LedgerFiles
from pipeline.ledger.tables import TABLES
from pipeline.store.home import Store
from pipeline.store.records import Book, Run, Upload
from pipeline.store.runs import book_runs
from pipeline.store.upgrade.ledgers import convert_ledgers
from pipeline.store.upgrade.meanings import add_run_meanings
from pipeline.store.upgrade.results import (
    add_client_tables,
    add_profile_columns,
    add_sentences,
    convert_results,
    gather_history,
)
from pipeline.store.upgrade.sealing import is_readable, seal_as_found

_REPLACED = (
    "ledger/*.parquet",
    "merchants",
    "transactions",
    "payees",
    "contours",
    "texts.parquet",
    "repeats.parquet",
)
_RESULTS = ("clients", "scores", "concerns", "events")


def upgrade_runs(store: Store, book_id: str) -> None:
    with store.transaction() as session:
        runs = book_runs(session, book_id)[::-1]
    scored = [run for run in runs if run.summary["spending"]]
    if scored and "buckets" not in scored[-1].summary["spending"]:
        _convert(store, scored)

    for run in (run for run in runs if run.files is None):
        folder, expected = store.folder(run), ["features", "segments", "details", "profiles"]
        for path in [path for pattern in _REPLACED for path in folder.glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        if _is_first_format(run) and folder.exists():
            add_client_tables(folder)
        add_profile_columns(folder / "profiles.parquet")
        add_run_meanings(store, run)
        names = [f"{name}.parquet" for name in (*expected, *(_RESULTS if run in scored else ()))]
        if run in scored[-1:]:
            ledger = LedgerFiles(folder, run.summary["spending"]["buckets"]).paths(list(TABLES))
            names += [path.relative_to(folder).as_posix() for path in ledger]
        seal_as_found(store, run, names)


def _convert(store: Store, runs: list[Run]) -> None:
    """What is damaged is left out. The next run then makes the ledger again, from the uploads."""
    holder, folders = runs[-1], {run: store.folder(run) for run in runs}
    with store.transaction() as session:
        currency = session.get_one(Book, holder.book_id).currency
        statements = select(Upload.id, Upload.number).filter_by(book_id=holder.book_id, kind="transactions")
        numbers = dict(session.execute(statements).all())

    first_format = [run for run in runs if _is_first_format(run)]
    sound = [run for run in first_format if _is_sound_first_format(folders[run])]
    for run in first_format:
        as_of = Window(date.fromisoformat(run.summary["spending"]["as_of"]))
        convert_results(folders[run], as_of, is_first=run is runs[0], has_transactions=run in sound)
    if holder in first_format:
        told = [(run, folders[run]) for run in runs if is_readable(folders[run] / "concerns.parquet")]
        gather_history(told, folders[holder] / "history" / "history.parquet")
    for folder in folders.values():
        for path in filter(is_readable, (folder / "concerns.parquet", *folder.glob("history/*.parquet"))):
            if "reason" in pq.read_schema(path).names:
                add_sentences(path, currency)

    ledger, buckets = sorted(folders[holder].glob("ledger/*.parquet")), 1
    is_whole = len(ledger) == holder.summary["spending"].get("parts") and all(map(is_readable, ledger))
    if holder in sound or (holder not in first_format and is_whole):
        buckets = convert_ledgers(folders[holder], {run.number: folders[run] for run in sound}, ledger)
        sync_tree(store.home, [path for path in folders[holder].rglob("*") if path.is_file()])

    with store.transaction() as session:
        for run in runs:
            last_upload = max(numbers.get(each, 0) for each in run.upload_ids)
            spending = run.summary["spending"] | {"buckets": buckets, "last_upload": last_upload}
            run.summary = run.summary | {"spending": spending}
            session.execute(update(Run).filter_by(id=run.id).values(summary=run.summary))


def _is_first_format(run: Run) -> bool:
    """It recorded no method, though an erasure may since have written out the defaults."""
    return run.summary.get("method", {}).get("concerns", {}).get("version", 1) == 1


def _is_sound_first_format(folder: Path) -> bool:
    transactions = list(folder.glob("transactions/*.parquet"))
    return bool(transactions) and all(map(is_readable, (*transactions, folder / "texts.parquet")))
