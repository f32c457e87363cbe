"""A linear model over runs of letters, for names that are misspelt, cut, run together or merely typical."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from pipeline.core.category_names import Category
from pipeline.parties.categorisation import UNKNOWN, Categorisation
from pipeline.parties.tables import DATA

WIDTH = 32  # Characters of a name that are read.
GRAM_LENGTHS = (3, 4, 5, 6)
BUCKET_BITS = 17
SCALE = 16  # Weights are stored as whole numbers of sixteenths.
THRESHOLD = 0.9  # The least probability that is given as an answer.
_MULTIPLIER = np.uint32(2654435761)  # Knuth's multiplicative hash.
_BATCH = 4096


def guess(names: Sequence[str]) -> list[Categorisation]:
    """A categorisation for each name, which is UNKNOWN unless the model is sure."""
    categorisations = []
    for start in range(0, len(names), _BATCH):
        categories, weights, bias = _load()
        scores = (
            weights[gram_buckets(names[start : start + _BATCH])].sum(axis=1, dtype=np.int32) / SCALE + bias
        )
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        for best, probability in zip(odds.argmax(axis=1), (1 / odds.sum(axis=1)).tolist(), strict=True):
            sure = probability >= THRESHOLD and categories[best] is not Category.UNCATEGORISED
            # The model never saw real statements, so its probability overstates how often it is right.
            categorisations.append(
                Categorisation(categories[best], round(0.8 * probability, 2), "model") if sure else UNKNOWN
            )
    return categorisations


def gram_buckets(names: Sequence[str]) -> np.ndarray:
    """The hash bucket of every run of letters, as (names, runs). Bucket 0 pads, and has no weight."""
    padded = [f" {name.upper()} ".encode("ascii", "ignore") for name in names]
    letters = np.array(padded, dtype=f"S{WIDTH}").view(np.uint8).reshape(len(names), WIDTH)
    hashes = np.zeros(letters.shape, np.uint32)
    buckets = []
    for length in range(1, max(GRAM_LENGTHS) + 1):
        last = letters[:, length - 1 :]
        hashes = (hashes[:, : last.shape[1]] + last) * _MULTIPLIER
        if length in GRAM_LENGTHS:
            buckets.append(np.where(last > 0, hashes >> (32 - BUCKET_BITS), 0))
    return np.hstack(buckets)


@cache
def _load() -> tuple[list[Category], np.ndarray, np.ndarray]:
    with np.load(DATA / "model.npz", allow_pickle=False) as model:
        return list(map(Category, model["categories"].tolist())), model["weights"], model["bias"]
