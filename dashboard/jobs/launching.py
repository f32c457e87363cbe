"""Get a queued job started: on Celery if there is Redis, or else on the spare worker or as a background callback."""

import dash
import diskcache
import multiprocess
from dash import DiskcacheManager, Input, Output, set_props

from dashboard.commands.tuning import tune_process
from dashboard.jobs.runner import work
from dashboard.jobs.spare import call_spare, start_spare
from dashboard.settings import Settings
from pipeline.services.jobs import active_jobs, any_waiting
from pipeline.services.opening import get_store
from pipeline.store.kinds import JobStatus
from pipeline.store.records import Job, new_id


class _Manager(DiskcacheManager):
    def terminate_job(self, job: object) -> None:
        """Dash kills a background callback when it is started again. A worker stops only if its job is cancelled."""


def background_manager() -> DiskcacheManager | None:
    """None with Redis, so that no request can make a web machine do a worker's job."""
    if Settings().redis_url:
        return None
    # A forked child inherits the server's threads' locks, and can hang on them.
    multiprocess.set_start_method("spawn", force=True)
    dash.callback(
        Output("worker-end", "data"),
        Input("worker-start", "data"),
        background=True,
        interval=2000,
        prevent_initial_call=True,
    )(run_worker)
    # diskcache unpickles what it finds, so it lives in the private data folder.
    return _Manager(diskcache.Cache(get_store().home / "cache"))


def run_worker(_: str) -> bool:
    """It takes its jobs from the database, so nothing that the browser sends can steer it."""
    tune_process()
    work()
    return True


def launch() -> None:
    """From a callback."""
    if Settings().redis_url:
        from dashboard.jobs.cluster import call_worker

        for job in active_jobs(get_store()):
            if job.status == JobStatus.QUEUED:
                call_worker()
    elif not call_spare():
        set_props("worker-start", {"data": new_id()})


def launch_now() -> None:
    """Get a worker ready, and start on whatever is waiting before any browser has asked."""
    if not Settings().redis_url:
        start_spare()
        if any_waiting(active_jobs(get_store())):
            call_spare()


def is_unattended(active: list[Job]) -> bool:
    """Whether jobs are waiting with no worker to do them."""
    if not (Settings().redis_url and any_waiting(active)):
        return False
    from dashboard.jobs.cluster import has_worker

    return not has_worker()
