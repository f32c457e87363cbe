"""A small heatmap as an image. Twenty Plotly charts on one page would take seconds to draw."""

import base64

import cv2
import numpy as np

from clientlens.figures.theme import AMOUNTS, NOTHING_SPENT
from pipeline.core.window import as_grid
from pipeline.views.client import Days

CELL = 8


def thumbnail(days: Days) -> str:
    """A data URL. Shades are shares of the client's typical week, so that categories can be compared."""
    is_paid, share = days.image[..., 0] > 0, days.image[..., 1]
    colours = [NOTHING_SPENT, *AMOUNTS[1:]]
    palette = np.array([[*bytes.fromhex(colour[1:])[::-1], 255] for colour in colours], np.uint8)
    shade = 1 + np.rint(np.sqrt(share) * (len(palette) - 2)).astype(int)
    cells = palette[np.where(is_paid, shade, 0)] * as_grid(days.known)[..., None]
    tile = np.pad(np.ones((CELL - 1, CELL - 1, 1), np.uint8), ((0, 1), (0, 1), (0, 0)))
    _, png = cv2.imencode(".png", np.kron(cells, tile))
    return f"data:image/png;base64,{base64.b64encode(png.tobytes()).decode()}"
