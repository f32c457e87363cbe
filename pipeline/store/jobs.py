"""The queue of slow work. Pages read a job's record, so it outlives a reload, and so does its failure."""

import os
import socket
from datetime import timedelta
from enum import StrEnum
from typing import Any

import psutil
from sqlalchemy import exists, select, update
from sqlalchemy.orm import aliased

from pipeline.store.home import Store
from pipeline.store.records import Job, now

# Long enough for a library call that holds up the heartbeat's thread.
SILENCE_MEANS_DEAD = timedelta(minutes=2)
MOST_ATTEMPTS = 3  # A job that exhausts memory would kill one worker after another.


class JobStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (JobStatus.QUEUED, JobStatus.RUNNING)


def enqueue(store: Store, task: str, book_id: str | None, actor: str, **arguments: object) -> Job:
    job = Job(task=task, book_id=book_id, actor=actor, arguments=arguments, status=JobStatus.QUEUED)
    with store.transaction() as session:
        session.add(job)
    return job


def claim_next(store: Store, resumable: bool = False) -> Job | None:
    """Start the oldest waiting job. One of each task runs at a time, as each can use every core."""
    waiting, running = aliased(Job), aliased(Job)
    oldest = (
        select(waiting.id)
        .where(waiting.status == JobStatus.QUEUED)
        .where(~exists().where(running.status == JobStatus.RUNNING, running.task == waiting.task))
        .order_by(waiting.created_at)
        .limit(1)
    )
    with store.lock("jobs"), store.transaction() as session:
        return session.scalar(
            update(Job)
            .where(Job.id == oldest.scalar_subquery(), Job.status == JobStatus.QUEUED)
            .values(status=JobStatus.RUNNING, stage="Starting", heartbeat=now())
            .values(
                host=socket.gethostname(), pid=os.getpid(), attempts=Job.attempts + 1, resumable=resumable
            )
            .returning(Job)
        )


def update_job(store: Store, job: Job, **values: Any) -> bool:
    """Record progress or an ending. False means that the job was cancelled, or given to another worker."""
    same = update(Job).filter_by(id=job.id, status=job.status, attempts=job.attempts)
    with store.transaction() as session:
        return session.scalar(same.values(heartbeat=now(), **values).returning(Job.id)) is not None


def cancel_job(store: Store, job_id: str, message: str) -> None:
    with store.transaction() as session:
        active = update(Job).where(Job.id == job_id, Job.status.in_(ACTIVE))
        session.execute(active.values(status=JobStatus.CANCELLED, message=message))


def dismiss_job(store: Store, job_id: str) -> None:
    with store.transaction() as session:
        session.get_one(Job, job_id).message = None


def active_jobs(store: Store) -> list[Job]:
    """Those waiting or running, oldest first. Any whose process has died goes back in the queue, or fails."""
    with store.transaction() as session:
        jobs = list(session.scalars(select(Job).where(Job.status.in_(ACTIVE)).order_by(Job.created_at)))
    dead = [job for job in jobs if job.status == JobStatus.RUNNING and not _is_alive(job)]
    for job in dead:
        if job.resumable and job.attempts < MOST_ATTEMPTS:
            update_job(store, job, status=JobStatus.QUEUED, stage="Waiting to start again", done=0)
        else:
            message = "The work was stopped from outside, by a restart or a lack of memory."
            update_job(store, job, status=JobStatus.FAILED, message=message)
    return active_jobs(store) if dead else jobs


def latest_job(store: Store, tasks: list[str], book_id: str) -> Job | None:
    with store.transaction() as session:
        jobs = select(Job).filter_by(book_id=book_id).where(Job.task.in_(tasks))
        return session.scalar(jobs.order_by(Job.created_at.desc()).limit(1))


def _is_alive(job: Job) -> bool:
    if job.heartbeat is None or now() - job.heartbeat > SILENCE_MEANS_DEAD:
        return False
    try:
        return job.host != socket.gethostname() or psutil.Process(job.pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
