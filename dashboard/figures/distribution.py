"""How scores are spread, against the threshold."""

import pandas as pd
import plotly.graph_objects as go

from clientlens.figures.theme import INK, NAVY, ORANGE, new_figure
from pipeline.core import formats
from pipeline.views.risk import BINS


def distribution_figure(bins: pd.DataFrame, threshold: float, provisional: bool) -> go.Figure:
    """Most heatmaps score near 0, so the height is logarithmic: otherwise nothing else would show."""
    figure = new_figure(
        barmode="overlay",
        margin={"t": 26},
        xaxis={"range": [0, 1], "dtick": 0.1, "showgrid": False, "title": {"text": "Score", "standoff": 4}},
        yaxis={
            "type": "log",
            "dtick": 1,
            "tickformat": ",d",
            "title": {"text": "Heatmaps (log)", "standoff": 6},
        },
    )
    for above, part in bins.groupby("above_threshold"):
        # The step that holds the threshold is cut in two.
        low = part.low.clip(lower=threshold) if above else part.low
        high = part.low + 1 / BINS if above else (part.low + 1 / BINS).clip(upper=threshold)
        figure.add_bar(
            x=(low + high) / 2,
            width=high - low,
            y=part.heatmaps,
            customdata=list(zip(low, high, strict=True)),
            marker={"color": ORANGE if above else NAVY, "line": {"color": "white", "width": 1}},
            hovertemplate="%{y:,} score %{customdata[0]:.3f} to %{customdata[1]:.3f}<extra></extra>",
        )
    figure.add_shape(
        type="line",
        x0=threshold,
        x1=threshold,
        y0=0,
        y1=1,
        yref="paper",
        line={"color": INK, "dash": "dash", "width": 1.5},
    )
    label = f"{'Provisional threshold' if provisional else 'Threshold'} {formats.digits(threshold, '.3f')}"
    figure.add_annotation(
        x=threshold,
        y=1,
        yref="paper",
        yanchor="bottom",
        xanchor="right" if threshold > 0.7 else "left" if threshold < 0.3 else "center",
        text=f"<b>{label}</b>",
        showarrow=False,
    )
    return figure
