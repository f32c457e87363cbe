"""Find or start the demo book. It takes no file but its own sample."""

import json
from pathlib import Path
from typing import Any

from pipeline.demo.catalogue import CATALOGUE
from pipeline.services.admin.books import create_book, delete_book
from pipeline.services.jobs import active_jobs, enqueue, latest_job
from pipeline.store.home import Store
from pipeline.store.kinds import ACTIVE, Task
from pipeline.store.records import Book
from pipeline.views.books import list_books

NAME = "Demo book"
ACTOR = "ClientLens demo"
SIMULATED = " (simulated)"  # After the name of each of its staff, so that no record takes them for real.
SAMPLE_NAME = "simulated-card-statement.csv"


def demo_book(store: Store) -> Book | None:
    return next((book for book in list_books(store) if book.simulated), None)


def ensure_demo(store: Store, afresh: bool = False) -> Book:
    """Queue the job that builds the demo, unless it is there or on its way."""
    with store.lock("demo"):
        active_jobs(store)  # Notices a build that was killed.
        if book := demo_book(store):
            if is_being_built(store, book) or (cast_of(store, book) and not afresh):
                return book
            delete_book(store, book.id, ACTOR)
        book = create_book(store, NAME, "GBP", ACTOR, simulated=True, products=CATALOGUE)
        enqueue(store, Task.DEMO, book.id, ACTOR)
        return book


def is_being_built(store: Store, book: Book) -> bool:
    job = latest_job(store, [Task.DEMO], book.id)
    return job is not None and job.status in ACTIVE


def cast_of(store: Store, book: Book) -> dict[str, Any] | None:
    """The key and name of each client in the tour, and its decision and case. None until it is built."""
    path = cast_path(store, book.id)
    return json.loads(path.read_bytes()) if path.exists() else None


def cast_path(store: Store, book_id: str) -> Path:
    return store.book_folder(book_id) / "cast.json"


def sample_path(store: Store, book_id: str) -> Path:
    return store.book_folder(book_id) / SAMPLE_NAME


def sample_file(store: Store, book: Book) -> bytes:
    """Empty until the demo is built."""
    path = sample_path(store, book.id)
    return path.read_bytes() if path.exists() else b""
