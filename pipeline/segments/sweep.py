"""Try each count of segments and each covariance type, and choose among the fits."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from sklearn.metrics import adjusted_rand_score

from pipeline.segments.mixtures import COVARIANCES, assign, fit_mixture, k_means
from pipeline.segments.model import Mixture, SweepPoint
from pipeline.segments.silhouettes import mean_silhouettes
from pipeline.segments.structure import narrowest_gap

SMALLEST_SHARE = 0.02
SMALLEST_SIZE = 3
REAL_GAP = 3.5
QUICK_CLIENTS = 1_000  # Enough to start a fit, or to test its stability.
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
        return self.smallest >= max(SMALLEST_SHARE * len(self.labels), SMALLEST_SIZE)

    @property
    def separated(self) -> bool:
        return self.eligible and self.gap >= REAL_GAP


def fit_all(points: np.ndarray, grain: np.ndarray, counts: list[int], seed: int) -> list[Fit]:
    tree = ward(points[:QUICK_CLIENTS])
    found = []
    for count in counts:
        # K-means favours groups of one size; Ward's tree finds the small ones that it misses.
        starts = [k_means(points, count, seed, tries=5), fcluster(tree, count, "maxclust")]
        if adjusted_rand_score(starts[0][:QUICK_CLIENTS], starts[1]) > 0.95:
            starts.pop()
        found += [fit_mixture(points, start, covariance) for start in starts for covariance in COVARIANCES]
    labellings = [assign(points, mixture) for mixture, _ in found]
    scores = mean_silhouettes(points, labellings)
    fits = [
        Fit(mixture, labels, silhouette, bic, narrowest_gap(points, grain, labels))
        for (mixture, bic), labels, silhouette in zip(found, labellings, scores, strict=True)
    ]
    return [fit for fit in fits if fit.count in counts and fit.smallest]


def choose(fits: list[Fit]) -> Fit:
    """The best silhouette, unless a fit with real gaps between all its segments explains the book better.

    The silhouette alone merges neighbouring groups whenever another lies far off.
    """
    best = max(fits, key=lambda fit: (fit.eligible, fit.silhouette))
    rivals = [fit for fit in fits if fit.separated and fit.count >= best.count]
    return min([best, *rivals], key=lambda fit: fit.bic)


def sweep_point(points: np.ndarray, fit: Fit, seed: int) -> SweepPoint:
    return SweepPoint(
        count=fit.count,
        covariance=fit.mixture.covariance,
        silhouette=fit.silhouette,
        bic=fit.bic,
        stability=_stability(points, fit, seed),
        smallest_share=fit.smallest / len(points),
        eligible=fit.eligible,
    )


def _stability(points: np.ndarray, fit: Fit, seed: int) -> float:
    """How well fresh fits to resampled clients agree with this one."""
    rng = np.random.default_rng(seed)
    agreements = []
    for _ in range(RESAMPLES):
        resample = rng.choice(points, min(len(points), QUICK_CLIENTS))
        start = k_means(resample, fit.count, seed, tries=3)
        mixture, _ = fit_mixture(resample, start, fit.mixture.covariance)
        agreements.append(adjusted_rand_score(fit.labels, assign(points, mixture)))
    return float(np.mean(agreements))
