"""Change the settings that shape a book's results."""

from typing import Any

import pandas as pd

from pipeline.core.activity import AssetClass
from pipeline.run.policy import Policy
from pipeline.run.summary import RunSummary
from pipeline.segments.settings import check_count_on, check_features, named_columns
from pipeline.store.checksums import verified
from pipeline.store.corrections import book_corrections
from pipeline.store.home import Store
from pipeline.store.moves import count_moves
from pipeline.store.policies import policy_versions, save_policy
from pipeline.store.runs import latest_run
from pipeline.store.uploads import upload_ids
from pipeline.store.watch_list import watch_entries


def current_policy(store: Store, book_id: str) -> Policy:
    with store.transaction() as session:
        return Policy.model_validate(policy_versions(session, book_id)[0].settings)


def book_state(store: Store, book_id: str) -> dict[str, Any]:
    """What a run made now would take in. A preview holds for as long as this does."""
    with store.transaction() as session:
        return {
            "version": policy_versions(session, book_id)[0].version,
            "uploads": upload_ids(session, book_id),
            "rules": [each.id for each in book_corrections(session, book_id)],
            "watched": [each.id for each in watch_entries(session, book_id)],
            "moves": count_moves(session, book_id),
        }


def change_policy(store: Store, book_id: str, changes: dict[str, Any], reason: str, actor: str) -> None:
    """Save a new version, if anything differs. A setting that the book cannot meet is refused, and not kept."""
    current = current_policy(store, book_id)
    policy = current.revised(changes)
    if (policy.segment_features, policy.segment_count) != (current.segment_features, current.segment_count):
        _check_segments(store, book_id, policy)
    if policy != current:
        with store.transaction() as session:
            save_policy(session, book_id, policy.model_dump(mode="json"), reason, actor)


def correct_asset_class(
    store: Store, book_id: str, instrument: str, asset_class: AssetClass, actor: str
) -> None:
    classes = current_policy(store, book_id).asset_classes | {instrument: asset_class}
    change_policy(store, book_id, {"asset_classes": classes}, f"Classed {instrument} as {asset_class}", actor)


def _check_segments(store: Store, book_id: str, policy: Policy) -> None:
    """Against the latest run's clients. A first run makes the same checks itself."""
    with store.transaction() as session:
        run = latest_run(session, book_id)
    if run is None:
        return
    summary = RunSummary.model_validate(run.summary)
    features = pd.read_parquet(verified(store, run, "features.parquet"))
    features.columns = summary.feature_names
    if policy.segment_features:
        features = features[named_columns(policy.segment_features, features)]
        check_features(features)
    else:
        features = features[[feature.name for feature in summary.segments.features]]
    if policy.segment_count is not None:
        check_count_on(features, policy.segment_count)
