"""The heatmaps that a run scores."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from pipeline.core.errors import InputError
from pipeline.patterns.analyse import MINIMUM_WEEKS
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.services.runs.stored_runs import run_heatmaps
from pipeline.simulation.files import write_town
from pipeline.simulation.town import Town

Heatmaps = tuple[NDArray[np.float32], NDArray[np.intp]]  # Images, and a number for the client of each.


def scored_heatmaps(files: Sequence[Path]) -> Heatmaps:
    """In order of client id, since keys are random."""
    with throwaway_book(files, accounts_of="several") as book:
        view = analyse_book(book)
        images, keys = run_heatmaps(view.store, view.run)
        ids = view.roster.to_pandas().set_index("client").client_id
    if not len(images):
        raise InputError(f"No heatmap is scored: that needs {MINIMUM_WEEKS} weeks of categorised spending.")
    client = ids.rank(method="first")[keys].to_numpy(np.intp) - 1
    order = np.argsort(client, kind="stable")
    return images[order], client[order]


def simulated_heatmaps(clients: int, seed: int) -> Heatmaps:
    with TemporaryDirectory(prefix="clientlens-") as scratch:
        return scored_heatmaps(write_town(Town(clients, seed), Path(scratch))[:1])
