"""Try a policy on the latest run without saving anything, and gather that run's heatmaps for labelling."""

from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from pipeline.categories.names import CODE, SCORED
from pipeline.patterns.analyse import has_history
from pipeline.patterns.heatmaps import build_heatmaps, typical_weeks
from pipeline.policy import Policy
from pipeline.replay import StoredRun
from pipeline.status import Status
from pipeline.store.home import Store
from pipeline.store.models import weights_of
from pipeline.store.records import Run
from pipeline.summary import RunSummary
from pipeline.window import WEEKS

LISTED_CHANGES = 2000
HEATMAPS_TO_LABEL = 50_000


def stored_run(store: Store, run: Run, model: str | None) -> StoredRun:
    spending = RunSummary.model_validate(run.summary).spending
    assert spending
    return StoredRun(store.folder(run), spending, weights_of(store, model))


def preview_policy(store: Store, run: Run, policy: Policy) -> dict[str, Any]:
    """The threshold that it would give, how many statuses would change, and the first LISTED_CHANGES of them."""
    with store.lock(run.book_id):
        scored, policy = stored_run(store, run, policy.model).rescore(policy)
        before = pd.read_parquet(store.folder(run) / "scores.parquet")
    pair = ["client", "category"]
    both = before[[*pair, "status"]].merge(
        scored.scores[[*pair, "status"]], "outer", pair, suffixes=("_before", "_after")
    )
    both = both.dropna(how="all", subset=["status_before", "status_after"]).fillna(
        Status.NOT_ENOUGH_DATA.value
    )
    changes = both[both.status_before != both.status_after]
    # Changes to and from Concern matter most.
    changes = changes.iloc[np.argsort(~(changes == Status.CONCERN.value).any(axis=1), kind="stable")]
    counts = changes.groupby(["status_before", "status_after"]).size()
    return {
        "threshold": policy.threshold_in_force,
        "clients": changes.client.nunique(),
        "counts": [[*statuses, int(count)] for statuses, count in counts.items()],
        "changes": changes[:LISTED_CHANGES].to_dict("split")["data"],
    }


def scored_heatmaps(store: Store, run: Run) -> tuple[np.ndarray, pd.DataFrame]:
    """Images, with each one's client key as `client_id`. Keys are random, so a large book's first are a fair sample."""
    images, owners = [], []
    policy = RunSummary.model_validate(run.summary).policy
    stored = stored_run(store, run, policy.model)
    for members, history in chain.from_iterable(map(stored.batches, stored.parts)):
        batch = history.last_weeks(WEEKS)
        typical_week = typical_weeks(batch)
        heatmaps = build_heatmaps(batch, typical_week, policy.spread_minimum)
        scored = has_history(batch, typical_week)[heatmaps.client] & np.isin(
            heatmaps.category, [CODE[name] for name in SCORED]
        )
        images.append(heatmaps.images[scored])
        owners.append(members.client.to_numpy()[heatmaps.client[scored]])
        if sum(map(len, owners)) >= HEATMAPS_TO_LABEL:
            break
    return np.concatenate(images), pd.DataFrame({"client_id": np.concatenate(owners)})
