"""The classifiers that the paper compares."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pipeline.patterns.labels import is_tetris
from pipeline.patterns.network import BATCH_SIZE, FILTERS, KERNELS, grouped_cnn, load_keras, with_overlays

if TYPE_CHECKING:
    import keras

# In a vector, three weeks running are 15 days apart, so a kernel must be at least that long to see them.
VECTOR_KERNELS = ((7,), (21,))
HEATMAP_RATE, VECTOR_RATE = 0.025, 0.01  # Of the learning rates tried, these suit both networks best.


def has_chain(paid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Three payments in a line, in either direction."""
    days, weeks = (sliding_window_view(paid, 3, axis).min(axis=-1).max(axis=(1, 2)) for axis in (1, 2))
    return days | weeks


def as_vectors(images: NDArray[np.float32]) -> NDArray[np.float32]:
    """The R layer in date order: (heatmaps, 280 days, 1)."""
    return images[..., 0].swapaxes(1, 2).reshape(len(images), -1, 1)


def training_examples(
    images: NDArray[np.float32], random: np.random.Generator
) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """The heatmaps and as many near misses, with the rule's labels. One book has too few at the rule's edge.

    A near miss is a Tetris heatmap, or an overlay of two heatmaps that is one, less up to half of its days.
    """
    count, pool = len(images), with_overlays(images, random)
    shapes = pool[random.choice(np.flatnonzero(is_tetris(pool[..., 0] > 0)), count)]
    kept = random.random((*shapes.shape[:3], 1), np.float32) < random.uniform(0.5, 1, (count, 1, 1, 1))
    images = np.concatenate([images, shapes * kept])
    return images, is_tetris(images[..., 0] > 0)


def nearest_neighbour(images: NDArray[np.float32], test: NDArray[np.bool_]) -> NDArray[np.bool_]:
    from sklearn.neighbors import KNeighborsClassifier

    known, labels = training_examples(images[~test], np.random.default_rng(0))
    return (
        KNeighborsClassifier(1)
        .fit(as_vectors(known)[..., 0], labels)
        .predict(as_vectors(images[test])[..., 0])
    )


@dataclass(frozen=True)
class TrainedClassifier:
    probability: NDArray[np.float64]  # Of each test heatmap.
    losses: NDArray[np.float64]  # (epochs, training and held-out)

    @property
    def predicted(self) -> NDArray[np.bool_]:
        return self.probability > 0.5


class Learner:
    """A network that trains afresh many times. Its batches have one shape, so it compiles only once."""

    def __init__(
        self, images: NDArray[np.float32], labels: NDArray[np.bool_], grouped: bool, vectors: bool
    ) -> None:
        keras = load_keras()
        keras.utils.set_random_seed(0)  # For dropout.
        self.images, self.labels = images, labels
        self.gamma = 2 if grouped else 0  # Of the focal loss, which at 0 is plain cross-entropy.
        self.rate = VECTOR_RATE if vectors else HEATMAP_RATE
        self.view = as_vectors if vectors else np.asarray
        shape, kernels = self.view(images[:1]).shape[1:], VECTOR_KERNELS if vectors else KERNELS
        self.network = grouped_cnn(shape, kernels, "zeros") if grouped else _single_kernel_cnn(shape)
        loss = keras.losses.BinaryFocalCrossentropy if grouped else keras.losses.BinaryCrossentropy
        self.network.compile(keras.optimizers.Adam(), loss(from_logits=True))

    def fit(self, test: NDArray[np.bool_], epochs: int, seed: int) -> TrainedClassifier:
        """Train on the heatmaps outside `test`. The held-out loss is recorded, and steers nothing."""
        random, losses = np.random.default_rng(seed), []
        self._reset(random)
        held_out = self.view(self.images[_whole_batches(np.flatnonzero(test))])
        for epoch in range(epochs):
            self.network.optimizer.learning_rate = self.rate * (1 + np.cos(np.pi * epoch / epochs)) / 2
            images, labels = training_examples(self.images[~test], random)
            rows = _whole_batches(random.permutation(len(images)))
            inputs, targets = self.view(images[rows]), labels[rows, None].astype(np.float32)
            history = self.network.fit(inputs, targets, BATCH_SIZE, shuffle=False, verbose=0).history
            logits = self.network.predict(held_out, BATCH_SIZE, verbose=0)[: test.sum(), 0].astype(float)
            cross_entropy = np.logaddexp(0, np.where(self.labels[test], -logits, logits))
            focal_loss = (1 - np.exp(-cross_entropy)) ** self.gamma * cross_entropy
            losses.append((history["loss"][0], focal_loss.mean()))
        return TrainedClassifier(np.exp(-np.logaddexp(0, -logits)), np.array(losses))

    def _reset(self, random: np.random.Generator) -> None:
        """Glorot's uniform kernels, zero biases, and an optimiser with no memory."""
        for variable in (*self.network.weights, *self.network.optimizer.variables):
            variable.assign(np.zeros(variable.shape, variable.dtype))
        for kernel in (weight for weight in self.network.weights if weight.name == "kernel"):
            limit = np.sqrt(6 / (np.prod(kernel.shape[:-2]) * sum(kernel.shape[-2:])))
            kernel.assign(random.uniform(-limit, limit, kernel.shape).astype(np.float32))


def _whole_batches(rows: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.resize(rows, -(-len(rows) // BATCH_SIZE) * BATCH_SIZE)


def _single_kernel_cnn(shape: tuple[int, ...]) -> "keras.Model":
    """As many filters as the grouped CNN, all of one size, with local pooling and no dropout."""
    keras = load_keras()
    layers, start = keras.layers, {"kernel_initializer": "zeros"}
    convolve, kernel, pool = (
        (layers.Conv2D, (3, 3), layers.MaxPooling2D((4, 4), padding="same"))
        if len(shape) == 3
        else (layers.Conv1D, VECTOR_KERNELS[-1], layers.MaxPooling1D(14))
    )
    return keras.Sequential(
        [
            keras.Input(shape),
            convolve(2 * FILTERS, kernel, padding="same", activation="relu", **start),
            pool,
            layers.Flatten(),
            layers.Dense(32, activation="leaky_relu", **start),
            layers.Dense(1, **start),
        ]
    )
