"""The weekly trend under a heatmap, and the tint that ties a concern's dates to it."""

import numpy as np
import plotly.graph_objects as go

from clientlens.figures.theme import ALARM, AMOUNTS, CONCERN_DAY, MUTED
from pipeline.core import formats
from pipeline.core.window import Window, as_grid
from pipeline.views.client import Days


def add_trend(
    figure: go.Figure, days: Days, window: Window, currency: str | None, inside: np.ndarray
) -> go.Figure:
    """`inside` marks the days of concerns."""
    if inside.any() and figure.data[0].type == "heatmap":
        # Only the empty days are tinted, which leaves every amount its own shade.
        figure.add_heatmap(
            z=as_grid(np.where(inside & days.known & (days.payments == 0), 1, np.nan)),
            colorscale=[CONCERN_DAY, CONCERN_DAY],
            showscale=False,
            xgap=2,
            ygap=2,
            hoverinfo="skip",
        )

    totals = as_grid(days.total).sum(axis=0)
    hover = [
        f"<b>Week of {formats.day(window.date_of(7 * week))}</b><br>{formats.money(total, currency)}"
        for week, total in enumerate(totals)
    ]
    for part, colour in ((~inside, AMOUNTS[2]), (inside, ALARM)):
        weekly = as_grid(days.total * part).sum(axis=0)
        figure.add_bar(y=weekly, yaxis="y2", marker_color=colour, hovertext=hover, hoverinfo="text")
    figure.update_traces(colorbar={"y": 1, "yanchor": "top", "len": 0.7}, selector={"type": "heatmap"})
    figure.add_annotation(
        text="By<br>week",
        xref="paper",
        yref="y2 domain",
        x=1,
        y=0.5,
        xanchor="left",
        xshift=6,
        align="left",
        font_color=MUTED,
        showarrow=False,
    )
    return figure.update_layout(
        margin_r=56,
        barmode="stack",
        bargap=0.12,
        yaxis_domain=[0.3, 1],
        yaxis2={
            "domain": [0, 0.17],
            "anchor": "x",
            "tickvals": [totals.max()],
            "ticktext": [formats.compact_money(totals.max(), currency)],
            "rangemode": "nonnegative",
        },
    )
