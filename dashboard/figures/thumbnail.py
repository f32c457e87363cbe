"""A small heatmap as an image. Twenty Plotly charts on one page would take seconds to draw."""

import base64

import cv2
import numpy as np

from clientlens.figures.theme import AMOUNTS, NOTHING_SPENT
from pipeline.core.window import as_grid
from pipeline.views.client import Days

CELL = 8
IN_CONCERN = "#F8D3DA"  # Deeper than on the large heatmap, as the cells are so small.


def thumbnail(days: Days) -> str:
    """A data URL. Shades are shares of the client's typical week, so that categories can be compared."""
    return _png(days.image[..., 0] > 0, days.image[..., 1], as_grid(days.known), 0)


def _png(is_paid: np.ndarray, share: np.ndarray, known: np.ndarray, in_concern: np.ndarray | int) -> str:
    colours = [NOTHING_SPENT, IN_CONCERN, *AMOUNTS[1:]]
    palette = np.array([[*bytes.fromhex(colour[1:])[::-1], 255] for colour in colours], np.uint8)
    shade = 2 + np.rint(np.sqrt(share) * (len(palette) - 3)).astype(int)
    cells = palette[np.where(is_paid, shade, in_concern)] * known[..., None]
    tile = np.pad(np.ones((CELL - 1, CELL - 1, 1), np.uint8), ((0, 1), (0, 1), (0, 0)))
    _, png = cv2.imencode(".png", np.kron(cells, tile))
    return f"data:image/png;base64,{base64.b64encode(png.tobytes()).decode()}"
