import numpy as np

from pipeline.patterns.labels import is_tetris
from pipeline.patterns.network import tetris_probability
from pipeline.patterns.training import f1_score, town_heatmaps, train
from pipeline.simulation import Town


def test_the_shipped_network_has_learned_the_rule():
    images = town_heatmaps(Town(150, seed=99))
    assert f1_score(is_tetris(images[..., 0] > 0), tetris_probability(images) > 0.5) >= 0.98


def test_the_same_seed_trains_the_same_weights(tmp_path):
    def weights(name, seed):
        train(tmp_path / name, seed, clients=20, epochs=1)
        with np.load(tmp_path / name) as arrays:
            return np.concatenate([array.ravel() for array in arrays.values()])

    assert np.array_equal(weights("first", 3), weights("again", 3))
