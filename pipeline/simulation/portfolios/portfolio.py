"""One client's portfolio as it is planned and then lived: the verbs that ordinary life and stories share."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pipeline.core.activity import Activity
from pipeline.simulation.portfolios import securities as s
from pipeline.simulation.portfolios.account import ADVISER, CLIENT, Account, Model
from pipeline.simulation.portfolios.market import Market
from pipeline.simulation.portfolios.securities import Group, Security
from pipeline.simulation.private_bank.clients import Client
from pipeline.simulation.private_bank.households import RISK_PROFILES
from pipeline.simulation.sampling import Sampler

EQUITY_SHARES = dict(zip(RISK_PROFILES, (0.2, 0.35, 0.55, 0.75, 0.9), strict=True))
ACCOUNT_WEIGHTS = ((1,), (0.8, 0.2), (0.65, 0.15, 0.2))
CASH_SHARE = 0.025


class Step(NamedTuple):
    day: int
    action: Callable[..., object]
    arguments: tuple[Any, ...]
    tag: str


class Portfolio:
    """Steps are planned with `on`, and `live` takes them in order of day. Until then it is day 0, and a change to
    `size` or to an account's model changes how the portfolio opens.

    Ordinary steps are tagged "upkeep", "rebalance", "switches", "saving", "drawdown" or "bank".
    """

    def __init__(self, client: Client, market: Market, rng: Sampler) -> None:
        self.client, self.market, self.rng, self.today, self.day = client, market, rng, market.today, 0
        self.size = float(client.assets)
        self.by = CLIENT if rng.chance(0.25) else ADVISER  # Who usually places the trades.
        self.reinvests = rng.chance(0.15)
        self.accounts: list[Account] = []
        for weight in rng.choice(ACCOUNT_WEIGHTS):
            self.open_account(weight)
        self.main = self.accounts[0]
        self.main.commission = rng.choice((0, 0.001, 0.0025))
        self.equity = EQUITY_SHARES[client.risk_profile] + rng.uniform(-0.06, 0.06)
        self.choose_models(self.equity, shares=client.instruments // 2 if rng.chance(0.45) else 0)
        self._steps: list[Step] = []

    @property
    def value(self) -> float:
        return sum(account.value for account in self.accounts)

    def on(
        self, days: int | Sequence[int], action: Callable[..., object], *arguments: Any, tag: str = ""
    ) -> None:
        """Plan a step for each day, or for the next on which the market opens."""
        for day in [days] if isinstance(days, int) else days:
            if 0 < day <= self.today:
                self._steps.append(Step(self.market.open_day(day), action, arguments, tag))

    def stop(self, *tags: str, start: int = 0) -> None:
        self._steps = [step for step in self._steps if step.tag not in tags or step.day < start]

    def ago(self, least: int, most: int) -> int:
        return self.today - self.rng.randint(least, most)

    def monthly(self, start: int = 0, every: int = 1) -> list[int]:
        return self.market.dates.monthly(self.rng.randint(1, 28), start)[::every]

    def pick(self, group: Group) -> Security:
        """One that no account holds or aims to, if there is one."""
        every = self.market.groups[group]
        taken = {each for account in self.accounts for each in account.model | account.held}
        others = [each for each in every if each not in taken]
        return self.rng.choice(others or every)

    def open_account(self, weight: float) -> Account:
        number = f"{5 + len(self.accounts)}0{self.client.id[-6:]}"
        self.accounts.append(Account(number, weight, self.market, lambda: self.day))
        return self.accounts[-1]

    def keep_one_account(self) -> None:
        self.accounts, self.main.weight = [self.main], 1

    def choose_models(self, equity: float, shares: int = 0) -> None:
        """With that share in equities. The main account holds about `shares` companies beside its funds."""
        rng, safe = self.rng, max(1 - CASH_SHARE - equity, 0)
        direct = equity * min(shares / 20, 0.8)
        self.main.model = (
            self._spread(s.SHARES, shares - shares // 5, direct * 0.8)
            | self._spread(s.US_SHARES, shares // 5, direct * 0.2)
            | self._spread(s.EQUITY_FUNDS, rng.randint(2, 4), (equity - direct) * 0.6)
            | self._spread(s.TRACKERS, 1, (equity - direct) * 0.4)
            | self._spread(s.BOND_FUNDS, rng.randint(1, 3), safe * 0.65)
            | self._spread(s.BONDS, rng.randint(1, 2), safe * 0.25)
            | self._spread(rng.choice((s.MONEY_FUNDS, s.COMMODITIES, s.MIXED_FUNDS)), 1, safe * 0.1)
        )
        for account in self.accounts[1:]:
            account.model = self._spread(s.TRACKERS, 1, equity) | self._spread(s.BOND_FUNDS, 1, safe)

    def aim(self, security: Security | None, share: float) -> None:
        """Give a security, or cash, that share of the main account's model. The rest make room."""
        others = {each: weight for each, weight in self.main.model.items() if each != security}
        scale = (1 - CASH_SHARE - share) / sum(others.values())
        self.main.model = {each: weight * scale for each, weight in others.items()}
        if security and share:
            self.main.model[security] = share

    def shift(self, security: Security | None, share: float, by: str) -> None:
        self.aim(security, share)
        self.main.rebalance(by)

    def rebalance(self, by: str) -> None:
        for account in self.accounts:
            account.rebalance(by)

    def deposit(self, pounds: float, by: str | None) -> None:
        """The client's own cash. It is invested if someone places the trades."""
        self.main.enter(Activity.DEPOSIT, "Deposit from nominated bank account", pounds, flow=pounds)
        if by:
            self.main.invest(pounds, by)

    def withdraw(self, pounds: float) -> None:
        self._pay_out(Activity.WITHDRAWAL, "Withdrawal to nominated bank account", pounds, self.by)

    def pay(self, payee: str, pounds: float) -> None:
        self._pay_out(Activity.PAYMENT, f"Payment to {payee}", pounds, CLIENT)

    def move(self, source: Account, target: Account, pounds: float) -> None:
        """Between the client's own accounts."""
        source.raise_cash(pounds, self.by)
        source.enter(Activity.TRANSFER_OUT, f"Transfer to account {target.number}", -pounds)
        target.enter(Activity.TRANSFER_IN, f"Transfer from account {source.number}", pounds)

    def live(self) -> None:
        """Open the accounts, in a row for each position on day 0, and take the steps."""
        for account in self.accounts:
            pounds = self.size * account.weight
            for security, share in account.model.items():
                account.transfer(security, account.units(security, pounds * share), "Opening position")
            account.enter(Activity.DEPOSIT, "Opening cash", pounds * account.cash_share)
        for step in sorted(self._steps, key=lambda step: step.day):
            self.day = step.day
            step.action(*step.arguments)

    def _spread(self, group: Group, count: int, share: float) -> Model:
        if not (count and share):
            return {}
        chosen = self.rng.sample(self.market.groups[group], count)
        return dict(zip(chosen, self.rng.split(share, count), strict=True))

    def _pay_out(self, activity: Activity, text: str, pounds: float, by: str) -> None:
        """A small sum comes from cash. A large one is raised by sales, in the other accounts too if need be."""
        main = self.main
        if pounds > 0.7 * main.value:
            share = min(pounds / self.value, 0.9)
            for account in self.accounts[1:]:
                self.move(account, main, round(account.value * share, 2))
        spare = main.cash - main.value * CASH_SHARE
        if pounds > main.cash / 2:
            main.raise_cash(max(pounds - max(spare, 0), 0), by)
        main.enter(activity, text, -pounds, flow=-pounds)
