"""Recognise last run's segments, and seat the segments round the circle."""

import numpy as np
import pandas as pd

from pipeline.segments.layout import centres
from pipeline.segments.model import Segment, SegmentSummary

SAME_GROUP = 2 / 3


def match_earlier(labels: pd.Series, summary: SegmentSummary, earlier: pd.Series) -> dict[int, Segment]:
    """The earlier segment that each label continues: the two share most of the clients in both runs."""
    if (labels.nunique() == 1) != (len(summary.segments) == 1):
        return {}  # A whole book is not the same group as its largest segment.
    both = pd.DataFrame({"label": labels, "id": earlier}).dropna().astype(int)
    now, then = both["label"].value_counts(), both["id"].value_counts()
    segments = {segment.id: segment for segment in summary.segments}
    return {
        int(label): segments[old]
        for (label, old), shared in both.value_counts().items()
        if shared > SAME_GROUP * max(now[label], then[old])
    }


def seating(means: np.ndarray, earlier: dict[int, Segment], before: list[Segment]) -> list[int]:
    """Labels in clockwise order. Continuing segments keep their places; new ones sit by those most alike."""
    count = len(means)
    distances = np.linalg.norm(means[:, None] - means, axis=2)
    seats = {label: before.index(segment) for label, segment in earlier.items()}
    if seats and len(before) == count:
        return _fill_empty_seats(seats, distances)

    order = sorted(seats, key=seats.__getitem__) or [int(means[:, 0].argmin())]
    while waiting := [label for label in range(count) if label not in order]:
        # Farthest insertion: the most unusual segment joins next, where it lengthens the round trip least.
        label = max(waiting, key=lambda label: distances[label, order].min())
        after = np.roll(order, -1)
        detours = distances[order, label] + distances[label, after] - distances[order, after]
        order.insert(int(detours.round(9).argmin()) + 1, label)

    def movement(turned: list[int]) -> float:
        places = dict(zip(turned, centres(count), strict=True))
        return sum(
            np.hypot(*(places[label] - (old.centre_x, old.centre_y))) for label, old in earlier.items()
        )

    return min((order[turn:] + order[:turn] for turn in range(count)), key=movement)


def _fill_empty_seats(seats: dict[int, int], distances: np.ndarray) -> list[int]:
    count = len(distances)
    seated = {seat: label for label, seat in seats.items()}
    for seat in sorted(set(range(count)) - set(seated)):
        neighbours = [seated[near] for near in ((seat - 1) % count, (seat + 1) % count) if near in seated]
        waiting = [label for label in range(count) if label not in seated.values()]
        seated[seat] = waiting[distances[waiting][:, neighbours].sum(axis=1).argmin()]
    return [seated[seat] for seat in range(count)]
