"""The card that says how a client stands, beside the picture that leads a tab."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import card


def standing(
    finding: str,
    basis: str | None,
    period: str,
    figures: list[Component],
    doubts: list[str],
    *more: Component | None,
) -> Component:
    """`doubts` are what the files lack. They are never folded, since the figures would mislead without them."""
    return card(
        finding,
        html.P(period, className="period"),
        html.Dl(figures, className="facts figures") if figures else None,
        html.Div(list(map(html.P, doubts)), id="caveats") if doubts else None,
        *more,
        subtitle=basis,
        id="summary",
    )
