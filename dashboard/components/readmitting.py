"""The form in which an admin lets an erased client back into a book."""

import dash_mantine_components as dmc
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, current_viewer
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.effects import errors_beside, notify, redraw
from dashboard.context import open_book
from pipeline.core import formats
from pipeline.services.admin.readmission import count_blocked_ids, readmit
from pipeline.services.opening import get_store
from pipeline.store.records import Book


def readmit_form(book: Book) -> Component | None:
    if not (count := count_blocked_ids(get_store(), book.id)):
        return None
    field = dmc.TextInput(id="readmit-id", label="Id of a client who has come back", value="")
    return html.Div(
        [
            html.P(f"New files are added without the rows of {formats.count(count, 'erased client')}."),
            html.Div([field, action("Let back in", "readmit", book.id)], className="filters inline-form"),
            action_store("readmit"),
        ],
        className="stack",
    )


@on_action(May.ADMINISTER, "readmit", State("readmit-id", "value"))
def let_back_in(book_id: str, client_id: str | None) -> None:
    with errors_beside(client_id="readmit-id"):
        readmit(get_store(), open_book(book_id).id, client_id or "", current_viewer().name)
        notify("Their rows will be kept from the next file on.")
        redraw()
