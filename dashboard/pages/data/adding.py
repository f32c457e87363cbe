"""Drop files, review them, and start the analysis."""

import dash_mantine_components as dmc
from babel.numbers import get_currency_name
from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, current_viewer, enter_book, may
from dashboard.components.actions import action, action_store, attributes, on_action
from dashboard.components.analysis import is_analysing, start_analysis
from dashboard.components.controls import date_input, select
from dashboard.components.effects import go_to, notify, redraw
from dashboard.components.job_bar import refresh_jobs
from dashboard.components.layout import card
from dashboard.context import book_view, open_book
from dashboard.jobs.tasks import preview_soon, read_soon
from dashboard.links import iso_date, link
from dashboard.logs import UNEXPECTED
from dashboard.pages.data.draft_card import draft_card
from dashboard.pages.data.draft_edits import files_changed
from dashboard.pages.data.whose_file import NEW_IDS
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.intake import MAX_FILE_BYTES
from pipeline.services.admin.books import MAX_NAME_LENGTH, create_book
from pipeline.services.jobs import recent_jobs
from pipeline.services.opening import get_store
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.drafts import Draft, Drafts
from pipeline.store.kinds import JobStatus, Task
from pipeline.store.records import Book
from pipeline.views.books import find_book

CURRENCIES = [
    "GBP",
    "EUR",
    "USD",
    "CHF",
    "CAD",
    "AUD",
    "NZD",
    "SGD",
    "HKD",
    "JPY",
    "CNY",
    "INR",
    "AED",
    "SEK",
    "NOK",
    "DKK",
    "PLN",
    "CZK",
    "ZAR",
    "BRL",
    "MXN",
]


def adding_section(book: Book | None) -> Component:
    limit = f"{MAX_FILE_BYTES / 2**30:.0f} GB"
    drop = html.Button(
        [
            html.Span(className="icon upload"),
            html.Strong("Drop files here, or choose them"),
            html.Span(
                f"CSV, Excel, ODS, Parquet, OFX, QIF, camt, MT940, PDF, JSON or zip, up to {limit} each",
                className="muted",
            ),
        ],
        id="drop-zone",
        **attributes(data_book=book.id if book else "", data_limit=MAX_FILE_BYTES, data_limit_words=limit),
    )
    sending = html.Div(
        [
            html.Span(id="upload-text"),
            dmc.Progress(id="upload-progress", value=0, **attributes(aria_label="Upload")),
        ],
        id="upload-bar",
        hidden=True,
    )
    form = [
        dmc.TextInput(
            id="book-name",
            label="Book name",
            inputProps={"maxLength": MAX_NAME_LENGTH},
            display="none" if book else None,
        ),
        currency_select("book-currency", None, display="none" if book else None),
        html.Div(date_input("as-of", "As of (optional)"), hidden=not may(May.ADMINISTER)),
        action("Analyse", "analyse-pressed", kind="button primary large", id="analyse"),
        action_store("analyse-pressed"),
        html.Span(id="analyse-hint", className="muted", role="status"),
    ]
    return html.Div(
        [
            dcc.Store(id="target-book", data=book.id if book else None),
            action_store("draft-action"),
            drop,
            sending,
            html.Div(id="drafts", className="stack"),
            card(None, html.Div(form, className="filters"), id="analyse-form", hidden=True),
        ],
        className="stack",
    )


def currency_select(
    id: str, value: str | None, label: str = "Currency", placeholder: str = "Not stated", **props: object
) -> Component:
    names = {
        code: f"{code} · {get_currency_name(code, locale='en')}"
        for code in [*CURRENCIES, *filter(None, [value])]
    }
    return select(id, label, names, value, placeholder=placeholder, searchable=True, clearable=True, **props)


def _waiting(book_id: str | None) -> list[Draft]:
    """The viewer's files for this book, with what adding them all would do."""
    store = get_store()
    enter_book(open_book(book_id) if book_id else None)
    drafts, actor = Drafts(store), current_viewer().name
    reads = recent_jobs(store, [Task.READ], book_id)[::-1]
    last_reads = {(job.arguments["drafts"] or [job.arguments["batch"]])[0]: job for job in reads}
    failures = {
        key: job.message or UNEXPECTED for key, job in last_reads.items() if job.status == JobStatus.FAILED
    }
    for draft in drafts.unclaimed(actor, book_id):
        if draft.is_pending and draft.id in failures:
            drafts.save(draft.model_copy(update={"problem": failures[draft.id]}))
    waiting = drafts.unclaimed(actor, book_id)
    if (batch := drafts.batch_to_preview(waiting)) and batch not in failures:
        preview_soon(waiting, batch)
        waiting = drafts.unclaimed(actor, book_id)
        batch = drafts.batch_to_preview(waiting)
    # No card shows an effect that takes no account of the other files.
    if batch or any(draft.is_pending for draft in waiting):
        for draft in (draft for draft in waiting if draft.reading or draft.is_known):
            draft.reading, draft.question, draft.is_known = None, None, False
            draft.problem = failures.get(batch or "")
    return waiting


