"""Cut one crowd into slices that a firm can use: few, none dominant, and the same on another sample."""

from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from pipeline.segments.assignment import assign
from pipeline.segments.mixtures import k_means, nearest_centre_mixture
from pipeline.segments.model import Mixture
from pipeline.segments.selection import SMALLEST_SIZE
from pipeline.segments.settings import SMALLEST_SHARE

# The order is fixed, since a contest between counts would have another winner on another sample.
PREFERRED_COUNTS = (5, 6, 4, 3)
LARGEST_SHARE = 0.55
STEADY = 0.8  # The mean adjusted Rand index against slicings of resampled clients.
RESAMPLES = 5


@dataclass(frozen=True, eq=False)
class Slicing:
    mixture: Mixture
    bic: float
    labels: np.ndarray
    stability: float


def best_slicing(points: np.ndarray, counts: list[int], seed: int) -> Slicing | None:
    """The first of `counts` that is balanced and steady, or else the nearest to it. None if all leave a sliver."""
    found = []
    for count in counts:
        mixture, bic = nearest_centre_mixture(points, k_means(points, count, seed, tries=10))
        labels = assign(points, mixture)
        if np.bincount(labels, minlength=count).min() < max(SMALLEST_SIZE, SMALLEST_SHARE * len(points)):
            continue
        found.append(Slicing(mixture, bic, labels, _stability(points, mixture, labels, seed)))
        if not excess_share(labels) and found[-1].stability >= STEADY:
            break
    return min(found, key=lambda each: (excess_share(each.labels), -each.stability), default=None)


def excess_share(labels: np.ndarray) -> float:
    """How far the largest segment is over its limit."""
    return max(np.bincount(labels).max() / len(labels) - LARGEST_SHARE, 0)


def explained(points: np.ndarray, labels: np.ndarray) -> float:
    """The share of the variance that lies between segments."""
    within = sum(
        points[labels == label].var(axis=0).sum() * (labels == label).mean() for label in set(labels)
    )
    return float(1 - within / points.var(axis=0).sum())


def _stability(points: np.ndarray, mixture: Mixture, labels: np.ndarray, seed: int) -> float:
    rng, means, agreements = np.random.default_rng(seed), np.array(mixture.means), []
    for turn in range(RESAMPLES):
        # Random weights are a bootstrap in which no client is ever missing, so no slice can come out empty.
        weights = rng.exponential(size=len(points))
        rivals = (KMeans(len(means), init=means), KMeans(len(means), n_init=2, random_state=seed + turn))
        best = min((each.fit(points, sample_weight=weights) for each in rivals), key=lambda fit: fit.inertia_)
        agreements.append(adjusted_rand_score(labels, best.labels_))
    return float(np.mean(agreements))
