"""From what a request names to what its sender may read. Pages reach books and runs only through here."""

import getpass
from typing import TypedDict

from dashboard.links import whole_number
from dashboard.settings import get_store
from pipeline.errors import InputError
from pipeline.store.books import list_books
from pipeline.store.queries.client import ClientView
from pipeline.store.records import Book, Run
from pipeline.store.runs import latest_run
from pipeline.store.view import RunView, Viewer


class Scope(TypedDict):
    """What a page was drawn from. Its callbacks read the same run, even once a newer one exists."""

    book: str
    run: str


class NotFound(InputError):
    pass


class NotAnalysed(InputError):
    pass


def current_viewer() -> Viewer:
    return Viewer(getpass.getuser())


def open_book(book_id: str | None) -> Book:
    """The named book, or by default the newest."""
    book = next((book for book in list_books(get_store()) if book_id in (None, book.id)), None)
    if book is None:
        raise NotFound(
            "This book has been deleted, or the link is incomplete." if book_id else "There is no book yet."
        )
    return book


def open_view(book_id: str | None, run_id: str | None = None) -> RunView:
    book, store = open_book(book_id), get_store()
    with store.transaction() as session:
        latest = latest_run(session, book.id)
        run = session.get(Run, str(run_id)) if run_id else latest
    if latest is None:
        raise NotAnalysed(f"“{book.name}” has not been analysed yet.")
    if run is None or run.book_id != book.id:
        raise NotFound("This book has no such run. The link may be incomplete.")
    return RunView(store, book, run, current_viewer(), is_latest=run.id == latest.id)


def view_of(scope: Scope) -> RunView:
    return open_view(scope["book"], scope["run"])


def open_client(scope: Scope, key: object) -> ClientView:
    client = ClientView.open(view_of(scope), whole_number(key) or 0)
    if client is None:
        raise NotFound("This run has no such client. Find them by name or id at the top of the page.")
    return client
