"""Rises in a discretionary category against the client's own past: bursts, sustained rises and sprees."""

import numpy as np
import pandas as pd

from pipeline.batch import Batch
from pipeline.categories.names import CODE, Category
from pipeline.concerns.arrays import between
from pipeline.concerns.dating import date_rises
from pipeline.concerns.means import Means
from pipeline.concerns.model import DISCRETIONARY, ConcernLimits, Seasons
from pipeline.concerns.past import Calendar, learn_past, tally_weeks
from pipeline.concerns.payments import Payments, discretionary, evidence
from pipeline.concerns.seasons import lay_out
from pipeline.concerns.sprees import burst_days, find_sprees
from pipeline.concerns.stretches import Rhythm, find_stretches

WEEKLY = Rhythm(longest=40, lull=6, raised=1)
TRIP_COST = 0.5  # Typical weeks spent on travel in one day.
TRIP_ALLOWANCE = 1.25  # Typical weeks a week, in each of the categories below.
_ON_TRIPS = np.isin(DISCRETIONARY, [Category.RESTAURANT, Category.PUB_BAR, Category.CAFE, Category.CASH])
_CODES = np.array([CODE[name] for name in DISCRETIONARY])


def find_changes(
    batch: Batch, moved: np.ndarray, means: Means, limits: ConcernLimits, seasons: Seasons
) -> pd.DataFrame:
    """Columns: client, category, kind, severity, start, end, usual, typical_week."""
    weeks = batch.window.weeks
    least = np.maximum(limits.extra_weeks * means.typical, limits.income_share * means.income[:, None])
    payments = evidence(*discretionary(batch), means.first_typical)
    series = _worth_testing(payments, least, means)
    payments, (client, position) = payments.of(series), np.divmod(series, len(DISCRETIONARY))

    factor, lift = lay_out(seasons, batch.window.start, np.arange(weeks) - moved[client, None] // 7, series)
    days = means.days[client]
    away = TRIP_ALLOWANCE * _trips(batch, means)[client] * _ON_TRIPS[position, None]
    calendar = Calendar(days, days * factor, lift, away, means.typical[client], least[client])
    spent = tally_weeks(payments, days.shape)
    bursts, paid = burst_days(batch, moved, means.income)

    # Episodes are taken in date order, and each is struck from the past of those after it.
    rows, counted = np.arange(len(series)), np.ones(days.shape, bool)
    found: list[pd.DataFrame] = []
    free_from = np.zeros(len(series), int)
    while len(rows) or not found:
        past = learn_past(spent[rows], calendar[rows], counted[rows])
        opens = np.arange(weeks) >= free_from[rows, None]
        rises = find_stretches(spent[rows], calendar[rows], past, opens, WEEKLY, limits.deviations)
        rises = rises.assign(start=7 * rises["first"], end=7 * rises["last"] + 6, monthly=False)
        sprees = find_sprees(
            payments.of(rows), bursts[client[rows]], calendar[rows], past, opens, limits.deviations
        )
        best = _first_episodes(pd.concat([rises, sprees.assign(monthly=True)], ignore_index=True))
        rows = rows[best.row]
        found.append(best.assign(row=rows))
        first, last = best.start.to_numpy() // 7, best.end.to_numpy() // 7
        counted[rows] &= ~between(first, last, weeks)
        free_from[rows] = last + 1

    rises = pd.concat(found, ignore_index=True)
    row = rises.row.to_numpy()
    usual = rises.rate.to_numpy()[:, None] * np.repeat(factor[row], 7, axis=1) * batch.covered[client[row]]
    rises = date_rises(rises, payments, usual, paid[client[row]])
    return rises.assign(client=client[row], category=_CODES[position[row]])


def _worth_testing(payments: Payments, least: np.ndarray, means: Means) -> np.ndarray:
    """The series whose spending, in all, could make a material rise."""
    spend = np.bincount(payments.series, payments.amount, len(least) * len(DISCRETIONARY))
    return np.flatnonzero(spend >= np.repeat(least.min(axis=1), len(DISCRETIONARY)))


def _trips(batch: Batch, means: Means) -> np.ndarray:
    """(clients, weeks): True near a large payment for travel, which may open a trip or close it."""
    travel = np.flatnonzero(batch.category == CODE[Category.TRAVEL])
    travel = travel[batch.amount[travel] >= TRIP_COST * means.first_typical[batch.client[travel]]]
    trips = np.zeros(means.days.shape, bool)
    for offset in (-14, -7, 0, 7):
        trips[batch.client[travel], (batch.day[travel] + offset).clip(0, batch.window.days - 1) // 7] = True
    return trips


def _first_episodes(stretches: pd.DataFrame) -> pd.DataFrame:
    """For each row, the most severe of the stretches that overlap the first one to end."""
    earliest = stretches[stretches.start <= stretches.groupby("row").end.transform("min")]
    return earliest.loc[earliest.groupby("row").severity.idxmax()]
