"""Silhouettes, from distances worked out in tiles that fit the processor's cache."""

import numpy as np

TILE_ROWS, TILE_COLUMNS = 64, 768


def silhouettes(
    points: np.ndarray, labels: np.ndarray, peers: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each client's silhouette, and the label of the nearest segment but their own.

    Labels count from 0. Clients are measured against `peers`: the leading rows of `points`, with their
    blanks filled. A client with blanks is measured on the features that they have.
    """
    peers = points if peers is None else peers
    groups = [peers[labels[: len(peers)] == label] for label in range(labels.max() + 1)]
    totals = np.column_stack([_total_distances(points, group) for group in groups])
    return _from_totals(totals, labels, len(peers))


def mean_silhouettes(points: np.ndarray, labellings: list[np.ndarray]) -> list[float]:
    """The mean silhouette of many labellings of the same points, sharing one pass over the distances."""
    members = [np.eye(labels.max() + 1, dtype=np.float32)[labels] for labels in labellings]
    everyone = np.hstack(members)
    left, right = _factors(points, points)
    blocks = np.array_split(left, len(left) // 256 + 1)
    totals = np.vstack([_roots(block @ right) @ everyone for block in blocks])
    parts = np.split(totals, np.cumsum([member.shape[1] for member in members])[:-1], axis=1)
    return [
        float(_from_totals(part, labels, len(points))[0].mean())
        for part, labels in zip(parts, labellings, strict=True)
    ]


def _total_distances(points: np.ndarray, group: np.ndarray) -> np.ndarray:
    left, right = _factors(points, group)
    totals = np.zeros(len(points))
    for tile in np.array_split(right, len(group) // TILE_COLUMNS + 1, axis=1):
        tile, ones = tile.copy(), np.ones(tile.shape[1], dtype=np.float32)
        for start in range(0, len(points), TILE_ROWS):
            rows = slice(start, start + TILE_ROWS)
            totals[rows] += _roots(left[rows] @ tile) @ ones
    return totals


def _factors(points: np.ndarray, peers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two matrices whose product is the squared distances, over the features that each point has."""
    centre = peers.mean(axis=0)
    points, peers = points - centre, peers - centre
    known = ~np.isnan(points)
    if known.all():
        known, squares = known[:, :1], (peers**2).sum(axis=1)
    else:
        points, squares = np.nan_to_num(points), peers**2
    # The slight excess outweighs rounding, so that no product is negative.
    left = np.column_stack([points, known, (points**2).sum(axis=1) * (1 + 1e-13)])
    return left, np.column_stack([-2 * peers, squares, np.ones(len(peers))]).T


def _roots(squares: np.ndarray) -> np.ndarray:
    # Squares need double precision, or identical clients end up apart. Their roots do not.
    distances = squares.astype(np.float32)
    return np.sqrt(distances, out=distances)


def _from_totals(totals: np.ndarray, labels: np.ndarray, peers: int) -> tuple[np.ndarray, np.ndarray]:
    clients = np.arange(len(labels))
    sizes = np.bincount(labels[:peers], minlength=totals.shape[1])
    others = sizes[labels] - (clients < peers)
    within = totals[clients, labels] / np.maximum(others, 1)
    means = np.where(sizes > 0, totals / np.maximum(sizes, 1), np.inf)
    means[clients, labels] = np.inf
    between = means.min(axis=1)
    larger = np.maximum(within, between)
    defined = (others > 0) & (larger > 0) & np.isfinite(larger)
    values = np.divide(between - within, larger, out=np.zeros(len(labels)), where=defined)
    return values, means.argmin(axis=1)
