"""Take jobs from the database and do them, keeping each one's record up to date."""

import os
import threading
import time

from dashboard.jobs.tasks import TASKS
from dashboard.logs import UNEXPECTED, log_failure, logger
from dashboard.settings import get_store
from pipeline.errors import InputError
from pipeline.store.home import Store
from pipeline.store.jobs import JobStatus, Task, next_job, update_job
from pipeline.store.records import Job

CHECK_SECONDS = 0.5


def work(resumable: bool = False) -> None:
    """Until no job is waiting. A `resumable` job goes back in the queue if this process is killed."""
    store = get_store()
    while True:
        with next_job(store, resumable) as job:
            if job is None:
                return
            started = time.monotonic()
            logger.info("Job %s (%s) started, attempt %d", job.id, job.task, job.attempts)
            status = _run(store, job)
        logger.info("Job %s (%s) %s after %.1f s", job.id, job.task, status, time.monotonic() - started)


def _run(store: Store, job: Job) -> JobStatus:
    finished = threading.Event()

    def report(**values: object) -> None:
        if not update_job(store, job, **values) and not finished.is_set():
            # Cancelled. A library call cannot be interrupted, and files count only once they are recorded.
            os._exit(0)

    def watch_for_cancelling() -> None:
        while not finished.wait(CHECK_SECONDS):
            try:
                report(pid=job.pid)
            except Exception as error:  # A busy or restarting database must not end the watch.
                log_failure(error)

    threading.Thread(target=watch_for_cancelling, daemon=True).start()
    try:
        status = JobStatus.DONE
        message = TASKS[Task(job.task)](store, job, lambda stage, done: report(stage=stage, done=done))
    except InputError as error:
        status, message = JobStatus.FAILED, error.plain
    except Exception as error:
        log_failure(error)
        status, message = JobStatus.FAILED, UNEXPECTED
    finished.set()
    update_job(store, job, status=status, message=message)
    return status
