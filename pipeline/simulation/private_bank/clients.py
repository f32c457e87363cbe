"""Who banks here: the archetypes, and one client's means."""

from dataclasses import dataclass
from typing import NamedTuple


class Archetype(NamedTuple):
    share: float
    ages: tuple[int, int]
    income: tuple[float, float]  # Pounds a year after tax, without the portfolio.
    wealth: tuple[float, float]  # The portfolio, in years of income.
    drawdown: float  # The share of the portfolio taken each year.
    instruments: int
    trades: int


ARCHETYPES = {
    "executive": Archetype(0.25, (36, 61), (120_000, 420_000), (3, 10), 0, 24, 70),
    "partner": Archetype(0.15, (41, 63), (200_000, 650_000), (3, 9), 0, 14, 18),
    "owner": Archetype(0.16, (40, 70), (150_000, 600_000), (8, 25), 0, 42, 150),
    "landlord": Archetype(0.10, (45, 76), (90_000, 260_000), (3, 8), 0, 6, 5),
    "retiree": Archetype(0.26, (67, 92), (55_000, 130_000), (12, 40), 0.025, 16, 9),
    "heir": Archetype(0.08, (24, 44), (45_000, 120_000), (40, 120), 0.018, 55, 30),
}


@dataclass(frozen=True)
class Client:
    id: str
    first_name: str
    surname: str
    household: str
    manager: str
    archetype: str
    age: int
    income: float
    assets: int
    instruments: int
    trades: int
    risk_profile: str
    vulnerable: bool
    attorney: str
    review_in: int  # Days after the last.
    style: int  # Which bank's wording their statements have.
    joint: bool  # Whether the household has a joint account.

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.surname}"

    @property
    def drawdown(self) -> float:
        return self.assets * ARCHETYPES[self.archetype].drawdown

    @property
    def yearly_means(self) -> float:
        """What they can spend in a year, after tax, for good."""
        return self.income + self.drawdown
