"""The Spending tab: the client's categories, and the chosen one's heatmap."""

from dataclasses import replace
from typing import Any

from dash import html
from dash.development.base_component import Component

from dashboard.components.actions import action, attributes
from dashboard.components.controls import badge
from dashboard.components.layout import card
from dashboard.components.states import Query
from dashboard.figures.thumbnail import thumbnail
from dashboard.pages.client.explorer import explorer
from dashboard.pages.client.focus import Focus
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.status import Status
from pipeline.core import formats
from pipeline.core.category_names import SCORED, TRADING, Category
from pipeline.core.flows import Flow
from pipeline.views.client import ClientView
from pipeline.views.risk import EVERYDAY, LARGE_SHARE

WELL_CATEGORISED = 0.8  # Of a client's spending. Below it, they are told.


def spending_section(client: ClientView, query: Query) -> Component:
    focus = Focus.parse(query)
    if focus.whole() == Focus():
        focus = replace(first_focus(client), day=focus.day, contour=focus.contour, page=focus.page)
    drawn = explorer(focus, {"tab": "spending", "is_household": False}, query)
    return html.Div(
        [html.Div(drawn, className="stack", id="explorer"), _category_table(client, focus.category)],
        className="columns client",
    )


def first_focus(client: ClientView) -> Focus:
    """The heatmap that matters most: an open concern's, a large habit's, or the top score that is no necessity's."""
    for concern in client.concerns[client.concerns.state == OPEN].itertuples():
        if not client.is_about_portfolio(concern):
            category = concern.subject if concern.subject in SCORED else None
            return replace(Focus.on_finding(concern), category=category)
    best = max(
        (row for row in client.scores if row["category"] in SCORED),
        key=lambda row: (
            _stands_out(client, row) and row["spend"],
            row["category"] not in EVERYDAY,
            row["score"] or 0,
        ),
        default=None,
    )
    return Focus(best["category"]) if best else Focus(flow=Flow.SPENDING)


def _in_order(client: ClientView) -> list[dict[str, Any]]:
    """What stands out, and then by what was spent."""
    rows = [row for row in client.scores if row["category"] != TRADING]
    return sorted(rows, key=lambda row: (_stands_out(client, row), _spent(client, row)), reverse=True)


def _stands_out(client: ClientView, row: dict[str, Any]) -> bool:
    assert client.history
    is_notable = row["category"] not in EVERYDAY and row["spend"] >= LARGE_SHARE * client.history["spend"]
    return row["status"] == Status.CONCERN or (row["status"] == Status.HABIT and is_notable)


def _category_table(client: ClientView, chosen: str | None) -> Component | None:
    assert client.history
    history, money = client.history, formats.in_currency(client.view.book.currency)
    rows = [
        action(
            [
                html.Span([row["category"], html.Small(_amount(client, row))], className="two-lines"),
                html.Img(
                    src=thumbnail(client.days(row["category"])), alt=formats.count(row["payments"], "payment")
                ),
                _verdict(client, row),
            ],
            "focus",
            {"category": row["category"]},
            "category",
            **attributes(aria_pressed=str(row["category"] == chosen).lower(), data_reveal="heatmap"),
        )
        for row in _in_order(client)
    ]
    if not rows:
        return None
    scope = [
        history["typical_week"] and f"{money(history['typical_week'])} in a typical week.",
        history["spend"]
        and history["categorised"] < WELL_CATEGORISED
        and f"Only {formats.percent(history['categorised'])} of the spending has a category.",
    ]
    return card(
        f"{money(history['spend'])} spent in {formats.count(int(history['weeks']), 'week')}",
        html.Div(rows, role="group", **attributes(aria_label="Categories")),
        subtitle=" ".join(filter(None, scope)),
        id="category-table",
    )


def _verdict(client: ClientView, row: dict[str, Any]) -> Component:
    if _stands_out(client, row):
        return badge(row["status"])
    return html.Small(row["status"] if row["category"] in SCORED else "Not scored")


def _amount(client: ClientView, row: dict[str, Any]) -> str:
    spent = formats.money(_spent(client, row), client.view.book.currency)
    return f"{spent} to others" if row["category"] == Category.TRANSFER else spent


def _spent(client: ClientView, row: dict[str, Any]) -> float:
    """Most transfers only move the client's own money, and must not be read as spending."""
    if row["category"] != Category.TRANSFER:
        return row["spend"]
    rows = client.payments(Category.TRANSFER)
    return rows.amount[rows.flow == Flow.SPENDING].sum()
