"""Invented securities, in groups of like ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle, product

from pipeline.core.activity import AssetClass
from pipeline.simulation.files import SIMULATED_ISIN
from pipeline.simulation.names import SIGNS

HOUSES = ("Aldermoor", "Kestrel", "Northvale", "Pennant")
TRADES = (
    "Supermarkets", "Pharmaceuticals", "Casinos", "Mining", "Insurance Group", "Energy", "Airways", "Breweries",
    "Software", "Engineering", "Hotels",
)  # fmt: skip


@dataclass(frozen=True)
class Group:
    asset_class: AssetClass
    beta: float  # How far it moves with the market.
    swing: float  # Its own yearly volatility.
    income: float = 0  # A year's dividends or coupons, as a share of its price.
    growth: float = 0  # A year's, apart from the market's.
    country: str = "GB"


SHARES = Group(AssetClass.SHARES, 1, 0.2, 0.03)
US_SHARES = Group(AssetClass.SHARES, 1.15, 0.25, 0.012, country="US")
TRACKERS = Group(AssetClass.EQUITY_FUND, 1, 0.01, country="IE")
EQUITY_FUNDS = Group(AssetClass.EQUITY_FUND, 1, 0.05, 0.025)
SECTOR_FUNDS = Group(AssetClass.EQUITY_FUND, 1.1, 0.08)  # These slump in the last quarter.
MIXED_FUNDS = Group(AssetClass.MIXED_FUND, 0.55, 0.02, growth=0.015)
BOND_FUNDS = Group(AssetClass.BOND_FUND, 0.08, 0.035, 0.04)
BONDS = Group(AssetClass.BONDS, 0, 0.03, 0.04)
MATURING = Group(AssetClass.BONDS, 0, 0, 0.02, 0.02)
BILLS = Group(AssetClass.BONDS, 0, 0, growth=0.04)
MONEY_FUNDS = Group(AssetClass.CASH, 0, 0, growth=0.04)
LEVERAGED = Group(AssetClass.LEVERAGED, 3, 0.03, growth=-0.08, country="IE")
INVERSE = Group(AssetClass.LEVERAGED, -2, 0.03, growth=-0.06, country="IE")
CRYPTO = Group(AssetClass.CRYPTO, 1.5, 0.6, country="JE")
COMMODITIES = Group(AssetClass.OTHER, 0, 0.14, growth=0.04, country="JE")

FUNDS = {
    TRACKERS: ("Global Equity Index Fund Acc", "All-World Equity UCITS ETF"),
    EQUITY_FUNDS: (
        "UK Equity Income Fund Inc", "North American Equity Fund Inc", "European Equity Fund Inc",
        "Emerging Markets Equity Fund Inc",
    ),
    SECTOR_FUNDS: ("Biotechnology Equity Fund Acc",),
    MIXED_FUNDS: ("Multi-Asset Balanced Fund Acc",),
    BOND_FUNDS: ("Sterling Corporate Bond Fund Inc", "UK Gilt Index Fund Inc", "Global Bond Fund Inc"),
    MONEY_FUNDS: ("Sterling Money Market Fund Acc",),
    LEVERAGED: ("UK 100 3x Daily Leveraged ETP",),
    INVERSE: ("US 500 2x Daily Short ETF",),
    CRYPTO: ("Physical Bitcoin ETP",),
    COMMODITIES: ("Physical Gold ETC",),
}  # fmt: skip
BILL_DAYS = 91


@dataclass(frozen=True, eq=False)
class Security:
    number: int
    isin: str
    name: str
    group: Group
    matures: date | None

    @property
    def quoted_per(self) -> int:
        """A bond's price is for 100 of face value."""
        return 100 if self.group.asset_class == AssetClass.BONDS else 1


def list_securities(end: date, days: int) -> list[Security]:
    return [
        Security(number, _isin(group.country, number), name, group, matures)
        for number, (group, name, matures) in enumerate(_names(end, days))
    ]


def _names(end: date, days: int) -> Iterator[tuple[Group, str, date | None]]:
    for sign, trade in zip(SIGNS, cycle(TRADES)):
        yield SHARES, f"{sign.title()} {trade} PLC Ord 25p", None
    for sign, trade in zip(SIGNS[::4], TRADES[::-1], strict=False):
        yield US_SHARES, f"{sign.title()} American {trade} Inc Common Stock", None
    for group, funds in FUNDS.items():
        for house, fund in product(HOUSES, funds):
            yield group, f"{house} {fund}", None
    for years in range(2, 14, 2):
        yield BONDS, f"UK Treasury 4% Gilt {end.year + years}", None
    for day in (end - timedelta(ago) for ago in (12, 33)):
        yield MATURING, f"UK Treasury 2% Gilt {day:%d/%m/%Y}", day
    for day in (end - timedelta(ago) for ago in range(days - 40, -BILL_DAYS, -BILL_DAYS)):
        yield BILLS, f"UK Treasury Bill 0% {day:%d/%m/%Y}", day


def _isin(country: str, number: int) -> str:
    """With Luhn's check digit."""
    body = f"{country}{SIMULATED_ISIN}{number * 7919 % 10_000:04}"
    digits = "".join(str(int(character, 36)) for character in body)
    doubled = "".join(str(int(digit) * (2 - place % 2)) for place, digit in enumerate(reversed(digits)))
    return f"{body}{-sum(map(int, doubled)) % 10}"
