"""Whether the last run's boundaries can stand without a new search."""

import numpy as np
import pandas as pd

from pipeline.segments.assignment import assign
from pipeline.segments.features import scaled
from pipeline.segments.model import Boundaries, Scale
from pipeline.segments.settings import Request

UNMOVED = 0.01  # A new group of 2% of the clients, two deviations off, moves the footprint by 0.04 or more.


def comparable(earlier: Boundaries | None, scales: dict[str, Scale], request: Request) -> bool:
    if (
        not earlier
        or earlier.scales.keys() != scales.keys()
        or earlier.by_silhouette != request.by_silhouette
    ):
        return False
    return request.count == len(earlier.mixture.weights) if request.count else not earlier.requested


def footprint(sample: pd.DataFrame, boundaries: Boundaries) -> list[float]:
    """The book's size, and what each segment adds to its count, sums and squares."""
    points = scaled(sample, boundaries.scales)
    members = np.eye(len(boundaries.mixture.weights))[assign(points, boundaries.mixture)]
    known = np.nan_to_num(points)
    moments = members.T @ np.column_stack([np.ones(len(known)), known, known**2 / 2]) / len(known)
    return [float(np.log(len(known)) / 10), *moments.ravel().tolist()]


def is_unmoved(sample: pd.DataFrame, earlier: Boundaries, request: Request) -> bool:
    """Since the last search, not the last run, so that slow drift adds up."""
    if not earlier.footprint or earlier.requested != (request.count is not None):
        return False
    return np.allclose(footprint(sample, earlier), earlier.footprint, rtol=0, atol=UNMOVED)
