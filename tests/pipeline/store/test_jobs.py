import subprocess
import sys
from datetime import timedelta

from sqlalchemy import update

from pipeline.store.jobs import JobStatus, active_jobs, claim_next, enqueue, latest_job, update_job
from pipeline.store.records import Job, now


def test_one_job_of_each_task_runs_at_a_time_in_order(desk, store):
    first, second, read = (enqueue(store, task, desk.id, "tester") for task in ("analyse", "analyse", "read"))
    assert [claim_next(store).id, claim_next(store).id, claim_next(store)] == [first.id, read.id, None]
    update_job(store, first.id, status=JobStatus.DONE)
    assert claim_next(store).id == second.id


def test_a_cancelled_job_learns_of_it_and_stays_cancelled(desk, store):
    job = enqueue(store, "analyse", desk.id, "tester")
    claim_next(store)
    assert update_job(store, job.id, status=JobStatus.CANCELLED)
    assert not update_job(store, job.id, status=JobStatus.DONE)
    assert latest_job(store, ["analyse"], desk.id).status == JobStatus.CANCELLED


def test_a_job_whose_process_is_gone_or_silent_has_failed(desk, store):
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    for sign in ({"pid": gone.pid}, {"host": "elsewhere", "heartbeat": now() - timedelta(minutes=5)}):
        enqueue(store, "analyse", desk.id, "tester")
        job = claim_next(store)
        assert [each.id for each in active_jobs(store)] == [job.id]
        with store.transaction() as session:
            session.execute(update(Job).filter_by(id=job.id).values(sign))
        assert active_jobs(store) == []
        assert "stopped" in latest_job(store, ["analyse"], desk.id).message
