"""A book's uploads, with their receipts, and its runs."""

from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, current_viewer, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import is_analysing, pending_note
from dashboard.components.effects import redraw
from dashboard.components.layout import card, disclosure, note
from dashboard.components.tables import Column, Page, pager, table, two_lines
from dashboard.context import open_files, open_upload
from dashboard.links import link
from dashboard.reports.receipts import describe_contents, describe_corrections, describe_kind
from pipeline.core import formats
from pipeline.intake import Reading
from pipeline.run.summary import RunSummary
from pipeline.services.opening import get_store
from pipeline.services.uploads.undoing import set_undone
from pipeline.store.records import Book, Run, Upload
from pipeline.views.late_clients import late_clients_warning
from pipeline.views.run_view import RunView

PAGE_ROWS = 12


def history_section(book: Book) -> list[Component | None]:
    return [
        _standing(book),
        card(f"Files in “{book.name}”", html.Div(id="uploads"), kind="stacking"),
        card(
            "Runs",
            html.Div(id="runs"),
            subtitle="Each analysis is kept as a run. Open one to see the book as it was.",
        ),
        dcc.Store(id="uploads-page", data=1),
        dcc.Store(id="runs-page", data=1),
        action_store("upload-undo"),
    ]


def _standing(book: Book) -> Component | None:
    of_book = open_files(book.id)
    run = of_book.latest_run
    if (pending := pending_note(of_book)) is not None:
        return pending
    if run is None or book.simulated or is_analysing(book) or of_book.unanalysed:
        return None
    start = link("/", book=book.id)
    late = None if of_book.damage else late_clients_warning(RunView(of_book))
    standing = (
        f"The results are as of {formats.day(run.as_of)}." if run.as_of else "The results are up to date."
    )
    return note(
        html.Span(late or standing),
        action(
            "Analyse to the last transaction" if run.as_of and may(May.ADMINISTER) else "Analyse again",
            "analyse-book",
            {"book": book.id, "to_latest": True},
        )
        if may(May.UPLOAD)
        else None,
        dcc.Link("See the results", href=start, className="button primary"),
        kind="with-buttons warning" if late else "with-buttons done",
    )


@callback(May.READ, Output("uploads", "children"), Input("uploads-page", "data"), State("data-book", "data"))
def list_uploads(number: int, book_id: str) -> object:
    of_book = open_files(book_id)
    book, uploads = of_book.book, of_book.uploads[::-1]
    if not uploads:
        return html.P("None yet.", className="muted")
    page = Page(number, len(uploads), PAGE_ROWS)
    rows = [_upload_row(book, upload) for upload in uploads[page.slice]]
    columns: list[Column | str] = [
        "File",
        "Rows read",
        "Added",
        Column("Action", numeric=True, optional=True),
    ]
    return [table(columns, rows, "Uploads"), pager("uploads-page", page)]


def _upload_row(book: Book, upload: Upload) -> list:
    reading, undone = Reading(**upload.reading), upload.undone_at is not None
    state = f"Undone by {upload.undone_by}" if undone else describe_kind(reading)
    state = f"Upload {upload.number} · {state}"
    state += "" if upload.kind == "prices" else f" · {formats.count(upload.clients, 'client')}"
    state += f" · Replaces upload {upload.replaces}" if upload.replaces else ""
    request = {"upload": upload.id, "undone": not undone}
    return [
        two_lines(html.S(upload.name) if undone else upload.name, state),
        _receipt(book, upload, reading),
        two_lines(formats.moment(upload.created_at), upload.actor),
        None
        if book.simulated or not may(May.UPLOAD)
        else action("Restore" if undone else "Undo", "upload-undo", request, "button small"),
    ]


def _receipt(book: Book, upload: Upload, reading: Reading) -> Component:
    receipt = reading.receipt

    def total(amount: float) -> str | None:
        return formats.money(amount, book.currency, exact=True) if upload.kind == "transactions" else None

    rows: list[list] = [
        ["Kept", formats.digits(receipt.kept), total(receipt.money_out - receipt.money_in)],
        *([part.reason, formats.digits(part.rows), total(part.total)] for part in receipt.left_out),
        [html.Strong("Rows in the file"), html.Strong(formats.digits(receipt.rows_in)), None],
    ]
    left_out = link("/export/left-out.csv", book=book.id, upload=upload.id)
    details = disclosure(
        f"{formats.digits(receipt.kept)} of {formats.count(receipt.rows_in, 'row')} kept"
        f"{describe_corrections(reading)}",
        table(
            ["Rows", Column("Count", True), Column("Net money out", True, optional=True)],
            rows,
            f"Receipt {upload.number}",
        ),
        html.P(
            " ".join([f"{describe_contents(reading, book.currency)}.", *reading.notes]),
            className="small muted",
        ),
        html.A("Download the rows left out", href=left_out, download="") if receipt.left_out else None,
    )
    proof = html.P(reading.proof.sentence, className=f"small proof-{reading.proof.status}")
    warnings = (html.P(warning, className="small proof-fails") for warning in reading.warnings)
    return html.Div([details, proof if upload.kind == "transactions" else None, *warnings])


@callback(May.READ, Output("runs", "children"), Input("runs-page", "data"), State("data-book", "data"))
def list_runs(number: int, book_id: str) -> object:
    of_book = open_files(book_id)
    page = Page(number, of_book.run_count, PAGE_ROWS)
    runs = of_book.runs(page.size, page.offset)
    if not runs:
        return html.P("None yet.", className="muted")
    columns: list[Column | str] = [
        "Run",
        "Made",
        Column("As of", optional=True),
        Column("Files", True),
        Column("Policy version", True),
    ]
    return [table(columns, map(_run_row, runs), "Runs"), pager("runs-page", page)]


def _run_row(run: Run) -> list:
    spending = RunSummary.model_validate(run.summary).spending
    return [
        dcc.Link(f"Run {run.number}", href=link("/", book=run.book_id, run=run.id), className="unbroken"),
        f"{formats.moment(run.created_at)}, by {run.actor}",
        spending and formats.day(spending.as_of),
        len(run.upload_ids),
        run.policy_version,
    ]


@on_action(
    May.UPLOAD,
    "upload-undo",
    State("data-book", "data"),
)
def undo_upload(request: dict, book_id: str) -> None:
    upload = open_upload(book_id, request["upload"])
    set_undone(get_store(), upload.book_id, upload.id, request["undone"], current_viewer().name)
    redraw()
