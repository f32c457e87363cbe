"""The trading heatmap with its score, for the Portfolio tab."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from dashboard.components.controls import score_bar, status_badge
from dashboard.components.states import Query
from dashboard.pages.client.explorer import explorer
from dashboard.pages.client.focus import Focus
from pipeline.core.category_names import TRADING
from pipeline.views.client import ClientView


def trading_panel(client: ClientView, query: Query) -> Component | None:
    """None for a client with no activity file. It holds the page's one explorer, which `query` opens on a day."""
    if not client.has_activity:
        return None
    if not client.trading:
        return html.P("The files show no trades in the last 40 weeks.", className="muted")
    focus = replace(Focus.parse(query), category=TRADING)
    drawn = explorer(focus, {"tab": "portfolio", "is_household": False}, query, *_verdict(client))
    return html.Div(drawn, className="stack", id="explorer")


def _verdict(client: ClientView) -> list[Component | None]:
    row = client.score_of(TRADING)
    if not row:
        return []
    threshold = client.view.spending.trading.threshold
    return [
        status_badge(row["status"]),
        score_bar(row["score"], threshold) if row["above_threshold"] else None,
    ]
