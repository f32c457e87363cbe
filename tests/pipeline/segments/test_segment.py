import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import adjusted_rand_score

from pipeline.core.errors import InputError
from pipeline.segments.assignment import UNCORRELATED, assign
from pipeline.segments.mixtures import fit_mixture
from pipeline.segments.model import SHADING, SegmentSummary
from pipeline.segments.names import AVERAGE
from pipeline.segments.segment import segment_clients
from tests.pipeline.segments.books import ladder, noisy, personas, planted, skewed_blob, table

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("shape", "count"), [(personas, 2), (ladder, 3), (noisy, 4), (ladder, 5), (personas, 6)]
)
def test_planted_groups_are_recovered(shape, count):
    features, truth = planted(shape, count)
    summary, clients = segment_clients(features)
    assert len(summary.segments) == count
    assert summary.clear_segments
    assert adjusted_rand_score(truth, clients["segment"][truth.index]) >= 0.98


def test_one_skewed_blob_is_cut_into_balanced_slices_that_are_said_to_shade_together():
    summary, clients = segment_clients(skewed_blob())
    assert not summary.clear_segments
    assert summary.reason.startswith(SHADING) and "distinct" not in summary.reason
    assert 3 <= len(summary.segments) <= 6
    assert max(segment.size for segment in summary.segments) <= 0.55 * len(clients)
    assert np.isfinite(clients[["x", "y", "fit_x", "fit_y"]]).all(axis=None)


def test_the_order_of_rows_and_columns_changes_nothing(book, result):
    shuffled = segment_clients(book.sample(frac=1, random_state=1).iloc[:, ::-1])
    assert shuffled.summary == result.summary
    pd.testing.assert_frame_equal(shuffled.clients, result.clients, check_exact=True)


def test_the_summary_survives_json_and_names_no_client(book, result):
    text = result.summary.model_dump_json()
    assert SegmentSummary.model_validate_json(text) == result.summary
    assert not any(f'"{client}"' in text for client in book.index)


def test_profiles_are_in_original_units_and_skip_blanks(book, result):
    for segment in result.summary.segments:
        members = book.loc[result.clients.index[result.clients["segment"] == segment.id]]
        assert segment.size == len(members)
        assert segment.profile["aum"].quartiles.median == pytest.approx(members["aum"].median())


def test_the_sweep_shows_every_count_and_the_chosen_one_is_stable(result):
    sweep = {point.count: point for point in result.summary.sweep}
    assert list(sweep) == list(range(2, 9))
    assert sweep[4].eligible
    assert sweep[4].stability > 0.98


def test_a_client_is_placed_on_what_is_known_or_not_at_all():
    features, truth = planted(ladder, 3, clients=120)
    richest, emptiest = features["aum"].idxmax(), features["aum"].idxmin()
    features.loc[richest, ["aum", "trades"]] = np.nan, np.inf
    features.loc[emptiest, ["aum", "trades", "age"]] = np.nan
    summary, clients = segment_clients(features)
    assert (summary.unplaced, emptiest in clients.index) == (1, False)
    assert clients.loc[richest, "missing"] == 2
    assert clients["segment"][truth.index[truth == truth[richest]]].nunique() == 1
    assert clients.loc[richest, "silhouette"] > 0.5


@pytest.mark.parametrize(
    "features",
    [table(age=[]), table(age=[30]), table(age=[30, 60]), table(age=[40] * 50), table(age=[np.nan] * 50)],
)
def test_too_little_to_go_on_gives_one_group(features):
    summary, clients = segment_clients(features)
    assert len(summary.segments) == min(len(features), 1)
    assert not summary.clear_segments
    assert "one group" in summary.reason
    assert len(clients) == len(features)
    assert clients["runner_up"].isna().all()


def test_a_handful_of_clients_is_never_a_segment():
    summary, _ = segment_clients(table(trades=[0] * 297 + [5, 9, 400]))
    assert len(summary.segments) == 1


@pytest.mark.parametrize("count", [1, 3, 12])
def test_any_possible_count_is_given_with_distinct_names(count):
    summary, clients = segment_clients(table(income=[*range(1000, 12000, 1000), 9e9]), count)
    assert clients["segment"].nunique() == len({segment.name for segment in summary.segments}) == count


