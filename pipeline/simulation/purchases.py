"""What each outing costs and where it is paid, and the purchases that go back to the shop."""

import numpy as np
import pandas as pd

from pipeline.simulation.almanac import Almanac
from pipeline.simulation.habits import draw_outings
from pipeline.simulation.holidays import AT_HOME
from pipeline.simulation.ledger import payments
from pipeline.simulation.rules import HABITS, TRADES
from pipeline.simulation.vendors import LOCAL, RIVALS, Vendors

CASH_MACHINE_LIMIT = 500
FEEDS_THE_FAMILY = ("supermarket", "restaurant", "takeaway")


def make_purchases(
    people: pd.DataFrame, visiting: np.ndarray, vendors: Vendors, almanac: Almanac, rng: np.random.Generator
) -> pd.DataFrame:
    day, habit, client = draw_outings(people, visiting, almanac, rng)
    usual = _usual_prices(people, habit, client, almanac.days / 7, rng)
    vendor = _choose_vendors(people, visiting[day, client], habit, client, vendors, rng)
    closed = vendors.table.shut.to_numpy()[vendor] == almanac.weekday[day]
    closed |= almanac.christmas[day] & vendors.table.channel.isin(LOCAL).to_numpy()[vendor]
    # A second round at the pub is a second payment on the same day.
    rounds = np.where(closed, 0, 1 + rng.poisson(HABITS.extra.to_numpy()[habit]))
    day, habit, client, vendor = (np.repeat(column, rounds) for column in (day, habit, client, vendor))

    # The fixed part keeps out the 40p round of drinks.
    pounds = usual[client, habit] * (0.2 + 0.8 * rng.lognormal(0, 1.15 * HABITS.spread.to_numpy()[habit]))
    pence = vendors.charge(vendor, pounds)
    cash = (HABITS.trade == "cash machine").to_numpy()[habit]
    pence[cash] = np.minimum(pence[cash], 100 * CASH_MACHINE_LIMIT)

    on_statement = day >= people.first_day.to_numpy()[client]
    returned = on_statement & (rng.random(len(day)) < HABITS.refunds.to_numpy()[habit])
    refund_day = almanac.working(day[returned] + rng.integers(3, 15, returned.sum()))
    refunds = payments(client[returned], refund_day, vendor[returned], pence[returned])
    return pd.concat([payments(client, day, vendor, -pence), refunds])


def _usual_prices(
    people: pd.DataFrame, habit: np.ndarray, client: np.ndarray, weeks: float, rng: np.random.Generator
) -> np.ndarray:
    """Pounds an outing, shaped (people, habits)."""
    usual = HABITS.price.to_numpy() * people.relative_income.to_numpy()[:, None] ** HABITS.luxury.to_numpy()
    usual *= rng.lognormal(0, 0.15, usual.shape)
    usual[np.ix_(people.parent, HABITS.trade.isin(FEEDS_THE_FAMILY))] *= 1.4
    # Where a basket can vary, those who come more often buy less each time.
    visits = np.bincount(client * len(HABITS) + habit, minlength=usual.size).reshape(usual.shape)
    keenness = np.maximum(visits / np.maximum(HABITS.per_week.to_numpy() * weeks, 10), 1)
    return usual / np.where(HABITS.spread > 0.2, keenness**0.3, 1)


def _choose_vendors(
    people: pd.DataFrame,
    resort: np.ndarray,
    habit: np.ndarray,
    client: np.ndarray,
    vendors: Vendors,
    rng: np.random.Generator,
) -> np.ndarray:
    """Mostly a favourite near home or work, sometimes a rival, and on holiday one at the resort."""
    near_work = (HABITS["where"] == "work").to_numpy()[habit] & people.working.to_numpy()[client]
    place = np.where(near_work, people.work.to_numpy()[client], people.home.to_numpy()[client])
    place = np.where(resort == AT_HOME, place, resort)
    favourite = rng.integers(RIVALS, size=(len(HABITS), len(people)))[habit, client]
    loyal = rng.random(len(habit)) < HABITS.loyalty.to_numpy()[habit]
    rival = np.where(loyal, favourite, (favourite + rng.geometric(0.5, len(habit))) % RIVALS)
    return vendors.find(TRADES.index.get_indexer(HABITS.trade)[habit], place, rival)
