"""One account: its cash, its positions, and the rows that each change leaves."""

from collections.abc import Callable
from typing import NamedTuple

from pipeline.core.activity import Activity, AssetClass
from pipeline.simulation.portfolios.market import Market
from pipeline.simulation.portfolios.securities import Security

CLIENT, ADVISER, AUTOMATIC = "Client", "Adviser", "Automatic"
SMALLEST_TRADE = 50
WHOLE_UNITS = (AssetClass.SHARES, AssetClass.BONDS)
Model = dict[Security, float]  # Shares of an account's value. The rest is cash.


class Row(NamedTuple):
    day: int
    account: str
    activity: Activity
    text: str
    security: Security | None
    quantity: float
    commission: float
    amount: float  # Cash in is positive.
    balance: float
    placed_by: str | None
    flow: float  # What came into the client's portfolio from outside it, in cash or in kind.


class Account:
    """It acts on the day that `clock` gives, at that day's close. `weight` is its share of the opening value."""

    def __init__(self, number: str, weight: float, market: Market, clock: Callable[[], int]) -> None:
        self.number, self.weight, self._market, self._clock = number, weight, market, clock
        self.model: Model = {}
        self.held: dict[Security, float] = {}
        self.cash = 0.0
        self.commission = 0.0  # As a share of each trade.
        self.rows: list[Row] = []

    def price(self, security: Security) -> float:
        return self._market.closes[self._clock()][security.number]

    def values(self) -> dict[Security, float]:
        closes = self._market.closes[self._clock()]
        return {each: quantity * closes[each.number] for each, quantity in self.held.items()}

    @property
    def value(self) -> float:
        return self.cash + sum(self.values().values())

    @property
    def cash_share(self) -> float:
        """What the model leaves in cash. Below 0, the account borrows."""
        return 1 - sum(self.model.values())

    def units(self, security: Security, pounds: float) -> float:
        return round(pounds / self.price(security), 0 if security.group.asset_class in WHOLE_UNITS else 3)

    def enter(
        self,
        activity: Activity,
        text: str,
        amount: float = 0,
        security: Security | None = None,
        quantity: float = 0,
        commission: float = 0,
        by: str | None = None,
        flow: float = 0,
    ) -> None:
        amount = round(amount, 2)
        if not (amount or quantity):
            return
        self.cash = round(self.cash + amount, 2)
        if security and quantity:
            self.held[security] = round(self.held.get(security, 0) + quantity, 3)
            if not self.held[security]:
                del self.held[security]
        day = self._clock()
        self.rows.append(
            Row(day, self.number, activity, text, security, quantity, commission, amount, self.cash, by, flow)
        )

    def trade(self, security: Security, pounds: float, by: str) -> None:
        """Buy, or with a negative sum sell, up to all that is held."""
        quantity = max(self.units(security, pounds), -self.held.get(security, 0))
        if abs(pounds) >= SMALLEST_TRADE and quantity:
            self._enter_trade(security, quantity, by)

    def sell_all(self, security: Security, by: str) -> None:
        if security in self.held:
            self._enter_trade(security, -self.held[security], by)

    def switch(self, old: Security, new: Security, by: str) -> None:
        before = self.cash
        self.sell_all(old, by)
        self.trade(new, (self.cash - before) / (1 + self.commission), by)
        self.model[new] = self.model.pop(old, 0) + self.model.get(new, 0)

    def transfer(self, security: Security, quantity: float, text: str) -> None:
        """In kind, from another firm or to one."""
        activity = Activity.TRANSFER_IN if quantity > 0 else Activity.TRANSFER_OUT
        self.enter(activity, text, 0, security, quantity, flow=quantity * self.price(security))

    def rebalance(self, by: str) -> None:
        value = self.value
        for security, gap in self._gaps(value):
            if security not in self.model:
                self.sell_all(security, by)
            elif abs(gap) > 0.003 * value:
                self.trade(security, gap, by)

    def invest(self, pounds: float, by: str) -> None:
        """Buy what is furthest below the model."""
        for security, gap in reversed(self._gaps(self.value)):
            spent = min(max(gap, 0), pounds)
            self.trade(security, spent / (1 + self.commission), by)
            pounds -= spent

    def raise_cash(self, pounds: float, by: str) -> None:
        """Sell what is furthest above the model."""
        wanted = self.cash + pounds
        for security, gap in self._gaps((self.value - wanted) / (sum(self.model.values()) or 1)):
            if self.cash >= wanted:
                break
            needed = (wanted - self.cash) / (1 - self.commission) + self.price(security) + SMALLEST_TRADE
            self.trade(security, -min(needed, max(-gap, needed / 4)), by)

    def _gaps(self, value: float) -> list[tuple[Security, float]]:
        """What each holding lacks in an account of that value, the most overweight first."""
        values = self.values()
        gaps = {each: self.model.get(each, 0) * value - values.get(each, 0) for each in self.model | values}
        return sorted(gaps.items(), key=lambda gap: gap[1])

    def _enter_trade(self, security: Security, quantity: float, by: str) -> None:
        pounds = quantity * self.price(security)
        commission = round(abs(pounds) * self.commission, 2)
        activity, verb = (Activity.BUY, "Bought") if quantity > 0 else (Activity.SELL, "Sold")
        text = f"{verb} {security.name}"
        self.enter(activity, text, -pounds - commission, security, quantity, commission, by)
