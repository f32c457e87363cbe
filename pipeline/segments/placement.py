"""Measure how well each client fits, and give them a place in both views."""

import numpy as np
import pandas as pd

from pipeline.segments.describe import FIT_BANDS
from pipeline.segments.features import id_hashes, impute_blanks
from pipeline.segments.layout import centres, density_view, fit_view
from pipeline.segments.model import Ring
from pipeline.segments.settings import SAMPLE
from pipeline.segments.silhouettes import silhouettes

MOST_MEASURED_EXACTLY = 30_000
OUTLYING_SHARE = 0.02


def place_clients(
    index: pd.Index, points: np.ndarray, seats: np.ndarray, ids: list[int], seed: int
) -> tuple[pd.DataFrame, list[Ring]]:
    """The table of clients, and the Fit view's rings. `ids` holds the segment at each seat on the circle."""
    if len(ids) > 1:
        peers = impute_blanks(points if len(points) <= MOST_MEASURED_EXACTLY else points[:SAMPLE])
        scores, runners_up = silhouettes(points, seats, peers)
        runner_up_ids = np.take(ids, runners_up)
        density = density_view(seats, scores, ids, seed)
        fit, rings = fit_view(seats, scores, runners_up, id_hashes(index))
    else:
        scores, runner_up_ids, rings = np.zeros(len(seats)), np.full(len(seats), None), []
        density = fit = density_view(seats, scores, ids, seed)
    clients = pd.DataFrame(
        {
            "segment": np.array(ids, dtype=int)[seats],
            "runner_up": pd.array(runner_up_ids, dtype="Int64"),
            "silhouette": scores,
            "outlier": _outliers(pd.Series(scores), seats),
            "missing": np.isnan(points).sum(axis=1),
        },
        index=index,
    )
    coordinates = np.hstack([density, centres(len(ids))[seats], fit])
    clients[["x", "y", "centre_x", "centre_y", "fit_x", "fit_y"]] = coordinates
    return clients, rings


def _outliers(scores: pd.Series, seats: np.ndarray) -> np.ndarray:
    """A segment's few worst fits, if they fit loosely at best and far worse than their peers."""
    worst, lower, upper = (
        scores.groupby(seats).transform("quantile", level) for level in (OUTLYING_SHARE, 0.25, 0.75)
    )
    tukey_fence = lower - 1.5 * (upper - lower)
    return ((scores <= worst) & (scores < tukey_fence) & (scores < FIT_BANDS["Good fit"])).to_numpy()
