"""The heatmaps that a run would score."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from pipeline.errors import InputError
from pipeline.evaluation.book import read_book
from pipeline.patterns import analyse
from pipeline.patterns.analyse import MINIMUM_WEEKS
from pipeline.policy import Policy
from pipeline.simulation import Town, write_town
from pipeline.window import WEEKS

Heatmaps = tuple[NDArray[np.float32], NDArray[np.intp]]  # Images, and a number for the client of each.


def scored_heatmaps(files: Sequence[Path]) -> Heatmaps:
    policy, images, clients = Policy(), [], []
    for first, history in read_book(files).batches():
        own, owners = analyse.scored_heatmaps(history.last_weeks(WEEKS), policy.spread_minimum)
        images.append(own)
        clients.append(owners + first)
    if not sum(map(len, images)):
        raise InputError(f"No heatmap is scored: that needs {MINIMUM_WEEKS} weeks of categorised spending.")
    return np.concatenate(images), np.concatenate(clients)


def simulated_heatmaps(clients: int, seed: int) -> Heatmaps:
    with TemporaryDirectory(prefix="clientlens-") as scratch:
        return scored_heatmaps(write_town(Town(clients, seed), Path(scratch))[:1])
