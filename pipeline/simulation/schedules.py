"""Money that moves by the calendar: pay, pensions, rent, bills, fees and subscriptions."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pipeline.core.category_names import Category
from pipeline.simulation.almanac import Almanac
from pipeline.simulation.ledger import payments
from pipeline.simulation.rules import SCHEDULES, TRADES
from pipeline.simulation.vendors import RIVALS, Vendors


def scheduled_payments(
    people: pd.DataFrame, vendors: Vendors, almanac: Almanac, rng: np.random.Generator
) -> Iterator[pd.DataFrame]:
    pay_days = almanac.pay_days(people)
    for rule in SCHEDULES.itertuples():
        client = np.flatnonzero(people[rule.who] & (rng.random(len(people)) < rule.share))
        day = _due_days(rule.due, pay_days[client], almanac, rng)
        if TRADES.channel[rule.trade] == "bank":
            day = almanac.working(day)
        if "." in rule.months:
            shift = rng.integers(12, size=(len(client), 1)) * rule.staggered
            month = (almanac.months.astype(int) + shift) % 12
            day = np.where(np.array(list(rule.months))[month] == "x", day, -1)

        usual = rule.price * people.relative_income.to_numpy()[client] ** rule.luxury
        usual *= rng.lognormal(0, rule.variety, len(client))
        vendor = vendors.find(rule.trade, 0, rng.integers(RIVALS, size=(len(client), 1)))
        pence = vendors.charge(vendor, usual[:, None] * rng.lognormal(0, rule.spread, day.shape))
        sign = 1 if TRADES.category[rule.trade] == Category.INCOME else -1
        yield payments(client[:, None], day, vendor, sign * pence)


def _due_days(due: str, pay_days: np.ndarray, almanac: Almanac, rng: np.random.Generator) -> np.ndarray:
    count = len(pay_days)
    match due:
        case "pay day":
            return pay_days
        case "after pay":
            return pay_days + 1
        case "first":
            return almanac.monthly(np.ones(count, int))
        case "four-weekly":
            first = almanac.working(rng.integers(28, size=(count, 1))) - 28
            return almanac.working(first + np.arange(0, almanac.days + 28, 28), early=True)
        case _:
            return almanac.monthly(rng.integers(1, 29, count))
