"""What is held, and the dialog that corrects a security's class."""

from typing import Any

import pandas as pd
from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, may
from dashboard.components.actions import action, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.controls import close_dialog, dialog, open_dialog, select
from dashboard.components.effects import notify
from dashboard.components.layout import card
from dashboard.components.tables import Column, Page, pager, table
from dashboard.context import Scope, open_client, open_portfolio, view_of
from dashboard.links import sealed, whole_number
from dashboard.pages.client.focus import Focus, activity_button
from dashboard.pages.client.portfolio.mix import share_bar
from dashboard.reports.portfolio_wording import quantity
from pipeline.core import formats
from pipeline.core.activity import AssetClass
from pipeline.core.errors import InputError
from pipeline.services.admin.policy import correct_asset_class
from pipeline.views.portfolio import Portfolio, held_security
from pipeline.views.run_view import RunView

PAGE_ROWS, MOST_ACCOUNTS = 12, 3
COLUMNS: list[Column | str] = [
    "Holding",
    "Class",
    *(Column(name, numeric=True) for name in ("Quantity", "Price", "Value")),
    "Share",
]


def holdings_panel(portfolio: Portfolio) -> Component | None:
    if not portfolio.knows_holdings:
        return None
    return html.Div(
        [
            html.Div(id="holdings"),
            dcc.Store(id="holdings-page", data=1),
            dialog("asset-class", "Correct the class"),
        ]
    )


@callback(
    May.READ,
    Output("holdings", "children"),
    Input("holdings-page", "data"),
    State("household", "data"),
    State("client", "data"),
    State("scope", "data"),
)
def show_holdings(number: int, is_household: bool, key: int, scope: Scope) -> Component | None:
    portfolio = open_portfolio(open_client(scope, key), is_household)
    if not portfolio.holders:
        return None
    held, stated = portfolio.holdings, portfolio.figures["holdings_date"]
    if held.empty:
        return card("Nothing is held", subtitle=f"On {formats.day(portfolio.as_of)}.")
    page = Page(whole_number(number) or 1, len(held), PAGE_ROWS)
    rows = [_cells(portfolio, each) for each in held[page.slice].itertuples()]
    if not stated:
        source = "Worked out from the activity alone."
    elif stated.date() < portfolio.as_of and portfolio.figures["has_activity"]:
        source = f"From the holdings of {formats.day(stated)}, and the activity since."
    else:
        source = f"From the holdings of {formats.day(stated)}."
    return card(
        formats.count(len(held), "holding"),
        table(COLUMNS, rows, "Holdings"),
        pager("holdings-page", page),
        subtitle=source + (" Click a class to correct it." if _can_correct(portfolio.client.view) else ""),
    )


def _can_correct(view: RunView) -> bool:
    return view.is_latest and may(May.ADMINISTER)


def _cells(portfolio: Portfolio, held: Any) -> list:
    view, is_cash = portfolio.client.view, not held.instrument
    accounts = held.accounts if len(held.accounts) <= MOST_ACCOUNTS else [f"{len(held.accounts)} accounts"]
    code = [] if is_cash or held.instrument == held.name else [held.instrument]
    name = (
        activity_button(held.name, Focus(security=sealed(held.instrument)), "link quiet")
        if portfolio.figures["has_activity"] and not is_cash
        else "Borrowed"
        if is_cash and held.value < 0
        else held.name
    )
    age = html.Small(_age(portfolio, held.price_date), className="late") if held.is_stale else None
    return [
        html.Span([name, html.Small(" · ".join([*code, *accounts]))], className="two-lines"),
        action(
            held.asset_class,
            "asset-class-open",
            held.instrument,
            "link quiet unbroken",
            title="Correct the class",
        )
        if _can_correct(view) and not is_cash
        else html.Span(held.asset_class, className="unbroken"),
        None if is_cash else quantity(held.quantity),
        None
        if is_cash
        else html.Span(
            [formats.money(held.price, view.book.currency, exact=True), age], className="two-lines"
        ),
        "No price" if pd.isna(held.value) else formats.money(held.value, view.book.currency),
        share_bar(held.share),
    ]


def _age(portfolio: Portfolio, priced: pd.Timestamp) -> str:
    return f"{formats.digits((portfolio.as_of - priced.date()).days)} days old"


@on_action(May.ADMINISTER, "asset-class-open", State("scope", "data"))
def open_class(instrument: str, scope: Scope) -> None:
    security = held_security(view_of(scope), instrument)
    form = [
        html.H3(security["name"]),
        select("asset-class-choice", "Class", list(AssetClass), security["asset_class"]),
        html.P(
            f"It applies to the whole book, where it is held by {formats.count(security['holders'], 'client')}. "
            "It is saved under your name as a new version of the policy, and the book is analysed again.",
            className="small muted",
        ),
        html.Div(action("Save", "asset-class-save", instrument, "button primary")),
    ]
    open_dialog("asset-class", form)


@on_action(May.ADMINISTER, "asset-class-save", State("asset-class-choice", "value"), State("scope", "data"))
def save_class(instrument: str, chosen: str, scope: Scope) -> None:
    view = view_of(scope)
    security = held_security(view, instrument)
    if chosen not in set(AssetClass):
        raise InputError("Choose a class.")
    correct_asset_class(view.store, view.book.id, instrument, AssetClass(chosen), view.viewer.name)
    close_dialog("asset-class")
    start_analysis(view.book.id)
    notify(f"Saved. The book is being analysed, with {security['name']} as {chosen}.")
