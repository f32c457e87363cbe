"""The watch list: names and account numbers to which any client's payment is a concern."""

from base64 import b64decode

import dash_mantine_components as dmc
from dash import Input, Output, State, dcc, html

from dashboard.access.permissions import May, callback, current_viewer
from dashboard.components.actions import action, action_store, attributes, on_action
from dashboard.components.effects import errors_beside, redraw
from dashboard.components.layout import card, heading
from dashboard.components.states import Query, empty_state, page
from dashboard.components.tables import Column, Page, filtered_pager, page_number, page_store, table
from dashboard.components.watch_offers import after_adding, analyse_after, watch_offers
from dashboard.context import book_view
from dashboard.links import payee_link
from pipeline.core import formats
from pipeline.intake.watch_list import checked_payee
from pipeline.parties.spelling import squash
from pipeline.services.casework.watch_list import stop_watching, watch, watch_file
from pipeline.views.cases import cases
from pipeline.views.run_view import RunView
from pipeline.views.watch_list import parties_paid, watch_list

_BOOK = State("watch-book", "data")


@page(May.OVERSEE)
def layout(query: Query) -> object:
    of_book = book_view(query.get("book"))
    view, count = RunView(of_book) if of_book.latest_run else None, len(watch_list(of_book))
    form = [
        dmc.TextInput(id="watch-name", label="Name", value=""),
        dmc.TextInput(id="watch-number", label="Account number or IBAN", value=""),
        action("Add", "watch-add", kind="button primary"),
        dcc.Upload(html.Button("Add from a file", className="button", type="button"), id="watch-file"),
    ]
    search = dmc.TextInput(
        id="watch-search",
        placeholder="Find a name or number",
        value="",
        debounce=250,
        **attributes(aria_label="Find on the watch list"),
    )
    return html.Div(
        [
            heading(
                f"{formats.count(count, 'payee')} on the watch list" if count else "The watch list is empty",
                "Any payment to a listed payee, however long ago, raises a concern for that client’s manager.",
            ),
            watch_offers(view, cases(view)) if view else None,
            card(
                "Add a payee",
                html.Div(form, className="filters"),
                subtitle="Give a name, a number or both, or add a spreadsheet with one payee on each row.",
            ),
            card("On the list", html.Div(id="watch-table"), tools=search, hidden=not count),
            dcc.Store(id="watch-book", data=of_book.book.id),
            page_store("watch-page", 1, ""),
            *map(action_store, ("watch-add", "watch-remove")),
        ],
        className="stack",
    )


@callback(
    May.OVERSEE,
    Output("watch-table", "children"),
    Input("watch-page", "data"),
    Input("watch-search", "value"),
    _BOOK,
)
def draw_list(paging: list, search: str, book_id: str) -> object:
    of_book, wanted = book_view(book_id), squash(search)
    entries = [each for each in watch_list(of_book) if wanted in squash(each.name + each.number)]
    if not entries:
        return empty_state("Nothing found", "Add a name or an account number above.")
    shown = Page(page_number(paging, search), len(entries))
    view = RunView(of_book) if of_book.latest_run else None
    rows = [
        [
            each.name or formats.BLANK,
            each.number or formats.BLANK,
            _payee_links(view, each.id) if view else None,
            f"{formats.day(each.created_at)} by {each.actor}",
            action(
                "Remove",
                "watch-remove",
                each.id,
                "button small",
                f"Remove {each.name or each.number}? Concerns that rest on it alone will lapse.",
            ),
        ]
        for each in entries[shown.slice]
    ]
    columns: list[Column | str] = [
        "Name",
        "Account",
        Column("See who paid", optional=True),
        "Added",
        Column("Action", numeric=True),
    ]
    return [table(columns, rows, "Watch list"), filtered_pager("watch-page", shown, search)]


def _payee_links(view: RunView, entry_id: int) -> list[html.Div] | None:
    """One for each name that statements have for them."""
    parties = parties_paid(view).get(entry_id, {})
    return [html.Div(dcc.Link(name, href=payee_link(view, id))) for id, name in parties.items()] or None


@on_action(May.OVERSEE, "watch-add", State("watch-name", "value"), State("watch-number", "value"), _BOOK)
@errors_beside(name="watch-name", number="watch-number")
def add(_: object, name: str, number: str, book_id: str) -> None:
    of_book, payee = book_view(book_id), checked_payee(name, number)
    after_adding(of_book, watch(of_book.store, of_book.book.id, [payee], current_viewer().name))


@callback(
    May.OVERSEE,
    Input("watch-file", "contents"),
    State("watch-file", "filename"),
    _BOOK,
    prevent_initial_call=True,
)
def add_file(contents: str | None, name: str, book_id: str) -> None:
    if contents:
        redraw()  # So that the same file can be chosen again, once it is corrected.
        of_book, content = book_view(book_id), b64decode(contents.rpartition(",")[2])
        after_adding(
            of_book, watch_file(of_book.store, of_book.book.id, content, name, current_viewer().name)
        )


@on_action(May.OVERSEE, "watch-remove", _BOOK)
def remove(entry_id: int, book_id: str) -> None:
    of_book = book_view(book_id)
    stop_watching(of_book.store, of_book.book.id, entry_id, current_viewer().name)
    analyse_after(of_book, "Removed from the watch list.")
