"""The simulated days as plain lists, which are quicker than arrays for one client at a time."""

from collections import defaultdict
from datetime import date

import numpy as np

from pipeline.simulation.almanac import SEASONS, Almanac


class Dates:
    """Days are numbered from 0 to `last`."""

    def __init__(self, end: date, days: int) -> None:
        almanac = Almanac(end, days)
        self.last = days - 1
        self.dates: list[date] = list(almanac.dates.date)
        self.working: list[int] = almanac.working(np.arange(days)).tolist()
        self.working_before: list[int] = almanac.working(np.arange(days), early=True).tolist()
        self.seasons = {name: np.cumsum(almanac.season(name)).tolist() for name in SEASONS}
        self._by_day_of_month = defaultdict(list)
        for day, each in enumerate(self.dates):
            self._by_day_of_month[each.day].append(day)

    def monthly(self, day_of_month: int, start: int = 0, months: tuple[int, ...] = ()) -> list[int]:
        """That day of every month from `start` on, or of the given months only."""
        days = self._by_day_of_month[day_of_month]
        return [day for day in days if day >= start and (not months or self.dates[day].month in months)]

    def monthly_from(self, start: int) -> list[int]:
        """`start`, and the same day of each later month."""
        return [start, *self.monthly(min(self.dates[start].day, 28), start + 1)]
