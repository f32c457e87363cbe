import subprocess
import sys
from datetime import timedelta

from sqlalchemy import update

from pipeline.store.jobs import (
    JobStatus,
    active_jobs,
    cancel_job,
    claim_next,
    enqueue,
    latest_job,
    update_job,
)
from pipeline.store.records import Job, now


def test_one_job_of_each_task_runs_at_a_time_in_order(desk, store):
    first, second, read = (enqueue(store, task, desk.id, "tester") for task in ("analyse", "analyse", "read"))
    assert [claim_next(store).id, claim_next(store).id, claim_next(store)] == [first.id, read.id, None]
    update_job(store, active_jobs(store)[0], status=JobStatus.DONE)
    assert claim_next(store).id == second.id


def test_a_cancelled_job_learns_of_it_and_stays_cancelled(desk, store):
    enqueue(store, "analyse", desk.id, "tester")
    job = claim_next(store)
    cancel_job(store, job.id, "Cancelled.")
    assert not update_job(store, job, status=JobStatus.DONE)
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


def test_a_resumable_job_is_taken_over_twice_and_its_old_worker_is_told(desk, store):
    enqueue(store, "analyse", desk.id, "tester")
    for waiting in ([JobStatus.QUEUED], [JobStatus.QUEUED], []):
        job = claim_next(store, resumable=True)
        with store.transaction() as session:
            session.execute(update(Job).values(heartbeat=now() - timedelta(minutes=5)))
        assert [each.status for each in active_jobs(store)] == waiting
        assert not update_job(store, job, done=0.5)
    assert latest_job(store, ["analyse"], desk.id).status == JobStatus.FAILED
