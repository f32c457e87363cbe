"""Uploads and downloads, which stream and so do not go through Dash's callbacks."""

from urllib.parse import unquote

from flask import Blueprint, Response, jsonify, request
from sqlalchemy import select

from dashboard.context import NotFound, current_viewer, open_book, open_view
from dashboard.pages.risk import filter_from
from dashboard.reports.downloads import download
from dashboard.reports.scores import risk_table
from dashboard.reports.spreadsheets import Sheet
from dashboard.settings import get_store
from dashboard.worker import read_soon
from pipeline.errors import InputError
from pipeline.store.drafts import Drafts
from pipeline.store.queries.segments import member_table
from pipeline.store.records import Upload
from pipeline.store.uploads import left_out_rows

routes = Blueprint("files", __name__)
MAX_NAME_LENGTH = 200


@routes.post("/upload")
def upload() -> Response:
    """The body is the file itself, so that it goes to disk without being held in memory."""
    book = open_book(request.args["book"]) if request.args.get("book") else None
    if book and book.simulated:
        raise InputError("The demo book holds only simulated data. Start a new book for your own files.")
    # In a header, since a file's name can name a client and servers log addresses.
    name = (
        " ".join(unquote(request.headers.get("X-File-Name", "")).split())[:MAX_NAME_LENGTH] or "Unnamed file"
    )
    drafts = Drafts(get_store())
    drafts.discard_abandoned()
    draft = drafts.receive(request.stream, name, current_viewer().name, book)
    read_soon(draft)
    return jsonify(draft=draft.id)


@routes.get("/export/risk.<any(csv, xlsx):extension>")
def export_risk(extension: str) -> Response:
    view = open_view(request.args.get("book"), request.args.get("run"))
    if view.summary.spending is None:
        raise NotFound("This run has no transactions, and so no scores.")
    sheet = risk_table(view, filter_from(request.args))
    return download(sheet, f"{view.book.name} risk {view.spending.as_of}", extension)


@routes.get("/export/segments.<any(csv, xlsx):extension>")
def export_segments(extension: str) -> Response:
    view = open_view(request.args.get("book"), request.args.get("run"))
    sheet = Sheet("Clients", member_table(view, filter_from(request.args)), about={"Book": view.book.name})
    return download(sheet, f"{view.book.name} segments", extension)


@routes.get("/export/left-out.csv")
def export_left_out() -> Response:
    book, store = open_book(request.args.get("book")), get_store()
    with store.transaction() as session:
        found = session.scalar(select(Upload).filter_by(book_id=book.id, id=request.args.get("upload")))
    if found is None:
        raise NotFound("This book has no such upload.")
    return download(
        Sheet("Left out", left_out_rows(store, found)), f"Rows left out of upload {found.number}", "csv"
    )
