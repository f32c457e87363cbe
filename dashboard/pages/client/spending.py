"""The Spending tab: the client's categories with their scores, and the chosen one's heatmap."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from dashboard.components.actions import action, attributes
from dashboard.components.controls import score_bar, status_badge
from dashboard.components.layout import card
from dashboard.components.states import Query
from dashboard.figures.thumbnail import thumbnail
from dashboard.pages.client.explorer import explorer, why_card
from dashboard.pages.client.focus import Focus
from pipeline.core import formats
from pipeline.core.category_names import SCORED, TRADING, Category
from pipeline.core.flows import Flow
from pipeline.views.client import ClientView


def spending_section(client: ClientView, query: Query) -> Component:
    focus = Focus.parse(query)
    if focus.whole() == Focus():
        scored = (row["category"] for row in client.scores if row["category"] in SCORED)
        focus = replace(focus, category=next(scored, SCORED[0]))
    drawn = explorer(focus, {"tab": "spending", "is_household": False}, query)
    return html.Div(
        [
            _category_table(client, focus.category),
            html.Div([*drawn, why_card(query)], className="stack", id="explorer"),
        ],
        className="columns client",
    )


def _category_table(client: ClientView, chosen: str | None) -> Component:
    view, rows = client.view, []
    for row in client.scores:
        if (name := row["category"]) == TRADING:
            continue
        label = html.Span(
            [name, html.Small(formats.money(row["spend"], view.book.currency))], className="two-lines"
        )
        verdict = html.Span(
            [
                _spent_by_transfer(client)
                if name == Category.TRANSFER
                else status_badge(row["status"] if name in SCORED else None),
                score_bar(row["score"], view.spending.threshold) if row["score"] is not None else None,
            ],
            className="verdict",
        )
        picture = html.Img(src=thumbnail(client.days(name)), alt=formats.count(row["payments"], "payment"))
        rows.append(
            action(
                [label, picture, verdict],
                "focus",
                {"category": name},
                "category",
                **attributes(aria_pressed=str(name == chosen).lower(), data_reveal="heatmap"),
            )
        )
    unused = client.unused_categories
    return card(
        None,
        html.Div(
            [html.Span("Category"), html.Span("40 weeks"), html.Span("Status, habit score")],
            className="category head",
        ),
        html.Div(rows, role="group", **attributes(aria_label="Categories")),
        html.P(f"No payments, and so a score of 0: {', '.join(unused)}.", className="small muted")
        if unused and client.history and client.history["has_history"]
        else None,
        id="category-table",
    )


def _spent_by_transfer(client: ClientView) -> Component:
    """Most transfers only move the client's own money, and must not be read as spending."""
    rows = client.payments(Category.TRANSFER)
    spent = rows.amount[rows.flow == Flow.SPENDING].sum()
    part = f"{formats.money(spent, client.view.book.currency)} spent" if spent else "Not spending"
    return html.Span(part, className="small muted")
