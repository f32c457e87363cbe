"""Take a stored book's results out of ClientLens."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.services.admin.audit_trail import record_export
from pipeline.store.home import Store
from pipeline.views.books import BookView, named_book
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer


def open_for_export(store: Store, book: str | None, actor: str, what: str = "results") -> RunView:
    """The latest run of the book with this name. It is recorded in the audit trail."""
    view = RunView(BookView(store, named_book(store, book), Viewer(actor)))
    view.refuse_if_damaged()
    record_export(store, actor, view.book.id, f"{what}, run {view.run.number}")
    return view


@contextmanager
def exporting(store: Store, book: str | None, actor: str) -> Iterator[RunView]:
    """As `open_for_export`, but no run, erasure or restore changes the book meanwhile. It waits for one that is."""
    with store.lock(named_book(store, book).id):
        yield open_for_export(store, book, actor)
