from datetime import date

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from pipeline.concerns.sprees.alignment import align_to_last_transaction
from pipeline.core.batch import Batch
from pipeline.core.category_names import CATEGORIES
from pipeline.core.flows import PartyKind
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import CATEGORY, make_table
from pipeline.core.window import Window
from pipeline.ledger.batches import as_batches
from pipeline.ledger.coverage import COVERED_WEEKS

WINDOW = Window(date(2026, 11, 29), 4)
COLUMNS = ["client", "day", "amount", "category"]
COVERED = np.packbits(np.ones(7 * COVERED_WEEKS, bool)).tobytes()


@given(st.integers(0, 1000), st.integers(0, 200))
def test_the_search_sees_what_it_would_with_every_row_in_order(seed, count):
    rng = np.random.default_rng(seed)
    client = rng.integers(0, 4, count)
    rows = pd.DataFrame(
        {
            "client": client,
            "day": rng.integers(-60, WINDOW.days, count) - 20 * client,  # Some fell silent long ago.
            "amount": rng.integers(1, 4, count).astype(float),
            "category": rng.integers(0, 2, count),
            "net": rng.integers(0, 3, count).astype(float),
        }
    )
    clients = pd.DataFrame({"client": range(5), "covered": COVERED})
    with connect_for_steps() as sql:
        sql.register("given", rows)
        ledger = f"""
            SELECT client, DATE '{WINDOW.start}' + day::INT AS date, amount, net, '{PartyKind.SHOP}' AS kind,
                ($names[category + 1])::{CATEGORY} AS category
            FROM given
        """
        make_table(sql, "ledger", ledger, names=[str(name) for name in CATEGORIES])
        netted = as_batches(sql, clients, WINDOW, [PartyKind.TRADE]).netted

    in_order = rows.sort_values([*COLUMNS, "net"]).assign(amount=lambda own: own.net)
    whole = Batch(WINDOW, *(in_order[name].to_numpy() for name in COLUMNS), netted.covered)
    (found, _), (expected, _) = map(align_to_last_transaction, (netted, whole))
    for name in [*COLUMNS, "covered"]:
        assert np.array_equal(getattr(found, name), getattr(expected, name))
