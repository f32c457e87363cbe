"""Take jobs from the database and do them, keeping each one's record up to date."""

from __future__ import annotations

import os
import threading
import time
from typing import TYPE_CHECKING

from dashboard.jobs.tasks import do_job
from dashboard.logs import explain, log_failure, logger
from pipeline.core.disk_faults import disk_fault
from pipeline.services.jobs import next_job, update_job
from pipeline.services.opening import get_store
from pipeline.store.home import Store
from pipeline.store.kinds import JobStatus
from pipeline.store.records import Job

if TYPE_CHECKING:
    from pipeline.run.buckets import Workers

CHECK_SECONDS = 0.5
ENDING_TRIES = 1200


def load_analysis() -> None:
    """Load the libraries and tables that a run would otherwise wait for."""
    import pandas as pd

    import pipeline.segments.search
    import pipeline.services.runs.making  # noqa: F401
    from pipeline.parties import categorise

    categorise(pd.DataFrame({"merchant": ["TESCO STORES LEEDS", "J SMITH", "HARBOUR NOODLE MANCHES"]}))


def work(cluster: Workers | None = None) -> None:
    """Until no job is waiting. On a `cluster`, others help with a run, and take over if this process is killed."""
    try:
        _work(get_store(), cluster)
    except Exception as error:
        # Left to Python or Celery, its message would be logged, and could quote a client.
        log_failure(error)


def _work(store: Store, cluster: Workers | None) -> None:
    while True:
        with next_job(store, resumable=cluster is not None) as job:
            if job is None:
                return
            started = time.monotonic()
            logger.info("Job %s (%s) started, attempt %d", job.id, job.task, job.attempts)
            status = _run(store, job, cluster)
        logger.info("Job %s (%s) %s after %.1f s", job.id, job.task, status, time.monotonic() - started)


def _run(store: Store, job: Job, workers: Workers | None) -> JobStatus:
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
                if not disk_fault(error):  # The job itself reports that, once.
                    log_failure(error)

    threading.Thread(target=watch_for_cancelling, daemon=True).start()
    try:
        status = JobStatus.DONE
        message = do_job(store, job, lambda stage, done: report(stage=stage, done=done), workers)
    except Exception as error:
        status, message = JobStatus.FAILED, explain(error)
    finished.set()
    _record_ending(store, job, status, message)
    return status


def _record_ending(store: Store, job: Job, status: JobStatus, message: str | None) -> None:
    """The disk that failed the job may have no room for saying so. Giving up would blame a restart."""
    for _ in range(ENDING_TRIES):
        try:
            update_job(store, job, status=status, message=message)
            return
        except Exception as error:
            if not disk_fault(error):
                raise
            time.sleep(CHECK_SECONDS)
    update_job(store, job, status=status, message=message)
