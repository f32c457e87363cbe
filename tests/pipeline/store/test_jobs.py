from pipeline.services.jobs import active_jobs, cancel_job, enqueue, latest_job, next_job, update_job
from pipeline.store.kinds import JobStatus


def test_one_job_of_each_task_runs_at_a_time_in_order(desk, store):
    first, second, read = (enqueue(store, task, desk.id, "tester") for task in ("analyse", "analyse", "read"))
    with next_job(store) as one, next_job(store) as other, next_job(store) as none:
        assert [one.id, other.id, none] == [first.id, read.id, None]
        update_job(store, one, status=JobStatus.DONE)
    with next_job(store) as job:
        assert job.id == second.id


def test_workers_share_the_reading_of_files_but_one_machine_reads_them_in_turn(desk, store):
    for task in ("read", "read", "analyse", "analyse"):
        enqueue(store, task, desk.id, "tester")
    with next_job(store) as read, next_job(store) as analysis, next_job(store) as none:
        assert (read.task, analysis.task, none) == ("read", "analyse", None)
        with next_job(store, resumable=True) as other, next_job(store, resumable=True) as none:
            assert (other.task, none) == ("read", None)


def test_a_cancelled_job_learns_of_it_and_stays_cancelled(desk, store):
    enqueue(store, "analyse", desk.id, "tester")
    with next_job(store) as job:
        cancel_job(store, job.id, "Cancelled.")
        assert not update_job(store, job, status=JobStatus.DONE)
    assert latest_job(store, ["analyse"], desk.id).status == JobStatus.CANCELLED


def test_a_job_that_its_worker_has_let_go_of_has_failed(desk, store):
    enqueue(store, "analyse", desk.id, "tester")
    with next_job(store) as job:
        assert [each.id for each in active_jobs(store)] == [job.id]
    assert active_jobs(store) == []
    assert "stopped" in latest_job(store, ["analyse"], desk.id).message


def test_a_resumable_job_is_taken_over_twice_and_its_old_worker_is_told(desk, store):
    enqueue(store, "analyse", desk.id, "tester")
    for waiting in ([JobStatus.QUEUED], [JobStatus.QUEUED], []):
        with next_job(store, resumable=True) as job:
            pass
        assert [each.status for each in active_jobs(store)] == waiting
        assert not update_job(store, job, done=0.5)
    assert latest_job(store, ["analyse"], desk.id).status == JobStatus.FAILED
