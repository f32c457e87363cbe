"""The heatmap of any set of days: weekdays down, weeks across, with its leading contours outlined."""

from collections.abc import Mapping

import cv2
import numpy as np
import plotly.graph_objects as go

from clientlens.figures.contour_labels import add_labels
from clientlens.figures.theme import AMOUNTS, INK, MUTED, NOTHING_SPENT, ORANGE, new_figure
from pipeline.core import formats
from pipeline.core.window import Window, as_grid
from pipeline.views.client import Days
from pipeline.views.contours import leading_contours

WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
# Shades follow the square root of the amount, so that one large payment does not wash out the rest.
SHADES = list(zip(np.linspace(0, 1, len(AMOUNTS)) ** 2, AMOUNTS, strict=True))
# Plotly finds the pointer only near a line's points, so an edge needs them a few pixels apart.
POINTS_ALONG_AN_EDGE = 8


def heatmap_figure(
    days: Days,
    window: Window,
    currency: str | None,
    numbers: Mapping[int, int] | None = None,
    selected: np.ndarray | None = None,
    raw: bool = False,
) -> go.Figure:
    """`numbers` gives each contour's number by its first day. `selected` marks days to ring. `raw` draws the
    paper's RGB image in place of money. An outline’s customdata is its contour’s first day.
    """
    figure = new_figure(
        hoverdistance=3,  # An outline takes the pointer only when it is right on it.
        xaxis={
            **month_ticks(window),
            "range": [-0.7, window.weeks - 0.3],
            "showgrid": False,
            "tickangle": 0,
        },
        yaxis={"tickvals": list(range(7)), "ticktext": WEEKDAYS, "range": [6.6, -0.6], "showgrid": False},
    )
    hover = {
        "text": as_grid(_hover_texts(days, window, currency, numbers or {}, raw)),
        "hovertemplate": "%{text}<extra></extra>",
    }
    if raw:
        figure.add_image(z=np.rint(days.image * 255).astype(np.uint8), **hover)
        figure.update_yaxes(scaleanchor=False)
    else:
        _add_money(figure, days, currency, hover)

    leading = leading_contours(days)
    _add_outlines(figure, {first: days.contour == first for first in leading}, ORANGE, numbers)
    if selected is not None and selected.any():
        _add_outlines(figure, {-1: selected}, INK)
    add_labels(figure, days, leading, window, currency)
    return figure


def month_ticks(window: Window) -> dict[str, list]:
    """A tick at the first week that starts in each month."""
    mondays = [window.date_of(7 * week) for week in range(window.weeks)]
    weeks = [week for week, monday in enumerate(mondays) if monday.day <= 7]
    return {
        "tickvals": weeks,
        "ticktext": [
            f"{mondays[week]:%b ’%y}"
            if week == weeks[0] or mondays[week].month == 1
            else f"{mondays[week]:%b}"
            for week in weeks
        ],
    }


def outline(marked: np.ndarray) -> np.ndarray:
    """Every corner around these touching days, in order, as (week, weekday). Holes are not outlined."""
    # OpenCV traces pixels' centres. With four pixels to a day, each stands for one of the day's corners.
    pixels = np.kron(as_grid(marked), np.ones((2, 2), np.uint8))
    (traced,), _ = cv2.findContours(pixels, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    corners = (traced[:, 0] + 1) // 2 - 0.5
    return corners[(corners != np.roll(corners, 1, axis=0)).any(axis=1)]


def _add_money(figure: go.Figure, days: Days, currency: str | None, hover: dict) -> None:
    figure.add_heatmap(
        z=as_grid(np.where(days.known, days.total, np.nan)),
        zmin=0,
        zmax=days.total.max() or 1,
        # The smallest payment still gets a clear colour: only an exact zero is grey.
        colorscale=[(0, NOTHING_SPENT), *((max(step, 1e-9), colour) for step, colour in SHADES)],
        showscale=bool(days.total.any()),
        colorbar={
            "thickness": 8,
            "outlinewidth": 0,
            "tickprefix": formats.symbol(currency),
            "separatethousands": True,
            "tickfont": {"color": MUTED},
            "nticks": 4,
            "xpad": 6,
            "ypad": 3,
            "x": 1,
        },
        xgap=2,
        ygap=2,
        **hover,
    )
    weekday, week = np.nonzero(~as_grid(days.known))
    cross = {"symbol": "x-thin", "size": 5, "line": {"color": MUTED, "width": 1}}
    figure.add_scatter(x=week, y=weekday, mode="markers", marker=cross, opacity=0.35, hoverinfo="skip")


def _add_outlines(
    figure: go.Figure, shapes: Mapping[int, np.ndarray], colour: str, numbers: Mapping[int, int] | None = None
) -> None:
    """On a white casing, which parts the line from a dark day."""
    casings, lines = [], []
    for first, marked in shapes.items():
        corners = outline(marked)
        x, y = np.vstack([corners, corners[:2]]).T  # Going round the first corner again closes it neatly.
        casings.append(
            go.Scatter(x=x, y=y, mode="lines", line={"color": "white", "width": 5}, hoverinfo="skip")
        )
        steps = np.arange(len(x))
        along = np.linspace(0, steps[-1], POINTS_ALONG_AN_EDGE * steps[-1] + 1)
        lines.append(
            go.Scatter(
                x=np.interp(along, steps, x).astype(np.float32),
                y=np.interp(along, steps, y).astype(np.float32),
                mode="lines",
                line={"color": colour, "width": 3},
                customdata=[first] * len(along),
                text=f"Contour {numbers[first]}" if numbers else None,
                hoverinfo="text" if numbers else "skip",
            )
        )
    figure.add_traces([*casings, *lines])


def _hover_texts(
    days: Days, window: Window, currency: str | None, numbers: Mapping[int, int], raw: bool
) -> np.ndarray:
    def describe(day: int) -> str:
        lines = [f"<b>{formats.day(window.date_of(day), weekday=True)}</b>"]
        if not days.payments[day]:
            return f"{lines[0]}<br>{f'No {days.thing}s' if days.known[day] else 'No data'}"
        lines.append(
            f"{formats.money(days.total[day], currency, exact=True)} in {formats.count(days.payments[day], days.thing)}"
        )
        if raw:
            lines.append("R {:.0f}, G {:.3f}, B {:.3f}".format(*days.image[day % 7, day // 7]))
        if days.contour[day] in numbers:
            lines.append(f"Contour {numbers[days.contour[day]]}")
        return "<br>".join(lines)

    return np.array([describe(day) for day in range(window.days)], object)
