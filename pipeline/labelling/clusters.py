"""Group heatmaps of like shape, so that a person can label a group at a time."""

import numpy as np
from numpy.typing import NDArray

from pipeline.patterns.contours import find_regions
from pipeline.patterns.labels import is_tetris

CLUSTERS = 40


def cluster_heatmaps(
    images: NDArray[np.float32], clusters: int = CLUSTERS, seed: int = 0
) -> NDArray[np.intp]:
    """Each heatmap's cluster, numbered from 1: the rule's Non-Tetris and then its Tetris, sparsest first.

    No cluster mixes the rule's two classes, so a label left as it was teaches the network nothing false.
    """
    from sklearn.cluster import KMeans

    paid = images[..., 0] > 0
    shapes, tetris = _describe(paid), is_tetris(paid)
    cluster = np.zeros(len(images), np.intp)
    for side, wanted in ((~tetris, clusters - clusters // 2), (tetris, clusters // 2)):
        if side.any():
            count = min(wanted, len(np.unique(shapes[side], axis=0)))
            fit = KMeans(count, random_state=seed).fit(shapes[side])
            density = fit.cluster_centers_[:, 0].argsort().argsort()
            cluster[side] = cluster.max() + 1 + density[fit.labels_]
    return cluster


def _describe(paid: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Logs of counts that ignore where a shape lies: days, runs of two and three, squares, the largest piece."""
    days, weeks = paid[:, 1:] & paid[:, :-1], paid[:, :, 1:] & paid[:, :, :-1]
    runs = days[:, 1:] & days[:, :-1], weeks[:, :, 1:] & weeks[:, :, :-1], days[:, :, 1:] & days[:, :, :-1]
    pieces, largest = find_regions(paid, connectivity=4), np.zeros(len(paid))
    np.maximum.at(largest, pieces.heatmap, pieces.cells)
    return np.log1p(
        np.column_stack([*(cells.sum(axis=(1, 2)) for cells in (paid, days, weeks, *runs)), largest])
    )
