"""What the planter must know of a client: the scale of their spending, their dates and their pay days."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from pipeline.core.category_names import Category
from pipeline.core.window import Window

WEEKS_BEFORE = 9  # Of spending, before an episode may start.
DAYS_NEEDED = 92
MONTH = 30.44


@dataclass(frozen=True)
class Account:
    typical_week: float
    earliest: date  # The first day on which an episode may start.
    last: date
    paid_on: np.ndarray  # The date of each month's largest income.

    @property
    def has_room(self) -> bool:
        return (self.last - self.earliest).days >= DAYS_NEEDED

    def pay_days(self, start: date, days: int, rng: np.random.Generator) -> np.ndarray:
        """Days from `start`. Where the file shows no pay, some day of the month stands in."""
        paid = (self.paid_on - np.datetime64(start)).astype(int)
        paid = paid[(paid >= 0) & (paid < days)]
        return paid if len(paid) > 1 else np.arange(rng.integers(min(days, 27)), days, MONTH).astype(int)


def summarise_accounts(rows: pd.DataFrame) -> dict[str, Account]:
    """Every client with any spending, in order of id."""
    dates = rows.date.to_numpy("datetime64[D]")
    window = Window(dates.max().item())
    rows = rows.assign(week=window.days_of(dates) // 7, month=dates.astype("datetime64[M]").astype(int))

    spent = rows[(rows.amount > 0) & (rows.category != Category.TRANSFER)]
    weekly = spent.groupby(["client_id", "week"]).amount.sum().reset_index("week")
    by_client = weekly.groupby("client_id")
    settled = by_client.week.nth(WEEKS_BEFORE).clip(lower=0).to_dict()
    last = rows.groupby("client_id").date.max().dt.date.to_dict()

    pay = rows[rows.category == Category.INCOME].sort_values(["amount", "date"])
    pay = pay.drop_duplicates(["client_id", "month"]).sort_values("date")
    pay_dates, pay_rows = pay.date.to_numpy("datetime64[D]"), pay.groupby("client_id").indices
    return {
        client: Account(
            typical_week,
            window.date_of(7 * settled.get(client, window.weeks)),
            last[client],
            pay_dates[pay_rows.get(client, [])],
        )
        for client, typical_week in by_client.amount.median().items()
    }
