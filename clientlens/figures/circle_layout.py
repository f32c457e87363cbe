"""Where everything on the circle goes, and how large it is, for the screen and for print alike.

It is laid out for one box, and scaled as a whole to any other. Points are complex numbers.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from clientlens.figures.circle_labels import Label, bounds, place_labels
from clientlens.figures.density import outlines
from clientlens.figures.theme import segment_colours, type_size
from pipeline.core import formats
from pipeline.segments.layout import cloud_room
from pipeline.segments.model import Ring, SegmentSummary

BOX = 490 + 490j  # In pixels.
SHADE = 0.075  # The opacity of each of a cloud's outlines.
TRACK = "#D5DCE2"  # The circle itself.
STRAYS = 40  # A label may lie among this many of a cloud's farthest dots.
SMALLEST_UNIT = 70
# More rings, or more square pixels of marks, would hide the clouds.
MOST_RINGED, MARKED_AREA = 40, 5000


@dataclass(frozen=True)
class Cloud:
    segment: int
    colour: str
    centre: complex
    outlines: np.ndarray  # Outermost first.


@dataclass(frozen=True)
class Circle:
    dots: pd.DataFrame  # With a diameter in pixels, and `is_sampled`.
    clouds: list[Cloud]
    rings: list[Ring]
    labels: list[Label]  # One for each cloud, in pixels from the origin.
    type_size: int
    unit: float  # The circle's radius in pixels.
    low: complex  # The picture's corners, in radii.
    high: complex

    @property
    def size(self) -> complex:
        return (self.high - self.low) * self.unit

    def drawn(self, calls: Collection[int]) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The sample's other dots, and everyone who needs a call. Small dots come last, to lie on top."""
        is_called = self.dots.client.isin(calls)
        plain, called = self.dots[self.dots.is_sampled & ~is_called], self.dots[is_called]
        is_few = len(called) <= MOST_RINGED
        diameter = called.diameter.clip(lower=7 if is_few else 4)
        if (area := (diameter**2).sum()) > MARKED_AREA and not is_few:
            diameter *= np.sqrt(MARKED_AREA / area)
        called = called.assign(diameter=diameter, ring=(diameter + 6) * is_few)
        return plain.sort_values("diameter", ascending=False), called.sort_values("diameter", ascending=False)

    @property
    def has_track(self) -> bool:
        """Two clouds make no circle."""
        return len(self.clouds) > 2

    @property
    def edge(self) -> float:
        """The white line round each dot, while they are large enough to bear one."""
        return 0.8 if self.dots.is_sampled.sum() < 1000 else 0

    @property
    def opacity(self) -> float:
        """Dots give way to the shading as they multiply."""
        return float(
            np.interp(np.log10(max(self.dots.is_sampled.sum(), 1)), [2.4, 3.3, 5], [0.85, 0.55, 0.15])
        )


def lay_out(
    dots: pd.DataFrame,
    summary: SegmentSummary,
    names: Mapping[int, str],
    fit: bool = False,
    sample: int | None = None,
    labelled: bool = True,
    box: complex = BOX,
) -> Circle:
    """`dots` has client, segment, x and y, in a random order. It may have `assets`, which sizes them.
    With `sample`, only so many are drawn, though all are shaded and counted.
    """
    shown = min(len(dots), sample or len(dots))
    colours, rings = segment_colours(names), summary.rings if fit else []
    room = cloud_room(len(summary.segments))
    places, diameters = dots.x.to_numpy() + 1j * dots.y.to_numpy(), _diameters(dots, shown, room)
    dots = dots.assign(diameter=diameters, is_sampled=np.arange(len(dots)) < shown)
    clouds, texts, bodies, edges = [], [], [], []
    strays: list[int] = []
    # Where space is short, labels may lie over this many outlines.
    faint = 3 if len(summary.segments) > 2 else 0
    for segment in summary.segments:
        centre, own = complex(segment.centre_x, segment.centre_y), np.flatnonzero(dots.segment == segment.id)
        offsets = places[own] - centre
        shades = outlines(offsets, room) if len(own) and not rings else np.empty((0, 1), complex)
        clouds.append(Cloud(segment.id, colours[segment.id], centre, centre + shades))
        texts.append((names[segment.id], formats.count(len(own), "client")))
        farthest = np.argsort(-abs(offsets))
        strays.extend(own[farthest[:STRAYS]])
        body = rings[-1].radius if rings else abs(shades[faint:]).max(initial=0.1)
        bodies.append(abs(offsets[farthest[STRAYS:]]).max(initial=body))
        edges.append(centre + np.append(shades, bodies[-1] * np.array([-1 - 1j, 1 + 1j])))

    size = type_size(14 if len(clouds) < 7 else 12)
    extent = bounds(np.concatenate([places, *edges, [] if len(clouds) in (1, 2) else [-1 - 1j, 1 + 1j]]))
    spots = np.append([cloud.centre for cloud in clouds], places[strays])
    unit = min(box.real / np.ptp(extent.real), box.imag / np.ptp(extent.imag))
    while True:
        reach = diameters[strays] / 2 + 3
        corners = bounds(
            np.append(extent * unit, [places[strays] * unit + reach * way for way in (-1 - 1j, 1 + 1j)])
        )
        radii = np.append(np.multiply(bodies, unit), reach)
        labels = place_labels(texts, spots * unit, radii, corners, box, size) if labelled else []
        low, high = bounds(corners, labels)
        if unit < SMALLEST_UNIT or ((high - low).real <= box.real and (high - low).imag <= box.imag):
            return Circle(
                dots, clouds, rings, labels, size, unit, (low - 2 - 2j) / unit, (high + 2 + 2j) / unit
            )
        unit *= 0.96


def path(outline: np.ndarray) -> str:
    """As both Plotly and SVG write it."""
    return "M" + "L".join(f"{point.real:.3f},{point.imag:.3f}" for point in outline.tolist()) + "Z"


def _diameters(dots: pd.DataFrame, shown: int, room: float) -> np.ndarray:
    """A dot's area follows its assets, between a size that can be seen and one that hides little."""
    plain = float(np.interp(np.log10(max(shown, 1)), [1.5, 2.3, 3.2, 5], [17, 10.5, 3.6, 1.8]))
    plain *= min(1, room / cloud_room(5)) ** 0.7  # More segments leave less room for each.
    if "assets" not in dots or not (dots.assets > 0).any():
        return np.full(len(dots), plain)
    assets = dots.assets.fillna(0).clip(lower=0).to_numpy(float)
    usual = np.mean(np.sqrt(assets[assets > 0]))
    return (plain * np.sqrt(assets) / usual).clip(0.55 * plain, 2.4 * plain)
