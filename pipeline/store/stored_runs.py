"""Open a finished run, to compute from it again."""

from itertools import chain

import numpy as np
import pandas as pd

from pipeline.patterns.analyse import scored_heatmaps
from pipeline.replay import StoredRun
from pipeline.store.home import Store
from pipeline.store.models import weights_of
from pipeline.store.records import Run
from pipeline.summary import RunSummary
from pipeline.window import WEEKS

HEATMAPS_TO_LABEL = 50_000


def stored_run(store: Store, run: Run, model: str | None) -> StoredRun:
    spending = RunSummary.model_validate(run.summary).spending
    assert spending
    return StoredRun(store.folder(run), spending, weights_of(store, model))


def heatmaps_to_label(store: Store, run: Run) -> tuple[np.ndarray, pd.DataFrame]:
    """Images, with each one's client key as `client_id`. Keys are random, so a large book's first are a fair sample."""
    images, owners = [], []
    policy = RunSummary.model_validate(run.summary).policy
    stored = stored_run(store, run, policy.model)
    for members, history in chain.from_iterable(map(stored.batches, stored.parts)):
        own, clients = scored_heatmaps(history.last_weeks(WEEKS), policy.spread_minimum)
        images.append(own)
        owners.append(members.client.to_numpy()[clients])
        if sum(map(len, owners)) >= HEATMAPS_TO_LABEL:
            break
    return np.concatenate(images), pd.DataFrame({"client_id": np.concatenate(owners)})
