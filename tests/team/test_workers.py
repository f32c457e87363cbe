import os
import signal
import sys

import pandas as pd
import psutil
import pytest

from dashboard.jobs.cluster import has_worker
from pipeline.services.jobs import enqueue, latest_job
from pipeline.store.kinds import ACTIVE, JobStatus
from pipeline.store.runs import book_runs
from pipeline.views.results import RESULTS
from tests.books import Desk, result_table
from tests.serving import eventually


@pytest.mark.parametrize("killed", [None, "the helper", "the one in charge"])
def test_two_workers_give_what_one_process_gives(desk, store, town_files, tmp_path, start, killed):
    alone = Desk(store, tmp_path, "Alone")
    for path in town_files:
        desk.add_file(path)
        alone.add_file(path)
    (tmp_path / "hold").touch()
    workers = [start(sys.executable, "-m", "tests.team.worker") for _ in range(2)]
    enqueue(store, "analyse", desk.id, "tester", manager=None)

    def job():
        return latest_job(store, ["analyse"], desk.id)

    eventually(lambda: all(any(tmp_path.glob(f"began-score-*-by-{worker.pid}")) for worker in workers))
    assert has_worker()
    if killed:
        in_charge = psutil.Process(job().pid).ppid()
        (victim,) = (each for each in workers if (each.pid == in_charge) == (killed == "the one in charge"))
        os.killpg(victim.pid, signal.SIGKILL)
    (tmp_path / "hold").unlink()
    eventually(lambda: job().status not in ACTIVE)

    assert (job().status, job().attempts) == (JobStatus.DONE, 2 if killed == "the one in charge" else 1)
    with store.transaction() as session:
        (run,) = book_runs(session, desk.id)
    assert list(store.folder(run).parent.iterdir()) == [store.folder(run)]
    shared, single = desk.view(run), alone.run()
    split = {"spending": {"buckets"}}
    assert shared.summary.model_dump(exclude=split) == single.summary.model_dump(exclude=split)
    for name in RESULTS:
        pd.testing.assert_frame_equal(
            result_table(shared, name), result_table(single, name), check_exact=True
        )
    logs = "".join(worker.log.read_text() for worker in workers)
    assert "(analyse) done" in logs and "SIM-" not in logs and "File " not in logs
