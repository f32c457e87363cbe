"""Transfers that follow from the rest of the statement: round-ups, and saving whatever is left."""

import numpy as np
import pandas as pd

from pipeline.simulation.almanac import Almanac
from pipeline.simulation.ledger import payments
from pipeline.simulation.vendors import RIVALS, Vendors

SWEEP_STEP = 5000  # Pence: people move round sums.


def round_ups(ledger: pd.DataFrame, people: pd.DataFrame, vendors: Vendors) -> pd.DataFrame:
    """One transfer a day, of the change from each card payment to the next pound."""
    by_card = vendors.table.mcc.notna().to_numpy()[ledger.vendor] & (ledger.pence < 0)
    rounded = ledger[by_card & people.rounds_up.to_numpy()[ledger.client]]
    change = (rounded.pence % 100).groupby([rounded.client, rounded.day]).sum()
    transfers = (-change[change > 0]).reset_index()
    return transfers.assign(vendor=vendors.find("round-up", 0, np.zeros(len(transfers), int)))


def sweeps(
    ledger: pd.DataFrame, people: pd.DataFrame, vendors: Vendors, almanac: Almanac, rng: np.random.Generator
) -> pd.DataFrame:
    """On the eve of pay day, most of a surplus goes to savings and a shortfall is made good from them."""
    eves = almanac.working(almanac.pay_days(people) - 1, early=True)
    cells = np.bincount(ledger.client * almanac.days + ledger.day, ledger.pence, len(people) * almanac.days)
    unswept = cells.reshape(len(people), almanac.days).cumsum(axis=1)
    client = np.arange(len(people))
    # The balance on the first eve is the float that the client likes to keep.
    in_use = (eves >= people.first_day.to_numpy()[:, None]) & (eves < almanac.days)
    balance = unswept[client[:, None], eves.clip(0, almanac.days - 1)]
    balance -= balance[client, in_use.argmax(axis=1), None]

    moves = np.zeros(eves.shape, np.int64)
    thrift = rng.uniform(0.2, 0.95, len(people))
    for month in range(eves.shape[1]):
        spare = in_use[:, month] * (balance[:, month] + moves.sum(axis=1))
        saving = rng.random(len(people)) < thrift
        moves[:, month] = -SWEEP_STEP * np.floor(
            np.where(spare > 0, 0.8 * spare * saving, spare) / SWEEP_STEP
        )

    rival = rng.integers(RIVALS, size=(len(people), 1))
    vendor = np.where(moves < 0, vendors.find("savings", 0, rival), vendors.find("top-up", 0, rival))
    return payments(client[:, None], eves, vendor, moves).query("pence != 0")
