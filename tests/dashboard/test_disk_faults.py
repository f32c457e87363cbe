import errno
import os
import sqlite3
import subprocess
import sys

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from dashboard.jobs import runner
from pipeline.core.disk_faults import disk_fault
from pipeline.services.jobs import enqueue, find_job
from pipeline.store.home import Store
from tests.books import weekly_shop, write_statement

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and limits on files")


def fill_sqlite():
    connection = sqlite3.connect(":memory:")
    connection.executescript("PRAGMA max_page_count = 2; CREATE TABLE t AS SELECT zeroblob(99999)")


def fill_with_arrow():
    with pa.OSFile("/dev/full", "w") as full:
        pq.write_table(pa.table({"a": [1]}), full)


def fill_with_duckdb():
    duckdb.sql("COPY (SELECT 1) TO '/dev/full' (FORMAT parquet, USE_TMP_FILE false)")


@pytest.mark.parametrize("fill", [fill_sqlite, fill_with_arrow, fill_with_duckdb])
def test_a_job_says_that_the_disk_is_full_whichever_library_found_out(fill, store, monkeypatch, caplog):
    monkeypatch.setattr(runner, "do_job", lambda *_: fill())
    job = enqueue(store, "analyse", None, "tester")
    runner.work()
    assert find_job(store, job.id).message.startswith("The disk is full")
    assert caplog.messages == [find_job(store, job.id).message]


def test_other_failures_are_not_blamed_on_the_disk():
    assert "read-only" in disk_fault(OSError(errno.EROFS, "whatever"))
    assert not any(map(disk_fault, [FileNotFoundError(errno.ENOENT, "gone"), ValueError("full")]))


def test_a_command_gives_one_line_and_the_book_survives(desk, store, clientlens, tmp_path):
    rows = [(*row[:3], os.urandom(40).hex()) for client in range(200) for row in weekly_shop(client)]
    arguments = [
        "import",
        write_statement(tmp_path / "rows.csv", rows),
        "--book",
        "Test book",
        "--no-analyse",
    ]
    limited = ["prlimit", "--fsize=200000", sys.executable, "-m", "dashboard", *arguments]
    failed = subprocess.run(limited, capture_output=True, text=True)
    assert failed.returncode == 2 and failed.stderr.splitlines()[1:] == [
        "Error: The disk is full, or a limit on its use has been reached. Make room, and try again."
    ]
    assert "8,000 kept" in clientlens(*arguments).stdout


def test_a_volume_that_another_user_owns_opens_and_its_files_are_private(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    (home := tmp_path / "volume").mkdir()
    monkeypatch.setattr(type(home), "chmod", refuse)
    usual = os.umask(0o022)
    try:
        _ = Store(home).secret
    finally:
        os.umask(usual)
    assert {path.name for path in home.iterdir() if path.stat().st_mode & 0o077} <= {"locks"}
