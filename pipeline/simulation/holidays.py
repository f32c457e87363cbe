"""Trips away: who is gone on which days, and the fares and hotel bills."""

import numpy as np
import pandas as pd

from pipeline.simulation.almanac import Almanac
from pipeline.simulation.ledger import payments
from pipeline.simulation.names import DISTRICTS, PLACES
from pipeline.simulation.vendors import RIVALS, Vendors

AT_HOME = -1
TRIPS_A_YEAR = 1.5
NIGHTS = (2, 3, 4, 7, 7, 10, 14)
ROOM_RATE = 80
FARE = 150


def take_holidays(
    people: pd.DataFrame, vendors: Vendors, almanac: Almanac, rng: np.random.Generator
) -> tuple[np.ndarray, pd.DataFrame]:
    """The place each person is visiting (or AT_HOME), shaped (days, people), and what the trips cost."""
    income, season = people.relative_income.to_numpy(), almanac.season("holidays")
    client = np.repeat(np.arange(len(people)), rng.poisson(TRIPS_A_YEAR * income**0.4 * season.sum() / 365))
    leave = rng.choice(almanac.days, len(client), p=season / season.sum())
    # Nobody starts a trip before they are back from the last.
    leave = leave[np.lexsort((leave, client))]
    rested = (np.diff(client, prepend=-1) > 0) | (np.diff(leave, prepend=0) > max(NIGHTS))
    client, leave, trips = client[rested], leave[rested], rested.sum()
    nights = rng.choice(NIGHTS, trips)
    resort = rng.integers(len(DISTRICTS), len(PLACES), trips)

    visiting = np.full((almanac.days + max(NIGHTS), len(people)), AT_HOME, np.int8)
    for night in range(max(NIGHTS)):
        staying = night < nights
        visiting[leave[staying] + night, client[staying]] = resort[staying]

    def pay(trade: str, day: np.ndarray, pounds: np.ndarray) -> pd.DataFrame:
        vendor = vendors.find(trade, resort, rng.integers(RIVALS, size=trips))
        pounds = pounds * income[client] ** 0.5 * rng.lognormal(0, 0.25, trips)
        return payments(client, day, vendor, -vendors.charge(vendor, pounds))

    rooms = pay("hotel", leave + nights, ROOM_RATE * nights)
    fares = pay("airline", leave - rng.integers(14, 90, trips), FARE * (1 + people.parent.to_numpy()[client]))
    return visiting[: almanac.days], pd.concat([rooms, fares[nights >= 7]])
