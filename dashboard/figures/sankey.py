"""Where money comes from, and where it goes. Each band's customdata is the address of its transactions."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

import numpy as np

from clientlens.figures.theme import INK, as_text, plain_figure, translucent, type_size
from pipeline.core import formats

LONGEST_LABEL = 32
GAP = 0.04  # Between bands, as a share of the height. It leaves room for the thinnest one's label.


class Band(NamedTuple):
    name: str
    amount: float
    colour: str
    address: str


def sankey_figure(sources: Sequence[Band], uses: Sequence[Band], currency: str | None) -> dict:
    """The two sides add up to the same. Each keeps its order."""
    bands, middle = [*sources, *uses], len(sources) + len(uses)
    labels = [
        f"{as_text(shorten(each.name, LONGEST_LABEL, placeholder='…'))}  <b>{formats.money(each.amount, currency)}</b>"
        for each in bands
    ]
    addresses = [each.address for each in bands]
    height = 1 - GAP * (max(len(sources), len(uses)) - 1)
    trace = {
        "type": "sankey",
        "arrangement": "fixed",
        "textfont": {"color": INK, "size": type_size(13), "shadow": "none"},
        "node": {
            "label": [*labels, ""],
            "color": [*(each.colour for each in bands), "#C3CCD3"],
            "x": [0.001] * len(sources) + [0.999] * len(uses) + [0.5],
            "y": [*_centres(sources, height), *_centres(uses, height), 0.5],
            "pad": GAP * 440,
            "thickness": 10,
            "line": {"width": 0},
            "customdata": [*addresses, None],
            "hoverinfo": "none",
        },
        "link": {
            "source": [*range(len(sources)), *[middle] * len(uses)],
            "target": [*[middle] * len(sources), *range(len(sources), middle)],
            "value": [each.amount for each in bands],
            "color": [translucent(each.colour, 0.16) for each in bands],
            "customdata": addresses,
            "hoverinfo": "none",
        },
    }
    return plain_figure([trace], margin={"t": 12, "b": 12})


def _centres(bands: Sequence[Band], height: float) -> np.ndarray:
    sizes = np.array([each.amount for each in bands])
    sizes = sizes / sizes.sum() * height
    return np.cumsum(sizes + GAP) - sizes / 2 - GAP + (1 - height - GAP * (len(bands) - 1)) / 2
