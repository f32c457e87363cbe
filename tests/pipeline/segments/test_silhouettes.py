import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

from pipeline.segments.silhouettes import mean_silhouettes, silhouettes


@given(
    seed=st.integers(0, 999), size=st.sampled_from([7, 70, 1700]), width=st.integers(1, 9), ties=st.booleans()
)
def test_silhouettes_match_scikit_learn(seed, size, width, ties):
    rng = np.random.default_rng(seed)
    labels = np.r_[2, np.arange(size - 1) % 2]  # One segment has a single client.
    points = rng.normal(size=(size, width)) + labels[:, None]
    points = points.round() / 3 if ties else points
    expected = silhouette_samples(points, labels)
    assert np.abs(silhouettes(points, labels)[0] - expected).max() < 1e-5
    assert mean_silhouettes(points, [labels, 2 - labels]) == pytest.approx([expected.mean()] * 2, abs=1e-5)


def test_a_silhouette_and_runner_up_worked_out_by_hand():
    values, runners_up = silhouettes(np.array([[0.0], [2], [9], [11], [50]]), np.array([0, 0, 1, 1, 2]))
    assert values[0] == pytest.approx((10 - 2) / 10)
    assert list(runners_up) == [1, 1, 0, 0, 1]


def test_a_blank_plays_no_part_in_its_clients_silhouette():
    peers, labels = np.random.default_rng(0).normal(size=(40, 3)), np.arange(40) % 2
    points = peers.copy()
    points[0, 2] = np.nan
    assert silhouettes(points, labels, peers)[0][0] == pytest.approx(
        silhouette_samples(peers[:, :2], labels)[0], abs=1e-5
    )
