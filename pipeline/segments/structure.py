"""Are the segments real? Two checks: gaps between them, and what data with no groups would reach."""

from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.optimize import isotonic_regression
from scipy.special import ndtr, ndtri
from scipy.stats import rankdata

from pipeline.segments.assignment import assign
from pipeline.segments.mixtures import fit_mixture, k_means
from pipeline.segments.silhouettes import mean_silhouettes

STRUCTURELESS_CLIENTS = 1_000
FEW_VALUES = 10


def narrowest_gap(points: np.ndarray, grain: np.ndarray, labels: np.ndarray) -> float:
    """The distance between the two closest segments, in their own deviations (Ashman's D).

    Cutting one bell curve in two gives 2.7, and cutting an even spread gives 3.5. Each value is blurred by
    its grain, so that the step from no trades to one trade is not a gap.
    """
    groups = [labels == label for label in np.unique(labels)]
    means = [points[group].mean(axis=0) for group in groups]
    spreads = [
        np.cov(points[group].T, ddof=0) + np.diag((grain[group] ** 2).mean(axis=0) / 4 + 1e-4)
        for group in groups
    ]
    gaps = []
    for one, other in combinations(range(len(groups)), 2):
        step = means[one] - means[other]
        square = step @ np.linalg.solve((spreads[one] + spreads[other]) / 2, step)
        # Few clients in many dimensions look far apart by chance.
        clients = 4 / (1 / groups[one].sum() + 1 / groups[other].sum())
        gaps.append(square * (clients - len(step) - 3) / clients - 4 * len(step) / clients)
    return float(np.sqrt(max(min(gaps, default=0), 0)))


def structureless_silhouette(points: np.ndarray, count: int, covariance: str, seed: int) -> float:
    """The best mean silhouette over several made-up books that are like this one but have no groups.

    They keep each feature's range and skew and the features' correlations, but every feature has one peak.
    """
    rng = np.random.default_rng(seed)
    size = min(len(points), STRUCTURELESS_CLIENTS)
    scores = ndtri(rankdata(points, axis=0) / (len(points) + 1))
    scores = (scores - scores.mean(axis=0)) / np.maximum(scores.std(axis=0), 1e-9)
    correlations = scores.T @ scores / len(scores)
    reached = []
    for _ in range(5 if size > 200 else 19):
        ranks = ndtr(rng.multivariate_normal(np.zeros(points.shape[1]), correlations, size, method="eigh"))
        book = np.column_stack([_one_peaked(*pair) for pair in zip(points.T, ranks.T, strict=True)])
        labellings = [k_means(book, count, seed, tries=2), fcluster(ward(book), count, "maxclust")]
        labellings += [assign(book, fit_mixture(book, start, covariance)[0]) for start in labellings]
        reached += mean_silhouettes(book, labellings)
    return max(reached)


def _one_peaked(values: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """The values at these ranks, once any dips in their distribution are levelled (Grenander's method)."""
    if len(np.unique(values)) <= FEW_VALUES < len(values) / 2:
        return np.quantile(values, ranks, method="inverted_cdf")
    levels = np.linspace(0, 1, min(len(values), 201))
    widths = np.diff(np.quantile(values, levels))
    window = len(widths) // 10 + 1
    peak = np.convolve(widths, np.ones(window), mode="valid").argmin() + window // 2
    rising = isotonic_regression(widths[: peak + 1], increasing=False).x
    falling = isotonic_regression(widths[peak + 1 :]).x if peak + 1 < len(widths) else []
    return np.interp(ranks, levels, np.cumsum([values.min(), *rising, *falling]))
