"""The leading contours' labels, in a band above the grid, each with a leader down to its contour."""

import numpy as np
import plotly.graph_objects as go

from clientlens.figures.theme import ORANGE, type_size
from pipeline.core import formats
from pipeline.core.window import Window, as_grid
from pipeline.views.client import Days
from pipeline.views.contours import contour_dates

LETTER_WEEKS = 0.65  # A letter's width on the narrowest chart.
LEADER_PIXELS = 12


def add_labels(
    figure: go.Figure, days: Days, leading: list[int], window: Window, currency: str | None
) -> None:
    """A label's name is its contour's first date."""
    if not leading:
        return
    anchors = _anchors(days, leading)
    texts = {
        first: (formats.money(days.money_in(first), currency), contour_dates(days, first, window))
        for first in leading
    }
    letters = max(max(1.4 * len(money), len(dates)) for money, dates in texts.values())  # Money is bolder.
    places = spread([x for x, _, _ in anchors], LETTER_WEEKS * letters, window.weeks)
    labels, leaders, line = [], [], {"color": ORANGE, "width": 1.5}
    dotted = line | {"dash": "2px,3px"}  # So that it is not taken for an outline that it passes.
    for (x, y, first), place in zip(anchors, places, strict=True):
        money, dates = texts[first]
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
            {"type": "line", "x0": x, "x1": x, "y0": figure.layout.yaxis.range[1], "y1": y, "line": dotted},
        ]
    figure.update_layout(annotations=labels, shapes=leaders, margin_t=type_size(40) + LEADER_PIXELS)


def spread(wanted: list[float], width: float, weeks: int) -> list[float]:
    """Places for labels, as near as may be to these ascending ones, with room for each and none off the grid."""
    room = width * np.arange(len(wanted))
    first = np.array(wanted) - room  # Where each would have the first label go.
    agreed = (np.maximum.accumulate(first) + np.minimum.accumulate(first[::-1])[::-1]) / 2
    edge = width / 4  # The rest of a label can hang over the axis's own.
    return (agreed.clip(edge, weeks - 1 - edge - room[-1]) + room).tolist()


def _anchors(days: Days, leading: list[int]) -> list[tuple[float, float, int]]:
    """From left to right, the corner that each contour's leader reaches, and the contour.

    A leader runs between two weeks, and so hides no day. It takes a gap of its own, past the fewest outlined days.
    """
    outlined, anchors, taken = as_grid(np.isin(days.contour, leading)), [], set()
    for first in sorted(leading, key=lambda first: (days.contour == first).sum()):  # The least choice first.
        cells = as_grid(days.contour == first)
        weeks, tops = np.flatnonzero(cells.any(axis=0)), cells.argmax(axis=0)
        ways = [(gap, tops[week]) for week in weeks for gap in (week, week + 1)]
        costs = [
            (gap in taken, outlined[:top, max(gap - 1, 0) : gap + 1].sum(), top, abs(gap - weeks.mean()))
            for gap, top in ways
        ]
        gap, top = ways[costs.index(min(costs))]
        taken.add(gap)
        anchors.append((gap - 0.5, top - 0.5, first))
    return sorted(anchors)
