"""The few contours of a heatmap that are drawn boldly, and what each is called."""

import numpy as np

from pipeline.core import formats
from pipeline.core.window import Window
from pipeline.patterns.contours import find_contours
from pipeline.patterns.score import contour_weights
from pipeline.views.client import Days

MOST_LEADING = 3
LEADING_WEIGHT = 0.25  # Of the heaviest contour's. A lighter one moves the score by next to nothing.


def leading_contours(days: Days) -> list[int]:
    """The first days of the contours that carry the score, heaviest first.

    Money settles ties, as a day's weight is capped. Where many are alike, as a monthly fee's are, none leads.
    """
    found = find_contours(days.image[None])
    weights = contour_weights(found, days.ranks).tolist()
    sizes = {
        first: (weight, days.money_in(first))
        for first, weight in zip(found.first_day.tolist(), weights, strict=True)
    }
    ranked = sorted(sizes, key=sizes.__getitem__, reverse=True)
    left_out = [sizes[first] for first in ranked[MOST_LEADING:]]
    return [
        first
        for first in ranked[:MOST_LEADING]
        if sizes[first] not in left_out and sizes[first][0] >= LEADING_WEIGHT * max(weights)
    ]


def contour_label(days: Days, first_day: int, window: Window, currency: str | None) -> str:
    """Such as "3 to 9 Dec, £12,400"."""
    return f"{contour_dates(days, first_day, window)}, {formats.money(days.money_in(first_day), currency)}"


def contour_dates(days: Days, first_day: int, window: Window) -> str:
    last_day = np.flatnonzero(days.contour == first_day)[-1]
    return formats.short_period(window.date_of(first_day), window.date_of(last_day))
