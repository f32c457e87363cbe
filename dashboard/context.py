"""Open the book, run or client that a request asks for, limited to the signed-in user's clients."""

from typing import TypedDict

from flask import request

from dashboard.access.permissions import NOT_WHILE_PRESENTING, Forbidden, current_viewer, enter_book
from dashboard.links import whole_number
from pipeline.core.errors import NotAnalysed, NotFound
from pipeline.core.locales import LOCALE
from pipeline.demo.book import is_being_built
from pipeline.services.admin.audit_trail import record_view
from pipeline.services.opening import get_store
from pipeline.store.records import Book, Decision, Upload
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.decisions import as_it_was
from pipeline.views.finances import Finances
from pipeline.views.household import rest_of_household
from pipeline.views.portfolio import Portfolio
from pipeline.views.run_view import RunView


class Scope(TypedDict):
    """What a page was drawn from. Its callbacks read the same run, even once a newer one exists."""

    book: str
    run: str


class BeingBuilt(NotAnalysed):
    pass


def book_view(book_id: str | None) -> BookView:
    """The named book, or by default the newest. The rest of the request is written in its locale."""
    of_book = BookView.open(get_store(), book_id, current_viewer())
    enter_book(of_book.book)
    LOCALE.set(of_book.book.locale)
    return of_book


def open_book(book_id: str | None) -> Book:
    return book_view(book_id).book


def open_view(book_id: str | None, run_id: str | None = None) -> RunView:
    of_book = book_view(book_id)
    if of_book.book.simulated and is_being_built(of_book.store, of_book.book):
        raise BeingBuilt("The simulated demo book is being prepared")
    return RunView(of_book, run_id)


def requested_view() -> RunView:
    """For a route, whose address names the book and the run."""
    return open_view(request.args.get("book"), request.args.get("run"))


def view_of(scope: Scope) -> RunView:
    return open_view(scope["book"], scope["run"])


def scope_of(view: RunView) -> Scope:
    return {"book": view.book.id, "run": view.run.id}


def open_client(scope: Scope, key: object, is_glance: bool = False) -> ClientView:
    """Recorded in the audit trail, but for a glance such as hovering over a dot."""
    client = ClientView.open(view_of(scope), whole_number(key) or 0)
    if client is None:
        raise NotFound("This book has no such client. Find them by name or id at the top of the page.")
    if not is_glance:
        record_view(client)
    return client


def open_finances(client: ClientView, is_household: bool) -> Finances:
    return Finances(client, _open_household(client, is_household))


def open_portfolio(client: ClientView, is_household: bool) -> Portfolio:
    return Portfolio(client, _open_household(client, is_household))


def _open_household(client: ClientView, is_household: bool) -> tuple[ClientView, ...]:
    """Each member of a household is recorded as viewed."""
    others = rest_of_household(client) if is_household else ()
    for member in others:
        record_view(member)
    return others


def open_decision(book_id: str | None, decision_id: str) -> tuple[ClientView, Decision]:
    client, decision = as_it_was(book_view(book_id), decision_id)
    record_view(client)
    return client, decision


def open_files(book_id: str | None) -> BookView:
    """A book, for its uploads and runs. Files' names and rows cannot be masked."""
    of_book = book_view(book_id)
    if of_book.mask.is_on:
        raise Forbidden(NOT_WHILE_PRESENTING)
    return of_book


def open_upload(book_id: str | None, upload_id: str | None) -> Upload:
    upload = next((upload for upload in open_files(book_id).uploads if upload.id == upload_id), None)
    if upload is None:
        raise NotFound("This book has no such upload.")
    return upload
