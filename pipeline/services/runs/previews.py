"""Try a policy without saving anything."""

from typing import Any

import numpy as np
import pandas as pd

from pipeline.concerns.status import Status
from pipeline.core import sql
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.run.buckets import Workers
from pipeline.run.policy import Policy
from pipeline.services.runs.making import trial_run
from pipeline.views.books import BookView
from pipeline.views.risk import NOT_ASSESSED, STANDINGS
from pipeline.views.run_view import RunView

LISTED_CHANGES = 2000
_STATUSES = f"SELECT client, category, status FROM {STANDINGS} WHERE category != '{NOT_ASSESSED}'"


def preview_policy(of_book: BookView, policy: Policy, workers: Workers | None = None) -> dict[str, Any]:
    """The thresholds that it would give, how many statuses would change, and the first LISTED_CHANGES of them.

    It makes the very run that saving would, so corrections and files that are waiting count too.
    """
    before = RunView(of_book).query(_STATUSES)
    after = pd.DataFrame(columns=["client", "category", "status"])
    trial = trial_run(
        of_book.store, of_book.book.id, of_book.viewer.name, of_book.kept_as_of, policy, workers
    )
    with trial as (folder, summary), sql.connect() as connection:
        if summary.spending:
            for name in ("scores", "concerns", "clients"):
                sql.read_files(connection, [folder / f"{name}.parquet"]).create_view(name)
            after = connection.sql(_STATUSES).df()
    changes = _changes(before, after)
    counts = changes.groupby(["status_before", "status_after"]).size()
    return {
        "threshold": summary.policy.threshold_in_force,
        "trading_threshold": summary.policy.trading_threshold_in_force,
        "clients": changes.client.nunique(),
        "counts": [[*statuses, int(count)] for statuses, count in counts.items()],
        "changes": changes[:LISTED_CHANGES].to_dict("split")["data"],
    }


def _changes(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """Those to and from Concern first, as they matter most."""
    both = before.merge(after, "outer", ["client", "category"], suffixes=("_before", "_after"))
    absent = both.category.map(dict.fromkeys(CATEGORIES, "No payments") | {TRADING: "No trades"}).fillna(
        "No concern"
    )
    both = both.fillna({"status_before": absent, "status_after": absent})
    changes = both[both.status_before != both.status_after]
    return changes.iloc[np.argsort(~(changes == Status.CONCERN.value).any(axis=1), kind="stable")]
