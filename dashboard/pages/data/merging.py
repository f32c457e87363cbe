"""Merge two clients who are one person, or move an account to the right client."""

import dash_mantine_components as dmc
from dash import Input, Output, State, ctx, dcc, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, current_viewer
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.controls import as_options
from dashboard.components.effects import notify, redraw
from dashboard.components.layout import disclosure
from dashboard.components.tables import Column, Page, pager, table
from dashboard.context import open_book, open_files
from dashboard.pages.data.client_picker import client_picker, matching
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.services.opening import get_store
from pipeline.services.uploads.moving import merge_clients, move_account
from pipeline.services.uploads.unmerging import unmerge_client
from pipeline.store.records import Book
from pipeline.views.client_choices import merges_of

PAGE_ROWS = 8
_PICKERS = ("merge-duplicate", "merge-kept", "account-client")


def merging_card(book: Book) -> Component:
    choices = matching(book.id, "", None)
    merge = [
        client_picker("merge-duplicate", "The duplicate", choices, None),
        client_picker("merge-kept", "The client to keep", choices, None),
        action("Merge", "merge-pressed", confirm="Merge these two clients?"),
    ]
    move = [
        dmc.TextInput(id="account-number", label="Account number"),
        client_picker("account-client", "Its holder", choices, None),
        action("Move the account", "account-move-pressed"),
    ]
    return disclosure(
        html.H2("Merge clients, or move an account"),
        html.P(
            "The client who is kept takes the duplicate’s transactions, notes, holds and decisions, and later files "
            "under either id. Payments that both have count once. Finished runs stay as they were.",
            className="muted",
        ),
        html.Div(merge, className="filters"),
        html.Div(id="merges"),
        dcc.Store(id="merges-page", data=1),
        action_store("merge-undo"),
        html.P("An account moves with all its transactions.", className="muted"),
        html.Div(move, className="filters"),
        action_store("merge-pressed"),
        action_store("account-move-pressed"),
        kind="card",
    )


@callback(
    May.ADMINISTER,
    *(Input(picker, "searchValue") for picker in _PICKERS),
    *(State(picker, "value") for picker in _PICKERS),
    State("data-book", "data"),
    prevent_initial_call=True,
)
def suggest_clients(*values: str | None) -> None:
    for picker, text, chosen in zip(_PICKERS, values, values[len(_PICKERS) :], strict=False):
        if picker == ctx.triggered_id:
            set_props(picker, {"data": as_options(matching(values[-1], text, chosen))})


@on_action(
    May.ADMINISTER,
    "merge-pressed",
    State("merge-duplicate", "value"),
    State("merge-kept", "value"),
    State("data-book", "data"),
)
def merge(_: int, duplicate: str | None, kept: str | None, book_id: str) -> None:
    if not (duplicate and kept):
        raise InputError("Choose both clients first.")
    merge_clients(get_store(), open_book(book_id).id, duplicate, kept, current_viewer().name)
    notify("Merged. Analyse the book to see them as one.")
    redraw()


@callback(
    May.ADMINISTER, Output("merges", "children"), Input("merges-page", "data"), State("data-book", "data")
)
def list_merges(number: int, book_id: str) -> object:
    if not (merges := merges_of(open_files(book_id))):
        return None
    page = Page(number, len(merges), PAGE_ROWS)
    rows = [
        [
            duplicate,
            kept,
            f"{formats.moment(merge.created_at)}, by {merge.actor}",
            action("Undo the merge", "merge-undo", duplicate, "button small"),
        ]
        for duplicate, kept, merge in merges[page.slice]
    ]
    columns: list[Column | str] = ["Duplicate", "Merged into", "When", Column("Action", numeric=True)]
    return [table(columns, rows, "Merges"), pager("merges-page", page)]


@on_action(May.ADMINISTER, "merge-undo", State("data-book", "data"))
def undo_merge(duplicate: str, book_id: str) -> None:
    unmerge_client(get_store(), open_book(book_id).id, duplicate, current_viewer().name)
    notify("Undone. Analyse the book to see them as two.")
    redraw()


@on_action(
    May.ADMINISTER,
    "account-move-pressed",
    State("account-number", "value"),
    State("account-client", "value"),
    State("data-book", "data"),
)
def move(_: int, account: str | None, client_id: str | None, book_id: str) -> None:
    if not (account and client_id):
        raise InputError("Give the account number, and choose its holder.")
    move_account(get_store(), open_book(book_id).id, account, client_id, current_viewer().name)
    notify("Moved. Analyse the book to see the change.")
    redraw()
