"""One row for each client and category, with its heatmap in small."""

from typing import Any

import pandas as pd
from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.controls import score_bar, status_badge
from dashboard.components.tables import Column, table
from dashboard.figures.thumbnail import row_thumbnail
from dashboard.links import client_link
from pipeline.concerns.model import PORTFOLIO_KINDS
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.views.risk import sources
from pipeline.views.risk_heatmaps import row_heatmaps
from pipeline.views.run_view import RunView


def _columns(view: RunView) -> list[Column]:
    has = sources(view)
    counted = "Payments" if not has.portfolios else "Count" if has.spending else "Trades"
    return [
        Column("Client", sort="client"),
        Column("Manager", sort="manager", optional=True),
        Column("Category", sort="category"),
        Column("40 weeks"),
        Column(counted, numeric=True, sort="-payments"),
        Column("Amount" if has.portfolios else "Spent", numeric=True, sort="-spend"),
        Column("Score", numeric=True, sort="-score"),
        Column("Status", sort="-status"),
    ]


def scores_table(view: RunView, rows: pd.DataFrame, sort: str) -> Component:
    cells = [
        _cells(view, row, row_thumbnail(drawn) if drawn.known.any() else None)
        for row, drawn in zip(rows.itertuples(), row_heatmaps(view, rows), strict=True)
    ]
    return table(_columns(view), cells, "Scores", ("risk-sort", sort))


def row_link(view: RunView, row: Any) -> str:
    """A concern with no category, or about a portfolio, opens the client's first page, which lists it."""
    if row.category == TRADING:
        return client_link(view, row.client, tab="portfolio", category=TRADING)
    is_spending = row.category in CATEGORIES and row.kind not in PORTFOLIO_KINDS
    return client_link(view, row.client, category=row.category if is_spending else None)


def _cells(view: RunView, row: Any, image: str | None) -> list:
    href = row_link(view, row)
    picture = html.Img(src=image, alt=f"Heatmap of {row.category}")
    return [
        dcc.Link(row.label, href=href, title=row.client_id),
        row.manager if isinstance(row.manager, str) else None,
        html.Span(
            [row.category, html.Small(row.kind) if pd.notna(row.kind) else None], className="two-lines"
        ),
        dcc.Link(picture, href=href, className="thumbnail")
        if image
        else html.Span("No heatmap", className="muted"),
        formats.digits(row.payments, ",.0f") if pd.notna(row.payments) else formats.BLANK,
        formats.money(row.spend, view.book.currency),
        score_bar(row.score, view.spending.calibration_of(row.category).threshold),
        status_badge(row.status),
    ]
