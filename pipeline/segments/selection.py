"""Choose among the fits: by silhouette, unless real gaps show that it has merged or cut groups."""

from pipeline.segments.mixtures import COVARIANCES
from pipeline.segments.sweep import Fit

SMALLEST_SIZE = 3
TIE = 0.01
WEAK_SILHOUETTE = 0.25
REAL_GAP, WIDE_GAP = 3.75, 5.0
FEWEST_TO_SHOW_A_GAP = 5
NEARLY_AS_TIGHT = 0.8  # Of the best silhouette.
NEARLY_AS_LIKELY = 0.4  # BIC a client, above the best.


def tightest(fits: list[Fit]) -> Fit:
    """The best silhouette among usable fits. A near tie goes to the simpler fit, which is the steadier."""
    usable = [fit for fit in fits if fit.eligible] or fits
    usable = [fit for fit in usable if fit.smallest >= SMALLEST_SIZE] or usable
    best = max(fit.silhouette for fit in usable)
    tied = [fit for fit in usable if fit.silhouette >= best - TIE]
    return min(tied, key=lambda fit: (fit.count, COVARIANCES.index(fit.mixture.covariance), -fit.silhouette))


def choose(allowed: list[Fit], fits: list[Fit]) -> Fit:
    """The choice among `allowed`, which is judged against the whole sweep, `fits`."""
    best = tightest(allowed)
    lowest = max(NEARLY_AS_TIGHT * best.silhouette, WEAK_SILHOUETTE)
    finer = [
        fit for fit in allowed if separated(fit) and fit.count >= best.count and fit.silhouette >= lowest
    ]
    rivals = [
        fit
        for fit in finer + [fit for fit in allowed if decisive(fit, fits)]
        if _beats_fewer_segments(fit, fits)
    ]
    return min(rivals, key=lambda fit: (-fit.count, fit.bic), default=best)


def separated(fit: Fit) -> bool:
    return fit.eligible and fit.smallest >= FEWEST_TO_SHOW_A_GAP and fit.gap >= REAL_GAP


def decisive(fit: Fit, fits: list[Fit]) -> bool:
    """Its gaps are wide, and no other fit explains the book much better."""
    likely = fit.bic <= min(each.bic for each in fits) + NEARLY_AS_LIKELY * len(fit.labels)
    return separated(fit) and fit.gap >= WIDE_GAP and likely


def _beats_fewer_segments(fit: Fit, fits: list[Fit]) -> bool:
    """Its BIC beats every fit of its covariance type that has fewer segments."""
    alike = [each for each in fits if each.mixture.covariance == fit.mixture.covariance]
    return all(fit.bic < each.bic for each in alike if each.count < fit.count)
