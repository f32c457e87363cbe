"""The rule that labels a heatmap "Tetris". It describes shape, and says nothing about harm."""

import numpy as np
from numpy.typing import NDArray

from pipeline.patterns.contours import find_regions


def is_tetris(paid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether each (7, weeks) mask has three days running within a week, three weeks running on one
    weekday, and an edge-connected piece of four cells or more.
    """
    three_days = (paid[:, :-2] & paid[:, 1:-1] & paid[:, 2:]).any(axis=(1, 2))
    three_weeks = (paid[:, :, :-2] & paid[:, :, 1:-1] & paid[:, :, 2:]).any(axis=(1, 2))
    pieces = find_regions(paid, connectivity=4)
    has_piece = np.bincount(pieces.heatmap[pieces.cells >= 4], minlength=len(paid)) > 0
    return three_days & three_weeks & has_piece
