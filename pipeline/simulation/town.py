"""The town: customers and vendors, and the statements that their days produce."""

from collections.abc import Iterator
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa

from pipeline.core.errors import InputError
from pipeline.simulation.almanac import Almanac
from pipeline.simulation.customers import CLIENT_COLUMNS, draw_customers
from pipeline.simulation.holidays import take_holidays
from pipeline.simulation.ledger import while_open
from pipeline.simulation.purchases import make_purchases
from pipeline.simulation.savings import round_ups, sweeps
from pipeline.simulation.schedules import scheduled_payments
from pipeline.simulation.vendors import Vendors

DEFAULT_END = date(2026, 11, 29)
BATCH = 2000  # Each batch has its own random stream, so changing this changes the output.
MAX_CLIENTS = 999_999
MAX_DAYS = 1830


def check_size(clients: int, days: int, seed: int) -> None:
    if not 1 <= clients <= MAX_CLIENTS:
        raise InputError(f"A town has from 1 to {MAX_CLIENTS:,} clients, not {clients:,}.")
    if not 1 <= days <= MAX_DAYS:
        raise InputError(f"A town runs for 1 to {MAX_DAYS:,} days, not {days:,}.")
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")


class Town:
    """Simulated clients and their current accounts, for the `days` days up to and including `end`."""

    def __init__(self, clients: int, seed: int = 0, end: date = DEFAULT_END, days: int = 365) -> None:
        check_size(clients, days, seed)
        self.clients, self.seed, self.end, self.days = clients, seed, end, days
        self._almanac = Almanac(end, days)
        rng = np.random.default_rng(seed)
        self._vendors = Vendors(rng)
        self._people = draw_customers(clients, days, rng)

    def client_table(self) -> pd.DataFrame:
        return self._people[CLIENT_COLUMNS]

    def archetypes(self) -> pd.Series:
        """The true segment of each row of the client table, or "outlier"."""
        return self._people.archetype

    def statements(self) -> Iterator[pa.Table]:
        """Batches of whole clients, sorted by client and date. Spending is negative."""
        for first in range(0, self.clients, BATCH):
            people = self._people.iloc[first : first + BATCH].reset_index(drop=True)
            rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=[first]))
            yield self._as_statements(self._simulate(people, rng), people)

    def _simulate(self, people: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
        vendors, almanac = self._vendors, self._almanac
        visiting, trips = take_holidays(people, vendors, almanac, rng)
        scheduled = scheduled_payments(people, vendors, almanac, rng)
        purchases = make_purchases(people, visiting, vendors, almanac, rng)
        ledger = while_open(pd.concat([*scheduled, trips, purchases], ignore_index=True), people)
        ledger = pd.concat([ledger, round_ups(ledger, people, vendors)], ignore_index=True)
        ledger = pd.concat([ledger, while_open(sweeps(ledger, people, vendors, almanac, rng), people)])
        return ledger.iloc[np.argsort((ledger.client * self.days + ledger.day).to_numpy(), kind="stable")]

    def _as_statements(self, ledger: pd.DataFrame, people: pd.DataFrame) -> pa.Table:
        def of_vendor(column: str, kind: pa.DataType) -> pa.Array:
            return pa.array(self._vendors.table[column], kind).take(ledger.vendor.to_numpy())

        return pa.table(
            {
                "client_id": pa.array(people.client_id, pa.string()).take(ledger.client.to_numpy()),
                "date": self._almanac.start + ledger.day.to_numpy(),
                "amount": ledger.pence.to_numpy() / 100,
                "currency": pa.repeat("GBP", len(ledger)),
                "merchant": of_vendor("merchant", pa.string()),
                "mcc": of_vendor("mcc", pa.int32()),
                "category": of_vendor("category", pa.string()),
            }
        )
