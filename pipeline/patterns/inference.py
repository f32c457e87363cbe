"""Run a trained network with NumPy's matrix products: ten times as fast as Keras, which takes seconds to import."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.special import expit

from pipeline.patterns.network import SHIPPED_WEIGHTS

AT_ONCE = 32  # Heatmaps. Their filters' outputs stay in the processor's cache.


def tetris_probability(images: NDArray[np.float32], weights: Path = SHIPPED_WEIGHTS) -> NDArray[np.float64]:
    """S, the sigmoid of the network's logit, for (heatmaps, 7, 40, RGB) images."""
    with np.load(weights) as arrays:
        *branches, hidden, hidden_bias, output, output_bias = arrays.values()
    kernels, biases = branches[::2], np.concatenate(branches[1::2])
    pooled = np.empty((len(images), len(biases)))
    # Blue needs a day with very many payments, so nearly every heatmap can do without that layer.
    has_blue = images[..., 2].any(axis=(1, 2))
    for chosen, layers in ((np.flatnonzero(~has_blue), 2), (np.flatnonzero(has_blue), 3)):
        pooled[chosen] = _strongest_responses(images[..., :layers], chosen, kernels)
    # The bias and ReLU keep order, so they can follow the pooling. Unlike BLAS, einsum treats every row alike.
    features = (np.einsum("ij,jk", (pooled + biases).clip(0), hidden.astype(float)) + hidden_bias).clip(0)
    logits = (features * output[:, 0]).sum(axis=1) + output_bias
    return expit(logits)


def _strongest_responses(images: np.ndarray, chosen: np.ndarray, kernels: list[np.ndarray]) -> np.ndarray:
    """(chosen heatmaps, filters): each filter's largest output anywhere on the image."""
    _, weekdays, weeks, layers = images.shape
    margin = max(kernel.shape[1] for kernel in kernels) // 2
    # With weeks first, the weeks that a kernel spans are one block of memory.
    padded = np.zeros((AT_ONCE, weeks + 2 * margin, weekdays, layers), np.float32)
    products = []
    for kernel in kernels:
        band = _band(kernel[:, :, :layers], weekdays)
        blocks = sliding_window_view(padded.reshape(AT_ONCE, -1), len(band), axis=1)[:, :: weekdays * layers]
        products.append((blocks[:, margin - kernel.shape[1] // 2 :][:, :weeks], band))

    responses = np.empty((weeks, AT_ONCE, band.shape[1]), np.float32)
    strongest = np.empty((len(chosen), len(kernels), band.shape[1]), np.float32)
    for start in range(0, len(chosen), AT_ONCE):
        some = chosen[start : start + AT_ONCE]
        for layer in range(layers):
            padded[: len(some), margin:-margin, :, layer] = images[some, :, :, layer].swapaxes(1, 2)
        for number, (blocks, band) in enumerate(products):
            # A product for each heatmap. In one large product, rounding would depend on a heatmap's place.
            np.matmul(blocks.copy(), band, out=responses.swapaxes(0, 1))
            strongest[start : start + AT_ONCE, number] = responses.max(axis=0)[: len(some)]
    by_weekday = strongest.reshape(len(chosen), len(kernels), weekdays, kernel.shape[3])
    return np.hstack(by_weekday.max(axis=2).swapaxes(0, 1))


def _band(kernel: np.ndarray, weekdays: int) -> np.ndarray:
    """The kernel as a matrix from a few whole weeks to every weekday's filters."""
    height, width, layers, filters = kernel.shape
    band = np.zeros((weekdays, filters, width, weekdays + height - 1, layers), np.float32)
    for weekday in range(weekdays):
        band[weekday, :, :, weekday : weekday + height] = kernel.transpose(3, 1, 0, 2)
    return band[:, :, :, height // 2 : height // 2 + weekdays].reshape(weekdays * filters, -1).T.copy()
