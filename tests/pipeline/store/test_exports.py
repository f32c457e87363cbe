"""An export's folder holds one run's tables, whatever else is going on."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from dashboard.reports import analysis_files
from dashboard.reports.analysis_files import write_analysis, write_export
from pipeline.services.runs import making
from pipeline.services.runs.exports import exporting
from tests.books import casino_nights, decide, weekly_shop

ROWS = weekly_shop("A") + casino_nights("A", [250, 252, 255])


def runs_in(folder):
    tables = [
        *(pd.read_csv(path, dtype=str) for path in folder.glob("*.csv")),
        *map(pd.read_parquet, folder.glob("*.parquet")),
    ]
    summaries = [json.loads(path.read_text()) for path in folder.glob("summary.json")]
    return {run for rows in tables for run in rows.run_id} | {summary["run_id"] for summary in summaries}


def test_a_run_does_not_end_in_the_middle_of_an_export(desk, store, tmp_path):
    desk.add(ROWS)
    first = desk.run()
    with ThreadPoolExecutor() as pool:
        with exporting(store, None, "tester") as view:
            second = pool.submit(desk.run)
            assert store.is_locked(desk.id)
            write_export(view, tmp_path / "out", contours=True)
        assert second.result().run.number == 2
    assert runs_in(tmp_path / "out") == {first.run.id}


def test_an_export_that_starts_as_a_run_ends_has_that_run(desk, store, tmp_path, monkeypatch):
    desk.add(ROWS)
    desk.run()
    started, exports, seal = threading.Event(), [], making.seal

    def export():
        started.set()
        with exporting(store, None, "tester") as view:
            return write_export(view, tmp_path / "out", contours=True)

    def start_export(*arguments):
        exports.append(pool.submit(export))
        started.wait()
        seal(*arguments)

    with ThreadPoolExecutor() as pool:
        monkeypatch.setattr(making, "seal", start_export)
        second = desk.run()
        assert len(exports[0].result()) == 12
    assert runs_in(tmp_path / "out") == {second.run.id}


def test_exports_to_one_folder_take_turns(desk, tmp_path):
    desk.add(ROWS)
    runs = [desk.run().run for _ in range(2)] * 2
    with ThreadPoolExecutor(4) as pool:
        written = list(pool.map(lambda run: write_export(desk.view(run), tmp_path / "out", False), runs))
    assert all(path.exists() for path in written[0]) and len(runs_in(tmp_path / "out")) == 1


def test_a_failed_export_never_leaves_two_runs(desk, tmp_path, monkeypatch):
    desk.add(ROWS)
    decide(first := desk.run(), "A")
    second, out, replace = desk.run(), tmp_path / "out", Path.replace
    before = {path: path.read_bytes() for path in write_export(desk.view(first.run), out, True)}

    def fail(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(analysis_files, "cases_table", fail)
        write_export(second, out, False)
    assert before == {path: path.read_bytes() for path in out.glob("[!.]*")}

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(
            Path, "replace", lambda old, new: (fail if new.name == "months.csv" else replace)(old, new)
        )
        write_export(second, out, False)
    assert runs_in(out) == {second.run.id} and not (out / "summary.json").exists()


def test_an_analysis_clears_an_exports_casework_and_nobody_elses_files(desk, tmp_path):
    desk.add(ROWS)
    write_export(view := desk.run(), out := tmp_path / "out", True)
    (out / "cases.csv").write_text("my own\n")
    written = write_analysis(view, out, False)
    assert set(out.glob("[!.]*")) == {*written, out / "cases.csv"}
