"""The design tokens that charts share with the style sheet, and the one Plotly template."""

import html
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache

import plotly.graph_objects as go

from pipeline.core import formats

FONT = "Inter, system-ui, sans-serif"
INK, MUTED, FAINT = "#14212B", "#55636E", "#E6EAED"
NAVY, ORANGE = "#12436D", "#F46A25"
ALARM = "#B5123C"  # For what needs action, and nothing else.
# After the UK Government Analysis Function's palettes, without the colours that could be taken for the alarm.
SERIES = [
    NAVY,
    "#28A197",
    "#8B6FC7",
    "#B8860B",
    "#3F94D9",
    "#5B8C3A",
    "#667480",
    "#8A6A4F",
    "#0B6460",
    "#5A3E8F",
]
NOTHING_SPENT = "#F2F2F2"
AMOUNTS = ["#CFE4F7", "#ADD1F1", "#6BACE6", "#2073BC", NAVY, "#092135"]
CONCERN_DAY = "#FBE6EA"  # Quiet, so that the amounts read first.

# On in presenter mode, where the style sheet enlarges the rest of the page.
LARGE_TYPE = ContextVar("large_type", default=False)

_AXIS = {
    "gridcolor": FAINT,
    "zeroline": False,
    "automargin": True,
    "ticks": "",
    "title": {"font": {"color": MUTED}},
    "tickfont": {"color": MUTED},
    "fixedrange": True,
}
_TEMPLATE = go.layout.Template(
    layout={
        "font": {"family": FONT, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "colorway": SERIES,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "showlegend": False,
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "hoverlabel": {"bgcolor": "white", "bordercolor": FAINT, "font": {"family": FONT, "color": INK}},
    }
)


def new_figure(**layout: object) -> go.Figure:
    return go.Figure(layout={"template": template(), **layout})


def plain_figure(traces: list[dict], **layout: object) -> dict:
    """For a page with several charts. Checking a `go.Figure` takes longer than working out what it shows."""
    return {"data": traces, "layout": {"template": template(), **layout}}


def type_size(pixels: int) -> int:
    return round(pixels * 1.25) if LARGE_TYPE.get() else pixels


def template() -> go.layout.Template:
    return _fitted(type_size(13), formats.separators())


@cache
def _fitted(size: int, separators: str) -> go.layout.Template:
    axis = {"title": {"font": {"size": size}}}
    sizes = {"font": {"size": size}, "xaxis": axis, "yaxis": axis, "hoverlabel": {"font": {"size": size}}}
    return go.layout.Template(_TEMPLATE).update(layout=sizes | {"separators": separators})


def segment_colours(segments: Iterable[int]) -> dict[int, str]:
    """By id. Where two ids would share a colour, the older segment keeps it."""
    colours: dict[int, str] = {}
    for segment in sorted(segments):
        own = segment % len(SERIES)
        free = (colour for colour in SERIES[own:] + SERIES[:own] if colour not in colours.values())
        colours[segment] = next(free, SERIES[own])
    return colours


def translucent(colour: str, opacity: float) -> str:
    return "rgba({}, {}, {}, {})".format(*bytes.fromhex(colour[1:]), opacity)


def darker(colour: str) -> str:
    """Enough for a series' colour to be read as text."""
    return "#" + bytes(round(0.72 * part) for part in bytes.fromhex(colour[1:])).hex()


def as_text(text: str) -> str:
    """Plotly draws tags and links that it finds in labels, so users' text passes through here."""
    return html.escape(text, quote=False)
