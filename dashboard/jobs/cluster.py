"""Celery's workers. Messages only wake them, so losing one loses nothing.

Jobs are claimed in the database. A run's buckets are claimed by locks, which a killed worker releases.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlencode

from celery import Celery, bootsteps, signals
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from threadpoolctl import threadpool_limits

from dashboard.jobs.runner import work
from dashboard.logs import log_failure
from dashboard.settings import Settings
from pipeline.run.buckets import Buckets, Step
from pipeline.services.jobs import active_jobs, any_waiting
from pipeline.services.opening import get_store

HEARTBEAT_SECONDS = 3
_PRESENT = "clientlens:worker-present"

celery = Celery("clientlens")
celery.add_defaults(
    lambda: {
        "broker_url": redis_address(),
        "broker_transport_options": {"socket_connect_timeout": 2, "max_retries": 1},
        "task_default_queue": "clientlens",
        "task_ignore_result": True,
        "task_publish_retry": False,
        "worker_prefetch_multiplier": 1,
        "worker_max_memory_per_child": 1_000_000,  # Kilobytes, kept between tasks.
        "worker_enable_remote_control": False,
    }
)


def redis_address() -> str:
    """Left to itself, Celery checks no certificate."""
    address = Settings().redis_url or ""
    if not address.lower().startswith("rediss:"):
        return address
    base, _, query = address.partition("?")
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"} | dict(parse_qsl(query))
    return f"{base}?{urlencode(options)}"


def call_worker() -> None:
    with suppress(OperationalError):  # Workers also look for themselves.
        _do_jobs.apply_async(expires=10 * HEARTBEAT_SECONDS)


def has_worker() -> bool:
    try:
        return bool(_redis(redis_address()).exists(_PRESENT))
    except RedisError:
        return False


def on_the_cluster(buckets: Buckets, step: Step) -> Iterator[object]:
    """Others take buckets from the front, and this process from the back. It then does any that they dropped."""
    numbers = range(buckets.plan.buckets)
    with suppress(OperationalError):
        for bucket in numbers[:-1]:
            _do_bucket.delay(buckets.folder.relative_to(get_store().home).as_posix(), step, bucket)
    waiting = list(numbers)
    for wait in (False, True):
        for bucket in waiting[::-1]:
            if bucket in waiting:
                _do_once(buckets, step, bucket, wait)
                for finished in list(filter(partial(buckets.is_done, step), {bucket, *waiting[:50]})):
                    waiting.remove(finished)
                    yield finished


def _do_once(buckets: Buckets, step: Step, bucket: int, wait: bool) -> None:
    with get_store().lock(f"bucket-{buckets.folder.name}-{bucket}", wait) as is_held:
        if is_held and not buckets.is_done(step, bucket):
            with threadpool_limits(1):  # There is a process for each core.
                buckets.do(step, bucket)


@celery.task(name="do_jobs")
def _do_jobs() -> None:
    work(on_the_cluster)


@celery.task(name="do_bucket")
def _do_bucket(folder: str, step: Step, bucket: int) -> None:
    try:
        _do_once(Buckets(get_store().home / folder), step, bucket, wait=False)
    except FileNotFoundError:
        pass  # The run has ended without this worker.
    except Exception as error:  # Celery would log its message, which can quote a client's data.
        log_failure(error)


class _Heartbeat(bootsteps.StartStopStep):
    """Says that this worker is there, and finds jobs that nobody was told of or that a killed worker left."""

    requires: ClassVar = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, consumer: Any) -> None:
        self.beat()
        self._timer = consumer.timer.call_repeatedly(HEARTBEAT_SECONDS, self.beat)

    def stop(self, consumer: Any) -> None:
        if self._timer:
            self._timer.cancel()

    def beat(self) -> None:
        try:
            _redis(redis_address()).set(_PRESENT, 1, ex=4 * HEARTBEAT_SECONDS)
            if any_waiting(active_jobs(get_store())):
                call_worker()
        except Exception as error:
            log_failure(error)


celery.steps["consumer"].add(_Heartbeat)


@signals.worker_process_init.connect
def _leave_the_parents_connections(**_: object) -> None:
    get_store().engine.dispose(close=False)


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(url, socket_connect_timeout=2, socket_timeout=2)
