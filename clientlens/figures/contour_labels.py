"""The leading contours' labels, in a band above the grid, each with a leader down to its contour."""

import numpy as np
import plotly.graph_objects as go

from clientlens.figures.theme import ORANGE, type_size
from pipeline.core import formats
from pipeline.core.window import Window, as_grid
from pipeline.views.client import Days
from pipeline.views.contours import contour_dates

LABEL_WEEKS = 10  # The width of the longest label on the narrowest chart.
LEADER_PIXELS = 12


def add_labels(
    figure: go.Figure, days: Days, leading: list[int], window: Window, currency: str | None
) -> None:
    """A label's name is its contour's first date."""
    outlined = as_grid(np.isin(days.contour, leading))
    feet = sorted((_foot(as_grid(days.contour) == first, outlined), first) for first in leading)
    places = spread([x for (x, _), _ in feet], window.weeks)
    labels, leaders, line = [], [], {"color": ORANGE, "width": 1.25}
    for ((x, y), first), place in zip(feet, places, strict=True):
        money, dates = formats.money(days.money_in(first), currency), contour_dates(days, first, window)
        labels.append(
            {
                "name": str(window.date_of(first)),
                "text": f"<b>{money}</b><br><span style='font-size:{type_size(12)}px'>{dates}</span>",
                "font": {"size": type_size(14)},
                "x": place,
                "y": 1,
                "yref": "paper",
                "yanchor": "bottom",
                "yshift": LEADER_PIXELS,
                "showarrow": False,
                "captureevents": True,
            }
        )
        slant = f"M{place},{LEADER_PIXELS}L{x},0"
        leaders += [
            {
                "type": "path",
                "path": slant,
                "yref": "paper",
                "ysizemode": "pixel",
                "yanchor": 1,
                "line": line,
            },
            {"type": "line", "x0": x, "x1": x, "y0": figure.layout.yaxis.range[1], "y1": y, "line": line},
        ]
    if labels:
        figure.update_layout(annotations=labels, shapes=leaders, margin_t=type_size(40) + LEADER_PIXELS)


def spread(wanted: list[float], weeks: int) -> list[float]:
    """Places for labels, as near as may be to these ascending ones, with room for each and none off the grid."""
    if not wanted:
        return []
    room = LABEL_WEEKS * np.arange(len(wanted))
    first = np.array(wanted) - room  # Where each would have the first label go.
    agreed = (np.maximum.accumulate(first) + np.minimum.accumulate(first[::-1])[::-1]) / 2
    edge = LABEL_WEEKS / 4  # The rest of a label can hang over the axis's own.
    return (agreed.clip(edge, weeks - 1 - edge - room[-1]) + room).tolist()


def _foot(cells: np.ndarray, outlined: np.ndarray) -> tuple[float, float]:
    """The corner that a leader reaches: past the fewest outlined days, then the highest, then the most central.

    It runs between two weeks, and so hides no day.
    """
    weeks, tops = np.flatnonzero(cells.any(axis=0)), cells.argmax(axis=0)
    *_, x, y = min(
        (
            outlined[: tops[week], max(gap - 1, 0) : gap + 1].sum(),
            tops[week],
            abs(gap - weeks.mean()),
            gap,
            tops[week],
        )
        for week in weeks
        for gap in (week, week + 1)
    )
    return x - 0.5, y - 0.5
