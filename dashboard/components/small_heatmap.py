"""A heatmap in a list. It is an image, as twenty Plotly charts on one page would take seconds to draw."""

from typing import Any
from urllib.parse import quote

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.controls import score_bar
from dashboard.figures.outlined import outlined_svg
from pipeline.core.category_names import TRADING
from pipeline.views.run_view import RunView
from pipeline.views.small_heatmaps import SmallHeatmap


def small_heatmap(drawn: SmallHeatmap, href: str, name: str) -> Component:
    if not drawn.days.payments.any():
        return html.Span("No payments to draw", className="small muted")
    source = f"data:image/svg+xml,{quote(outlined_svg(drawn.days, drawn.in_concern), safe=' /=:,')}"
    return dcc.Link(html.Img(src=source, alt=f"Heatmap: {name}"), href=href, className="thumbnail")


def habit_score(view: RunView, row: Any, drawn: SmallHeatmap) -> Component:
    """For a row of the risk table."""
    threshold = view.spending.calibration_of(TRADING if drawn.is_of_portfolio else row.category).threshold
    return score_bar(drawn.score_in(row), threshold)
