"""Settle a book's segments: one group, the last run's, or those of a new search."""

from dataclasses import replace

import pandas as pd
from threadpoolctl import threadpool_limits

from pipeline.segments.features import impute_blanks, scaled
from pipeline.segments.keeping import comparable, footprint, is_unmoved
from pipeline.segments.model import ChosenSegments, Scale, SegmentSummary
from pipeline.segments.settings import Request, check_count, distinct_clients

FEWEST_CLIENTS = 10


def choose_segments(
    sample: pd.DataFrame, scales: dict[str, Scale], request: Request, last: SegmentSummary | None
) -> ChosenSegments:
    points = impute_blanks(scaled(sample, scales))
    distinct = distinct_clients(points)
    check_count(request.count, distinct)
    if request.count == 1:
        return ChosenSegments("The book is one group, as asked.")
    if request.count is None and len(points) < FEWEST_CLIENTS:
        return ChosenSegments(f"The book is one group: segments need at least {FEWEST_CLIENTS} clients.")
    if distinct == 1:
        return ChosenSegments("The book is one group: there are no figures that tell its clients apart.")

    earlier = last.boundaries if last and comparable(last.boundaries, scales, request) else None
    if last and earlier and is_unmoved(sample, earlier, request):
        return ChosenSegments(
            last.reason, last.sweep, earlier, last.clear_segments, last.structureless_silhouette
        )

    # Loading scikit-learn takes longer than a run with no search.
    from pipeline.segments.search import search

    with threadpool_limits(1):  # For the thread pools that it has just loaded.
        chosen = search(sample, points, scales, request, earlier)
    if chosen.boundaries is None:
        return chosen
    stamp = {"requested": request.count is not None, "footprint": footprint(sample, chosen.boundaries)}
    return replace(chosen, boundaries=chosen.boundaries.model_copy(update=stamp))
