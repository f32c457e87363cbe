"""Invented securities and their closes. A day is an index into the market's open days."""

from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import date
from itertools import product
from string import digits

import numpy as np

US_HOLIDAYS = {
    2025: "01-01 01-09 01-20 02-17 04-18 05-26 06-19 07-04 09-01 11-27 12-25",
    2026: "01-01 01-19 02-16 04-03 05-25 06-19 07-03 09-07 11-26 12-25",
}
UK_HOLIDAYS = {
    2025: "01-01 04-18 04-21 05-05 05-26 08-25 12-25 12-26",
    2026: "01-01 04-03 04-06 05-04 05-25 08-31 12-25 12-28",
}
PLACES = ["Aldwick", "Brenmoor", "Corvane", "Dunlary", "Elsmark", "Farrowby", "Galdren", "Hexley", "Istrel"]
INDUSTRIES = ["Foods", "Energy", "Bank", "Pharma", "Casinos", "Water", "Mining", "Retail", "Insurance"]
HOUSES = ["Kestwick", "Marlowen", "Northvale", "Quillon"]
# Kind, name, sensitivity to shares and to interest rates, its own volatility, and yield.
FUNDS = [
    ("equity", "Global Equity Index", 1.0, 0, 0.01, 0.018),
    ("equity", "Equity Income", 0.85, 0, 0.04, 0.035),
    ("equity", "International Growth", 1.05, 0, 0.05, 0.008),
    ("fixed", "Corporate Bond", 0.08, 1.0, 0.01, 0.042),
    ("fixed", "Short Duration Income", 0.02, 0.4, 0.005, 0.038),
    ("mixed", "Balanced 60", 0.6, 0.4, 0.01, 0.022),
]


@dataclass(eq=False)
class Security:
    kind: str
    name: str
    ticker: str
    code: str  # A CUSIP or an ISIN.
    closes: list  # As quoted. None before issue and after maturity.
    is_listed: bool
    cents: int  # What one unit is worth at a quote of 1: 100, but 1 for pence and for bonds.
    lot: float
    income: dict = field(default_factory=dict)  # Cents a unit, by day.
    splits: dict = field(default_factory=dict)
    matures: int | None = None

    def worth(self, quantity, day):
        return round(quantity * self.closes[day] * self.cents)


def check_digit(values):
    """Luhn's digit, with every second value doubled from the last."""
    return str(-sum(sum(divmod(v * (2 - i % 2), 10)) for i, v in enumerate(reversed(values))) % 10)


