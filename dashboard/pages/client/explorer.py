"""The heatmap and the transactions of whatever is in focus. The Overview, Spending and Portfolio tabs hold one."""

from dataclasses import fields, replace
from typing import TypedDict

import numpy as np
from dash import (
    ClientsideFunction,
    Input,
    Output,
    State,
    clientside_callback,
    dcc,
    html,
    no_update,
    set_props,
)
from dash.development.base_component import Component

from clientlens.figures.client_heatmap import client_heatmap
from dashboard.access.permissions import May, callback
from dashboard.components.actions import attributes
from dashboard.components.controls import segmented
from dashboard.components.effects import keep_in_link
from dashboard.components.graph import graph
from dashboard.components.layout import card, disclosure
from dashboard.components.states import Query
from dashboard.context import Scope, open_client, open_finances, view_of
from dashboard.pages.client.focus import OF_ACTIVITY, Focus
from dashboard.pages.client.transactions import transactions_panel
from dashboard.pages.client.why import scale_in_words, why_this_score
from pipeline.core import formats
from pipeline.views.contours import leading_contours
from pipeline.views.subjects import Subject

VIEWS = {"money": "Money", "rgb": "RGB image"}


class Setting(TypedDict):
    tab: str
    is_household: bool


def explorer(focus: Focus, setting: Setting, query: Query, *tools: Component | None) -> list[Component]:
    """The two cards, and what their callbacks read."""
    chart = card(
        html.Span(id="heatmap-title"),
        html.Div(graph("heatmap", "heatmap"), className="shrinking"),
        html.Div(id="heatmap-key", className="key"),
        _method(query, is_hidden=setting["tab"] == "overview"),
        subtitle=html.Span(id="heatmap-scope"),
        tools=list(tools),
        kind="heatmap-card",
    )
    return [
        chart,
        html.Div(id="transactions"),
        dcc.Store(id="focus", data=focus.as_query()),
        dcc.Store(id="explorer-setting", data=dict(setting)),
    ]


def _method(query: Query, is_hidden: bool) -> Component:
    is_raw = query.get("view") == "rgb"
    views = segmented("heatmap-view", "Draw the heatmap as", VIEWS, "rgb" if is_raw else "money", size="xs")
    return disclosure(
        "Method",
        views,
        html.Div(id="why"),
        is_open=is_raw or query.get("why") == "open",
        hidden=is_hidden,
        id="method",
        **attributes(data_link="why"),
    )


@callback(
    May.READ,
    Output("focus", "data"),
    Input("heatmap", "clickData"),
    State("focus", "data"),
    State("scope", "data"),
    prevent_initial_call=True,
)
def focus_on_click(click: dict | None, query: Query, scope: Scope) -> object:
    if not click or "label" in click["points"][0]:  # A bar of the weekly trend has a label.
        return no_update
    point, window, focus = click["points"][0], view_of(scope).spending.window, Focus.parse(query).whole()
    if "customdata" in point:
        return replace(focus, contour=window.date_of(point["customdata"])).as_query()
    return replace(focus, day=window.date_of(7 * round(point["x"]) + round(point["y"]))).as_query()


@callback(
    May.READ,
    Output("heatmap", "figure"),
    Output("heatmap-title", "children"),
    Output("heatmap-scope", "children"),
    Output("heatmap-key", "children"),
    Output("transactions", "children"),
    Input("focus", "data"),
    Input("heatmap-view", "value"),
    State("explorer-setting", "data"),
    State("client", "data"),
    State("scope", "data"),
)
def show_focus(query: Query, drawn_as: str, setting: Setting, key: int, scope: Scope) -> tuple:
    client, focus, raw = open_client(scope, key), Focus.parse(query), drawn_as == "rgb"
    subject = focus.subject(open_finances(client, setting["is_household"]))
    window = client.view.spending.window
    not_its_own = (*OF_ACTIVITY, "category") if setting["tab"] == "portfolio" else ()
    kept = {
        each.name: focus.as_query().get(each.name) for each in fields(Focus) if each.name not in not_its_own
    }
    keep_in_link(**kept, tab=setting["tab"], view="rgb" if raw else None)
    if setting["tab"] != "overview":
        set_props("why", {"children": why_this_score(subject, focus)})
    return (
        client_heatmap(subject, focus.days(subject.days, window), raw),
        _title(subject),
        f"{formats.period(window.start, window.as_of)}. Click a day for its {subject.days.thing}s.",
        _key(subject, raw),
        transactions_panel(subject, focus),
    )


clientside_callback(ClientsideFunction("clientlens", "markCategory"), Input("focus", "data"))
clientside_callback(
    ClientsideFunction("clientlens", "pickContour"),
    Input("heatmap", "clickAnnotationData"),
    State("focus", "data"),
)
clientside_callback(ClientsideFunction("clientlens", "revealTransactions"), Input("heatmap", "clickData"))


def _title(subject: Subject) -> str:
    days = subject.days
    if not days.payments.any():
        has_earlier = subject.is_trading or bool((subject.rows.day < 0).any())
        return f"{subject.name}: no {days.thing}s" + " in these 40 weeks" * has_earlier
    total = formats.money(days.total.sum(), subject.finances.client.view.book.currency)
    active = formats.count(int(np.count_nonzero(days.payments)), "day")
    verb = " bought and sold" if subject.is_trading else " received" if subject.is_money_in else ""
    return f"{subject.name}: {total}{verb} on {active}"


def _key(subject: Subject, raw: bool) -> list:
    thing = subject.days.thing
    if raw:
        fewest = subject.finances.client.view.summary.policy.spread_minimum
        return [
            f"The image that the network sees. Red: a day with a {thing}. Green: the day’s total as a share of "
            f"{scale_in_words(subject)}. Blue: how much its {thing}s vary, if there are {fewest} or more."
        ]
    entries = {
        "contour": leading_contours(subject.days) and f"Main clusters of {thing}s (contours)",
        "gap": not subject.days.known.all()
        and ("Markets closed, or no data" if subject.is_trading else "No data"),
        "concern": subject.concern_days.any() and "A concern’s dates",
    }
    return [html.Span(text, className=kind) for kind, text in entries.items() if text]
