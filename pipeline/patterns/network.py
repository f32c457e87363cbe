"""The grouped CNN, and how it is trained. Keras takes seconds to import, so only the functions that need it do so."""

import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pipeline.core.extras import require
from pipeline.core.window import WEEKS

if TYPE_CHECKING:
    import keras

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")
# A tall and a wide kernel: each sees a run of three along its length, with the cells around it.
KERNELS = ((5, 3), (3, 5))
FILTERS = 16
IMAGE_SHAPE = (7, WEEKS, 3)
BATCH_SIZE = 64
LEARNING_RATE = 0.005


def model_id(weights: Path = SHIPPED_WEIGHTS) -> str:
    return hashlib.sha256(weights.read_bytes()).hexdigest()[:12]


def fit_network(
    images: NDArray[np.float32],
    labels: NDArray[np.bool_],
    weights: Path,
    seed: int,
    epochs: int,
    on_epoch: Callable[[int, float], None],
    start: Path | None = None,
) -> None:
    """Train a network, afresh or from `start`, and save it as plain arrays, which load without pickle."""
    keras = load_keras()
    keras.utils.set_random_seed(seed)
    network = read_network(start) if start else grouped_cnn()
    rate = keras.optimizers.schedules.CosineDecay(LEARNING_RATE, epochs * len(images) // BATCH_SIZE)
    network.compile(keras.optimizers.Adam(rate), keras.losses.BinaryFocalCrossentropy(from_logits=True))
    report = keras.callbacks.LambdaCallback(on_epoch_end=lambda done, logs: on_epoch(done + 1, logs["loss"]))
    network.fit(images, labels[:, None].astype(np.float32), BATCH_SIZE, epochs, verbose=0, callbacks=[report])
    with weights.open("wb") as file:
        np.savez(file, *network.get_weights())


def with_overlays(images: NDArray[np.float32], random: np.random.Generator) -> NDArray[np.float32]:
    """The heatmaps, and each again overlaid on another, with new amounts.

    Left alone, the network learns the town's prices and routines as well as the shapes. The overlays also
    fall near the rule's edge far more often than a town's own heatmaps do.
    """
    count = len(images)
    other = np.roll(images[random.permutation(count), ::-1], 1, axis=2)
    mixed = np.maximum(images, other)
    paid = mixed[..., 0]
    mixed[..., 1] = np.minimum(1, mixed[..., 1] * random.lognormal(0, 1.5, (count, 1, 1)))
    busy_days = random.random(paid.shape, np.float32) < 0.1 * random.random((count, 1, 1)) ** 4
    mixed[..., 2] = busy_days * mixed[..., 1] * random.random((count, 1, 1))
    return np.concatenate([images, mixed])


def load_keras() -> ModuleType:
    require("train", "Training a network")
    os.environ["KERAS_BACKEND"] = "jax"
    import keras

    return keras


def grouped_cnn(
    shape: tuple[int, ...] = IMAGE_SHAPE,
    kernels: Sequence[tuple[int, ...]] = KERNELS,
    initializer: str = "glorot_uniform",
) -> "keras.Model":
    """For images, or for (days, 1) series when the kernels have one dimension."""
    keras = load_keras()
    layers = keras.layers
    convolve, pool = (
        (layers.Conv2D, layers.GlobalMaxPooling2D)
        if len(shape) == 3
        else (layers.Conv1D, layers.GlobalMaxPooling1D)
    )
    start = {"kernel_initializer": initializer}
    image = keras.Input(shape)
    branches = [
        pool()(convolve(FILTERS, kernel, padding="same", activation="relu", **start)(image))
        for kernel in kernels
    ]
    pooled = layers.Dropout(0.05)(layers.Concatenate()(branches))
    hidden = layers.Dropout(0.05)(layers.Dense(32, activation="relu", **start)(pooled))
    return keras.Model(image, layers.Dense(1, **start)(hidden))


def read_network(weights: Path) -> "keras.Model":
    # Drawing random weights, only to replace them, takes seconds of compiling.
    network = grouped_cnn(initializer="zeros")
    with np.load(weights) as arrays:
        network.set_weights(list(arrays.values()))
    return network
