"""Count each client's weeks back from their last transaction, so that silence never ages a concern."""

from dataclasses import replace

import numpy as np

from pipeline.concerns.periods import WEEK_DAYS
from pipeline.core.batch import Batch


def align_to_last_transaction(batch: Batch) -> tuple[Batch, np.ndarray]:
    """Move each client on by whole weeks, until their last transaction is in the window's last week.

    Returns the moved batch, without what still lies before the window, and the days that each client was moved by.
    """
    days = np.arange(batch.window.days)
    edges = np.searchsorted(batch.client, np.arange(batch.clients + 1))
    present = np.diff(edges) > 0
    first, last = np.full(batch.clients, days[-1]), np.full(batch.clients, days[-1])
    first[present], last[present] = batch.day[edges[:-1][present]], batch.day[edges[1:][present] - 1]
    moved = (days[-1] - last) // WEEK_DAYS * WEEK_DAYS

    covered = batch.covered.copy()
    late = np.flatnonzero(moved)
    source = days - moved[late, None]
    # Coverage is not known before the window, so there the account's own dates stand in.
    known = batch.covered[late[:, None], source.clip(0)]
    covered[late] = np.where(source < 0, source >= first[late, None], known)
    covered &= days <= (last + moved)[:, None]

    shifted = replace(batch, day=batch.day + moved[batch.client], covered=covered)
    return within_window(shifted), moved


def within_window(batch: Batch) -> Batch:
    inside = batch.day >= 0
    if inside.all():
        return batch
    columns = ("client", "day", "amount", "category")
    return replace(batch, **{name: getattr(batch, name)[inside] for name in columns})
