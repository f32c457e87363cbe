"""Segments' names, tucked into the gaps between the clouds. Lengths are pixels, and points are complex numbers."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

LETTER_WIDTH, LINE_HEIGHT = 0.57, 1.3  # In the type's size.
LINE_LENGTHS = (26, 17, 12)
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
    labels: list[Label] = []
    centres = spots[: len(texts)]
    for (name, count), centre, radius in zip(texts, centres, radii, strict=False):
        shapes = [[*lines, count] for lines in _wrappings(name)]
        halves = np.array([_half(lines, size) for lines in shapes])[:, None, None]
        way = DIRECTIONS[:, None]
        corner = (2 * way.real).clip(-1, 1) * halves.real + 1j * (2 * way.imag).clip(-1, 1) * halves.imag
        middles = centre + way * (radius + 2 * GAP + DISTANCES) + corner

        from_spots = _gaps(middles[..., None] - spots, halves[..., None])
        clashes = (from_spots < radii + GAP).sum(axis=-1)
        for other in labels:
            clashes += 10 * (_gaps(middles - other.middle, halves + other.half) < 2 * GAP)
        from_own = _gaps(middles - centre, halves)
        # A label that is nearly as close to another cloud could be read as that one's.
        rivals = (from_spots[..., : len(texts)] < 1.25 * from_own[..., None]).sum(axis=-1) - 1
        spans = [
            (
                np.maximum(part(middles + halves), part(corners).max())
                - np.minimum(part(middles - halves), part(corners).min())
            )
            / part(box)
            for part in (np.real, np.imag)
        ]
        overflow = sum((span - 1).clip(min=0) for span in spans)
        inward = 1 - (way * np.conj(centre - centres.mean()) / max(abs(centre - centres.mean()), 1)).real
        cost = 1e4 * clashes + 300 * rivals + 2000 * overflow + from_own + 14 * inward + 0.8 * halves.imag
        best = np.unravel_index(cost.argmin(), cost.shape)
        label = Label(shapes[best[0]], complex(middles[best]), complex(halves[best[0], 0, 0]))
        labels.append(label)
        corners = np.append(corners, [label.middle - label.half, label.middle + label.half])
    return labels


def _gaps(offsets: np.ndarray, half: np.ndarray) -> np.ndarray:
    """From a rectangle's edge to points, which are given from its middle."""
    return np.hypot((abs(offsets.real) - half.real).clip(min=0), (abs(offsets.imag) - half.imag).clip(min=0))


def _wrappings(name: str) -> list[list[str]]:
    """Ways to break it into lines: between its traits if they are short, or else between words."""
    traits = re.split(r"(?<=,) ", name)
    if 1 < len(traits) <= MOST_LINES and max(map(len, traits)) <= LINE_LENGTHS[0]:
        return [traits]
    ways = [
        textwrap.wrap(name, length, break_long_words=length == LINE_LENGTHS[0]) for length in LINE_LENGTHS
    ]
    return [lines for lines in ways if len(lines) <= MOST_LINES] or ways[:1]


def _half(lines: list[str], size: int) -> complex:
    return complex(LETTER_WIDTH * max(map(_letters, lines)), LINE_HEIGHT * len(lines)) * size / 2


def _letters(line: str) -> float:
    """Its width, in ordinary letters."""
    return sum(
        1.75 if ord(each) > 0x2E7F or each in "MWmw" else 1.25 if each.isupper() else 1 for each in line
    )
