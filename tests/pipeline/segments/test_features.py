import numpy as np
import pytest

from pipeline.segments.features import fit_scale, impute_blanks, scaled, unusable_columns
from tests.pipeline.segments.books import table

rng = np.random.default_rng(0)


def scale(values):
    features = table(value=values)
    return scaled(features, {"value": fit_scale(features["value"])})[:, 0]


def test_ids_and_columns_with_nothing_to_say_are_left_out():
    features = table(
        serial=rng.permutation(100),
        CustomerID=rng.integers(0, 9, 100),
        sixteen_digits=rng.integers(4e15, 5e15, 100),
        constant=[7] * 100,
        empty=[np.nan] * 100,
        sparse=[1, 2] + [np.nan] * 98,
        wealth=rng.integers(1e7, 9e7, 100),
        age=rng.integers(20, 90, 100),
    )
    assert set(features) - set(unusable_columns(features)) == {"wealth", "age"}


def test_skewed_features_are_logged_negatives_included():
    worth = np.sort(np.r_[-rng.lognormal(9, 1, 50), np.zeros(20), rng.lognormal(12, 2, 430)])
    assert (np.diff(scale(worth)) >= 0).all()
    assert np.abs(scale(worth)).max() < 4
    assert fit_scale(table(age=rng.normal(50, 12, 500))["age"]).log_unit is None


def test_the_currency_unit_changes_nothing():
    pounds = rng.lognormal(10, 2, 200)
    assert scale(pounds / 1e6) == pytest.approx(scale(pounds))


def test_one_mistyped_value_does_not_flatten_a_feature():
    assert scale(np.r_[rng.normal(50, 12, 300), 99_999])[:-1].std() > 0.9


def test_a_blank_borrows_from_the_most_similar_client():
    assert impute_blanks(np.array([[-1, -1], [1, 2], [0.9, np.nan]]))[2, 1] == 2
