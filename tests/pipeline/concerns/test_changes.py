from dataclasses import replace

import numpy as np
import pytest

from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import Seasons
from pipeline.concerns.sprees.changes import find_changes
from pipeline.core.category_names import CODE, Category
from tests.pipeline.concerns.accounts import (
    BINGE,
    DAYS,
    ESCALATION,
    MONTHLY,
    SALARY,
    SPREES,
    batch_of,
    concerns,
    everyday,
    pay,
)

SHOP = Category.ONLINE_SHOP
FIVE = np.array([310, 120, 260, 180, 240])
HARMLESS = {
    "a new daily coffee": [pay(Category.CAFE, np.arange(250, DAYS), 4.2)],
    "a second daily coffee": [pay(Category.CAFE, np.r_[:DAYS, 250:DAYS], 6)],
    "a new weekly class": [pay(Category.ENTERTAINMENT, np.arange(250, DAYS, 7), 25)],
    "a dearer weekly shop": [pay(Category.SUPERMARKET, np.arange(300, DAYS, 7), 300)],
    "new rent": [pay(Category.BILLS, MONTHLY[-6:], 1500)],
    "school fees": [pay(Category.EDUCATION, [250, 370], 6000)],
    "round-ups": [pay(Category.TRANSFER, np.arange(250, DAYS), 0.6)],
    "a new subscription": [pay(Category.ENTERTAINMENT, MONTHLY[-8:], 120)],
    "one large purchase": [pay(SHOP, 400, 5000)],
    "a purchase in two parts": [pay(SHOP, [400, 401], [2000, 3000])],
    "a purchase in three instalments": [pay(SHOP, [370, 400, 430], 1200)],
    "one shopping trip": [pay(SHOP, 400, FIVE)],
}


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless_spending_raises_nothing(name):
    assert concerns(everyday(), *HARMLESS[name]).empty


def test_a_binge_has_its_dates_and_severity():
    (found,) = concerns(everyday(), BINGE).itertuples()
    assert (found.category, found.start, found.end) == (CODE[Category.TAKEAWAY], 400, 412)
    assert found.severity == pytest.approx(BINGE.amount.sum() / 250, rel=0.15)


@pytest.mark.parametrize(
    "episode", [ESCALATION, SPREES, pay(SHOP, np.repeat([400, 401], 5), np.tile(FIVE, 2))]
)
def test_each_episode_is_one_rise(episode):
    assert len(concerns(everyday(), SALARY, episode)) == 1


def test_sprees_that_the_client_has_always_had_are_not_new():
    always = pay(Category.CLOTHING_SHOP, MONTHLY[:, None] + [0, 1, 2], np.linspace(80, 70, 48).reshape(16, 3))
    assert concerns(everyday(), SALARY, always).empty


def test_a_rise_must_be_unusual_for_the_client():
    earlier = [BINGE.assign(day=BINGE.day - back) for back in range(70, 401, 55)]
    assert concerns(everyday(), *earlier, BINGE).empty


def test_a_rise_must_be_material_beside_income():
    assert len(concerns(everyday(), BINGE, SALARY)) == 1
    assert concerns(everyday(), BINGE, SALARY.assign(amount=-20_000.0)).empty
    assert len(concerns(everyday(), BINGE, SALARY, pay(Category.INCOME, 300, -500_000))) == 1


def test_an_earlier_binge_or_large_purchase_does_not_excuse_the_next():
    assert concerns(everyday(), BINGE.assign(day=BINGE.day - 150), BINGE).start.tolist() == [250, 400]
    assert len(concerns(everyday(), pay(Category.TAKEAWAY, 200, 9000), BINGE)) == 1


def test_a_change_needs_twelve_active_weeks_behind_it():
    assert concerns(everyday(first=330), BINGE).empty
    assert len(concerns(everyday(first=300), BINGE)) == 1


def test_a_gap_between_uploads_is_not_read_as_thrift():
    dining = pay(Category.RESTAURANT, np.arange(0, DAYS, 2), np.linspace(50, 51, DAYS // 2))
    batch = batch_of([rows[~rows.day.between(98, 349)] for rows in (everyday(), dining)])
    gap = (np.arange(DAYS) >= 98) & (np.arange(DAYS) < 350)
    limits = ConcernLimits(deviations=3)
    assert len(find_changes(batch, limits, Seasons())) == 1
    assert find_changes(replace(batch, covered=batch.covered & ~gap), limits, Seasons()).empty


@pytest.mark.parametrize("limits", [{"extra_weeks": 6}, {"income_share": 1}])
def test_the_policy_sets_the_limits(limits):
    assert concerns(everyday(), SALARY, BINGE, **limits).empty


def test_the_policy_sets_how_unusual_a_rise_must_be():
    assert concerns(everyday(), SPREES, deviations=10).empty
