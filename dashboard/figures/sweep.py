"""How each number of segments fared."""

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from clientlens.figures.theme import MUTED, NAVY, template, type_size
from pipeline.segments.model import SegmentSummary

_MEASURES = {
    "silhouette": "Silhouette: higher is more distinct",
    "bic": "BIC: lower fits better",
    "stability": "Stability: 1 is the same on any sample",
}


def sweep_figure(summary: SegmentSummary) -> go.Figure:
    figure = make_subplots(
        cols=len(_MEASURES), subplot_titles=list(_MEASURES.values()), horizontal_spacing=0.07
    )
    counts = [point.count for point in summary.sweep]
    is_chosen = [count == len(summary.segments) for count in counts]
    marker = {
        "color": [NAVY if chosen else MUTED for chosen in is_chosen],
        "size": [14 if chosen else 8 for chosen in is_chosen],
        "symbol": ["circle" if point.eligible else "circle-open" for point in summary.sweep],
        "opacity": 1,
    }
    for column, measure in enumerate(_MEASURES, 1):
        figure.add_scatter(
            x=counts,
            y=[getattr(point, measure) for point in summary.sweep],
            mode="lines+markers",
            line={"color": MUTED, "width": 1},
            marker=marker,
            hovertemplate="%{x} segments: %{y:,.3~f}<extra></extra>",
            row=1,
            col=column,
        )
    figure.update_annotations(font_size=type_size(13)).update_xaxes(dtick=1, showgrid=False, title="Segments")
    return figure.update_layout(template=template(), margin={"t": 30})
