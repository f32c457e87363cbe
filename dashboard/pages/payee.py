"""A payee or a security: the clients who paid it, or hold it."""

from typing import Any

import pandas as pd
from dash import Input, Output, State, dcc

from dashboard.access.permissions import May, callback
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, heading
from dashboard.components.states import Query, run_page
from dashboard.components.tables import Column, Page, date_cell, pager, table
from dashboard.context import Scope, view_of
from dashboard.links import client_link, sealed, seals, whole_number
from pipeline.core import formats
from pipeline.core.errors import NotFound
from pipeline.views.payees import all_payees, clients_of, security_dealings
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView

NOT_FOUND = (
    "None of the clients that you can see has paid or holds this. Search for it at the top of the page."
)
COLUMNS: list[Column | str] = [
    "Client",
    Column("Manager", optional=True),
    Column("Holding", numeric=True, optional=True),
    Column("Paid", numeric=True, optional=True),
    Column("Received", numeric=True, optional=True),
    Column("First", optional=True),
    Column("Latest", optional=True),
    Column("Details", numeric=True),
]


@run_page
def layout(view: RunView, query: Query) -> object:
    payee = _open_payee(view, query.get("payee"))
    clients = clients_of(view, payee)
    if clients.empty:
        raise NotFound(NOT_FOUND)
    return [
        heading(payee["name"], _summary(view, payee, clients)),
        card(None, id="payee-clients"),
        dcc.Store(id="payee", data=query["payee"]),
        dcc.Store(id="payee-page", data=whole_number(query.get("page")) or 1),
    ]


@callback(
    May.READ,
    Output("payee-clients", "children"),
    Input("payee-page", "data"),
    State("payee", "data"),
    State("scope", "data"),
)
def list_clients(number: int, seal: str, scope: Scope) -> object:
    view = view_of(scope)
    payee = _open_payee(view, seal)
    clients = clients_of(view, payee)
    page = Page(number, len(clients))
    keep_in_link(page=page.current)
    shown = clients[page.slice].to_dict("records")
    if payee["is_security"]:
        dealt = security_dealings(view, payee["subject"], [each["client"] for each in shown])
        shown = [each | {"held": each["money"]} | dealt.get(each["client"], {}) for each in shown]
    else:
        shown = [each | {"paid": each["money"]} for each in shown]
    rows = [_cells(view, each, sealed(payee["subject"])) for each in shown]
    return [table(COLUMNS, rows, "Clients"), pager("payee-page", page)]


def _open_payee(view: RunView, seal: object) -> dict[str, Any]:
    place = _places(view).get(whole_number(seal) or 0) if view.summary.spending else None
    if place is None:
        raise NotFound(NOT_FOUND)
    return all_payees(view).slice(place, 1).to_pylist()[0]


@per_run
def _places(view: RunView) -> dict[int, int]:
    return {seal: place for place, seal in enumerate(seals(all_payees(view)["subject"].to_pylist()))}


def _summary(view: RunView, payee: dict[str, Any], clients: pd.DataFrame) -> str:
    def total(verb: str, amounts: pd.Series) -> str:
        who = formats.count(int((amounts != 0).sum()), "client")
        who += " of yours" if view.viewer.manager else ""
        return f"{formats.money(amounts.sum(min_count=1), view.book.currency)} {verb} by {who}"

    if payee["is_security"]:
        return f"{total('held', clients.money)} on {formats.day(view.spending.as_of)}"
    sides = {"paid": clients.money, "received": clients.received}
    parts = [total(side, amounts) for side, amounts in sides.items() if amounts.any()]
    return " · ".join([*parts, formats.period(clients["first"].min(), clients["last"].max())])


def _cells(view: RunView, row: dict[Any, Any], seal: int) -> list:
    key, count = row["client"], row.get("count")
    return [
        dcc.Link(row["label"], href=client_link(view, key)),
        row["manager"] if pd.notna(row["manager"]) else None,
        *(
            formats.money(row[name], view.book.currency, exact=True) if row.get(name) else None
            for name in ("held", "paid", "received")
        ),
        *(date_cell(row[end]) if count else None for end in ("first", "last")),
        dcc.Link(
            formats.count(count, "transaction"), href=client_link(view, key, tab="transactions", party=seal)
        )
        if count
        else dcc.Link("Portfolio", href=client_link(view, key, tab="portfolio")),
    ]
