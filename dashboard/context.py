"""From what a request names to what its sender may read. Pages reach books and runs only through here."""

from dataclasses import replace
from typing import TypedDict

from dashboard.access.permissions import NOT_WHILE_PRESENTING, Forbidden, current_viewer, enter_book
from dashboard.demo import is_being_built
from dashboard.links import whole_number
from dashboard.settings import get_store
from pipeline.errors import InputError
from pipeline.store.audit import record_view
from pipeline.store.books import list_books
from pipeline.store.decisions import decisions
from pipeline.store.people import people_of
from pipeline.store.queries.client import ClientView
from pipeline.store.records import Book, Decision, Run, Upload
from pipeline.store.runs import latest_run
from pipeline.store.uploads import book_uploads, upload_clients
from pipeline.store.veil import veil_books
from pipeline.store.view import RunView


class Scope(TypedDict):
    """What a page was drawn from. Its callbacks read the same run, even once a newer one exists."""

    book: str
    run: str


class NotFound(InputError):
    pass


class NotAnalysed(InputError):
    pass


class BeingBuilt(NotAnalysed):
    pass


def visible_books() -> list[Book]:
    books = list_books(get_store())
    return veil_books(books) if current_viewer().presenting else books


def open_book(book_id: str | None) -> Book:
    """The named book, or by default the newest."""
    book = next((book for book in visible_books() if book_id in (None, book.id)), None)
    if book is None:
        raise NotFound(
            "This book has been deleted, or the link is incomplete." if book_id else "There is no book yet."
        )
    enter_book(book)
    return book


def open_view(book_id: str | None, run_id: str | None = None) -> RunView:
    book, store = open_book(book_id), get_store()
    with store.transaction() as session:
        latest = latest_run(session, book.id)
        run = session.get(Run, str(run_id)) if run_id else latest
    if book.simulated and is_being_built(store, book):
        raise BeingBuilt("The simulated demo book is being prepared")
    if latest is None:
        raise NotAnalysed(f"“{book.name}” has not been analysed yet.")
    if run is None or run.book_id != book.id:
        raise NotFound("This book has no such run. The link may be incomplete.")
    # Simulated clients are nobody's, so everyone may see them all.
    viewer = replace(current_viewer(), manager=None) if book.simulated else current_viewer()
    return RunView(store, book, run, viewer, is_latest=run.id == latest.id)


def view_of(scope: Scope) -> RunView:
    return open_view(scope["book"], scope["run"])


def open_client(scope: Scope, key: object, is_glance: bool = False) -> ClientView:
    """Recorded in the audit trail, but for a glance such as hovering over a dot."""
    client = ClientView.open(view_of(scope), whole_number(key) or 0)
    if client is None:
        raise NotFound("This book has no such client. Find them by name or id at the top of the page.")
    if not is_glance:
        record_view(
            client.view.store,
            client.view.viewer.name,
            client.view.book.id,
            client.key,
            client.view.run.number,
        )
    return client


def open_decision(book_id: str | None, decision_id: str) -> tuple[ClientView, Decision]:
    """The decision, and its client as they stood when it was made."""
    with get_store().transaction() as session:
        decision = session.get(Decision, decision_id)
    if decision is None or decision.book_id != open_book(book_id).id:
        raise NotFound("This book has no such decision. Its client may have been erased.")
    client = open_client({"book": decision.book_id, "run": decision.run_id}, decision.client_key)
    (decision,) = (each for each in decisions(client.view, client.key) if each.id == decision.id)
    client.view.at, client.view.is_latest = decision.created_at, False
    return replace(client, person=client.person | decision.person), decision


def open_files(book_id: str | None) -> Book:
    """A book, for its uploads and runs. Files' names and rows cannot be veiled."""
    book = open_book(book_id)
    if current_viewer().presenting and not book.simulated:
        raise Forbidden(NOT_WHILE_PRESENTING)
    return book


def visible_uploads(book: Book) -> list[Upload]:
    """Oldest first. A manager sees only their own, and only while all of a file's clients are still theirs."""
    viewer, store = current_viewer(), get_store()
    with store.transaction() as session:
        uploads = book_uploads(session, book.id, undone_too=True)
    if viewer.manager is None or book.simulated:
        return uploads
    theirs = set(people_of(store, book, viewer.manager)["client"].to_pylist())
    return [
        upload
        for upload in uploads
        if upload.actor == viewer.name and upload_clients(store, upload) <= theirs
    ]


def open_upload(book_id: str | None, upload_id: str | None) -> Upload:
    upload = next((upload for upload in visible_uploads(open_files(book_id)) if upload.id == upload_id), None)
    if upload is None:
        raise NotFound("This book has no such upload.")
    return upload
