"""Three ways to pick the clients to look at. Each gives their positions in the book."""

import numpy as np
import pandas as pd

from pipeline.batch import Batch
from pipeline.categories.names import CATEGORIES, CODE
from pipeline.concerns.arrays import before, ratio, total
from pipeline.concerns.detect import find_concerns
from pipeline.concerns.model import ACTIVE_WEEKS, DISCRETIONARY, MARKERS, ConcernLimits
from pipeline.concerns.seasons import measure_seasons
from pipeline.evaluation.book import BookInMemory
from pipeline.patterns.analyse import find_patterns
from pipeline.patterns.heatmaps import typical_weeks
from pipeline.patterns.score import PAPER_THRESHOLD, calibrate_threshold
from pipeline.policy import Policy
from pipeline.window import WEEKS


def list_concerns(book: BookInMemory) -> pd.DataFrame:
    """Under the default limits. `client` is a position in the book."""
    batches = dict(book.batches())
    seasons = measure_seasons(batches.values())
    found = {first: find_concerns(batch, ConcernLimits(), seasons) for first, batch in batches.items()}
    return pd.concat(
        [rows.assign(client=rows.client + first) for first, rows in found.items()], ignore_index=True
    )


def above_threshold(book: BookInMemory) -> np.ndarray:
    """The published method: any heatmap whose score passes the book's threshold."""
    policy, parts = Policy(), []
    for first, batch in book.batches():
        scores = find_patterns(batch.last_weeks(WEEKS), policy.ranks, policy.spread_minimum).scores
        parts.append(scores.assign(client=scores.client + first).dropna(subset="score"))
    scores = pd.concat(parts)
    threshold = calibrate_threshold(scores.score.to_numpy()) or PAPER_THRESHOLD
    return scores.client[scores.score > threshold].unique()


def above_own_past(book: BookInMemory) -> np.ndarray:
    """The crude rule: four weeks at thrice the earlier average, and two typical weeks above it."""
    return np.concatenate([first + np.flatnonzero(_jumps(batch)) for first, batch in book.batches()])


def _jumps(batch: Batch) -> np.ndarray:
    weeks, watched = batch.window.weeks, [CODE[name] for name in (*DISCRETIONARY, *MARKERS)]
    at = (batch.day >= 0) & (batch.amount > 0)
    series, shape = (
        batch.client * len(CATEGORIES) + batch.category,
        (batch.clients * len(CATEGORIES), weeks + 1),
    )
    spent = total(series[at], batch.day[at] // 7, batch.amount[at], shape)
    so_far = before(spent.reshape(batch.clients, len(CATEGORIES), -1)[:, watched])
    weeks_before = before(batch.covered)[:, None, ::7][..., :-3] / 7
    month, usual = so_far[..., 4:] - so_far[..., :-4], 4 * ratio(so_far[..., :-4], weeks_before)
    jumps = (month >= 3 * usual) & (month - usual >= 2 * typical_weeks(batch)[:, None, None])
    return (jumps & (weeks_before >= ACTIVE_WEEKS))[..., -WEEKS:].any(axis=(1, 2))
