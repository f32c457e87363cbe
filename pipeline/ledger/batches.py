"""Hand the ledger to NumPy, for the heatmaps and the search for sprees."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core.batch import Batch
from pipeline.core.flows import PartyKind
from pipeline.core.steps import one_of
from pipeline.core.window import Window
from pipeline.ledger.account_spans import MAIN_GAPS
from pipeline.ledger.coverage import unpacked


class Batches(NamedTuple):
    """The same transactions twice."""

    as_paid: Batch
    netted: Batch  # With refunds taken off, and with nothing for the kinds that were left out.


def as_batches(
    sql: DuckDBPyConnection, clients: pd.DataFrame, window: Window, left_out: Collection[PartyKind]
) -> Batches:
    """The rows of `ledger` that the window can reach. `clients` has their keys, in order, and what is `covered`."""
    rows = sql.execute(
        f"""
        SELECT client, (date - DATE '{window.start}')::INTEGER AS day, amount::DOUBLE AS amount,
            enum_code(category) AS category, if(kind IN {one_of(left_out)}, 0, net)::DOUBLE AS net
        FROM ledger WHERE date <= DATE '{window.as_of}'
        """
    ).fetchnumpy()
    key, day, amount, category, net = map(np.asarray, rows.values())
    client = clients.client.to_numpy().searchsorted(key)

    # In one order, since the last digit of a sum depends on it. Sorting by amount first halves the time.
    kept = np.flatnonzero(_is_within_reach(client, day, len(clients), window))
    kept = kept[amount[kept].argsort()]
    kept = kept[np.lexsort([each[kept] for each in (net, category, amount, _narrow(day), _narrow(client))])]
    covered = unpacked(clients.covered, window.weeks)
    as_paid = Batch(window, client[kept], day[kept].astype(np.int64), amount[kept], category[kept], covered)
    return Batches(as_paid, replace(as_paid, amount=net[kept]))


def since_every_account(sql: DuckDBPyConnection, batch: Batch, keys: np.ndarray) -> Batch:
    """After find_partial_accounts. Without a main account's gaps or the days before it, which make a false rise."""
    late = sql.execute(
        "SELECT client, max(covered_from) AS start FROM partial_accounts WHERE is_main GROUP BY client "
        "HAVING start IS NOT NULL"
    ).fetchnumpy()
    first = np.zeros(batch.clients, int)
    first[keys.searchsorted(late["client"])] = batch.window.days_of(np.asarray(late["start"])).clip(0)
    is_missing = np.arange(batch.window.days) < first[:, None]
    gaps = sql.execute(
        f"FROM {MAIN_GAPS} WHERE date BETWEEN ? AND ?", [batch.window.start, batch.window.as_of]
    ).fetchnumpy()
    is_missing[keys.searchsorted(gaps["client"]), batch.window.days_of(np.asarray(gaps["date"]))] = True
    amount = np.where(is_missing[batch.client, batch.day.clip(0)], 0, batch.amount)
    return replace(batch, amount=amount, covered=batch.covered & ~is_missing)


def _is_within_reach(client: np.ndarray, day: np.ndarray, clients: int, window: Window) -> np.ndarray:
    """The search for sprees moves the window back to each client's last day, and needs to know their first."""
    first, last = np.full(clients, window.days, day.dtype), np.full(clients, day.min(initial=0))
    np.minimum.at(first, client, day)
    np.maximum.at(last, client, day)
    return (day > last[client] - window.days) | (day == first[client])


def _narrow(numbers: np.ndarray) -> np.ndarray:
    """In the same order, but in as few bytes as will hold them. NumPy sorts those in linear time."""
    from_zero = numbers - numbers.min(initial=0)
    return from_zero.astype(np.min_scalar_type(from_zero.max(initial=0)))
