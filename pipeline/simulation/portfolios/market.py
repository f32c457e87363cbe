"""Daily closes: a rise, a fall of about a fifth within the last year, and half a recovery."""

from collections import defaultdict
from datetime import date

import numpy as np
import pandas as pd

from pipeline.core.activity import AssetClass
from pipeline.simulation.dates import Dates
from pipeline.simulation.portfolios import securities as s
from pipeline.simulation.portfolios.securities import Group, Security

RISE_A_YEAR, FALL, SLUMP = 0.14, 0.2, 0.28
MARKET_SWING = 0.12
MARKET_DAYS = 253
SPLIT = 4  # New shares for each old one.


class Market:
    """Day 0 is the eve of the book. `closes[day][security.number]` is the last price known on any day."""

    def __init__(self, end: date, days: int, seed: int) -> None:
        rng = np.random.default_rng(seed)
        self.dates, self.today = Dates(end, days + 1), days
        self.open_days = [day for day in range(1, days + 1) if self.dates.working[day] == day]
        self.securities = s.list_securities(end, days)
        self.groups: dict[Group, list[Security]] = defaultdict(list)
        for security in self.securities:
            self.groups[security.group].append(security)
        self.trough = self.open_day(days - int(rng.integers(105, 140)))
        self.peak = self.open_day(self.trough - int(rng.integers(30, 45)))
        self.split_share, self.split_day = self.groups[s.SHARES][0], self.open_day(days - 230)
        self.maturities = {
            each: self.open_day(self.day_of(each.matures))
            for each in self.securities
            if each.matures and each.matures <= end
        }
        self.prices = self._draw_prices(rng)
        self.closes: list[list[float]] = self.prices.tolist()

    def day_of(self, when: date) -> int:
        return (when - self.dates.dates[0]).days

    def open_day(self, day: int) -> int:
        """That day or the next on which the market opens, within the book."""
        return min(self.dates.working[min(max(day, 1), self.today)], self.open_days[-1])

    def price_table(self) -> pd.DataFrame:
        """As quoted, and only until a bond matures."""
        return pd.DataFrame(
            [
                (self.dates.dates[day], each.isin, round(self.closes[day][each.number] * each.quoted_per, 4))
                for day in self.open_days
                for each in self.securities
                if day <= self.maturities.get(each, day)
            ],
            columns=["date", "isin", "close"],
        )

    def _draw_prices(self, rng: np.random.Generator) -> np.ndarray:
        """Shaped (days, securities), in pounds for one unit."""
        days, index = np.arange(self.today + 1), self._draw_index(rng)
        prices = np.empty((len(days), len(self.securities)))
        for each in self.securities:
            group = each.group
            level = group.beta * index + self._wander(rng, group.swing) + group.growth * days / 365
            if group == s.SECTOR_FUNDS:
                level += np.interp(days, self._last_quarter(), (0, np.log(1 - SLUMP)))
            if each.matures:
                par = self.maturities.get(each, self.day_of(each.matures))
                prices[:, each.number] = np.exp(group.growth * np.minimum(days - par, 0) / 365)
            else:
                first = 1 if group.asset_class == AssetClass.BONDS else rng.uniform(3, 60)
                prices[:, each.number] = first * np.exp(level)
        prices[: self.split_day, self.split_share.number] *= SPLIT
        last_open = np.maximum.accumulate(np.where(np.isin(days, self.open_days), days, 0))
        return prices[last_open].round(4)

    def _draw_index(self, rng: np.random.Generator) -> np.ndarray:
        """In logs. It is tied to its trend each month, so that chance makes no second fall."""
        days, top, drop = np.arange(self.today + 1), RISE_A_YEAR * self.peak / 365, np.log(1 - FALL)
        trend = np.interp(days, (0, self.peak, self.trough, self.today), (0, top, top + drop, top + drop / 2))
        ties = sorted({*range(0, self.today, 30), self.peak, self.trough, self.today})
        noise = self._wander(rng, MARKET_SWING)
        return trend + noise - np.interp(days, ties, noise[ties])

    def _wander(self, rng: np.random.Generator, swing: float) -> np.ndarray:
        steps = np.zeros(self.today + 1)
        steps[self.open_days] = rng.normal(0, swing / MARKET_DAYS**0.5, len(self.open_days))
        return steps.cumsum()

    def _last_quarter(self) -> tuple[int, int]:
        """The eve of the last close's quarter, and that close."""
        last = self.open_days[-1]
        return self.day_of(pd.Period(self.dates.dates[last], "Q").start_time.date()) - 1, last
