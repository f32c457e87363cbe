"""What calls for attention in one client: concerns, reasons to get in touch, and open cases."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.actions import attributes
from dashboard.components.controls import badge
from dashboard.components.findings import case_line, finding_line
from dashboard.components.layout import disclosure
from dashboard.links import client_link
from dashboard.pages.client.focus import Focus, activity_button, activity_link, focus_button
from pipeline.views.client import ClientView
from pipeline.views.portfolio import Portfolio
from pipeline.views.worklist import PROTECT, Item, client_items

MOST_SHOWN = 3


def concerns_card(client: ClientView, tab: str, items: list[Item] | None = None) -> Component | None:
    """`items` are the client's, where they are already at hand."""
    items = client_items(client) if items is None else items
    if not items:
        return None
    lines = [html.Li(_line(client, item, tab)) for item in items]
    first, rest = lines[:MOST_SHOWN], lines[MOST_SHOWN:]
    is_alarming = any(item.is_waiting and item.list == PROTECT for item in items)
    return html.Section(
        [
            html.Ul(first, className="findings"),
            disclosure(f"{len(rest)} more", html.Ul(rest, className="findings")) if rest else None,
        ],
        className="concerns alarming" if is_alarming else "concerns",
        **attributes(aria_label="Concerns"),
    )


def _line(client: ClientView, item: Item, tab: str) -> list:
    band = badge(item.band) if item.band else None
    if item.finding:
        return [band, *finding_line(client.view, item.finding, rows_button(client, item.finding.row, tab))]
    assert item.case
    return [band, *case_line(client.view, item.case)]


def rows_button(client: ClientView, finding: Any, tab: str) -> Component | None:
    """For a row of concerns or of events, on this tab. It leads to another, if that is where its rows are."""
    focus, kind = Focus.on_finding(finding), "button small"
    if not (focus.concern or len(finding.rows)):
        return None
    if client.is_about_portfolio(finding):
        if not (client.portfolio or {})["has_activity"]:
            return None
        is_here = tab == "portfolio"
        return (
            activity_button("Activity", focus, kind)
            if is_here
            else activity_link("Activity", Portfolio(client), focus, kind)
        )
    if tab == "portfolio":
        return dcc.Link(
            "Transactions", href=client_link(client.view, client.key, **focus.as_query()), className=kind
        )
    return focus_button("Transactions", focus, kind)
