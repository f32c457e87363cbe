"""A heatmap with its leading contours as SVG, for print and for small pictures. It holds no text."""

import numpy as np

from clientlens.figures.heatmap import outline
from clientlens.figures.theme import AMOUNTS, CONCERN_DAY, NOTHING_SPENT, ORANGE
from pipeline.views.client import Days
from pipeline.views.contours import leading_contours

COLOURS = [NOTHING_SPENT, CONCERN_DAY, *AMOUNTS[1:]]  # The palest blue is lost in cells this small.


def outlined_svg(days: Days, in_concern: np.ndarray, line_width: float = 0.26) -> str:
    """A cell is one unit wide. The picture stretches to fill the box that it is given."""
    shade = 2 + np.rint(np.sqrt(days.total / (days.total.max() or 1)) * (len(COLOURS) - 3))
    shade = np.where(days.payments > 0, shade, in_concern)
    paths = []
    for number, colour in enumerate(COLOURS):
        own = np.flatnonzero(days.known & (shade == number)).tolist()
        if cells := "".join(f"M{day // 7} {day % 7}h.86" for day in own):
            paths.append(f'<path d="{cells}" stroke="{colour}"/>')
    corners = (outline(days.contour == first).tolist() for first in leading_contours(days))
    edges = "".join(f"M{' '.join(f'{x} {y}' for x, y in each)}Z" for each in corners)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.7 -.7 {len(days.total) // 7}.4 7.4" '
        'preserveAspectRatio="none" fill="none">'
        f'<g transform="translate(-.43)" stroke-width=".86">{"".join(paths)}</g>'
        f'<path d="{edges}" stroke="{ORANGE}" stroke-width="{line_width}"/></svg>'
    )
