"""Settle a book's segments on a sample of its clients, and say why."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pipeline.errors import InputError
from pipeline.segments.features import borrow_for_blanks, grain, scaled
from pipeline.segments.mixtures import assign
from pipeline.segments.model import Boundaries, Scale, SweepPoint
from pipeline.segments.selection import choose, decisive, separated, tightest
from pipeline.segments.silhouettes import mean_silhouettes
from pipeline.segments.structure import narrowest_gap, structureless_silhouette
from pipeline.segments.sweep import SMALLEST_SHARE, Fit, fit_all, sweep_point

FEWEST_CLIENTS = 10
MOST_SWEPT = 8
CLEAR_MARGIN = 0.05
KEEP_MARGIN = 0.03


@dataclass(frozen=True)
class Choice:
    reason: str
    sweep: list[SweepPoint]
    boundaries: Boundaries | None = None  # None for one group.
    clear: bool = False
    structureless: float | None = None


def choose_segments(
    sample: pd.DataFrame, scales: dict[str, Scale], count: int | None, earlier: Boundaries | None, seed: int
) -> Choice:
    points = borrow_for_blanks(scaled(sample, scales))
    distinct = len(np.unique(points, axis=0)) if scales else 1
    most = min(distinct, round(1 / SMALLEST_SHARE))
    if count is not None and not 1 <= count <= most:
        raise InputError(
            f"These clients cannot form {count} segments. Ask for at least 1 and at most {most}."
        )
    if count == 1:
        return Choice("One segment was asked for.", [])
    if count is None and len(points) < FEWEST_CLIENTS:
        return Choice(f"Segments need at least {FEWEST_CLIENTS} clients, so the book is one group.", [])
    if distinct == 1:
        return Choice("No column tells the clients apart, so the book is one group.", [])

    counts = sorted({*range(2, min(MOST_SWEPT, distinct, len(points) // 4) + 1), count or 2})
    grains = grain(sample, scales)
    fits = fit_all(points, grains, counts, seed)
    by_count = {each: [fit for fit in fits if fit.count == each] for each in counts}
    shown = {each: choose(rivals, fits) for each, rivals in by_count.items() if rivals}
    allowed = by_count[count] if count else [fit for fit in fits if fit.eligible]
    if count and not allowed:
        raise InputError(f"These clients are too alike to form {count} segments. Ask for fewer.")
    if not allowed:
        sweep = [sweep_point(points, fit, seed) for fit in shown.values()]
        return Choice("Every split leaves a segment too small to use, so the book is one group.", sweep)

    fit = choose(allowed, fits)
    boundaries = Boundaries(scales=scales, mixture=fit.mixture, requested=count is not None)
    reason = _why(fit, allowed, count)
    if earlier and _comparable(earlier, boundaries):
        labels = assign(scaled(sample, earlier.scales), earlier.mixture)
        silhouette, gap = mean_silhouettes(points, [labels])[0], narrowest_gap(points, grains, labels)
        kept = replace(fit, mixture=earlier.mixture, labels=labels, silhouette=silhouette, gap=gap)
        if _still_good(kept, fit):
            if kept.count != fit.count:
                kept = replace(kept, bic=shown.get(kept.count, fit).bic)
                reason = f"The last run’s {kept.count} segments are kept, as they fit about as well as any."
            fit, boundaries = kept, earlier.model_copy(update={"requested": count is not None})
    shown[fit.count] = fit

    structureless = structureless_silhouette(points, fit.count, fit.mixture.covariance, seed)
    clear = decisive(fit, fits) or fit.silhouette > structureless + (0 if separated(fit) else CLEAR_MARGIN)
    if not clear:
        reason += " Data with no groups splits about as well, so treat them as slices of one crowd."
    sweep = [sweep_point(points, shown[each], seed) for each in sorted(shown)]
    return Choice(reason, sweep, boundaries, clear, structureless)


def _why(fit: Fit, allowed: list[Fit], count: int | None) -> str:
    if count:
        return f"{count} segments were asked for."
    best = tightest(allowed)
    if best.count == fit.count:
        return f"Clients sit closest to their own group with {fit.count} segments."
    fault = (
        "merge groups that differ" if best.count < fit.count else "cut through groups that belong together"
    )
    return f"There are real gaps between all {fit.count} segments; {best.count} would {fault}."


def _comparable(earlier: Boundaries, fresh: Boundaries) -> bool:
    same_count = len(earlier.mixture.weights) == len(fresh.mixture.weights)
    both_automatic = not (earlier.requested or fresh.requested)
    return earlier.scales.keys() == fresh.scales.keys() and (same_count or both_automatic)


def _still_good(kept: Fit, fresh: Fit) -> bool:
    """Last run's boundaries stand until new ones are plainly better, so that nobody moves for nothing."""
    new_group = separated(fresh) and fresh.count > kept.count
    big_enough = kept.smallest >= min(fresh.smallest, SMALLEST_SHARE * len(kept.labels)) / 2
    return big_enough and not new_group and kept.silhouette > fresh.silhouette - KEEP_MARGIN
