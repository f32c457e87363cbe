"""Test every stretch of weeks against the weeks before it. Money is in the client's baseline weeks.

Each test only gets easier, and severity only higher, as spending within the stretch grows.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from pipeline.core.arrays import Arrays, before, ratio, run_starts

RISE_MULTIPLE = 2  # Of the usual, at least.
RAISED_SHARE = 0.1  # Of a baseline week, above the usual. Anything slower is a change of routine.
PAUSE_WEEKS = 6  # This many weeks in a row that are not raised end a stretch.
PRIOR_PURCHASES = 3  # Assumed to have come singly, so that a thin past does not look steady.
DEVIANCE_MULTIPLE = 2  # Of the log-likelihood ratio, by definition.


@dataclass(frozen=True)
class Weeks(Arrays):
    """A row for each series, and a column for each week."""

    covered: np.ndarray  # The share of the week that the statements cover.
    spend: np.ndarray
    capped: np.ndarray  # The same, with a limit on each day.
    purchases: np.ndarray  # With a third axis, for the ways of counting them.
    season: np.ndarray  # What the season adds to a whole week.
    can_open: np.ndarray  # There is enough of a past for a stretch to start here.
    is_taken: np.ndarray  # An episode has the week already, so it is in no other's stretch or past.


@dataclass(frozen=True)
class Stretches(Arrays):
    series: np.ndarray
    first: np.ndarray
    last: np.ndarray
    severity: np.ndarray
    rate: np.ndarray  # The usual spending a week.


def worst_stretches(weeks: Weeks, least: np.ndarray, deviations: float) -> Stretches:
    """For each series that has any, the most severe stretch that is material and unusual."""
    past_weeks = before(weeks.covered * ~weeks.is_taken)
    rates = ratio(before(weeks.capped * ~weeks.is_taken), past_weeks)
    found, unexplained = _material(weeks, rates, least)
    found = found[_deviations(weeks, found, unexplained) >= deviations]
    found = found[np.lexsort((found.last, found.first, -found.severity, found.series))]
    return found[run_starts(found.series)]


def _material(weeks: Weeks, rates: np.ndarray, least: np.ndarray) -> tuple[Stretches, np.ndarray]:
    """The stretches that reach `least` and are raised enough, and the share of each that no season explains.

    All of them grow together, a week at a time.
    """
    length = rates.shape[1]
    series, first = np.nonzero(
        weeks.can_open & (weeks.capped > (rates + weeks.season + RAISED_SHARE) * weeks.covered)
    )
    summed = weeks.covered, weeks.spend, weeks.capped, weeks.season
    rate, sums, quiet = rates[series, first], np.zeros((len(summed), len(series))), np.zeros(len(series))
    found, shares = [], []
    for step in range(length):
        cell = series * length + np.minimum(first + step, length - 1)
        covered, spend, capped, season = (values.take(cell) for values in summed)
        is_raised = capped > (rate + season + RAISED_SHARE) * covered
        quiet = np.where(is_raised, 0, quiet + 1)
        sums += covered, spend, capped, season * covered
        covered, spend, capped, season = sums
        usual = rate * covered + season
        goes_on = (first + step < length) & ~weeks.is_taken.take(cell) & (quiet < PAUSE_WEEKS)
        needed = np.maximum(least[series], RAISED_SHARE * covered)
        passes = goes_on & is_raised & (capped - usual >= needed) & (capped >= RISE_MULTIPLE * usual)
        severity = spend - usual - RAISED_SHARE * covered  # So that noise lengthens nothing.
        found.append(Stretches(series, first, first + step, severity, rate)[np.flatnonzero(passes)])
        shares.append(1 - season[passes] / capped[passes])
        series, first, quiet = series[goes_on], first[goes_on], quiet[goes_on]
        rate, sums = rate[goes_on], sums[:, goes_on]
    return Stretches.join(found), np.concatenate(shares)


def _deviations(weeks: Weeks, stretches: Stretches, share: np.ndarray) -> np.ndarray:
    """How far that `share` of the purchases exceeds the past's, in standard deviations, on the higher count.

    This is the root of the quasi-Poisson deviance. Unlike a plain z-score, it allows for the skew of rare
    purchases, for their coming in lumps, and for the shortness of the past.
    """
    wanted, row = np.unique(stretches.series, return_inverse=True)
    weeks, opening, closing = weeks[wanted], (row, stretches.first), (row, stretches.last)

    def split(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sums before each stretch, and within it."""
        so_far = before(values * ~weeks.is_taken)
        return so_far[opening], so_far[closing] + values[closing] - so_far[opening]

    (weeks_then, weeks_now), deviations = split(weeks.covered), np.zeros(len(row))
    for purchases in np.moveaxis(weeks.purchases, -1, 0):
        (then, now), (squares, _) = split(purchases), split(purchases**2)
        now = now * share
        variation = (squares - then**2 / weeks_then).clip(0)
        dispersion = (variation + PRIOR_PURCHASES) / (then + PRIOR_PURCHASES)  # Variance ÷ mean.
        rate = (then + now) / (weeks_then + weeks_now)
        log_ratio = xlogy(now, ratio(now, rate * weeks_now)) + xlogy(then, ratio(then, rate * weeks_then))
        deviance = DEVIANCE_MULTIPLE * log_ratio.clip(0) / dispersion
        deviations = np.maximum(deviations, np.sqrt(deviance) * (now > rate * weeks_now))
    return deviations
