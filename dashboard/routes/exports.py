"""Downloads."""

import io
import zipfile

from flask import Blueprint, request, send_file
from werkzeug import Response

from dashboard.access.permissions import May, current_viewer, needs
from dashboard.context import open_client, open_decision, open_upload, requested_view, scope_of
from dashboard.links import decision_filter, iso_date, risk_filter, trail_filter, whole_number, work_filter
from dashboard.payment_filters import payment_filter
from dashboard.reports.audit_trail import trail_sheet
from dashboard.reports.board import report_files
from dashboard.reports.book import book_pdf
from dashboard.reports.brief import meeting_brief
from dashboard.reports.client_record import client_record
from dashboard.reports.downloads import download
from dashboard.reports.evidence import evidence_pack
from dashboard.reports.scores import risk_table
from dashboard.reports.spreadsheets import Sheet
from dashboard.reports.worklist import worklist_sheet
from pipeline.core.errors import NotFound
from pipeline.core.periods import Period
from pipeline.demo.book import SAMPLE_NAME, demo_book, sample_file
from pipeline.services.admin.audit_trail import record_export
from pipeline.services.opening import get_store
from pipeline.views.book_summary import BookSummary
from pipeline.views.books import left_out_rows
from pipeline.views.case_queues import cases_table, chosen_cases, queues
from pipeline.views.client import ClientView
from pipeline.views.payments import Payments
from pipeline.views.products import answers, find_product
from pipeline.views.results import NOTICE, decisions_table
from pipeline.views.run_view import RunView
from pipeline.views.segments import segment_table

routes = Blueprint("exports", __name__)


@routes.get("/export/sample.csv")
@needs(May.READ)
def export_sample() -> Response:
    demo = demo_book(get_store())
    if not (demo and (sample := sample_file(get_store(), demo))):
        raise NotFound("The demo book is still being prepared.")
    return _send_bytes(sample, SAMPLE_NAME)


@routes.get("/export/book.pdf")
@needs(May.READ)
def export_book() -> Response:
    view = requested_view()
    content = book_pdf(BookSummary(view))
    _record(view.book.id, f"book summary, run {view.run.number}")
    return _send_bytes(content, f"book-run-{view.run.number}.pdf")


@routes.get("/export/risk.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_risk(extension: str) -> Response:
    view = requested_view()
    if view.summary.spending is None:
        raise NotFound("This run has no transactions, and so no scores.")
    sheet = risk_table(view, risk_filter(request.args), by_client=request.args.get("view") == "clients")
    return _send_sheet(view, sheet, extension)


@routes.get("/export/segments.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_segments(extension: str) -> Response:
    view = requested_view()
    rows = segment_table(view, risk_filter(request.args))
    return _send_sheet(view, Sheet("Segments", [rows], about={"Book": view.book.name}), extension)


@routes.get("/export/product.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_product(extension: str) -> Response:
    view, answer = requested_view(), request.args.get("answer")
    product = find_product(view, whole_number(request.args.get("product")))
    found = answers(view, product)
    rows = found[["client_id", "name", "manager", "answer"]].assign(reasons=found.reasons.map(". ".join))
    about = {"Book": view.book.name, "Run": str(view.run.number), "Product": product.name}
    sheet = Sheet("Product check", [rows[rows.answer == answer] if answer else rows], NOTICE, about)
    return _send_sheet(view, sheet, extension)


@routes.get("/export/worklist.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_worklist(extension: str) -> Response:
    view = requested_view()
    sheet = worklist_sheet(view, work_filter(request.args))
    _record(view.book.id, f"worklist, run {view.run.number}")
    return download(sheet, f"{view.book.name} {sheet.title} run {view.run.number}", extension)


@routes.get("/export/cases.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_cases(extension: str) -> Response:
    view = requested_view()
    known = chosen_cases(view, request.args.get("manager"), request.args.get("driver"))
    rows = cases_table(queues(view, known).get(request.args.get("queue", ""), known))
    _record(view.book.id, "cases")
    return download(
        Sheet("Cases", [rows], NOTICE, {"Book": view.book.name}), f"{view.book.name} cases", extension
    )


@routes.get("/export/decisions.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_decisions(extension: str) -> Response:
    view = requested_view()
    rows = decisions_table(view, decision_filter(request.args))
    _record(view.book.id, "decisions")
    sheet = Sheet("Decisions", [rows], NOTICE, {"Book": view.book.name, "Times": "UTC"})
    return download(sheet, f"{view.book.name} decisions", extension)


@routes.get("/export/report.zip")
@needs(May.REPORT)
def export_report() -> Response:
    view = requested_view()
    period = Period.checked(iso_date(request.args.get("from")), iso_date(request.args.get("to")))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in report_files(view, period).items():
            archive.writestr(name, content)
    _record(view.book.id, f"board report for {period}")
    return _send_bytes(packed.getvalue(), f"board-report-{period.first}-to-{period.last}.zip")


@routes.post("/export/transactions.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_transactions(extension: str) -> Response:
    client = _client()
    if not client.history:
        raise NotFound("This client has no transactions.")
    view, payments = client.view, Payments(client)
    about = {"Book": view.book.name, "Run": str(view.run.number), "Client": client.identity["label"]}
    sheet = Sheet("Transactions", payments.exported(payment_filter(payments, request.form)), about=about)
    _record(view.book.id, "transactions", client.key)
    return download(sheet, f"transactions {client.key}", extension)


@routes.get("/export/left-out.csv")
@needs(May.READ)
def export_left_out() -> Response:
    found = open_upload(request.args.get("book"), request.args.get("upload"))
    _record(found.book_id, f"rows left out of upload {found.number}")
    sheet = Sheet("Left out", [left_out_rows(get_store(), found)])
    return download(sheet, f"Rows left out of upload {found.number}", "csv")


@routes.get("/export/evidence.pdf")
@needs(May.READ)
def export_evidence() -> Response:
    if "decision" in request.args:
        client, decision = open_decision(request.args.get("book"), request.args["decision"])
        return _send_client_file(
            client, evidence_pack(client, decision), f"evidence-pack-{decision.id}", "pdf"
        )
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


@routes.get("/export/audit.<any(csv, xlsx):extension>")
@needs(May.OVERSEE)
def export_trail(extension: str) -> Response:
    sheet = trail_sheet(trail_filter(request.args), current_viewer().name)
    return download(sheet, sheet.title, extension)


def _client() -> ClientView:
    if "decision" in request.args:
        return open_decision(request.args.get("book"), request.args["decision"])[0]
    view = requested_view()
    return open_client(scope_of(view), request.args.get("client"))


def _send_sheet(view: RunView, sheet: Sheet, extension: str) -> Response:
    _record(view.book.id, f"{sheet.title.lower()}, run {view.run.number}")
    return download(sheet, f"{view.book.name} {sheet.title} run {view.run.number}", extension)


def _send_client_file(client: ClientView, content: bytes, name: str, extension: str) -> Response:
    _record(client.view.book.id, name, client.key)
    return _send_bytes(content, f"{name}-{client.key}.{extension}")


def _send_bytes(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)


def _record(book_id: str, detail: str, key: int | None = None) -> None:
    record_export(get_store(), current_viewer().name, book_id, detail, key)