class Market:
    def __init__(self, rng, is_us):
        self.rng, self.is_us, self.noise = rng, is_us, np.random.default_rng(rng.getrandbits(32))
        holidays = US_HOLIDAYS if is_us else UK_HOLIDAYS
        closed = [f"{year}-{day}" for year, days in holidays.items() for day in days.split()]
        days = np.arange("2024-12-31", "2027-01-01", dtype="datetime64[D]")
        self.dates = days[np.is_busday(days, holidays=closed)].tolist()
        self.last, self.year = len(self.dates) - 1, self.day("2026-01-01")
        self.trough, self.securities = self.day("2026-04-14"), []
        shares = self.path(
            0.11, {"2026-02-20": 1.21, "2026-04-14": 0.94, "2026-09-30": 1.2, "2026-12-31": 1.25}
        )
        rates = self.path(0.04, {"2026-12-31": 1.01})
        technology = self.path(0.22, {"2026-09-30": 1.3, "2026-12-31": 0.9})
        self.add_shares(shares)
        for house, (kind, name, beta, duration, own, payout) in product(HOUSES, FUNDS):
            path = beta * shares + duration * rates + self.path(own)
            self.add_fund(kind, f"{house} {name}", path, payout, is_listed=house in HOUSES[:2])
        for house, name in zip(
            HOUSES, ["Technology", "Semiconductor", "Disruptive Innovation"], strict=False
        ):
            self.add_fund("theme", f"{house} {name}", 1.3 * shares + technology + self.path(0.08), 0, True)
        for multiple, name in [
            (3, "Daily 500 Bull 3X"),
            (2, "2x Long Index"),
            (-2, "Daily -2x Inverse Index"),
        ]:
            path = np.log1p(multiple * np.expm1(np.diff(shares, prepend=0))).cumsum()
            self.add_fund("leveraged", f"Torvex {name}", path, 0, True)
        self.add_bonds(rates)
        if is_us:
            self.sweep = self.add("money", "Quillon Government Money Market", [1.0] * len(self.dates), False)
        else:
            self.add_fund(
                "money", "Quillon Sterling Liquidity", np.linspace(0, 0.08, len(self.dates)), 0, False
            )

    def day(self, when):
        """The first market day on or after an ISO date."""
        return bisect_left(self.dates, date.fromisoformat(when))

    def monthly(self, day_of_month, every=1, first=0):
        return [
            self.day(f"{2025 + m // 12}-{m % 12 + 1:02}-{day_of_month:02}") for m in range(first, 24, every)
        ]

    def of(self, *kinds):
        return [security for security in self.securities if security.kind in kinds]

    def path(self, volatility, levels=None):
        """A random walk in logs from 0, bent to pass through the levels given by date."""
        walk = np.append(0, self.noise.normal(0, volatility / 252**0.5, self.last).cumsum())
        if not levels:
            return walk
        days = [0, *map(self.day, levels)]
        return walk + np.interp(range(len(walk)), days, np.log([1, *levels.values()]) - walk[days])

    def add(self, kind, name, closes, is_listed, cents=100):
        code = "".join(self.rng.choices(digits, k=8))
        code = code if self.is_us else f"GB00B{code[:6]}"
        values = "".join(str(int(character, 36)) for character in code)
        ticker, lot = "", 1000
        if kind not in ("bond", "bill"):
            ticker = name[0] + "".join(self.rng.choices("BDGJKQVWYZ", k=2))
            while any(other.ticker.startswith(ticker) for other in self.securities):
                ticker = name[0] + "".join(self.rng.choices("BDGJKQVWYZ", k=2))
            ticker += "Q" if is_listed else "XX" if kind == "money" else "IX"
            ticker, lot = ticker[: 3 if kind == "share" else 5], 1 if is_listed else 0.001
        code += check_digit([int(value) for value in values])
        self.securities.append(Security(kind, name, ticker, code, closes, is_listed, cents, lot))
        return self.securities[-1]

    def pay_income(self, security, payout, every):
        for day in self.monthly(self.rng.randint(3, 27), every, self.rng.randrange(every)):
            security.income[day] = round(security.closes[day] * security.cents * payout * every / 12, 2)

    def add_shares(self, market):
        rng = self.rng
        for number, (place, industry) in enumerate(rng.sample(list(product(PLACES, INDUSTRIES)), 36)):
            own = self.path(rng.uniform(0.12, 0.24), {"2026-12-31": rng.uniform(0.75, 1.25)})
            if number == 0:
                own = self.path(0.25, {"2026-04-14": 1.0, "2026-12-31": 0.3})
            start = rng.uniform(25, 240) if self.is_us else rng.uniform(150, 3200)
            closes = start * np.exp(rng.uniform(0.7, 1.25) * market + own)
            splits = {rng.randrange(40, self.last - 20): rng.choice([2, 3, 4])} if number % 9 == 1 else {}
            for day, ratio in splits.items():
                closes[:day] *= ratio
            name = f"{place} {industry} " + (
                rng.choice(["Inc", "Corp", "Co"]) if self.is_us else "plc Ord 10p"
            )
            share = self.add("share", name, closes.round(2).tolist(), True, 100 if self.is_us else 1)
            share.splits = splits
            if number % 4:
                self.pay_income(share, rng.uniform(0.01, 0.045), 3 if self.is_us else 6)
        self.failing = self.securities[0]

    def add_fund(self, kind, name, path, payout, is_listed):
        is_accumulating = not payout or (not self.is_us and not is_listed and self.rng.random() < 0.5)
        if self.is_us:
            name += " ETF" if is_listed else " Fund Cl A"
        else:
            name += " UCITS ETF" if is_listed else " Fund I Acc" if is_accumulating else " Fund I Inc"
        is_unit = not self.is_us and not is_listed
        closes = self.rng.uniform(*((1, 6) if is_unit else (15, 110))) * np.exp(path)
        if is_accumulating:
            closes *= np.exp(np.linspace(0, 2 * payout, len(path)))
        fund = self.add(kind, name, closes.round(4 if is_unit else 2).tolist(), is_listed)
        if not is_accumulating:
            self.pay_income(fund, payout, 1 if kind == "fixed" and self.is_us else 3)

    def add_bonds(self, rates):
        state, style = ("US Treasury", "%m/%d/%Y") if self.is_us else ("UK Treasury", "%d/%m/%Y")
        for year, month in [(2025, 9), (2026, 6), (2026, 12), (2028, 6), (2030, 9), (2032, 12)]:
            due, coupon = date(year, month, 15), self.rng.randrange(22, 42) / 8
            left = np.array([(due - day).days / 365 for day in self.dates])
            closes = (100 + left * (coupon - 4.2 + 18 * rates)).round(3).tolist()
            issuer = state if month != 6 else f"{self.rng.choice(PLACES)} Power"
            bond = self.add("bond", f"{issuer} {coupon:g}% {due:{style}}", closes, False, 1)
            bond.income = dict.fromkeys(self.monthly(15, 6, (month - 1) % 6), coupon / 2)
            self.set_maturity(bond, due)
        issued = 0
        for due in [*(self.dates[day] for day in self.monthly(10, 3, 1)), date(2027, 2, 10)]:
            closes = [round(100 - 4 * (due - day).days / 365, 3) for day in self.dates]
            bill = self.add(
                "bill", f"{state} Bill 0% {due:{style}}", [None] * issued + closes[issued:], False, 1
            )
            self.set_maturity(bill, due)
            issued = bill.matures

    def set_maturity(self, bond, due):
        bond.matures = self.day(due.isoformat())
        if bond.matures <= self.last:
            bond.closes[bond.matures :] = [100.0] + [None] * (self.last - bond.matures)
