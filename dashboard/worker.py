"""Do the queued jobs. This runs in a process of its own, so the web process stays small and never imports Keras."""

import os
import threading
from datetime import date

from dashboard.formats import listing
from dashboard.logs import UNEXPECTED, log_failure
from dashboard.settings import get_store
from pipeline.errors import InputError
from pipeline.policy import Policy
from pipeline.progress import Progress
from pipeline.store.drafts import Draft, Drafts
from pipeline.store.erasure import erase_client
from pipeline.store.home import Store
from pipeline.store.jobs import JobStatus, claim_next, enqueue, update_job
from pipeline.store.records import Job, Run
from pipeline.store.uploads import add_uploads

HEARTBEAT_SECONDS = 0.5
# A file this small is read sooner than a process starts, and without swelling the web process.
READ_AT_ONCE_BYTES = 250_000
IMPORT_SHARE = 0.1


def read_soon(draft: Draft) -> None:
    if draft.size <= READ_AT_ONCE_BYTES:
        _read_draft(Drafts(get_store()), draft)
    else:
        enqueue(get_store(), "read", draft.book_id, draft.actor, drafts=[draft.id])


def work() -> None:
    store = get_store()
    while job := claim_next(store):
        _run(store, job)


def _run(store: Store, job: Job) -> None:
    finished = threading.Event()

    def report(**values: object) -> None:
        if not update_job(store, job.id, **values) and not finished.is_set():
            # Cancelled. A library call cannot be interrupted, and files count only once they are recorded.
            os._exit(0)

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            report()

    threading.Thread(target=beat, daemon=True).start()
    try:
        status, message = (
            JobStatus.DONE,
            _TASKS[job.task](store, job, lambda stage, done: report(stage=stage, done=done)),
        )
    except InputError as error:
        status, message = JobStatus.FAILED, error.plain
    except Exception as error:
        log_failure(error)
        status, message = JobStatus.FAILED, UNEXPECTED
    finished.set()
    update_job(store, job.id, status=status, message=message)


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
    update_job(
        store, job.id, result=preview_policy(store, run, Policy.model_validate(job.arguments["policy"]))
    )


_TASKS = {"preview": _preview, "read": _read, "analyse": _analyse, "replay": _replay, "erase": _erase}
