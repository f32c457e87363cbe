"""The exchange rates that a book remembers: see them, give more, or forget a currency's."""

from base64 import b64decode

import dash_mantine_components as dmc
from dash import Input, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, current_viewer
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.effects import notify, redraw
from dashboard.components.layout import disclosure
from dashboard.components.tables import Column, table
from dashboard.context import open_book
from dashboard.pages.data.adding import currency_select
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.intake import ReadOptions
from pipeline.services.opening import get_store
from pipeline.services.uploads.rates import book_rates, forget_rates, save_rates, save_rates_file
from pipeline.store.records import Book


def rates_card(book: Book) -> Component:
    known = book_rates(book)
    rows = [
        [
            code,
            formats.digits(known.rates[code], "g") if code in known.rates else None,
            f"{formats.count(len(days), 'rate')}, {formats.period(min(days), max(days))}"
            if (days := known.dated_rates.get(code))
            else None,
            action("Forget", "rate-forget", code, "button small", f"Forget the rates for {code}?"),
        ]
        for code in sorted({*known.rates, *known.dated_rates})
    ]
    columns: list[Column | str] = [
        "Currency",
        Column(f"One unit in {book.currency}", numeric=True, optional=True),
        Column("By date", optional=True),
        Column("Action", numeric=True),
    ]
    form = [
        currency_select("rate-currency", None, label="Other currency", placeholder=""),
        dmc.NumberInput(id="rate-value", label=f"One unit in {book.currency}", min=0, hideControls=True),
        action("Save the rate", "rate-save-pressed"),
        dcc.Upload(html.Button("Add rates from a file", className="button", type="button"), id="rates-file"),
    ]
    return disclosure(
        html.H2("Exchange rates"),
        html.P(
            "These convert the files that are added from now on. A file of rates has the columns date, currency and "
            "rate. A payment takes the latest dated rate up to its day, or else the fixed one.",
            className="muted",
        ),
        table(columns, rows, "Exchange rates") if rows else None,
        html.Div(form, className="filters"),
        action_store("rate-save-pressed"),
        action_store("rate-forget"),
        kind="card",
        is_open=bool(rows),
    )


@on_action(
    May.ADMINISTER,
    "rate-save-pressed",
    State("rate-currency", "value"),
    State("rate-value", "value"),
    State("data-book", "data"),
)
def save(_: int, code: str | None, rate: float | str | None, book_id: str) -> None:
    book = open_book(book_id)
    if not (code and rate) or code == book.currency:
        raise InputError("Choose a currency other than the book’s, and give a rate above 0.")
    save_rates(get_store(), book.id, ReadOptions.checked({"rates": {code: rate}}), current_viewer().name)
    redraw()


@callback(
    May.ADMINISTER,
    Input("rates-file", "contents"),
    State("rates-file", "filename"),
    State("data-book", "data"),
    prevent_initial_call=True,
)
def add_file(contents: str | None, name: str, book_id: str) -> None:
    if contents:
        redraw()  # So that the same file can be chosen again, once it is corrected.
        content = b64decode(contents.rpartition(",")[2])
        save_rates_file(get_store(), open_book(book_id).id, content, name, current_viewer().name)
        notify("The rates have been saved.")


@on_action(May.ADMINISTER, "rate-forget", State("data-book", "data"))
def forget(code: str, book_id: str) -> None:
    forget_rates(get_store(), open_book(book_id).id, code, current_viewer().name)
    redraw()