def _usable(drafts: list[Draft]) -> list[Draft]:
    return [draft for draft in drafts if not draft.problem]


@callback(
    May.UPLOAD,
    Output("drafts", "children"),
    Output("analyse-form", "hidden"),
    Output("analyse", "disabled"),
    Output("analyse-hint", "children"),
    Output("book-name", "placeholder"),
    Output("book-currency", "placeholder"),
    Input("files-changed", "data"),
    Input("job-ended", "data"),
    Input("target-book", "data"),
)
def show_drafts(_: object, __: object, book_id: str | None) -> tuple:
    drafts = _waiting(book_id)
    usable = _usable(drafts)
    is_ready = all(draft.is_ready for draft in usable)
    if any(draft.is_pending for draft in drafts):
        refresh_jobs()
        hint = "Still reading…"
    elif not is_ready:
        hint = "Answer the question above first."
    elif usable != drafts:
        hint = f"{formats.count(len(drafts) - len(usable), 'file')} that could not be read will be left out."
    else:
        hint = ""
    cards = [draft_card(draft, is_brief=len(drafts) > 3) for draft in drafts]
    is_offered = usable or _may_set_date(book_id)
    return (
        cards,
        not is_offered,
        not is_ready,
        hint,
        _default_name(),
        _stated_currency(usable) or "Not stated",
    )


@on_action(
    May.UPLOAD,
    "analyse-pressed",
    State("target-book", "data"),
    State("book-name", "value"),
    State("book-currency", "value"),
    State("as-of", "value"),
    *NEW_IDS,
)
def analyse(
    _: int,
    book_id: str | None,
    name: str | None,
    currency: str | None,
    as_of: str | None,
    fields: list[dict],
    new_ids: list[str | None],
) -> None:
    store, drafts = get_store(), Drafts(get_store())
    chosen = _usable(_waiting(book_id))
    if not (chosen or _may_set_date(book_id)) or not all(draft.is_ready for draft in chosen):
        raise InputError("There is no file ready to add.")
    typed = {
        field["new-client"]: " ".join((text or "").split())
        for field, text in zip(fields, new_ids, strict=True)
    }
    for draft in (draft for draft in chosen if draft.is_for_new_client):
        if not typed.get(draft.id):
            raise InputError(f"Type the id of the new client for {draft.name}.")
        if draft.client_id != typed[draft.id]:
            draft.client_id, draft.choices = typed[draft.id], Choices()
            drafts.save(draft)

    book = open_book(book_id) if book_id else None
    currency = (book.currency if book else currency) or _stated_currency(chosen)
    if foreign := [draft for draft in chosen if _stated_currency([draft]) not in (None, currency)]:
        for draft in foreign:
            read_soon(drafts.reset(draft, options=draft.options.model_copy(update={"currency": currency})))
        notify(f"The book is in {currency}, so files in other currencies need a rate.")
        return files_changed()

    book = book or create_book(store, name or _default_name(), currency, current_viewer().name)
    for draft in drafts.unclaimed(current_viewer().name, book_id):
        drafts.save(draft.model_copy(update={"book_id": book.id}))
    day = iso_date(as_of) if may(May.ADMINISTER) else None
    start_analysis(book.id, [draft.id for draft in chosen], day, to_latest=True)
    return redraw() if book_id else go_to(link("/data", book=book.id))


def _may_set_date(book_id: str | None) -> bool:
    """Whether the book can be analysed as of another day, with no new file."""
    if not (book_id and may(May.ADMINISTER)):
        return False
    of_book = book_view(book_id)
    return of_book.has_files and not of_book.book.simulated and not is_analysing(of_book.book)


def _stated_currency(drafts: list[Draft]) -> str | None:
    readings = [
        draft.reading for draft in drafts if draft.reading and draft.reading.outline.kind == "transactions"
    ]
    return next((reading.currency for reading in readings if reading.currency), None)


def _default_name() -> str:
    """Never a file's name, which can be a client's."""
    names = (f"Book {number}" for number in range(1, 10_000))
    return next(name for name in names if not find_book(get_store(), name))
