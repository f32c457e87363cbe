"""What each kind of job does. The analysis is imported only when needed, as the web process loads this too."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from dashboard.formats import listing
from dashboard.logs import UNEXPECTED, log_failure
from dashboard.settings import Settings, get_store
from pipeline.errors import InputError
from pipeline.policy import Policy
from pipeline.progress import Progress
from pipeline.store.drafts import Draft, Drafts
from pipeline.store.erasure import erase_client
from pipeline.store.home import Store
from pipeline.store.jobs import Task, enqueue, update_job
from pipeline.store.records import Job, Run
from pipeline.store.uploads import add_uploads

if TYPE_CHECKING:
    from pipeline.parts import Workers

# A file this small is read sooner than a process starts, and without swelling the web process.
READ_AT_ONCE_BYTES = 250_000
IMPORT_SHARE = 0.1


def read_soon(draft: Draft) -> None:
    if draft.size <= READ_AT_ONCE_BYTES:
        _read_draft(Drafts(get_store()), draft)
    else:
        enqueue(get_store(), Task.READ, draft.book_id, draft.actor, drafts=[draft.id])


def workers() -> Workers:
    """Who does a run's parts."""
    if Settings().redis_url:
        from dashboard.jobs.cluster import on_the_cluster

        return on_the_cluster
    from pipeline.parts import on_this_machine

    return on_this_machine


def _read_draft(drafts: Drafts, draft: Draft) -> None:
    try:
        drafts.read(draft)
    except Exception as error:
        if drafts.get(draft.id):  # Otherwise it was removed while being read.
            log_failure(error)
            drafts.save(draft.model_copy(update={"problem": UNEXPECTED, "reading": None}))


def _read(store: Store, job: Job, progress: Progress) -> None:
    drafts = Drafts(store)
    for draft in filter(None, map(drafts.get, job.arguments["drafts"])):
        _read_draft(drafts, draft)


def _analyse(store: Store, job: Job, progress: Progress) -> str | None:
    assert job.book_id
    progress("Adding files to the book", 0.02)
    drafts = Drafts(store)
    waiting = list(filter(None, map(drafts.get, job.arguments.get("drafts", []))))
    # After a killed attempt, they may be gone because they are already in the book.
    if len(waiting) < len(job.arguments.get("drafts", [])) and job.attempts == 1:
        raise InputError("A file was removed while it waited, so nothing was added. Drop the files again.")
    added = add_uploads(
        store,
        job.book_id,
        [drafts.as_read_file(draft) for draft in waiting],
        job.actor,
        job.arguments["manager"],
    )
    for draft in waiting:
        drafts.discard(draft.id)

    from pipeline.store.make_run import make_run

    as_of = date.fromisoformat(job.arguments["as_of"]) if job.arguments.get("as_of") else None
    make_run(
        store,
        job.book_id,
        job.actor,
        as_of,
        lambda stage, done: progress(stage, IMPORT_SHARE + (1 - IMPORT_SHARE) * done),
        workers(),
    )
    repeated = [draft.name for draft, upload in zip(waiting, added, strict=True) if upload is None]
    return f"Already in the book, so not added again: {listing(repeated)}." if repeated else None


def _replay(store: Store, job: Job, progress: Progress) -> None:
    from pipeline.store.replays import replay_decision

    replay_decision(store, job.arguments["decision"], job.actor)


def _erase(store: Store, job: Job, progress: Progress) -> None:
    assert job.book_id
    progress("Erasing a client", 0.5)
    erase_client(store, job.book_id, job.arguments["client"], job.actor)


def _preview(store: Store, job: Job, progress: Progress) -> None:
    from pipeline.store.previews import preview_policy

    with store.transaction() as session:
        run = session.get_one(Run, job.arguments["run"])
    update_job(store, job, result=preview_policy(store, run, Policy.model_validate(job.arguments["policy"])))


def _demo(store: Store, job: Job, progress: Progress) -> None:
    from dashboard.demo.build import build_demo

    assert job.book_id
    if job.attempts > 1:
        raise InputError("It was interrupted.")
    build_demo(store, job.book_id, progress)


TASKS = {
    Task.DEMO: _demo,
    Task.PREVIEW: _preview,
    Task.READ: _read,
    Task.ANALYSE: _analyse,
    Task.REPLAY: _replay,
    Task.ERASE: _erase,
}
