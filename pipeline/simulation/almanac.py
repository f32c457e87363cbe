"""The simulated days: weekdays, seasons, and the working days on which banks move money."""

from datetime import date

import numpy as np
import pandas as pd
from pandas.tseries import holiday

# How busy a habit is in each month, January first.
SEASONS = {
    "flat": (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1),
    "christmas": (0.8, 0.9, 1, 1, 1, 1, 1.05, 1.05, 1, 1, 1, 1.3),
    "gifts": (0.9, 0.8, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 1, 1.35, 1.7),
    "summer": (0.7, 0.7, 0.9, 1.2, 1.3, 1.3, 1.3, 1.3, 1, 0.9, 0.7, 0.7),
    "winter": (1.15, 1.15, 1.05, 1, 0.9, 0.85, 0.85, 0.85, 0.95, 1.05, 1.1, 1.15),
    "new year": (1.25, 1.15, 1.05, 1, 1, 1, 0.95, 0.85, 1, 1, 0.95, 0.65),
    "term": (1, 0.9, 1, 0.6, 0.9, 1, 0.6, 0, 1, 0.9, 1, 0.6),
    "holidays": (0.4, 0.6, 0.5, 1, 1.1, 1.4, 2, 2.4, 1.3, 0.9, 0.4, 0.6),
}
_MONDAY = pd.offsets.Week(weekday=0)
BANK_HOLIDAYS = (
    holiday.Holiday("New Year", month=1, day=1, observance=holiday.next_monday),
    holiday.GoodFriday,
    holiday.EasterMonday,
    holiday.Holiday("Early May", month=4, day=30, offset=_MONDAY),
    holiday.Holiday("Spring", month=5, day=24, offset=_MONDAY),
    holiday.Holiday("Summer", month=8, day=24, offset=_MONDAY),
    holiday.Holiday("Christmas", month=12, day=25, observance=holiday.next_monday),
    holiday.Holiday("Boxing Day", month=12, day=26, observance=holiday.next_monday_or_tuesday),
)


class Almanac:
    """Days are numbered from 0, the first simulated day."""

    def __init__(self, end: date, days: int) -> None:
        self.days = days
        self.dates = pd.date_range(end=end, periods=days)
        self.start = np.datetime64(self.dates[0].date())
        self.weekday = self.dates.day_of_week.to_numpy()
        self.christmas = (self.dates.month == 12) & (self.dates.day == 25)
        # A month either side, as a payment can be moved across a month's end.
        self.months = np.arange(self.start.astype("datetime64[M]") - 1, np.datetime64(end, "M") + 2)
        closed = [rule.dates(str(self.months[0]), str(self.months[-1] + 1)) for rule in BANK_HOLIDAYS]
        self._banks = np.busdaycalendar(holidays=np.concatenate(closed).astype("datetime64[D]"))

    def season(self, name: str) -> np.ndarray:
        return np.array(SEASONS[name])[self.dates.month - 1]

    def monthly(self, day_of_month: np.ndarray) -> np.ndarray:
        """Day numbers, shaped (people, months). The 31st means the last day of any month."""
        first = (self.months - self.start).astype(int)
        last = (self.months + 1 - self.start).astype(int) - 1
        return np.minimum(first + day_of_month[:, None] - 1, last)

    def working(self, day: np.ndarray, *, early: bool = False) -> np.ndarray:
        """Each day, or the next on which banks work; with `early`, the one before."""
        moved = np.busday_offset(
            self.start + day, 0, "backward" if early else "forward", busdaycal=self._banks
        )
        return (moved - self.start).astype(int)

    def pay_days(self, people: pd.DataFrame) -> np.ndarray:
        return self.working(self.monthly(people.pay_day.to_numpy()), early=True)
