"""Score every heatmap of a batch of clients."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pipeline.core.batch import Batch
from pipeline.core.category_names import CODE, SCORED
from pipeline.patterns.contours import find_contours
from pipeline.patterns.heatmaps import Heatmaps, build_heatmaps, typical_weeks
from pipeline.patterns.inference import tetris_probability
from pipeline.patterns.network import SHIPPED_WEIGHTS
from pipeline.patterns.score import Ranks, contour_weights, risk_scores

MINIMUM_WEEKS = 12


@dataclass(frozen=True)
class Patterns:
    """`client` is a position in the batch, and `category` a position in CATEGORIES."""

    typical_week: np.ndarray
    has_history: np.ndarray
    scores: pd.DataFrame  # client, category, payments, spend, tetris_probability, score (NaN if unscored)


def scored_heatmaps(batch: Batch, spread_minimum: int) -> tuple[np.ndarray, np.ndarray]:
    """The images that a run scores, and the client of each."""
    heatmaps, _, _, scored = _prepare_heatmaps(batch, spread_minimum)
    return heatmaps.images[scored], heatmaps.client[scored]


def _prepare_heatmaps(
    batch: Batch, spread_minimum: int, scale: np.ndarray | None = None
) -> tuple[Heatmaps, np.ndarray, np.ndarray, np.ndarray]:
    """The heatmaps; each client's typical week, and whether they can be scored; and which heatmaps are."""
    typical_week = typical_weeks(batch) if scale is None else scale
    heatmaps = build_heatmaps(batch, typical_week, spread_minimum)
    enough = (batch.covered.sum(axis=1) >= 7 * MINIMUM_WEEKS) & ~np.isnan(typical_week)
    is_scored = enough[heatmaps.client] & np.isin(heatmaps.category, [CODE[name] for name in SCORED])
    return heatmaps, typical_week, enough, np.flatnonzero(is_scored)


def score_images(images: np.ndarray, ranks: Ranks, weights: Path) -> tuple[np.ndarray, np.ndarray]:
    """The network's probability for each heatmap, and its risk score."""
    contours, probability = find_contours(images), tetris_probability(images, weights)
    return probability, risk_scores(probability, contours.heatmap, contour_weights(contours, ranks))


def find_patterns(
    batch: Batch,
    ranks: Ranks,
    spread_minimum: int,
    weights: Path = SHIPPED_WEIGHTS,
    scale: np.ndarray | None = None,
) -> Patterns:
    """`scale` takes the place of each client's typical week."""
    heatmaps, typical_week, enough, scored = _prepare_heatmaps(batch, spread_minimum, scale)
    probability, score = np.full((2, len(heatmaps.client)), np.nan)
    probability[scored], score[scored] = score_images(heatmaps.images[scored], ranks, weights)

    return Patterns(
        typical_week,
        enough,
        scores=pd.DataFrame(
            {
                "client": heatmaps.client,
                "category": heatmaps.category,
                "payments": heatmaps.payments,
                "spend": heatmaps.spend,
                "tetris_probability": probability,
                "score": score,
            }
        ),
    )


def scored_contours(
    batch: Batch, ranks: Ranks, spread_minimum: int, scale: np.ndarray | None = None
) -> pd.DataFrame:
    """client, category, first_day, a, b, c, d, f and v."""
    heatmaps, _, _, scored = _prepare_heatmaps(batch, spread_minimum, scale)
    contours = find_contours(heatmaps.images[scored])
    statistics = asdict(contours)
    owner = scored[statistics.pop("heatmap")]
    whose = {"client": heatmaps.client[owner], "category": heatmaps.category[owner]}
    return pd.DataFrame(whose | statistics | {"v": contour_weights(contours, ranks)})
