"""A finished run's heatmaps, for labelling and for measuring a network."""

from math import inf

import numpy as np

from pipeline.core.window import WEEKS
from pipeline.patterns.analyse import scored_heatmaps
from pipeline.run.summary import RunSummary
from pipeline.store.home import Store
from pipeline.store.records import Run
from pipeline.views.run_tables import stored_run


def run_heatmaps(store: Store, run: Run, enough: float = inf) -> tuple[np.ndarray, np.ndarray]:
    """The scored images, and each one's client key. Keys are random, so a large book's first are a fair sample."""
    images, keys = [], []
    spread_minimum = RunSummary.model_validate(run.summary).policy.spread_minimum
    for clients, history in stored_run(store, run).batches():
        own, positions = scored_heatmaps(history.last_weeks(WEEKS), spread_minimum)
        images.append(own)
        keys.append(clients[positions])
        if sum(map(len, keys)) >= enough:
            break
    return np.concatenate(images), np.concatenate(keys)
