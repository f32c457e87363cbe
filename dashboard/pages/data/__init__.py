"""Data: add files, see how they were read, analyse, and look back over uploads and runs."""

from dash import dcc, html

from dashboard.access.permissions import May, may
from dashboard.components.layout import heading
from dashboard.components.shell import NEW_BOOK
from dashboard.components.states import Query, page
from dashboard.context import open_book
from dashboard.pages.data.adding import adding_section
from dashboard.pages.data.history import history_section
from dashboard.pages.data.settings import settings_card


@page(May.READ)
def layout(query: Query) -> object:
    book = None if query.get("book") == NEW_BOOK else open_book(query.get("book"))
    target = None if book is None or book.simulated else book
    if not may(May.UPLOAD):
        top = heading("Files and runs", "Your role can read these, but not add to them.")
    elif target:
        top = heading(
            f"Add to “{target.name}”",
            "New files add to the book. Rows that it already has are not added twice.",
        )
    else:
        top = heading(
            "Start a book with your own files",
            "Transactions, a client table, or both. They stay on this machine.",
        )
    return html.Div(
        [
            dcc.Store(id="data-book", data=book.id if book else None),
            top,
            adding_section(target) if may(May.UPLOAD) else None,
            *(history_section(book) if book else []),
            settings_card(target) if target and may(May.ADMINISTER) else None,
        ],
        className="stack",
    )