@pytest.mark.parametrize("count", [0, 4])
def test_an_impossible_count_is_refused(count):
    with pytest.raises(InputError, match="at most 3"):
        segment_clients(table(age=[30, 50, 70] * 5), count)


VALUES = st.sampled_from([0, 1, 2, -1, 1e-300, 1e300, np.nan, np.inf]) | st.floats(-1e9, 1e9)


@settings(max_examples=25)
@given(arrays(float, st.tuples(st.integers(8, 15), st.integers(1, 3)), elements=VALUES))
def test_awkward_tables_give_a_whole_result(values):
    summary, clients = segment_clients(table(**dict(zip("abc", values.T, strict=False))))
    assert len(clients) + summary.unplaced == len(values)
    assert np.isfinite(clients.drop(columns="runner_up").astype(float)).all(axis=None)
    assert SegmentSummary.model_validate_json(summary.model_dump_json()) == summary


@pytest.mark.parametrize("name", ["us_households", "card_holders"])
def test_a_real_table_gives_named_balanced_segments_that_another_sample_gives_too(shared, name):
    book = pd.read_csv(shared / f"data/clients/{name}.csv", index_col=0).rename(index=str)
    summary, clients = segment_clients(book)
    names = {segment.name for segment in summary.segments}
    assert 3 <= len(names) == len(summary.segments) <= 6 and AVERAGE not in names
    assert clients["segment"].value_counts(normalize=True).max() <= 0.55
    again = segment_clients(book.sample(frac=0.5, random_state=11)).clients["segment"]
    assert adjusted_rand_score(clients["segment"][again.index], again) >= 0.83


def test_the_tightest_split_can_be_asked_for_and_left_again():
    features = skewed_blob()
    sliced = segment_clients(features)
    tight = segment_clients(
        features, previous=(sliced.summary, sliced.clients["segment"]), by_silhouette=True
    )
    assert len(tight.summary.segments) == 2 and tight.summary.silhouette > sliced.summary.silhouette
    back = segment_clients(features, previous=(tight.summary, tight.clients["segment"]))
    assert adjusted_rand_score(back.clients["segment"], sliced.clients["segment"]) == 1


def test_a_crowd_is_never_also_said_to_form_distinct_groups():
    # A small crowd has gaps by chance.
    for seed in range(4):
        rng = np.random.default_rng(seed)
        summary, _ = segment_clients(table(a=rng.normal(size=24), b=rng.exponential(size=24)))
        assert summary.clear_segments == (SHADING not in summary.reason)
        assert summary.clear_segments or "distinct" not in summary.reason


def test_the_pages_can_import_the_models_and_wording_cheaply():
    code = (
        "import sys, pipeline.segments.describe; sys.exit('scipy' in sys.modules or 'sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_very_wide_table_fits_no_correlations_and_keeps_its_groups():
    rng, truth = np.random.default_rng(0), np.arange(240) % 3
    values = rng.normal(size=(3, 60))[truth] + rng.normal(50, 1, (240, 60))
    values[rng.random(values.shape) < 0.05] = np.nan
    features = pd.DataFrame(values).add_prefix("measure ").add_prefix("C", axis=0)
    summary, clients = segment_clients(features)
    assert {point.covariance for point in summary.sweep} <= set(UNCORRELATED)
    assert adjusted_rand_score(truth, clients["segment"][features.index]) == 1


@pytest.mark.parametrize("covariance", UNCORRELATED)
def test_assigning_feature_by_feature_agrees_with_the_general_way(covariance):
    rng = np.random.default_rng(1)
    points = rng.normal(size=(400, 5)) * rng.uniform(0.5, 3, (400, 1))
    mixture, _ = fit_mixture(points, rng.integers(4, size=400), covariance)
    points[:, 1:][rng.random((400, 4)) < 0.3] = np.nan
    labels = assign(points, mixture)
    assert len(set(labels)) > 1
    assert (labels == assign(points, mixture.model_copy(update={"covariance": "full"}))).all()
