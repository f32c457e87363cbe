"""Coordinates for the two views. Labels are seats on the circle, counted clockwise from the left."""

import numpy as np

from pipeline.segments.describe import FIT_BANDS, POOR_FIT, fit_in_words
from pipeline.segments.model import Ring

WIDEST_LEAN, NARROWEST_LEAN = np.radians(85), np.radians(25)


def centres(count: int) -> np.ndarray:
    angles = np.pi - 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


def density_view(labels: np.ndarray, silhouettes: np.ndarray, ids: list[int], seed: int) -> np.ndarray:
    """The article's view: a normal cloud for each segment, its nearest points given to the best fits."""
    offsets = np.empty((len(labels), 2))
    for label, segment_id in enumerate(ids):
        members = np.flatnonzero(labels == label)
        rng = np.random.default_rng([seed, segment_id])
        cloud = rng.normal(size=(len(members), 2)) * (1 - silhouettes[members].mean())
        best_first = members[np.argsort(-silhouettes[members], kind="stable")]
        offsets[best_first] = cloud[np.argsort(np.hypot(*cloud.T))]
    room = cloud_room(len(ids))
    return centres(len(ids))[labels] + offsets * room / np.hypot(*offsets.T).max(initial=room)


def fit_view(
    labels: np.ndarray, silhouettes: np.ndarray, runners_up: np.ndarray, hashes: np.ndarray
) -> tuple[np.ndarray, list[Ring]]:
    """Distance is the client's own silhouette; direction leans to the runner-up, more so for a poor fit."""
    places = centres(labels.max() + 1)
    edges = FIT_BANDS | {POOR_FIT: min(-0.25, float(np.floor(silhouettes.min() * 4) / 4))}
    # Rings beyond the worst fit would only squeeze the dots.
    lowest = edges[fit_in_words(silhouettes.min())]
    reach = cloud_room(len(places)) / (1 - lowest)
    towards = places[runners_up] - places[labels]
    # The hash's high bits order the rows; its low bits fan the dots out, the same way in every run.
    fan = hashes % 2**16 / 2**15 - 1
    lean = np.interp(silhouettes, [0, FIT_BANDS["Typical"]], [NARROWEST_LEAN, WIDEST_LEAN])
    angles = np.arctan2(towards[:, 1], towards[:, 0]) + fan * lean
    offsets = (reach * (1 - silhouettes))[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    rings = [
        Ring(label=label, silhouette=edge, radius=reach * (1 - edge))
        for label, edge in edges.items()
        if edge >= lowest
    ]
    return places[labels] + offsets, rings


def cloud_room(count: int) -> float:
    """A radius just short of half the way to the next centre."""
    return 0.95 * float(np.sin(np.pi / max(count, 2)))
