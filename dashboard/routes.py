"""Uploads and downloads, which stream and so do not go through Dash's callbacks."""

import io
from urllib.parse import parse_qsl, unquote, urlsplit

from flask import Blueprint, jsonify, redirect, request, send_file, session
from werkzeug import Response

from dashboard import formats
from dashboard.access.permissions import May, current_viewer, enter_book, needs
from dashboard.context import NotFound, open_book, open_client, open_decision, open_upload, open_view
from dashboard.demo import SAMPLE_NAME, demo_book, sample_file
from dashboard.jobs.tasks import read_soon
from dashboard.links import NEW_BOOK, link, whole_number, without_names
from dashboard.pages.risk import filter_from
from dashboard.reports.brief import meeting_brief
from dashboard.reports.client_record import client_record
from dashboard.reports.downloads import download
from dashboard.reports.evidence import evidence_pack
from dashboard.reports.scores import NOTICE, risk_table
from dashboard.reports.spreadsheets import Sheet
from dashboard.settings import get_store
from pipeline.store import audit
from pipeline.store.drafts import Drafts
from pipeline.store.queries.client import ClientView
from pipeline.store.queries.products import answers, find_product
from pipeline.store.queries.segments import member_table
from pipeline.store.uploads import left_out_rows
from pipeline.store.view import RunView

routes = Blueprint("files", __name__)
MAX_NAME_LENGTH = 200


@routes.post("/upload")
@needs(May.UPLOAD)
def upload() -> Response:
    """The body is the file itself, so that it goes to disk without being held in memory."""
    asked = open_book(request.args["book"]) if request.args.get("book") else None
    # In a header, since a file's name can name a client and servers log addresses.
    name = " ".join(unquote(request.headers.get("X-File-Name", "")).split())[:MAX_NAME_LENGTH]
    stream, book = request.stream, None if asked and asked.simulated else asked
    if (demo := demo_book(get_store())) and request.content_length == len(
        sample := sample_file(get_store(), demo)
    ):
        # Wherever it is dropped, the sample goes to the demo, and nothing else ever does.
        stream = io.BytesIO(stream.read())
        book = demo if stream.getvalue() == sample else book
    enter_book(book)
    drafts = Drafts(get_store())
    drafts.discard_abandoned()
    read_soon(drafts.receive(stream, name or "Unnamed file", current_viewer(), book))
    is_elsewhere = (book and book.id) != (asked and asked.id)
    return jsonify(open=link("/data", book=book.id if book else NEW_BOOK) if is_elsewhere else None)


@routes.get("/export/sample.csv")
@needs(May.READ)
def export_sample() -> Response:
    demo = demo_book(get_store())
    if not (demo and (sample := sample_file(get_store(), demo))):
        raise NotFound("The demo book is still being prepared.")
    return send_file(io.BytesIO(sample), as_attachment=True, download_name=SAMPLE_NAME)


@routes.post("/presenter")
@needs(May.READ)
def switch_presenter_mode() -> Response:
    """The whole page is loaded again, so that nothing drawn before stays in the browser."""
    session["presenting"] = request.form.get("on") == "true"
    here = urlsplit(request.referrer or "/")
    return redirect(link("/" + here.path.lstrip("/\\"), **without_names(dict(parse_qsl(here.query)))))


@routes.get("/export/risk.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_risk(extension: str) -> Response:
    view = _view()
    if view.summary.spending is None:
        raise NotFound("This run has no transactions, and so no scores.")
    return _send_sheet(view, risk_table(view, filter_from(request.args)), extension)


@routes.get("/export/segments.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_segments(extension: str) -> Response:
    view = _view()
    return _send_sheet(
        view,
        Sheet("Segments", [member_table(view, filter_from(request.args))], about={"Book": view.book.name}),
        extension,
    )


@routes.get("/export/product.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_product(extension: str) -> Response:
    view, answer = _view(), request.args.get("answer")
    product = find_product(view, whole_number(request.args.get("product")))
    found = answers(view, product, formats.in_currency(view.book.currency))
    rows = found[["client_id", "name", "manager", "answer"]].assign(reasons=found.reasons.map(". ".join))
    about = {"Book": view.book.name, "Run": str(view.run.number), "Product": product.name}
    return _send_sheet(
        view,
        Sheet("Product check", [rows[rows.answer == answer] if answer else rows], NOTICE, about),
        extension,
    )


@routes.get("/export/left-out.csv")
@needs(May.READ)
def export_left_out() -> Response:
    found = open_upload(request.args.get("book"), request.args.get("upload"))
    _record(found.book_id, f"rows left out of upload {found.number}")
    return download(
        Sheet("Left out", [left_out_rows(get_store(), found)]),
        f"Rows left out of upload {found.number}",
        "csv",
    )


@routes.get("/export/evidence.pdf")
@needs(May.READ)
def export_evidence() -> Response:
    client = _client()
    return _send_client_file(client, evidence_pack(client), "evidence-pack", "pdf")


@routes.get("/export/brief.pdf")
@needs(May.READ)
def export_brief() -> Response:
    client = _client()
    return _send_client_file(client, meeting_brief(client), "meeting-brief", "pdf")


@routes.get("/export/client.zip")
@needs(May.OVERSEE)
def export_client() -> Response:
    client = _client()
    return _send_client_file(client, client_record(client), "client-record", "zip")


def _view() -> RunView:
    return open_view(request.args.get("book"), request.args.get("run"))


def _client() -> ClientView:
    if "decision" in request.args:
        return open_decision(request.args.get("book"), request.args["decision"])[0]
    view = _view()
    return open_client({"book": view.book.id, "run": view.run.id}, request.args.get("client"))


def _send_sheet(view: RunView, sheet: Sheet, extension: str) -> Response:
    _record(view.book.id, f"{sheet.title.lower()}, run {view.run.number}")
    return download(sheet, f"{view.book.name} {sheet.title} run {view.run.number}", extension)


def _send_client_file(client: ClientView, content: bytes, name: str, extension: str) -> Response:
    _record(client.view.book.id, name, client.key)
    return send_file(
        io.BytesIO(content), as_attachment=True, download_name=f"{name}-{client.key}.{extension}"
    )


def _record(book_id: str, detail: str, key: int | None = None) -> None:
    audit.record_alone(get_store(), current_viewer().name, audit.Event.EXPORTED, book_id, key, detail)
