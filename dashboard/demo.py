"""The simulated book that a new installation opens on."""

from pathlib import Path
from tempfile import TemporaryDirectory

from dashboard.settings import get_store
from pipeline.intake import ReadOptions
from pipeline.progress import Progress
from pipeline.store.books import create_book, delete_book, list_books
from pipeline.store.home import Store
from pipeline.store.jobs import ACTIVE, JobStatus, active_jobs, enqueue, latest_job
from pipeline.store.read_files import read_for_upload
from pipeline.store.uploads import add_uploads

NAME = "Demo book"
ACTOR = "ClientLens demo"
CLIENTS = 600


def ensure_demo() -> None:
    """Queue the job that builds the demo, unless it is there or on its way."""
    store = get_store()
    with store.lock("demo"):
        active_jobs(store)  # Notices a build that was killed.
        book = next((book for book in list_books(store) if book.simulated), None)
        job = book and latest_job(store, ["demo"], book.id)
        if job and job.status in (*ACTIVE, JobStatus.DONE):
            return
        if book:
            delete_book(store, book.id, ACTOR)
        enqueue(store, "demo", create_book(store, NAME, "GBP", ACTOR, simulated=True).id, ACTOR)


def build_demo(store: Store, book_id: str, progress: Progress) -> None:
    from pipeline.simulation import write_town
    from pipeline.simulation.episodes import EventfulTown
    from pipeline.store.make_run import make_run

    with TemporaryDirectory() as scratch:
        files = write_town(EventfulTown(CLIENTS, harmed=0.04), Path(scratch))
        read = [read_for_upload(store, path, path.with_suffix(""), ReadOptions()) for path in files]
        add_uploads(store, book_id, read, ACTOR)
    make_run(store, book_id, ACTOR, progress=progress)
