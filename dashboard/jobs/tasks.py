"""What each kind of job does. The analysis is imported only when needed, as the web process loads this too."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from dashboard.logs import explain
from pipeline.core.errors import InputError
from pipeline.core.formats import listing
from pipeline.core.progress import Progress
from pipeline.run.policy import Policy
from pipeline.services.admin.erasure import erase_client
from pipeline.services.jobs import enqueue, enqueue_once, update_job
from pipeline.services.opening import get_store
from pipeline.services.uploads.adding import FileQuestion, add_uploads
from pipeline.services.uploads.drafts import Draft, Drafts
from pipeline.store.home import Store
from pipeline.store.kinds import Task
from pipeline.store.records import Job
from pipeline.views.books import BookView
from pipeline.views.viewer import Viewer

if TYPE_CHECKING:
    from pipeline.run.buckets import Workers

# A file this small is read sooner than a process starts, and without swelling the web process.
READ_AT_ONCE_BYTES = 250_000
IMPORT_SHARE = 0.1


def read_soon(draft: Draft) -> None:
    if draft.size <= READ_AT_ONCE_BYTES:
        _read_draft(Drafts(get_store()), draft)
    else:
        enqueue(get_store(), Task.READ, draft.book_id, draft.actor, drafts=[draft.id])


def preview_soon(waiting: list[Draft], batch: str) -> None:
    first = waiting[0]
    if all(draft.size <= READ_AT_ONCE_BYTES for draft in waiting if draft.reading):
        Drafts(get_store()).preview(first.actor, first.book_id)
    else:
        enqueue_once(get_store(), Task.READ, first.book_id, first.actor, drafts=[], batch=batch)


def _read_draft(drafts: Drafts, draft: Draft) -> None:
    try:
        drafts.read(draft)
    except Exception as error:
        if drafts.get(draft.id):  # Otherwise it was removed while being read.
            drafts.save(draft.model_copy(update={"problem": explain(error), "reading": None}))


def _read(store: Store, job: Job, progress: Progress) -> None:
    drafts = Drafts(store)
    for draft_id in job.arguments["drafts"]:
        with store.lock(f"draft-{draft_id}"):  # Another job may be reading it with earlier options.
            if draft := drafts.get(draft_id):
                _read_draft(drafts, draft)
    drafts.preview(job.actor, job.book_id)


def _analyse(store: Store, job: Job, progress: Progress, workers: Workers | None) -> str | None:
    assert job.book_id
    progress("Adding files to the book" if job.arguments.get("drafts") else "Opening the book", 0.02)
    drafts = Drafts(store)
    waiting = list(filter(None, map(drafts.get, job.arguments.get("drafts", []))))
    # After a killed attempt, they may be gone because they are already in the book.
    if len(waiting) < len(job.arguments.get("drafts", [])) and job.attempts == 1:
        raise InputError("A file was removed while it waited, so nothing was added. Drop the files again.")
    # The upload that had a known file may have been undone while it waited.
    for draft in waiting:
        if draft.is_known and not drafts.read(draft).is_ready:
            raise InputError(f"Nothing was added: {draft.name} has a question, on the Data page.")
    new = [draft for draft in waiting if not draft.is_known]
    files = [drafts.as_read_file(draft) for draft in new]
    try:
        added = add_uploads(store, job.book_id, files, job.actor, job.arguments["manager"])
    except FileQuestion as unsettled:
        drafts.ask(unsettled)
        raise InputError(
            f"Nothing was added: {unsettled.file.name} has a question, on the Data page."
        ) from None
    for draft in waiting:
        drafts.discard(draft.id)

    from pipeline.services.runs.making import make_run

    as_of = date.fromisoformat(job.arguments["as_of"]) if job.arguments.get("as_of") else None
    make_run(
        store,
        job.book_id,
        job.actor,
        as_of,
        lambda stage, done: progress(stage, IMPORT_SHARE + (1 - IMPORT_SHARE) * done),
        workers,
    )
    uploads = {draft.id: upload for draft, upload in zip(new, added, strict=True)}
    repeated = [draft.name for draft in waiting if not uploads.get(draft.id)]
    return f"Already in the book, so not added again: {listing(repeated)}." if repeated else None


def _replay(store: Store, job: Job, progress: Progress) -> None:
    from pipeline.services.runs.replays import replay_decision

    assert job.book_id
    replay_decision(store, job.book_id, job.arguments["decision"], job.actor)


def _erase(store: Store, job: Job, progress: Progress) -> None:
    assert job.book_id
    progress("Erasing a client", 0.5)
    erase_client(store, job.book_id, job.arguments["client"], job.actor)


def _preview(store: Store, job: Job, progress: Progress, workers: Workers | None) -> None:
    from pipeline.services.runs.previews import preview_policy

    of_book, policy = BookView.open(store, job.book_id, Viewer(job.actor)), job.arguments["policy"]
    update_job(store, job, result=preview_policy(of_book, Policy.model_validate(policy), workers))


def _demo(store: Store, job: Job, progress: Progress) -> None:
    from pipeline.demo.build import build_demo

    assert job.book_id
    if job.attempts > 1:
        raise InputError("It was interrupted.")
    build_demo(store, job.book_id, progress)


def do_job(store: Store, job: Job, progress: Progress, workers: Workers | None) -> str | None:
    """Returns what to tell whoever asked for it."""
    tasks: dict[str, Callable[[Store, Job, Progress], str | None]] = {
        Task.DEMO: _demo,
        Task.PREVIEW: partial(_preview, workers=workers),
        Task.READ: _read,
        Task.ANALYSE: partial(_analyse, workers=workers),
        Task.REPLAY: _replay,
        Task.ERASE: _erase,
    }
    return tasks[job.task](store, job, progress)
