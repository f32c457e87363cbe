"""One row for each client and category, with its heatmap in small."""

from typing import Any

import pandas as pd
from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.controls import status_badge
from dashboard.components.small_heatmap import habit_score, small_heatmap
from dashboard.components.tables import Column, table, two_lines
from dashboard.links import client_link
from dashboard.reports.scores import describe_row
from pipeline.concerns.model import PORTFOLIO_KINDS
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.views.risk import sources
from pipeline.views.run_view import RunView
from pipeline.views.small_heatmaps import SmallHeatmap, row_heatmaps


def _columns(view: RunView) -> list[Column]:
    has = sources(view)
    counted = "Payments" if not has.portfolios else "Count" if has.spending else "Trades"
    return [
        Column("Client", sort="client"),
        Column("Manager", sort="manager", optional=True),
        Column("What", sort="category"),
        Column("Last 40 weeks"),
        Column(counted, numeric=True, sort="-payments"),
        Column("Amount" if has.portfolios else "Spent", numeric=True, sort="-spend"),
        Column("Habit score", numeric=True, sort="-score"),
        Column("Status", sort="-status"),
    ]


def scores_table(view: RunView, rows: pd.DataFrame, sort: str) -> Component:
    drawn = zip(rows.itertuples(), row_heatmaps(view, rows), strict=True)
    shown = table(_columns(view), [_cells(view, *each) for each in drawn], "Scores", ("risk-sort", sort))
    return html.Div(shown, className="scores")


def row_link(view: RunView, row: Any) -> str:
    """A concern with no category, or about a portfolio, opens the client's first page, which lists it."""
    if row.category == TRADING:
        return client_link(view, row.client, tab="portfolio", category=TRADING)
    is_spending = row.category in CATEGORIES and row.kind not in PORTFOLIO_KINDS
    return client_link(view, row.client, category=row.category if is_spending else None)


def _cells(view: RunView, row: Any, drawn: SmallHeatmap) -> list:
    href, (what, remark) = row_link(view, row), describe_row(row)
    return [
        dcc.Link(row.label, href=href, title=row.client_id, className="name"),
        row.manager if isinstance(row.manager, str) else None,
        two_lines(what, remark),
        small_heatmap(drawn, href, what),
        formats.digits(row.payments, ",.0f") if pd.notna(row.payments) else formats.BLANK,
        formats.money(row.spend, view.book.currency),
        habit_score(view, row, drawn),
        status_badge(row.status),
    ]
