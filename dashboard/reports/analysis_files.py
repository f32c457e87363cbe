"""The files that `clientlens analyse` and `clientlens export` write. A folder never mixes two runs' files."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from dashboard.reports.spreadsheets import Sheet, write_csv
from pipeline.core.files import UNFINISHED, sync
from pipeline.core.threads import on_every_core
from pipeline.views.case_queues import cases_table
from pipeline.views.cases import cases
from pipeline.views.results import (
    NOTICE,
    RESULTS,
    TRANSACTIONS,
    decisions_table,
    result_parts,
    result_summary,
    transaction_parts,
)
from pipeline.views.run_view import RunView

_SUMMARY = "summary.json"
_RESULT_FILES = (_SUMMARY, "transactions.parquet", *(f"{name}.csv" for name in RESULTS))
_WITHOUT_NOTICE = ("segments", "months")
_REPETITIVE = [
    *(field.name for field in TRANSACTIONS if field.type != pa.float64() and field.name != "text"),
    "run_id",
    "as_of",
]


def write_analysis(view: RunView, folder: Path, contours: bool) -> list[Path]:
    return _publish(folder, lambda staging: _write_results(view, staging, contours, {}))


def write_export(view: RunView, folder: Path, contours: bool) -> list[Path]:
    """With what people have recorded, which only a stored book has, and with the run's id and date on every row."""
    spending = view.summary.spending
    stamp = {"run_id": view.run.id, "as_of": str(spending.as_of if spending else view.run.created_at.date())}

    def write(staging: Path) -> list[Path]:
        written = _write_results(view, staging, contours, stamp)
        casework = {"decisions": decisions_table(view), "cases": cases_table(cases(view))}
        return written + [_write_table(staging, name, [rows], stamp) for name, rows in casework.items()]

    return _publish(folder, write)


def _publish(folder: Path, write: Callable[[Path], list[Path]]) -> list[Path]:
    """Every file is written aside first. Then all the old ones go, before any new one comes."""
    folder.mkdir(parents=True, exist_ok=True)
    staging = folder / f".clientlens{UNFINISHED}"
    with FileLock(folder / ".clientlens.lock"):
        shutil.rmtree(staging, ignore_errors=True)  # A killed writer's.
        staging.mkdir()
        try:
            written = write(staging)
            sync(*written)
            for name in (*_RESULT_FILES, *_earlier_casework(folder)):
                (folder / name).unlink(missing_ok=True)
            sync(folder)
            # The summary comes last, as the sign that all are there.
            for path in sorted(written, key=lambda path: path.name == _SUMMARY):
                path.replace(folder / path.name)
            sync(folder)
        finally:
            shutil.rmtree(staging)
    return [folder / path.name for path in written]


def _earlier_casework(folder: Path) -> Iterator[str]:
    """Only an export's. The names are common enough for someone's own files."""
    for path in (folder / "decisions.csv", folder / "cases.csv"):
        with suppress(FileNotFoundError), path.open("rb") as file:
            if b",run_id,as_of" in file.readline():
                yield path.name


def _write_results(view: RunView, folder: Path, contours: bool, stamp: Mapping[str, str]) -> list[Path]:
    """`stamp` has columns to add to every table."""

    def write(name: str) -> Path:
        if name == "transactions":
            return _write_transactions(view, folder / f"{name}.parquet", stamp)
        return _write_table(folder, name, result_parts(view, name), stamp)

    written = list(
        on_every_core(write, ["transactions", *(name for name in RESULTS if contours or name != "contours")])
    )
    summary = json.dumps(result_summary(view) | dict(stamp), indent=2, default=str)
    (folder / _SUMMARY).write_text(summary + "\n", encoding="utf-8")
    return [*written[1:], written[0], folder / _SUMMARY]


def _write_table(folder: Path, name: str, parts: Iterable[pd.DataFrame], stamp: Mapping[str, str]) -> Path:
    with (path := folder / f"{name}.csv").open("wb") as file:
        notice = None if name in _WITHOUT_NOTICE else NOTICE
        write_csv(Sheet(name, (part.assign(**stamp) for part in parts), notice), file)
    return path


def _write_transactions(view: RunView, path: Path, stamp: Mapping[str, str]) -> Path:
    def stamped(rows: pa.Table) -> pa.Table:
        for name, value in stamp.items():
            rows = rows.append_column(name, pa.repeat(value, len(rows)))
        return rows

    parts = map(stamped, transaction_parts(view))
    with pq.ParquetWriter(
        path, next(parts).schema, use_dictionary=_REPETITIVE, write_statistics=["date"], store_schema=False
    ) as file:
        for rows in parts:
            file.write_table(rows)
    return path
