"""The vectorised search, held to one that tries each stretch by itself."""

import math

import numpy as np
import pytest

from pipeline.concerns.sprees.changes import find_episodes
from pipeline.concerns.sprees.stretches import (
    PAUSE_WEEKS,
    PRIOR_PURCHASES,
    RAISED_SHARE,
    RISE_MULTIPLE,
    Weeks,
)

SERIES, WEEKS = 40, 36


def surprise(then, now, weeks_then, weeks_now):
    before = sum(then)
    lump = (max(sum(each**2 for each in then) - before**2 / weeks_then, 0) + PRIOR_PURCHASES) / (
        before + PRIOR_PURCHASES
    )
    rate = (before + now) / (weeks_then + weeks_now)
    if now <= rate * weeks_now:
        return 0
    pairs = (now, weeks_now), (before, weeks_then)
    return math.sqrt(2 * sum(seen * math.log(seen / (rate * weeks)) for seen, weeks in pairs if seen) / lump)


def passing_stretches(own, taken, least, deviations):
    for first in np.flatnonzero(own.can_open):
        past = [week for week in range(first) if week not in taken]
        rate = own.capped[past].sum() / own.covered[past].sum()
        usual = (rate + own.season) * own.covered
        raised = "".join(np.where(own.capped > usual + RAISED_SHARE * own.covered, "R", "-"))
        for last in range(first, WEEKS):
            now = slice(first, last + 1)
            if raised[first] != "R" or "-" * PAUSE_WEEKS in raised[now] or last in taken:
                break
            capped, expected, weeks = own.capped[now].sum(), usual[now].sum(), own.covered[now].sum()
            if raised[last] != "R" or capped < max(
                expected + max(least, RAISED_SHARE * weeks), RISE_MULTIPLE * expected
            ):
                continue
            share = 1 - (own.season * own.covered)[now].sum() / capped
            if any(
                surprise(count[past], share * count[now].sum(), own.covered[past].sum(), weeks) >= deviations
                for count in own.purchases.T
            ):
                yield own.spend[now].sum() - expected - RAISED_SHARE * weeks, first, last


def plain_episodes(own, least, deviations):
    taken = set()
    while worst := max(passing_stretches(own, taken, least, deviations), default=None):
        taken |= set(range(worst[1], worst[2] + 1))
        yield worst


def random_weeks(rng):
    shape = SERIES, WEEKS
    covered = rng.choice([0, 3 / 7, 1], shape, p=[0.05, 0.05, 0.9])
    covered[:, 0] = 1
    busy = np.where(rng.random((SERIES, WEEKS // 2)) < 0.12, 12, 1).repeat(2, axis=1)
    count = rng.poisson(rng.uniform(0, 1.5, (SERIES, 1)) * busy * covered)
    capped = count * rng.uniform(0.02, 0.3, shape)
    return Weeks(
        covered,
        spend=capped * rng.uniform(1, 2, shape),
        capped=capped,
        purchases=np.stack([count, capped / 0.3], axis=2),
        season=rng.choice([0, 0.4], shape, p=[0.8, 0.2]),
        can_open=np.broadcast_to(np.arange(WEEKS) >= 6, shape),
        is_taken=np.zeros(shape, bool),
    )


@pytest.mark.parametrize(("seed", "deviations"), [(0, 2), (1, 3), (2, 4.5)])
def test_the_search_finds_what_its_plain_twin_finds(seed, deviations):
    rng = np.random.default_rng(seed)
    weeks, least = random_weeks(rng), rng.uniform(0.5, 2, SERIES)
    found = find_episodes(weeks, least, deviations)
    plain = [
        (row, *each) for row in range(SERIES) for each in plain_episodes(weeks[row], least[row], deviations)
    ]
    assert len(plain) >= 5
    fast = zip(found.series, found.severity, found.first, found.last, strict=True)
    np.testing.assert_allclose(sorted(fast), sorted(plain))
