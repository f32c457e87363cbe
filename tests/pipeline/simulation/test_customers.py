import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import scale

from pipeline.simulation import Town

FEATURES = ["assets_under_management", "instruments", "trades", "age"]


def scaled(town):
    return scale(np.log1p(town.client_table()[FEATURES]))


def test_clients_are_told_apart_by_id_and_name(town):
    clients = town.client_table()
    assert list(clients) == ["client_id", "name", "manager", *FEATURES]
    assert clients.client_id.str.fullmatch(r"SIM-\d{6}").all()
    assert clients.client_id.is_unique
    assert clients.name.is_unique
    assert not clients.name.map(str.isascii).all()


@pytest.mark.parametrize("seed", range(3))
def test_a_gaussian_mixture_finds_the_archetypes(seed):
    town = Town(600, seed)
    found = GaussianMixture(5, n_init=3, random_state=0).fit_predict(scaled(town))
    assert adjusted_rand_score(town.archetypes(), found) > 0.95
    assert silhouette_score(scaled(town), found) > 0.6


def test_one_client_is_far_from_all_others(town):
    gaps = NearestNeighbors(n_neighbors=1).fit(scaled(town)).kneighbors()[0].ravel()
    outlier = (town.archetypes() == "outlier").to_numpy()
    assert gaps[outlier].item() > 3 * gaps[~outlier].max()
