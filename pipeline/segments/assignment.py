"""Put clients in a fitted mixture's segments."""

import numpy as np

from pipeline.segments.model import Mixture

UNCORRELATED = ("spherical", "diag")


def assign(points: np.ndarray, mixture: Mixture) -> np.ndarray:
    """Each client's likeliest segment, judged on the features that they have."""
    means, covariances = np.array(mixture.means), np.array(mixture.covariances)
    if mixture.covariance in UNCORRELATED:  # Each feature then counts alone, and a blank simply adds nothing.
        costs = [
            np.nansum((points - mean) ** 2 / variances + np.log(variances), axis=1)
            for mean, variances in zip(means, covariances.diagonal(axis1=1, axis2=2), strict=True)
        ]
        return (np.log(mixture.weights)[:, None] - np.array(costs) / 2).argmax(axis=0)
    labels = np.empty(len(points), dtype=int)
    for rows in _rows_by_blanks(points):
        known = ~np.isnan(points[rows[0]])
        values = points[rows][:, known]
        roots = np.linalg.cholesky(covariances[:, known][:, :, known])
        distances = [
            (((values - mean) @ whitener.T) ** 2).sum(axis=1)
            for mean, whitener in zip(means[:, known], np.linalg.inv(roots), strict=True)
        ]
        priors = np.log(mixture.weights) - np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
        labels[rows] = (priors[:, None] - np.array(distances) / 2).argmax(axis=0)
    return labels


def _rows_by_blanks(points: np.ndarray) -> list[np.ndarray]:
    """Row numbers, grouped by which features are blank."""
    blank = np.isnan(points)
    order = np.lexsort(blank.T)
    return np.split(order, np.flatnonzero(np.diff(blank[order], axis=0).any(axis=1)) + 1)
