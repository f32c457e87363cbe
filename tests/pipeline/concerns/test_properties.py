from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import Seasons
from pipeline.concerns.sprees.changes import find_changes
from pipeline.core.category_names import CATEGORIES
from pipeline.core.window import Window
from tests.pipeline.concerns.accounts import (
    BINGE,
    ESCALATION,
    SALARY,
    SPREES,
    WINDOW,
    batch_of,
    concerns,
    everyday,
    pay,
)

EPISODES = [BINGE, ESCALATION, SPREES]
episodes, seeds = st.sampled_from(EPISODES), st.integers(0, 1000)


@given(episodes, seeds, st.lists(st.tuples(st.floats(0, 1), st.floats(0.01, 5000)), min_size=1, max_size=8))
def test_more_payments_within_an_episode_never_lower_its_severity(episode, seed, extra):
    (found,) = concerns(everyday(seed), episode).itertuples()
    when, amount = np.transpose(extra)
    more = pay(
        CATEGORIES[found.category], found.start + (when * (found.end - found.start)).astype(int), amount
    )
    assert concerns(everyday(seed), episode, more).severity.max() >= found.severity - 1e-9


@given(episodes, seeds, st.floats(0, 20))
def test_larger_payments_within_an_episode_never_lower_its_severity(episode, seed, growth):
    (found,) = concerns(everyday(seed), episode).itertuples()
    factor = 1 + growth * np.random.default_rng(seed).random(len(episode)) * (episode.day >= found.start)
    larger = episode.assign(amount=episode.amount * factor)
    assert concerns(everyday(seed), larger).severity.max() >= found.severity - 1e-9


@given(seeds)
def test_row_order_changes_nothing(seed):
    rows = pd.concat([everyday(seed), SALARY, *EPISODES])
    assert_frame_equal(concerns(rows.sample(frac=1, random_state=seed)), concerns(rows))


@given(seeds, st.floats(1e-4, 1e6))
def test_the_currency_changes_nothing(seed, rate):
    rows = pd.concat([everyday(seed), SALARY, *EPISODES])
    converted = concerns(rows.assign(amount=rows.amount * rate))
    assert len(converted) == len(EPISODES)
    assert_frame_equal(converted, concerns(rows))


@given(st.lists(st.tuples(seeds, episodes), min_size=2, max_size=4))
def test_a_client_alone_gets_the_same_rows(book):
    clients = [[everyday(seed), episode] for seed, episode in book]
    alone = [concerns(*parts).assign(client=number) for number, parts in enumerate(clients)]
    together = find_changes(batch_of(*clients), ConcernLimits(), Seasons())
    assert_frame_equal(together, pd.concat(alone, ignore_index=True), check_exact=True)


@given(st.integers(1, 150))
def test_silence_neither_resolves_nor_lapses_a_concern(weeks):
    parts = [everyday(), SALARY, *EPISODES]
    later = Window(WINDOW.as_of + timedelta(weeks=weeks), WINDOW.weeks)
    found = find_changes(batch_of(parts, window=later), ConcernLimits(), Seasons())
    found[["start", "end"]] += 7 * weeks
    assert_frame_equal(found, concerns(*parts))


@pytest.mark.parametrize(("back", "found"), [(150, 1), (240, 0)])
def test_old_rises_leave(back, found):
    assert len(concerns(everyday(), BINGE.assign(day=BINGE.day - back))) == found


def test_a_batch_without_transactions_has_no_concerns():
    batch = batch_of([everyday()])
    nothing = {name: getattr(batch, name)[:0] for name in ("client", "day", "amount", "category")}
    found = find_changes(replace(batch, **nothing), ConcernLimits(), Seasons())
    assert found.empty
    assert found.dtypes.equals(concerns(everyday(), BINGE).dtypes)
