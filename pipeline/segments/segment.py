"""The segments stage: a table of features in; named segments and each client's place out."""

from itertools import count as count_from
from typing import NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from pipeline.segments.assignment import assign
from pipeline.segments.choice import choose_segments
from pipeline.segments.continuity import match_earlier, seating
from pipeline.segments.features import fit_scale, in_hash_order, scaled
from pipeline.segments.layout import centres
from pipeline.segments.model import Segment, SegmentSummary
from pipeline.segments.names import name_segments
from pipeline.segments.placement import place_clients
from pipeline.segments.profiles import describe_features, profile
from pipeline.segments.settings import SAMPLE, Request, usable_part
from pipeline.segments.vocabulary import term_for


class Segmentation(NamedTuple):
    """`clients` is indexed by client_id, in order, and has no row for an unplaced client.

    Its columns are segment and runner_up (ids; the runner-up is NA when the book is one group), silhouette,
    outlier, missing, x, y, centre_x, centre_y, fit_x and fit_y.
    """

    summary: SegmentSummary
    clients: pd.DataFrame


def segment_clients(
    features: pd.DataFrame,
    count: int | None = None,
    previous: tuple[SegmentSummary, pd.Series] | None = None,
    seed: int = 0,
    by_silhouette: bool = False,
) -> Segmentation:
    """Segment a table of numbers, indexed by client id and with NaN for blanks.

    `previous` is the last run's summary and its segment ids by client. `by_silhouette` takes the tightest split
    even where the book is one crowd. Raises InputError only for a `count` that these clients cannot form.
    """
    # The matrices are small, so threads cost more than they save.
    with threadpool_limits(1):
        return _segment(in_hash_order(features), Request(count, by_silhouette, seed), previous)


def _segment(
    everyone: pd.DataFrame, request: Request, previous: tuple[SegmentSummary, pd.Series] | None
) -> Segmentation:
    table, left_out = usable_part(everyone)
    scales = {name: fit_scale(column) for name, column in table.items()}
    points = scaled(table, scales)

    last = previous[0] if previous else None
    choice = choose_segments(table[:SAMPLE], scales, request, last)
    labels = np.zeros(len(table), dtype=int)
    if choice.boundaries:
        labels = assign(scaled(table, choice.boundaries.scales), choice.boundaries.mixture)
        labels = np.unique(labels, return_inverse=True)[1]
    differences = pd.DataFrame(points, columns=table.columns).groupby(labels).mean()

    earlier = match_earlier(pd.Series(labels, table.index), *previous) if previous else {}
    names = name_segments(table, differences, labels, earlier)
    # Money leads, so that a first run starts the circle with the least wealthy.
    means = differences[sorted(scales, key=lambda name: not term_for(name).money)].fillna(0).to_numpy()
    order = seating(means, earlier, last.segments if last else []) if len(means) > 1 else [0] * len(means)
    unused_ids = count_from(last.next_id if last else 0)
    ids = [earlier[label].id if label in earlier else next(unused_ids) for label in order]

    clients, rings = place_clients(table.index, points, np.argsort(order)[labels], ids, request.seed)
    segments = [
        Segment(
            id=segment_id,
            name=names[label][0],
            traits=names[label][1],
            size=(labels == label).sum(),
            silhouette=clients["silhouette"][labels == label].mean(),
            centre_x=x,
            centre_y=y,
            profile=profile(table[labels == label], differences.loc[label]),
        )
        for label, segment_id, (x, y) in zip(order, ids, centres(len(ids)), strict=True)
    ]
    summary = SegmentSummary(
        features=describe_features(table, scales),
        left_out=left_out,
        segments=segments,
        sweep=choice.sweep,
        reason=choice.reason,
        clear_segments=choice.clear,
        silhouette=clients["silhouette"].mean() if segments else 0,
        structureless_silhouette=choice.structureless,
        unplaced=len(everyone) - len(table),
        rings=rings,
        next_id=next(unused_ids),
        boundaries=choice.boundaries,
    )
    return Segmentation(summary, clients.rename_axis("client_id").sort_index())
