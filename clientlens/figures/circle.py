"""Segments round a circle, one dot a client."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from clientlens.figures.circle_layout import SHADE, TRACK, Circle, path
from clientlens.figures.theme import ALARM, INK, MUTED, as_text, darker, plain_figure, translucent

# SVG works everywhere but crawls beyond this many dots; WebGL is fast but needs a graphics driver.
SVG_DOTS = 10_000
NEEDS_A_CALL = "Needs a call"
RING_SHADES = [0.12, 0.09, 0.06, 0.04]  # Innermost first. Each lies over those outside it.


def plot_circle(circle: Circle, calls: Collection[int] = (), marked: pd.DataFrame | None = None) -> dict:
    """`calls` are clients' keys, as is customdata. `marked` has x, y and label."""
    plain, called = circle.drawn(calls)
    kind = "scatter" if len(plain) + len(called) <= SVG_DOTS else "scattergl"
    edge = {"color": "white", "width": circle.edge}
    traces = [
        _dots(
            kind, plain[plain.segment == cloud.segment], color=cloud.colour, opacity=circle.opacity, line=edge
        )
        for cloud in circle.clouds
    ]
    if len(ringed := called[called.ring > 0]):
        rings = _dots(
            kind,
            ringed.assign(diameter=ringed.ring),
            color="white",
            opacity=1,
            line={"color": ALARM, "width": 1.2},
        )
        del rings["customdata"]  # Or a lasso would pick their clients twice.
        traces.append(rings | {"hoverinfo": "skip"})
    if len(called):
        marks = _dots(kind, called, color=ALARM, opacity=1, line={"width": 0})
        traces.append(marks | {"name": NEEDS_A_CALL, "showlegend": True})
    axis = {"visible": False, "fixedrange": False}
    return plain_figure(
        traces,
        shapes=_shapes(circle),
        annotations=_labels(circle) + ([] if marked is None else _pointers(circle, marked)),
        xaxis=axis | {"range": [circle.low.real, circle.high.real]},
        yaxis=axis | {"range": [circle.low.imag, circle.high.imag], "scaleanchor": "x"},
        margin=dict.fromkeys("lrtb", 0),
        dragmode=False,
        hoverdistance=12,
        # assets/circle.js scales the dots and the type from this size to the chart's.
        meta={"drawn_for": [circle.size.real, circle.size.imag], "type_size": circle.type_size},
    )


def _dots(kind: str, dots: pd.DataFrame, **marker: object) -> dict:
    return {
        "type": kind,
        "mode": "markers",
        "x": dots.x.to_numpy(float).round(4),
        "y": dots.y.to_numpy(float).round(4),
        "customdata": dots.client.to_numpy(),
        "marker": {"size": dots.diameter.to_numpy().round(1), **marker},
        "selected": {"marker": {"opacity": 1}},
        "hoverinfo": "none",
        "showlegend": False,
    }


def _shapes(circle: Circle) -> list[dict]:
    shapes = [_disc(0, 1) | {"line": {"color": TRACK, "width": 1.5}}] if circle.has_track else []
    for cloud in circle.clouds:
        shapes += [
            {
                "type": "path",
                "path": path(outline),
                "fillcolor": translucent(cloud.colour, SHADE),
                "line": {"width": 0},
            }
            for outline in cloud.outlines
        ]
        shapes += [
            _disc(cloud.centre, ring.radius)
            | {
                "fillcolor": translucent(cloud.colour, shade),
                "line": {"color": translucent(cloud.colour, 0.3), "width": 0.75},
            }
            | {"name": ring.label, "showlegend": cloud is circle.clouds[0]}
            for ring, shade in reversed(list(zip(circle.rings, RING_SHADES, strict=False)))
        ]
    return [shape | {"layer": "below", "opacity": 1} for shape in shapes]


def _disc(centre: complex, radius: float) -> dict:
    x, y = centre.real, centre.imag
    return {"type": "circle", "x0": x - radius, "x1": x + radius, "y0": y - radius, "y1": y + radius}


def _labels(circle: Circle) -> list[dict]:
    return [
        {
            "x": label.middle.real / circle.unit,
            "y": label.middle.imag / circle.unit,
            "text": "".join(f"<b>{as_text(line)}</b><br>" for line in label.lines[:-1])
            + f'<span style="color:{MUTED}">{label.lines[-1]}</span>',
            "font": {"size": circle.type_size, "color": darker(cloud.colour)},
            "xanchor": "center",
            "yanchor": "middle",
            "borderpad": 0,
            "showarrow": False,
        }
        for label, cloud in zip(circle.labels, circle.clouds, strict=False)
    ]


def _pointers(circle: Circle, marked: pd.DataFrame) -> list[dict]:
    """Names stand in a column in the circle's empty middle. Annotations lie above WebGL dots, as traces do not."""
    rows = (np.arange(len(marked)) - (len(marked) - 1) / 2) * 2 * circle.type_size / circle.unit
    middle = np.mean([cloud.centre.real for cloud in circle.clouds])
    arrow = {"arrowhead": 2, "arrowwidth": 1.5, "arrowcolor": INK, "standoff": 3}
    tag = {"bgcolor": INK, "borderpad": 3, "font": {"size": circle.type_size, "color": "white"}}
    return [
        {"x": dot.x, "y": dot.y, **arrow}
        | (
            {"text": as_text(dot.label), "ax": middle, "ay": row, "axref": "x", "ayref": "y", **tag}
            if dot.label
            else {"text": "", "ax": 26, "ay": -30}
        )
        for dot, row in zip(marked.sort_values("y").itertuples(), rows, strict=True)
    ]
