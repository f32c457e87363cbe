"""Small made-up accounts. Their baseline week is about 250, and day 0 is the window's first Monday."""

from datetime import date

import numpy as np
import pandas as pd

from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import HISTORY_WEEKS, Seasons
from pipeline.concerns.sprees.changes import find_changes
from pipeline.core.batch import Batch
from pipeline.core.category_names import CODE, Category
from pipeline.core.window import Window

WINDOW = Window(date(2026, 11, 29), HISTORY_WEEKS)
DAYS = WINDOW.days


def pay(category, day, amount):
    day, amount = (np.ravel(each) for each in np.broadcast_arrays(day, amount))
    return pd.DataFrame({"day": day, "amount": amount * 1.0, "category": CODE[category]})


def everyday(seed=0, first=0, last=DAYS - 1):
    rng = np.random.default_rng(seed)
    weekly = np.arange(last, first, -7)
    return pd.concat(
        [
            pay(Category.SUPERMARKET, weekly, rng.uniform(170, 230, len(weekly))),
            pay(Category.TAKEAWAY, weekly - 1, rng.uniform(15, 30, len(weekly))),
            pay(Category.PUB_BAR, rng.integers(first, last, len(weekly)), rng.uniform(15, 40, len(weekly))),
        ]
    )


def batch_of(*clients, window=WINDOW):
    """Each client is a list of frames. Rows on one day keep their order."""
    rows = pd.concat([pd.concat(parts).assign(client=number) for number, parts in enumerate(clients)])
    rows = rows.sort_values(["client", "day"], kind="stable")
    day = rows.day.to_numpy() + window.day_of(WINDOW.start)
    first = day[np.searchsorted(rows.client, range(len(clients)))]
    others = (rows[name].to_numpy() for name in ("amount", "category"))
    return Batch(window, rows.client.to_numpy(), day, *others, np.arange(window.days) >= first[:, None])


def concerns(*parts, **limits):
    return find_changes(batch_of(parts), ConcernLimits(**limits), Seasons())


MONTHLY = np.arange(DAYS - 10, 0, -30)[::-1]
SALARY = pay(Category.INCOME, MONTHLY, -2500)
BINGE = pay(Category.TAKEAWAY, np.arange(400, 413), np.linspace(60, 95, 13))
ESCALATION = pay(Category.ONLINE_SHOP, np.arange(342, DAYS, 3), np.linspace(10, 110, 40))
SPREES = pay(Category.CLOTHING_SHOP, MONTHLY[-4:, None] + [0, 1, 2], np.arange(70, 82).reshape(4, 3))
