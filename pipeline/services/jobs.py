"""The queue of slow work. Pages read a job's record, so it outlives a reload, and so does its failure."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from sqlalchemy import ColumnElement, exists, select, update
from sqlalchemy.orm import aliased

from pipeline.store.home import Store
from pipeline.store.kinds import ACTIVE, JobStatus, Task
from pipeline.store.records import Job

MOST_ATTEMPTS = 3  # A job that exhausts memory would kill one worker after another.


def enqueue(store: Store, task: Task, book_id: str | None, actor: str, **arguments: object) -> Job:
    job = Job(task=task, book_id=book_id, actor=actor, arguments=arguments, status=JobStatus.QUEUED)
    with store.transaction() as session:
        session.add(job)
    return job


def enqueue_once(store: Store, task: Task, book_id: str | None, actor: str, **arguments: object) -> Job:
    """For work that its arguments fully describe. If the same is already waiting or running, that job."""
    wanted = task, book_id, arguments
    same = (job for job in active_jobs(store) if (job.task, job.book_id, job.arguments) == wanted)
    return next(same, None) or enqueue(store, task, book_id, actor, **arguments)


@contextmanager
def next_job(store: Store, resumable: bool = False) -> Iterator[Job | None]:
    """Start the oldest waiting job, and hold its lock as a sign of life.

    One of each task runs at a time, as each can use every core. But where jobs are `resumable` there are workers to
    share them, and each can read a file of its own.
    """
    running = aliased(Job)
    is_next: ColumnElement[bool] = ~exists().where(
        running.status == JobStatus.RUNNING, running.task == Job.task
    )
    if resumable:
        is_next |= Job.task == Task.READ
    oldest = select(Job.id).where(Job.status == JobStatus.QUEUED, is_next).order_by(Job.created_at).limit(1)
    with ExitStack() as held:
        with store.lock("jobs"), store.transaction() as session:
            job = None
            if job_id := session.scalar(oldest):
                held.enter_context(store.lock(f"job-{job_id}"))
                job = session.scalar(
                    update(Job)
                    .filter_by(id=job_id, status=JobStatus.QUEUED)
                    .values(status=JobStatus.RUNNING, stage="Starting", pid=os.getpid())
                    .values(attempts=Job.attempts + 1, resumable=resumable)
                    .returning(Job)
                )
        yield job


def update_job(store: Store, job: Job, **values: Any) -> bool:
    """Record progress or an ending. False means that the job was cancelled, or given to another worker."""
    same = update(Job).filter_by(id=job.id, status=job.status, attempts=job.attempts)
    with store.transaction() as session:
        return session.scalar(same.values(**values).returning(Job.id)) is not None


def cancel_job(store: Store, job_id: str, message: str) -> None:
    with store.transaction() as session:
        active = update(Job).where(Job.id == job_id, Job.status.in_(ACTIVE))
        session.execute(active.values(status=JobStatus.CANCELLED, message=message))


def dismiss_job(store: Store, job_id: str) -> None:
    with store.transaction() as session:
        session.get_one(Job, job_id).message = None


def find_job(store: Store, job_id: str) -> Job | None:
    with store.transaction() as session:
        return session.get(Job, job_id)


def active_jobs(store: Store) -> list[Job]:
    """Those waiting or running, oldest first. Any whose process has died goes back in the queue, or fails."""
    with store.transaction() as session:
        jobs = list(session.scalars(select(Job).where(Job.status.in_(ACTIVE)).order_by(Job.created_at)))
    dead = [job for job in jobs if job.status == JobStatus.RUNNING and not store.is_locked(f"job-{job.id}")]
    for job in dead:
        if job.resumable and job.attempts < MOST_ATTEMPTS:
            update_job(store, job, status=JobStatus.QUEUED, stage="Waiting to start again", done=0)
        else:
            message = "The work was stopped from outside, by a restart or a lack of memory."
            update_job(store, job, status=JobStatus.FAILED, message=message)
    return active_jobs(store) if dead else jobs


def any_waiting(jobs: list[Job]) -> bool:
    return any(job.status == JobStatus.QUEUED for job in jobs)


def recent_jobs(store: Store, tasks: list[Task], book_id: str | None, limit: int = 50) -> list[Job]:
    """The latest first."""
    with store.transaction() as session:
        jobs = select(Job).filter_by(book_id=book_id).where(Job.task.in_(tasks))
        return list(session.scalars(jobs.order_by(Job.created_at.desc()).limit(limit)))


def latest_job(store: Store, tasks: list[Task], book_id: str) -> Job | None:
    return next(iter(recent_jobs(store, tasks, book_id, 1)), None)
