import numpy as np
import pandas as pd
import pytest

from pipeline.segments import placement
from pipeline.segments.describe import fit_in_words
from pipeline.segments.placement import place_clients


def offsets(clients, x, y):
    return clients[[x, y]].to_numpy() - clients[["centre_x", "centre_y"]].to_numpy()


def centres(result):
    return pd.DataFrame({each.id: (each.centre_x, each.centre_y) for each in result.summary.segments}).T


def test_centres_are_evenly_spaced_on_the_unit_circle(result):
    places = centres(result).to_numpy()
    assert np.hypot(*places.T) == pytest.approx(1)
    assert np.hypot(*(places - np.roll(places, 1, axis=0)).T) == pytest.approx(2**0.5)


@pytest.mark.parametrize("view", [["x", "y"], ["fit_x", "fit_y"]])
def test_every_dot_is_nearest_its_own_centre_and_better_fits_are_nearer(result, view):
    places, clients = centres(result), result.clients
    distances = np.linalg.norm(clients[view].to_numpy()[:, None] - places.to_numpy(), axis=2)
    assert (places.index[distances.argmin(axis=1)] == clients["segment"]).all()
    for _, members in clients.assign(distance=distances.min(axis=1)).groupby("segment"):
        assert members.sort_values("distance")["silhouette"].round(5).is_monotonic_decreasing


def test_the_fit_view_puts_each_client_in_their_ring_leaning_to_the_runner_up(result):
    clients = result.clients
    moved = offsets(clients, "fit_x", "fit_y")
    for radius, silhouette in zip(np.hypot(*moved.T), clients["silhouette"], strict=True):
        assert next(ring.label for ring in result.summary.rings if radius <= ring.radius) == fit_in_words(
            silhouette
        )
    towards = (
        centres(result).loc[clients["runner_up"]].to_numpy() - clients[["centre_x", "centre_y"]].to_numpy()
    )
    assert ((moved * towards).sum(axis=1) > 0).all()


def two_clouds(size):
    seats = np.arange(size) % 2
    return np.random.default_rng(0).normal(size=(size, 2)) + 20 * seats[:, None], seats


def test_only_a_poor_silhouette_makes_an_outlier():
    points, seats = two_clouds(200)
    index = pd.RangeIndex(200).astype(str)
    assert not place_clients(index, points, seats, [0, 1], 0)[0]["outlier"].any()
    points[0] = 9.5
    assert list(place_clients(index, points, seats, [0, 1], 0)[0].query("outlier").index) == ["0"]


def test_a_large_book_is_measured_against_a_sample_with_little_loss(monkeypatch):
    points, seats = two_clouds(3000)
    index = pd.RangeIndex(3000).astype(str)
    exact = place_clients(index, points, seats, [0, 1], 0)[0]["silhouette"]
    monkeypatch.setattr(placement, "MOST_MEASURED_EXACTLY", 1000)
    monkeypatch.setattr(placement, "SAMPLE", 500)
    assert 0 < (place_clients(index, points, seats, [0, 1], 0)[0]["silhouette"] - exact).abs().max() < 0.02
