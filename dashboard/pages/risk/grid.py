"""One row for each client, and a column for each category."""

from typing import Any

import pandas as pd
from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.tables import Column, table
from dashboard.links import client_link
from dashboard.pages.risk.scores import row_link
from pipeline.concerns.status import Status
from pipeline.core import formats
from pipeline.core.category_names import TRADING
from pipeline.views.risk import EVERYDAY
from pipeline.views.risk_grid import grid_categories
from pipeline.views.run_view import RunView

KEY = {
    "concern": "Concern (!)",
    "habit": "Habit (bold)",
    "clear": "Clear",
    "not-enough-data": "Not enough data (?)",
}


def client_grid(view: RunView, rows: pd.DataFrame, sort: str) -> Component:
    categories, lines = grid_categories(view), []
    for key, own in rows.groupby("client", sort=False):
        standings = {row.category: row for row in own.itertuples()}
        beyond = [row for row in standings.values() if pd.notna(row.kind) and row.category not in categories]
        lines.append(
            [
                dcc.Link(own.label.iloc[0], href=client_link(view, key), title=own.client_id.iloc[0]),
                [dcc.Link(row.kind, href=row_link(view, row), className="badge medium") for row in beyond]
                or None,
                *(_cell(view, standings[name]) if name in standings else "" for name in categories),
            ]
        )
    columns = [
        Column("Client", sort="client"),
        Column("Other concerns", optional=True),
        *(Column(name, numeric=True, sort=f"-{name}") for name in categories),
    ]
    key_line = [html.Span(text, className=kind) for kind, text in KEY.items()]
    return html.Div(
        [
            html.Div(
                [
                    *key_line,
                    html.P(
                        "Figures are habit scores. A dot is a score near 0, and a blank no payments or trades."
                    ),
                ],
                className="key",
            ),
            table(columns, lines, "Scores by client", ("risk-sort", sort)),
        ],
        className="grid",
    )


def _cell(view: RunView, row: Any) -> Component:
    score = "" if pd.isna(row.score) else f"{min(row.score, 0.99):.2f}".removeprefix("0")
    text = {Status.CONCERN: "!", Status.NOT_ENOUGH_DATA: "?"}.get(
        row.status, "·" if score == ".00" else score
    )
    kind = f"cell {row.status.lower().replace(' ', '-')}{' everyday' * (row.category in EVERYDAY)}"
    spent = formats.money(row.spend, view.book.currency)
    verb = "traded" if row.category == TRADING else "spent"
    title = f"{row.category}: {row.status}, score {formats.score(row.score)}. {spent} {verb}."
    if row.status in (Status.CONCERN, Status.HABIT):
        return dcc.Link(text, href=row_link(view, row), className=kind, title=title)
    return html.Span(text, className=kind, title=title, style={"--score": score or 0})
