"""Search for the segments that suit a sample of clients, and say why they do."""

import numpy as np
import pandas as pd
from sklearn import config_context

from pipeline.segments.assignment import assign
from pipeline.segments.features import grain, scaled
from pipeline.segments.mixtures import k_means, nearest_centre_mixture
from pipeline.segments.model import SHADING, Boundaries, ChosenSegments, Scale
from pipeline.segments.selection import choose, decisive, separated, tightest
from pipeline.segments.settings import SMALLEST_SHARE, Request, distinct_clients
from pipeline.segments.slices import PREFERRED_COUNTS, STEADY, best_slicing, excess_share, explained
from pipeline.segments.structure import structureless_silhouette
from pipeline.segments.sweep import Fit, fit_all, measure, sweep_point

MOST_SWEPT = 8
CLEAR_MARGIN, CLEAR_MARGIN_WITH_GAPS = 0.05, 0.01
CLEAR_MARGIN_OF_A_FRINGE = 0.12  # A few set apart from an undivided rest, such as those who trade at all.
KEEP_SILHOUETTE, KEEP_EXPLAINED = 0.03, 0.06


@config_context(assume_finite=True, skip_parameter_validation=True)
def search(
    sample: pd.DataFrame,
    points: np.ndarray,
    scales: dict[str, Scale],
    request: Request,
    earlier: Boundaries | None,
) -> ChosenSegments:
    count, seed, grains = request.count, request.seed, grain(sample, scales)
    counts = sorted({*range(2, min(MOST_SWEPT, distinct_clients(points), len(points) // 4) + 1), count or 2})
    fits = fit_all(points, grains, counts, seed)
    if count and not any(fit.count == count and fit.eligible for fit in fits):
        even = nearest_centre_mixture(points, k_means(points, count, seed, tries=5))
        fits += measure(points, grains, [even])
    by_count = {fit.count: [each for each in fits if each.count == fit.count] for fit in fits}
    shown = {each: tightest(rivals) for each, rivals in sorted(by_count.items())}
    allowed = by_count.get(count, []) if count else [fit for fit in fits if fit.eligible]
    if not allowed:
        sweep = [sweep_point(points, fit, seed) for fit in shown.values()]
        return ChosenSegments(
            "The book is one group: any split would leave a segment too small to use.", sweep
        )

    fresh, kept = choose(allowed, fits), None
    shown[fresh.count] = fresh
    if earlier:
        labels = assign(scaled(sample, earlier.scales), earlier.mixture)
        kept = measure(points, grains, [(earlier.mixture, np.inf)], [labels])[0]
    fit = kept if earlier and kept and not earlier.sliced and _still_good(kept, fresh, fits) else fresh

    structureless = structureless_silhouette(points, fit.count, fit.mixture.covariance, seed)
    # A book near the line would otherwise swing between groups and slices from night to night.
    margin = _margin(fit, points)
    margin *= 1.5 if earlier and earlier.sliced else 0.5 if fit is kept else 1
    clear = fit.silhouette > structureless + margin or decisive(fresh, fits)

    wanted = [count] if count else [each for each in PREFERRED_COUNTS if each in counts]
    slicing = None if clear or request.by_silhouette else best_slicing(points, wanted, seed)
    stabilities = {}
    if slicing:
        fit = fresh = measure(points, grains, [(slicing.mixture, slicing.bic)])[0]
        shown[fit.count], stabilities[fit.count] = fit, slicing.stability
        if earlier and kept and earlier.sliced and _still_useful(kept, fresh, points):
            fit = kept

    if count:
        reason = f"There are {count} segments, as asked."
    elif fit.count != fresh.count:
        reason = f"The last run’s {fit.count} segments still suit these clients, so they are kept."
    elif slicing:
        reason = _why_slices(fit, points, slicing.stability)
    else:
        reason = _why(fit, tightest(list(shown.values())), clear)
    boundaries = Boundaries(
        scales=earlier.scales if earlier and fit is kept else scales,
        mixture=fit.mixture,
        requested=False,
        sliced=slicing is not None,
        by_silhouette=request.by_silhouette,
    )
    sweep = [sweep_point(points, shown[each], seed, stabilities.get(each)) for each in sorted(shown)]
    return ChosenSegments(reason if clear else f"{SHADING} {reason}", sweep, boundaries, clear, structureless)


def _margin(fit: Fit, points: np.ndarray) -> float:
    """By how much its silhouette must beat that of books with no groups."""
    if excess_share(fit.labels) and explained(points, fit.labels) < 0.5:
        return CLEAR_MARGIN_OF_A_FRINGE
    return CLEAR_MARGIN_WITH_GAPS if separated(fit) else CLEAR_MARGIN


def _why(fit: Fit, best: Fit, clear: bool) -> str:
    if not clear:
        return f"The tightest split has {fit.count} segments."
    if best.count == fit.count:
        return f"{fit.count} segments suit this book best: adding more would not make them much clearer."
    fault = "mix clients who are not alike" if best.count < fit.count else "part clients who are alike"
    return f"These clients form {fit.count} distinct groups. Using {best.count} segments would {fault}."


def _why_slices(fit: Fit, points: np.ndarray, stability: float) -> str:
    again = (
        "and come out much the same on another sample of the book"
        if stability >= STEADY
        else "but another sample of the book could be cut differently"
    )
    return f"The {fit.count} segments explain {explained(points, fit.labels):.0%} of how clients differ, {again}."


def _has_not_dwindled(kept: Fit, fresh: Fit) -> bool:
    return kept.smallest >= min(fresh.smallest, SMALLEST_SHARE * len(kept.labels)) / 2


def _still_good(kept: Fit, fresh: Fit, fits: list[Fit]) -> bool:
    """Last run's boundaries stand until new ones are plainly better, so that nobody moves for nothing."""
    new_group = fresh.count > kept.count and decisive(fresh, fits)
    is_as_tight = kept.silhouette > fresh.silhouette - KEEP_SILHOUETTE
    return _has_not_dwindled(kept, fresh) and is_as_tight and not new_group


def _still_useful(kept: Fit, fresh: Fit, points: np.ndarray) -> bool:
    says_as_much = explained(points, kept.labels) > explained(points, fresh.labels) - KEEP_EXPLAINED
    is_balanced = excess_share(kept.labels) <= excess_share(fresh.labels)
    return _has_not_dwindled(kept, fresh) and says_as_much and is_balanced
