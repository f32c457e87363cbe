"""The simulated book that a new installation opens on."""

import multiprocessing
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from dashboard.settings import get_store
from pipeline.intake import ReadOptions
from pipeline.store.books import create_book, delete_book, list_books
from pipeline.store.home import Store
from pipeline.store.read_files import read_for_upload
from pipeline.store.runs import latest_run
from pipeline.store.uploads import add_uploads

NAME = "Demo book"
ACTOR = "ClientLens demo"
CLIENTS = 600


def ensure_demo() -> None:
    """Build the demo if it is missing, in another process so that this one never imports Keras."""
    store = get_store()
    with store.lock("demo"):
        if not _is_ready(store):
            print("Preparing the simulated demo book. This happens once.", file=sys.stderr)
            builder = multiprocessing.get_context("spawn").Process(target=build_demo)
            builder.start()
            builder.join()


def build_demo() -> None:
    from pipeline.simulation import write_town
    from pipeline.simulation.episodes import EventfulTown
    from pipeline.store.make_run import make_run

    store = get_store()
    for book in list_books(store):
        if book.simulated:
            delete_book(store, book.id, ACTOR)
    book = create_book(store, NAME, "GBP", ACTOR, simulated=True)
    with TemporaryDirectory() as scratch:
        files = write_town(EventfulTown(CLIENTS, harmed=0.04), Path(scratch))
        read = [read_for_upload(store, path, path.with_suffix(""), ReadOptions()) for path in files]
        add_uploads(store, book.id, read, ACTOR)
    make_run(store, book.id, ACTOR)


def _is_ready(store: Store) -> bool:
    with store.transaction() as session:
        return any(book.simulated and latest_run(session, book.id) for book in list_books(store))
