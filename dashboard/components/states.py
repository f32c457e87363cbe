"""What a page shows when it has nothing to show, or cannot be drawn."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import wraps
from typing import Any

from babel.dates import format_timedelta
from dash import dcc, html
from dash.development.base_component import Component
from flask import g

from dashboard.access.permissions import Forbidden, May, current_viewer, needs
from dashboard.components.layout import note
from dashboard.context import BeingBuilt, open_view, scope_of
from dashboard.links import NEW_BOOK, link, without_names
from dashboard.logs import explain
from pipeline.core import formats
from pipeline.core.errors import Damaged, InputError, NotAnalysed
from pipeline.store.records import new_id
from pipeline.views.books import visible_books
from pipeline.views.run_view import RunView

Query = dict[str, str]
OLD_AFTER = timedelta(days=60)


def empty_state(title: str, advice: str, label: str | None = None, href: str = "") -> Component:
    button = dcc.Link(label, href=href, className="button primary") if label else None
    return html.Div([html.H1(title) if label else html.H3(title), html.P(advice), button], className="empty")


def no_transactions(view: RunView, what: str) -> Component:
    advice = f"This book has only a client table. Add statements or a custodian’s files on the Data page to see {what}."
    label, path = (
        ("See the segments", "/segments") if view.summary.segments.features else ("Add files", "/data")
    )
    return empty_state("No transactions yet", advice, label, link(path, book=view.book.id))


def old_data_note(view: RunView) -> Component | None:
    """For wherever a decision is made."""
    spending = view.summary.spending
    if spending is None or date.today() - spending.as_of < OLD_AFTER:
        return None
    ago = format_timedelta(date.today() - spending.as_of, locale="en_GB")
    return note(
        f"The files end on {formats.day(spending.as_of)}, {ago} ago. These answers know nothing later."
    )


def page(permission: May) -> Callable[[Callable[[Query], Any]], Callable[..., object]]:
    """Make a Dash layout from a function of the link's parameters, with every failure put into words."""

    def wrap(draw: Callable[[Query], Any]) -> Callable[..., object]:
        checked = needs(permission)(draw)

        @wraps(checked)
        def layout(**parameters: object) -> object:
            query = {name: value for name, value in parameters.items() if isinstance(value, str) and value}
            if current_viewer().presenting:
                query = without_names(query)
            # A new key makes React start afresh, rather than keep the state of parts with the same ids.
            drawing = new_id()
            drawn = _drawn(checked, query)
            return html.Div([_missing_note(), drawn, dcc.Store(id="drawing", data=drawing)], key=drawing)

        return layout

    return wrap


def note_missing(what: str) -> None:
    """Have the page say that its link names something which is not there."""
    g.setdefault("missing", []).append(what)


def _missing_note() -> Component | None:
    if not (missing := g.pop("missing", None)):
        return None
    return note(
        f"The link’s {formats.listing(missing)} could not be found, and may no longer exist. "
        "The page opened without that part of the link.",
        kind="passed-over",
    )


def _drawn(draw: Callable[[Query], Any], query: Query) -> Component:
    try:
        return draw(query)
    except BeingBuilt as error:
        start = link("/data", book=NEW_BOOK)
        return empty_state(str(error), "It opens here in a few seconds.", "Start a book of your own", start)
    except NotAnalysed as error:
        advice = "Its results appear here once an analysis has finished."
        return empty_state(str(error), advice, "Go to Data", link("/data", book=query.get("book")))
    except Damaged as error:
        return empty_state(
            "A stored file is damaged", error.plain, "Go to Data", link("/data", book=query.get("book"))
        )
    except InputError as error:
        refused = "Closed while presenting" if current_viewer().presenting else "Not for your role"
        title = refused if isinstance(error, Forbidden) else "Not found"
        return empty_state(title, str(error), "Go to the start", "/")
    except Exception as error:
        return empty_state("This page could not be drawn", explain(error), "Go to the start", "/")


def run_page(draw: Callable[[RunView, Query], Any]) -> Callable[..., object]:
    """A page of one run."""

    @page(May.READ)
    def layout(query: Query) -> object:
        view = open_view(query.get("book"), query.get("run"))
        return scoped(view, run_note(view), html.Div(draw(view, query), className="stack"))

    return layout


def scoped(view: RunView, *children: Any) -> Component:
    """Its callbacks find the run in the Store "scope"."""
    return html.Div([dcc.Store(id="scope", data=dict(scope_of(view))), *children], className="stack")


def run_note(view: RunView) -> Component | None:
    """Says so when the page is not about the book as it now stands."""
    if view.of_book.being_erased:
        return note(
            "An erasure has not finished. That client is hidden, and the next analysis completes it. ",
            dcc.Link("Go to Data", href=link("/data", book=view.book.id)),
        )
    if view.book.simulated and (lacking := _no_clients_note(view)):
        return lacking
    if view.is_latest:
        if "uploads" not in view.of_book.unanalysed:
            return None
        return note(
            "Files have been added or undone since these results. ",
            dcc.Link("Go to Data", href=link("/data", book=view.book.id)),
        )
    return note(
        f"This is run {view.run.number}, made {formats.moment(view.run.created_at)}. A later run exists. ",
        dcc.Link("Open the latest", href=link("/", book=view.book.id)),
    )


def _no_clients_note(view: RunView) -> Component | None:
    """For a manager who has landed in the demo because it is all that they can see."""
    viewer = current_viewer()
    if viewer.manager is None or viewer.presenting or len(visible_books(view.store, viewer)) > 1:
        return None
    return note(
        f"No book has a client managed by “{viewer.manager}”, so this is the simulated demo. "
        "If you should have clients, ask an admin to check that name on the Users page."
    )
