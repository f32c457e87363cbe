"""Downloads of the worklist, the cases, the decisions and the board's report."""

import io
import zipfile

from flask import Blueprint, request, send_file
from werkzeug import Response

from dashboard.access.permissions import May, needs
from dashboard.context import requested_view
from dashboard.links import decision_filter, iso_date, work_filter
from dashboard.reports.board import report_files
from dashboard.reports.downloads import download
from dashboard.reports.spreadsheets import Sheet
from dashboard.reports.worklist import worklist_sheet
from pipeline.core.periods import Period
from pipeline.services.admin.audit_trail import record_export
from pipeline.views.case_queues import cases_table, chosen_cases, queues
from pipeline.views.results import NOTICE, decisions_table
from pipeline.views.run_view import RunView

routes = Blueprint("casework", __name__)


@routes.get("/export/worklist.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_worklist(extension: str) -> Response:
    view = requested_view()
    sheet = worklist_sheet(view, work_filter(request.args))
    _record(view, f"worklist, run {view.run.number}")
    return download(sheet, f"{view.book.name} {sheet.title} run {view.run.number}", extension)


@routes.get("/export/cases.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_cases(extension: str) -> Response:
    view = requested_view()
    known = chosen_cases(view, request.args.get("manager"), request.args.get("driver"))
    rows = cases_table(queues(view, known).get(request.args.get("queue", ""), known))
    _record(view, "cases")
    return download(
        Sheet("Cases", [rows], NOTICE, {"Book": view.book.name}), f"{view.book.name} cases", extension
    )


@routes.get("/export/decisions.<any(csv, xlsx):extension>")
@needs(May.READ)
def export_decisions(extension: str) -> Response:
    view = requested_view()
    rows = decisions_table(view, decision_filter(request.args))
    _record(view, "decisions")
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
    _record(view, f"board report for {period}")
    packed.seek(0)
    return send_file(
        packed, as_attachment=True, download_name=f"board-report-{period.first}-to-{period.last}.zip"
    )


def _record(view: RunView, detail: str) -> None:
    record_export(view.store, view.viewer.name, view.book.id, detail)
