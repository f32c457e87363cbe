"""Fit one Gaussian mixture."""

import warnings

import numpy as np
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from pipeline.segments.assignment import UNCORRELATED
from pipeline.segments.model import Mixture

COVARIANCES = (*UNCORRELATED, "tied", "full")  # Simplest first.
# Added to every variance, so that a segment cannot collapse onto one value of a count.
VARIANCE_FLOOR = 0.01
MOST_CORRELATED = 30  # Features. Their pairs grow as the square, and soon outnumber a segment's clients.


def covariances_for(points: np.ndarray) -> tuple[str, ...]:
    return COVARIANCES if points.shape[1] <= MOST_CORRELATED else UNCORRELATED


def k_means(points: np.ndarray, count: int, seed: int, tries: int) -> np.ndarray:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(count, n_init=tries, random_state=seed).fit_predict(points)


def fit_mixture(
    points: np.ndarray, start: np.ndarray, covariance: str, steps: int = 40
) -> tuple[Mixture, float]:
    """The mixture that grows from the labels in `start`, and its BIC."""
    _, start, sizes = np.unique(start, return_inverse=True, return_counts=True)
    count, width = len(sizes), points.shape[1]
    means = np.array([points[start == label].mean(axis=0) for label in range(count)])
    variances = (points - means[start]).var(axis=0) + VARIANCE_FLOOR
    identities = np.tile(np.eye(width), (count, 1, 1))
    precisions = {
        "spherical": np.ones(count) / variances.mean(),
        "diag": np.ones((count, width)) / variances,
        "tied": identities[0] / variances,
        "full": identities / variances,
    }
    model = GaussianMixture(
        count,
        covariance_type=covariance,
        reg_covar=VARIANCE_FLOOR,
        max_iter=steps,
        weights_init=sizes / sizes.sum(),
        means_init=means,
        precisions_init=precisions[covariance],
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(points)
    if covariance in UNCORRELATED:
        covariances = identities * model.covariances_.reshape(count, 1, -1)
    else:
        covariances = np.broadcast_to(model.covariances_, identities.shape)
    mixture = Mixture(
        covariance=covariance,
        weights=model.weights_.tolist(),
        means=model.means_.tolist(),
        covariances=covariances.tolist(),
    )
    return mixture, float(model.bic(points))


def nearest_centre_mixture(points: np.ndarray, labels: np.ndarray) -> tuple[Mixture, float]:
    """K-means' segments as a mixture, and its BIC. Unlike a fitted one, it leaves no segment empty."""
    found, labels = np.unique(labels, return_inverse=True)
    means = np.array([points[labels == label].mean(axis=0) for label in range(len(found))])
    count, width = means.shape
    covariance = ((points - means[labels]).var() + VARIANCE_FLOOR) * np.eye(width)
    densities = [multivariate_normal.logpdf(points, mean, covariance) for mean in means]
    likelihood = logsumexp(densities, axis=0, b=1 / count).sum()
    mixture = Mixture(
        covariance="spherical",
        weights=[1 / count] * count,
        means=means.tolist(),
        covariances=[covariance.tolist()] * count,
    )
    return mixture, float((means.size + 1) * np.log(len(points)) - 2 * likelihood)
