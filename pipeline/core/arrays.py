"""Small array operations that the stages share."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Arrays:
    """Arrays of one shape, which are indexed together."""

    def __getitem__(self, index: np.ndarray | tuple) -> Self:
        return type(self)(*(getattr(self, field.name)[index] for field in fields(self)))

    @classmethod
    def join(cls, tables: Sequence[Self]) -> Self:
        return cls(
            *(np.concatenate([getattr(table, field.name) for table in tables]) for field in fields(cls))
        )


def total(
    row: np.ndarray, column: np.ndarray, values: np.ndarray | None, shape: tuple[int, int]
) -> np.ndarray:
    """Sums of `values` by row and column, or counts if there are none."""
    sums = np.bincount(row * shape[1] + column, values, shape[0] * shape[1])
    return sums.astype(float, copy=False).reshape(shape)


def before(values: np.ndarray) -> np.ndarray:
    """The sum of everything earlier on the last axis."""
    sums = np.zeros(values.shape)
    np.cumsum(values[..., :-1], axis=-1, out=sums[..., 1:])
    return sums


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """0 where `below` is not positive."""
    return above / np.where(below > 0, below, np.inf)


def median(values: np.ndarray) -> np.ndarray:
    """Over the last axis, passing over infinities, which stand for no value. Infinite if none is left."""
    ordered = np.sort(values, axis=-1)
    count = (ordered < np.inf).sum(axis=-1, keepdims=True)
    low, high = (np.take_along_axis(ordered, middle // 2, -1) for middle in (count - 1, count))
    return (low + high)[..., 0] / 2


def between(first: np.ndarray, last: np.ndarray, columns: int) -> np.ndarray:
    """(rows, columns): True from each row's `first` to its `last`."""
    return (np.arange(columns) >= first[:, None]) & (np.arange(columns) <= last[:, None])


def run_starts(values: np.ndarray) -> np.ndarray:
    """True where a run of equal values begins."""
    return np.r_[True, values[1:] != values[:-1]][: len(values)]
