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
from pipeline.ledger.coverage import unpacked


class Batches(NamedTuple):
    """The same transactions twice."""

    as_paid: Batch
    netted: Batch  # With refunds taken off, and with nothing for the kinds that were left out.


def as_batches(
    sql: DuckDBPyConnection, clients: pd.DataFrame, window: Window, left_out: Collection[PartyKind]
) -> Batches:
    """The rows of `ledger` up to the window's date. `clients` has their keys, in order, and what is `covered`."""
    rows = sql.execute(
        f"""
        SELECT client, date - $start AS day, amount::DOUBLE AS amount, enum_code(category) AS category,
            if(kind IN {one_of(left_out)}, 0, net)::DOUBLE AS net
        FROM ledger WHERE date <= $last ORDER BY ALL
        """,
        {"start": window.start, "last": window.as_of},
    ).fetchnumpy()
    client, day, amount, category, net = map(np.asarray, rows.values())
    position, covered = (
        clients.client.to_numpy().searchsorted(client),
        unpacked(clients.covered, window.weeks),
    )
    as_paid = Batch(window, position, day, amount, category, covered)
    return Batches(as_paid, replace(as_paid, amount=net))
