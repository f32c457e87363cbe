"""Fit each count of segments with each covariance type, and measure the fits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, ward
from sklearn.metrics import adjusted_rand_score

from pipeline.segments.assignment import assign
from pipeline.segments.mixtures import covariances_for, fit_mixture, k_means
from pipeline.segments.model import Mixture, SweepPoint
from pipeline.segments.settings import SMALLEST_SHARE
from pipeline.segments.silhouettes import mean_silhouettes
from pipeline.segments.structure import narrowest_gap

QUICK_CLIENTS = 1_000  # Enough to start a fit, or to test its stability.
QUICK_STEPS = 15  # Groups that stand apart settle in fewer. In a crowd, the rest only creep.
RESAMPLES = 3


@dataclass(frozen=True, eq=False)
class Fit:
    mixture: Mixture
    labels: np.ndarray
    silhouette: float
    bic: float
    gap: float

    @property
    def count(self) -> int:
        return len(self.mixture.weights)

    @property
    def smallest(self) -> int:
        return int(np.bincount(self.labels, minlength=self.count).min())

    @property
    def eligible(self) -> bool:
        return self.smallest >= SMALLEST_SHARE * len(self.labels)


def fit_all(points: np.ndarray, grain: np.ndarray, counts: list[int], seed: int) -> list[Fit]:
    leading = points[:QUICK_CLIENTS]
    tree = ward(leading)
    found: list[tuple[Mixture, float]] = []
    for count in counts:
        # K-means favours groups of one size; Ward's tree finds the small ones that it misses.
        starts = [k_means(points, count, seed, tries=5)[:QUICK_CLIENTS], fcluster(tree, count, "maxclust")]
        if found:
            # Both are misled by features that hold no groups, which the best fit so far has exposed.
            best, _ = min(found, key=lambda each: each[1])
            variances = np.average(best.covariances, axis=0, weights=best.weights).diagonal()
            starts.append(k_means(leading / variances, count, seed, tries=3))
        for covariance in covariances_for(points):
            mixture, bic = _likeliest(leading, starts, covariance)
            if len(points) > len(leading):
                mixture, bic = fit_mixture(points, assign(points, mixture), covariance)
            found.append((mixture, bic))
    return [fit for fit in measure(points, grain, found) if fit.count in counts and fit.smallest]


def measure(
    points: np.ndarray,
    grain: np.ndarray,
    found: list[tuple[Mixture, float]],
    labellings: list[np.ndarray] | None = None,
) -> list[Fit]:
    labellings = labellings or [assign(points, mixture) for mixture, _ in found]
    scores = mean_silhouettes(points, labellings)
    return [
        Fit(mixture, labels, silhouette, bic, narrowest_gap(points, grain, labels))
        for (mixture, bic), labels, silhouette in zip(found, labellings, scores, strict=True)
    ]


def sweep_point(points: np.ndarray, fit: Fit, seed: int, stability: float | None = None) -> SweepPoint:
    return SweepPoint(
        count=fit.count,
        covariance=fit.mixture.covariance,
        silhouette=fit.silhouette,
        bic=fit.bic,
        stability=_stability(points, fit, seed) if stability is None else stability,
        eligible=fit.eligible,
    )


def _stability(points: np.ndarray, fit: Fit, seed: int) -> float:
    """How well fresh fits to resampled clients agree with this one."""
    rng = np.random.default_rng(seed)
    agreements = []
    for _ in range(RESAMPLES):
        rows = rng.choice(len(points), min(len(points), QUICK_CLIENTS))
        starts = [k_means(points[rows], fit.count, seed, tries=3), fit.labels[rows]]
        mixture, _ = _likeliest(points[rows], starts, fit.mixture.covariance)
        agreements.append(adjusted_rand_score(fit.labels, assign(points, mixture)))
    return float(np.mean(agreements))


def _likeliest(points: np.ndarray, starts: list[np.ndarray], covariance: str) -> tuple[Mixture, float]:
    # Starts that differ only in how their groups are numbered would give the same fit.
    distinct = {pd.factorize(start)[0].tobytes(): start for start in starts}
    return min(
        (fit_mixture(points, start, covariance, QUICK_STEPS) for start in distinct.values()),
        key=lambda fit: fit[1],
    )
