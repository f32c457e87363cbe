"""The published risk score, and the threshold that it is read against."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from pipeline.patterns.contours import Contours

PAPER_THRESHOLD = 0.512
HEATMAPS_TO_CALIBRATE = 500

Rank = Annotated[int, Field(ge=1, le=10)]


class Ranks(BaseModel, frozen=True):
    """How much each contour statistic matters, 1 being most. Its exponent is 1 ÷ rank."""

    a: Rank = Field(
        1,
        title="Weekdays spanned",
        description="How much it counts that a pattern takes in many days of the week.",
    )
    b: Rank = Field(2, title="Weeks spanned", description="How much it counts that a pattern lasts.")
    c: Rank = Field(
        3, title="Days with a payment", description="How much the number of days in a pattern counts."
    )
    d: Rank = Field(
        1,
        title="Money a day",
        description="How much a day’s money counts, against the typical week or the portfolio.",
    )
    f: Rank = Field(
        1,
        title="Variation within a day",
        description="How much it counts that one day’s payments differ in size.",
    )


def contour_weights(contours: Contours, ranks: Ranks) -> NDArray[np.float64]:
    """v = a^α · b^β · c^γ · d^δ · (1 + f^ε)"""
    return (
        contours.a ** (1 / ranks.a)
        * contours.b ** (1 / ranks.b)
        * contours.c ** (1 / ranks.c)
        * contours.d ** (1 / ranks.d)
        * (1 + contours.f ** (1 / ranks.f))
    )


def risk_scores(
    probability: NDArray[np.floating], heatmap: NDArray[np.intp], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """R = 1 − 1/(1 + r) for each heatmap, where r = S · ‖v‖₂ over its contours."""
    norm = np.sqrt(np.bincount(heatmap, weights**2, len(probability)))
    return 1 - 1 / (1 + probability * norm)


def calibrate_threshold(scores: NDArray[np.float64]) -> float | None:
    """The threshold for these non-empty heatmaps, or None when there are too few to set one."""
    if len(scores) < HEATMAPS_TO_CALIBRATE:
        return None
    scores = np.sort(scores)  # Sums then ignore the order of the clients.
    threshold = scores.mean() + 2 * scores.std()
    # No score reaches 1, so such a threshold could never be crossed.
    return float(threshold if threshold < 1 else np.percentile(scores, 97.5))
