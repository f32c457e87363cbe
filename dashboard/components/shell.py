"""What stays on screen from page to page: the header, the client search and the progress of jobs."""

from typing import Any
from urllib.parse import parse_qsl

import dash
import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, Output, State, clientside_callback, dcc, html
from dash.development.base_component import Component

from clientlens.figures.theme import FONT
from dashboard.access.permissions import May, callback, current_viewer, may
from dashboard.components.actions import action, attributes
from dashboard.components.client_search import client_search
from dashboard.components.controls import page_link
from dashboard.components.job_bar import job_bar
from dashboard.components.tour import tour_bar, tour_button
from dashboard.context import open_book
from dashboard.links import NEW_BOOK, link
from pipeline.core.errors import NotFound
from pipeline.services.admin.sign_ins import find_user
from pipeline.services.opening import get_store
from pipeline.store.records import Book
from pipeline.views.books import visible_books

_MENU_ITEM = attributes(role="menuitem", data_menu_item=True)  # Arrow keys stop at these.
_NAVY = [
    "#EEF5FB",
    "#DCEAF7",
    "#ADD1F1",
    "#8CBFEC",
    "#6BACE6",
    "#2073BC",
    "#12436D",
    "#0E3557",
    "#0B2B46",
    "#092135",
]
_THEME = {
    "fontFamily": FONT,
    "colors": {"navy": _NAVY},
    "primaryColor": "navy",
    "defaultRadius": 6,
    "respectReducedMotion": True,
}


def shell() -> Component:
    return dmc.MantineProvider(
        [
            dcc.Location(id="url"),
            html.Button("Skip to the page", className="skip button", **attributes(data_skip="main")),
            *(dcc.Store(id=name) for name in ("place", "navigation", "link-state", "redraw")),
            dmc.NotificationContainer(id="toasts", position="bottom-center"),
            html.Header(
                [
                    html.Div(id="masthead"),
                    html.Div(client_search(), className="search-box"),
                    html.Div(id="account"),
                ],
                className="header",
            ),
            job_bar(),
            html.Main(dash.page_container, id="main", tabIndex=-1),
            tour_bar(),
        ],
        theme=_THEME,
        forceColorScheme="light",
    )


@callback(
    May.READ,
    Output("masthead", "children"),
    Output("account", "children"),
    Output("place", "data"),
    Input("url", "pathname"),
    Input("url", "search"),
    Input("redraw", "data"),
)
def draw_masthead(path: str, search: str | None, _: object) -> tuple[list, list, dict]:
    query = dict(parse_qsl((search or "").removeprefix("?")))
    try:
        book = open_book(query.get("book"))
    except NotFound:
        book = None
    place = {"book": book.id if book else query.get("book"), "run": query.get("run")}
    tabs = [
        page_link(page["name"], link(page["path"], **place), page["path"] == path)
        for page in _pages("tabs")
        if page["path"] != "/data" or may(May.UPLOAD) or not current_viewer().presenting
    ]
    brand = dcc.Link(
        [html.Img(src="/assets/logo.svg", alt=""), "ClientLens"],
        href=link("/", book=book.id if book else None),
        className="brand",
    )
    return (
        [
            brand,
            _book_menu(book, path),
            html.Nav(tabs if book else [], **attributes(aria_label="Pages")),
        ],
        [tour_button() if book and book.simulated else None, _account_menu(book)],
        place,
    )


def _pages(menu: str) -> list[dict]:
    return [
        page for page in dash.page_registry.values() if page.get("menu") == menu and may(page["layout"].needs)
    ]


def _menu_button(label: Component, kind: str) -> Component:
    # Mantine marks its wrapper as the menu's control, so the wrapper itself must be the button.
    return dmc.MenuTarget(label, boxWrapperProps={"component": "button", "className": kind})


def _account_menu(book: Book | None) -> Component:
    viewer = current_viewer()
    items = [
        dmc.MenuItem(page["name"], href=link(page["path"], book=book and book.id))
        for page in _pages("account")
    ]
    if book and book.simulated:
        items.append(action("Reset the demo", "demo-reset", kind="menu-button", **_MENU_ITEM))
    switch = "Stop presenting" if viewer.presenting else "Presenter mode"
    items.append(_form_item(switch, "/presenter", name="on", value=str(not viewer.presenting).lower()))
    if viewer.role:
        who = [] if viewer.presenting else [dmc.MenuLabel(f"{viewer.name}, {viewer.role}")]
        user = find_user(get_store(), viewer.name)
        if user and user.password_hash:
            items.append(dmc.MenuItem("Change password", href="/password", refresh=True))
        items = [*who, *items, _form_item("Sign out", "/sign-out")]
    label = html.Span("Presenting" if viewer.presenting else "More")
    return dmc.Menu(
        [_menu_button(label, "book-menu plain"), dmc.MenuDropdown(items)], position="bottom-end", shadow="md"
    )


def _form_item(label: str, path: str, **props: Any) -> Component:
    button = html.Button(label, className="menu-button", **_MENU_ITEM, **props)
    return html.Form(button, method="post", action=path, role="none")


def _book_menu(current: Book | None, path: str) -> Component:
    same_page = "/" if path.startswith(("/clients/", "/cases/", "/payees/")) else path
    items = [
        dmc.MenuItem(book.name, href=link(same_page, book=book.id))
        for book in visible_books(get_store(), current_viewer())
    ]
    simulated = html.Span("Simulated", className="badge simulated") if current and current.simulated else None
    button = _menu_button(
        html.Span([html.Span(current.name if current else "New book"), simulated]), "book-menu"
    )
    if may(May.UPLOAD):
        items += [dmc.MenuDivider(), dmc.MenuItem("Start a new book", href=link("/data", book=NEW_BOOK))]
    return dmc.Menu([button, dmc.MenuDropdown(items)], position="bottom-start", shadow="md")


clientside_callback(
    ClientsideFunction("clientlens", "navigate"), Input("navigation", "data"), prevent_initial_call=True
)
clientside_callback(
    ClientsideFunction("clientlens", "keepInLink"),
    Input("link-state", "data"),
    State("place", "data"),
    prevent_initial_call=True,
)
