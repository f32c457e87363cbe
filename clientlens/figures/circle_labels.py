"""Segments' names, tucked into the gaps between the clouds. Lengths are pixels, and points are complex numbers."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

LETTER_WIDTH, LINE_HEIGHT = 0.57, 1.3  # In the type's size.
LINE_LENGTHS = (24, 17, 13)
MOST_LINES = 3
GAP = 4
DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)
DISTANCES = np.array([0, 8, 16, 26, 38, 54, 80, 120])


@dataclass(frozen=True)
class Label:
    lines: list[str]  # The name, and then how many clients.
    middle: complex
    half: complex  # From its middle to its top right corner.


def place_labels(
    texts: Sequence[tuple[str, str]],
    spots: np.ndarray,
    radii: np.ndarray,
    corners: np.ndarray,
    box: complex,
    size: int,
) -> list[Label]:
    """Each label goes as near its cloud as it can, clear of the other labels and of every disc in `spots` and `radii`.
    The first discs are the clouds, in the order of `texts`. With the `corners` of all else, they should fit `box`.
    """
    labels: dict[int, Label] = {}
    centres = spots[: len(texts)]
    # Twice round, as the first labels are placed before the others' needs are known.
    for own in [*range(len(texts))] * 2:
        (name, count), centre = texts[own], centres[own]
        others = [label for cloud, label in labels.items() if cloud != own]
        shapes = [[*lines, count] for lines in _wrappings(name)]
        halves = np.array([_half(lines, size) for lines in shapes])[:, None, None]
        way = DIRECTIONS[:, None]
        corner = (2 * way.real).clip(-1, 1) * halves.real + 1j * (2 * way.imag).clip(-1, 1) * halves.imag
        middles = centre + way * (radii[own] + 2 * GAP + DISTANCES) + corner

        from_spots = _gaps(middles[..., None] - spots, halves[..., None])
        clashes = (from_spots < radii + GAP).sum(axis=-1)
        for other in others:
            clashes += 10 * (_gaps(middles - other.middle, halves + other.half) < 3 * GAP)
        # A label that is nearly as close to another cloud could be read as that one's.
        rivals = (from_spots[..., : len(texts)] < 1.15 * from_spots[..., own, None]).sum(axis=-1) - 1
        low, high = bounds(corners, others)
        overflow = sum(
            (
                np.maximum(part(middles + halves), part(high))
                - np.minimum(part(middles - halves), part(low))
                - part(box)
            ).clip(min=0)
            for part in (np.real, np.imag)
        )
        askew = 1 - np.cos(np.angle(way) - np.angle(centre)) if len(texts) > 2 else 20 * (1 - way.imag)
        cost = (
            1e5 * clashes
            + 3000 * rivals
            + 50 * overflow
            + from_spots[..., own]
            + 20 * askew
            + 1.5 * halves.imag
        )
        best = np.unravel_index(cost.argmin(), cost.shape)
        labels[own] = Label(shapes[best[0]], complex(middles[best]), complex(halves[best[0], 0, 0]))
    return list(labels.values())


def bounds(points: np.ndarray, labels: Sequence[Label] = ()) -> np.ndarray:
    """The bottom left and top right corners of them all."""
    points = np.append(points, [each.middle + way * each.half for each in labels for way in (-1, 1)])
    return np.array([complex(end(points.real), end(points.imag)) for end in (np.min, np.max)])


def _gaps(offsets: np.ndarray, half: np.ndarray) -> np.ndarray:
    """From a rectangle's edge to points, which are given from its middle."""
    return np.hypot((abs(offsets.real) - half.real).clip(min=0), (abs(offsets.imag) - half.imag).clip(min=0))


def _wrappings(name: str) -> list[list[str]]:
    """Ways to break it into lines: whole, or else trait by trait."""
    traits = re.split(r"(?<=,) ", name)
    ways = [
        [
            line
            for trait in traits
            for line in textwrap.wrap(trait, length, break_long_words=length == LINE_LENGTHS[0])
        ]
        for length in LINE_LENGTHS
    ]
    return ([[name]] if len(name) <= LINE_LENGTHS[1] else []) + [
        lines for lines in ways if len(lines) <= max(MOST_LINES, len(ways[0]))
    ]


def _half(lines: list[str], size: int) -> complex:
    return complex(LETTER_WIDTH * max(map(_letters, lines)), LINE_HEIGHT * len(lines)) * size / 2


def _letters(line: str) -> float:
    """Its width, in ordinary letters."""
    return sum(
        1.75 if ord(each) > 0x2E7F or each in "MWmw" else 1.25 if each.isupper() else 1 for each in line
    )
