import numpy as np
import pytest
from scipy.special import expit

from pipeline.evaluation.measures import agreement
from pipeline.labelling.training import town_heatmaps, train
from pipeline.patterns.inference import tetris_probability
from pipeline.patterns.labels import is_tetris
from pipeline.patterns.network import SHIPPED_WEIGHTS, read_network
from pipeline.simulation import Town


def test_the_shipped_network_has_learned_the_rule():
    images = town_heatmaps(Town(150, seed=99))
    assert agreement(is_tetris(images[..., 0] > 0), tetris_probability(images) > 0.5).f1 >= 0.995


def test_numpy_gives_what_keras_gives_whatever_a_heatmap_is_batched_with():
    rng = np.random.default_rng(0)
    noise = rng.random((150, 7, 40, 3), np.float32) * (rng.random((150, 7, 40, 1)) < 0.1)
    images = rng.permutation(np.concatenate([town_heatmaps(Town(25, seed=1)), noise]))
    fast = tetris_probability(images)
    assert fast == pytest.approx(
        expit(read_network(SHIPPED_WEIGHTS).predict_on_batch(images)[:, 0]), abs=1e-5
    )
    assert np.array_equal(fast[::-7], tetris_probability(images[::-7]))
    assert fast[3] == tetris_probability(images[3:4]).item()


def test_the_same_seed_trains_the_same_weights(tmp_path):
    def weights(name, seed):
        train(tmp_path / name, seed, clients=20, epochs=1)
        with np.load(tmp_path / name) as arrays:
            return np.concatenate([array.ravel() for array in arrays.values()])

    assert np.array_equal(weights("first", 3), weights("again", 3))
