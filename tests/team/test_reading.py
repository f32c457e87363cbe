import os
import signal
import sys

import pytest

from dashboard.jobs import tasks
from dashboard.jobs.launching import launch
from pipeline.services.jobs import active_jobs, recent_jobs
from pipeline.services.uploads.drafts import Drafts
from pipeline.store.kinds import JobStatus, Task
from pipeline.views.books import BookView
from pipeline.views.viewer import Viewer
from tests.books import weekly_shop, write_statement
from tests.serving import eventually


@pytest.mark.parametrize("is_killed", [False, True])
def test_two_workers_share_the_reading_of_files(desk, store, tmp_path, start, monkeypatch, is_killed):
    monkeypatch.setattr(tasks, "READ_AT_ONCE_BYTES", 0)
    drafts, viewer = Drafts(store), Viewer("tester")
    book = BookView.open(store, desk.id, viewer).book
    for client in "ABC":
        with write_statement(tmp_path / "a.csv", weekly_shop(client)).open("rb") as file:
            tasks.read_soon(drafts.receive(file, "a.csv", viewer, book))
    (tmp_path / "hold").touch()
    workers = [start(sys.executable, "-m", "tests.team.reading_worker") for _ in range(2)]
    launch()

    eventually(lambda: all((tmp_path / f"began-by-{worker.pid}").exists() for worker in workers))
    if is_killed:
        os.killpg(workers[0].pid, signal.SIGKILL)
    (tmp_path / "hold").unlink()
    eventually(lambda: not active_jobs(store))

    jobs = recent_jobs(store, [Task.READ], desk.id)
    assert {job.status for job in jobs} == {JobStatus.DONE}
    assert sorted(job.attempts for job in jobs) == [1, 1, 1 + is_killed]
    read = drafts.waiting("tester", desk.id)
    assert [(draft.effect.only_client, draft.effect.receipt.kept) for draft in read] == [
        (each, 40) for each in "ABC"
    ]
