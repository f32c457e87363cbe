"""Rises in a discretionary category against the client's own past."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import ACTIVE_WEEKS, DISCRETIONARY, Seasons
from pipeline.concerns.periods import RECENT_DAYS, WEEK_DAYS
from pipeline.concerns.sprees.alignment import align_to_last_transaction
from pipeline.concerns.sprees.baselines import measure_baselines
from pipeline.concerns.sprees.purchases import SMALL_PURCHASE_WEEKS, Purchases, by_week
from pipeline.concerns.sprees.seasons import lifts_by_week
from pipeline.concerns.sprees.start_and_end import narrow
from pipeline.concerns.sprees.stretches import Stretches, Weeks, worst_stretches
from pipeline.core.arrays import before, between
from pipeline.core.batch import Batch
from pipeline.core.category_names import CODE

DEAREST_DAY_SHARE = 0.6  # Of the smallest rise. So one day's shopping is never a spree, and hides none later.
# Purchases are counted twice: nearly all alike, and with anything under a dear one as a part of one.
DEAR_PURCHASE_WEEKS = 0.3
MOST_DAILY_PURCHASES = 4  # Further tills are the same outing.
_CODES = np.array([CODE[name] for name in DISCRETIONARY])


def find_changes(batch: Batch, limits: ConcernLimits, seasons: Seasons) -> pd.DataFrame:
    """A row a rise. `batch` spans HISTORY_WEEKS, with refunds netted, and `start` and `end` are days of its window."""
    batch, moved = align_to_last_transaction(batch)
    baselines = measure_baselines(batch)
    least = np.maximum(limits.extra_weeks, limits.income_share * baselines.income / baselines.week)
    purchases, least = Purchases.of(batch, baselines.week), np.repeat(least, len(DISCRETIONARY))
    is_tested = np.bincount(purchases.series, purchases.size, len(least)) >= least
    purchases, least = purchases.within(is_tested), least[is_tested]
    client, position = np.divmod(np.flatnonzero(is_tested), len(DISCRETIONARY))

    daily = purchases.by_day((len(client), batch.window.days))
    counts = [
        by_week(np.minimum(purchases.by_day(daily.shape, whole), MOST_DAILY_PURCHASES * whole)) / whole
        for whole in (SMALL_PURCHASE_WEEKS, DEAR_PURCHASE_WEEKS)
    ]
    weeks = Weeks(
        covered=baselines.covered[client],
        spend=by_week(daily),
        capped=by_week(np.minimum(daily, DEAREST_DAY_SHARE * least[:, None])),
        purchases=np.stack(counts, axis=-1),
        season=lifts_by_week(seasons, batch.window, moved[client] // WEEK_DAYS, position),
        can_open=(before(baselines.is_active) >= ACTIVE_WEEKS)[client],
        is_taken=np.zeros((len(client), batch.window.weeks), bool),
    )
    rises = find_episodes(weeks, least, limits.deviations)

    client, position = client[rises.series], position[rises.series]
    usual = rises.rate[:, None] / WEEK_DAYS * batch.covered[client]
    start, end = narrow(daily[rises.series], usual, WEEK_DAYS * rises.first, WEEK_DAYS * (rises.last + 1) - 1)
    found = {"client": client, "category": _CODES[position], "severity": rises.severity}
    dated = pd.DataFrame(found | {"start": start - moved[client], "end": end - moved[client]})
    return dated[end >= batch.window.days - RECENT_DAYS].sort_values(
        ["client", "category", "start"], ignore_index=True
    )


def find_episodes(weeks: Weeks, least: np.ndarray, deviations: float) -> Stretches:
    """Each series' worst stretch is taken out and the rest searched again, so that one binge excuses no other."""
    series, found = np.arange(len(least)), []
    while True:
        worst = worst_stretches(weeks, least[series], deviations)
        series, weeks = series[worst.series], weeks[worst.series]
        found.append(replace(worst, series=series))
        if not len(series):
            return Stretches.join(found)
        is_taken = weeks.is_taken | between(worst.first, worst.last, weeks.is_taken.shape[1])
        weeks = replace(weeks, is_taken=is_taken)
