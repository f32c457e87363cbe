"""The heatmap of any set of days: weekdays down, weeks across, with contours outlined on the cell edges."""

from collections.abc import Iterator, Mapping

import numpy as np
import plotly.graph_objects as go

from clientlens.figures.theme import AMOUNTS, CONTOUR, MUTED, NOTHING_SPENT, ORANGE, new_figure
from pipeline.core import formats
from pipeline.core.window import Window, as_grid
from pipeline.views.client import Days

WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
Edge = tuple[float, float, float, float]
# Shades follow the square root of the amount, so that one large payment does not wash out the rest.
SHADES = list(zip(np.linspace(0, 1, len(AMOUNTS)) ** 2, AMOUNTS, strict=True))
# Plotly finds the pointer only near a line's points, so an edge needs them a few pixels apart.
POINTS_ALONG_AN_EDGE = 9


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
            "range": [-0.65, window.weeks - 0.35],
            "showgrid": False,
            "side": "top",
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

    _add_outline(figure, as_grid(days.contour), "white" if raw else CONTOUR, 1, numbers)
    if selected is not None:
        _add_outline(figure, np.where(as_grid(selected), 0, -1), "#00E5FF" if raw else ORANGE, 2.5)
    return figure


def month_ticks(window: Window) -> dict[str, list]:
    """A tick at the first week that starts in each month."""
    mondays = [window.date_of(7 * week) for week in range(window.weeks)]
    weeks = [week for week, monday in enumerate(mondays) if monday.day <= 7]
    return {
        "tickvals": weeks,
        "ticktext": [
            f"{mondays[week]:%b %Y}"
            if week == weeks[0] or mondays[week].month == 1
            else f"{mondays[week]:%b}"
            for week in weeks
        ],
    }


def cell_edges(shapes: np.ndarray) -> Iterator[tuple[int, Edge]]:
    """Each side that a shape's cell does not share with the same shape, as (x0, y0, x1, y1). -1 is no shape."""
    padded = np.pad(shapes, 1, constant_values=-1).tolist()
    for y, x in np.argwhere(shapes >= 0).tolist():
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if padded[y + 1 + dy][x + 1 + dx] != (shape := padded[y + 1][x + 1]):
                yield (
                    shape,
                    (x + (dx - dy) / 2, y + (dy - dx) / 2, x + (dx + dy) / 2, y + (dy + dx) / 2),
                )


def _add_money(figure: go.Figure, days: Days, currency: str | None, hover: dict) -> None:
    figure.add_heatmap(
        z=as_grid(np.where(days.known, days.total, np.nan)),
        zmin=0,
        zmax=days.total.max() or 1,
        # The smallest payment still gets a clear colour: only an exact zero is grey.
        colorscale=[(0, NOTHING_SPENT), *((max(step, 1e-9), colour) for step, colour in SHADES)],
        showscale=bool(days.total.any()),
        colorbar={
            "thickness": 10,
            "outlinewidth": 0,
            "tickprefix": formats.symbol(currency),
            "tickformat": ",",
            "tickfont": {"color": MUTED},
            "nticks": 5,
            "xpad": 4,
            "x": 1,
        },
        xgap=2,
        ygap=2,
        **hover,
    )
    weekday, week = np.nonzero(~as_grid(days.known))
    cross = {"symbol": "x-thin", "size": 5, "line": {"color": MUTED, "width": 1}}
    figure.add_scatter(x=week, y=weekday, mode="markers", marker=cross, opacity=0.6, hoverinfo="skip")


def _add_outline(
    figure: go.Figure, shapes: np.ndarray, colour: str, width: float, numbers: Mapping[int, int] | None = None
) -> None:
    found = list(cell_edges(shapes))
    along = np.append(np.linspace(0, 1, POINTS_ALONG_AN_EDGE if numbers else 2), np.nan)
    x0, y0, x1, y1 = np.reshape([edge for _, edge in found], (-1, 4)).T[..., None]
    owners = np.repeat([shape for shape, _ in found], len(along)).tolist()
    figure.add_scatter(
        x=(x0 + (x1 - x0) * along).ravel().astype(np.float32),
        y=(y0 + (y1 - y0) * along).ravel().astype(np.float32),
        mode="lines",
        line={"color": colour, "width": width},
        customdata=owners,
        text=[f"Contour {numbers[shape]}" for shape in owners] if numbers else None,
        hoverinfo="text" if numbers else "skip",
    )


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
