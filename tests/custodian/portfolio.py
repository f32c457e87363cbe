"""One client's accounts, kept day by day. Money is in whole cents or pence."""

from collections import Counter, namedtuple
from dataclasses import dataclass, field
from math import prod

# Quantity and amount are signed as the account sees them. A levy is a regulator's fee or stamp duty.
Row = namedtuple(
    "Row",
    "day account kind amount security quantity price commission levy party by",
    defaults=(None, 0, None, 0, 0, "", ""),
)
TRADES = {"buy", "sell", "reinvest", "sweep_in", "sweep_out"}
COSTS = {"fee", "margin_interest"}
CASH_FLOWS = {"deposit", "plan", "withdrawal", "drawdown", "payment", "cheque", "card"}
TRANSFERS = {"transfer_in", "transfer_out"}


@dataclass(eq=False)
class Account:
    kind: str  # Taxable, sheltered or pension.
    cash: int = 0  # With the sweep fund, and negative when borrowing.
    swept: int = 0
    positions: dict = field(default_factory=dict)
    number: str = ""


class Portfolio:
    def __init__(self, client_id, market, rng):
        self.id, self.market, self.rng = client_id, market, rng
        others = rng.sample(["taxable", "sheltered", "pension"], rng.choice([0, 1, 1, 2]))
        self.accounts = [Account(kind) for kind in ["taxable", *others]]
        self.main = self.accounts[0]
        self.day, self.rows, self.values = 0, [], []
        self.money_in, self.money_out = Counter(), Counter()
        self.ticket = rng.choice([0, 0, 495] if market.is_us else [595, 995, 1195])
        self.may_borrow = False
        self.favourite = None  # A security that is never sold to raise cash.

    def value(self, account=None):
        accounts = [account] if account else self.accounts
        return sum(a.cash + sum(s.worth(q, self.day) for s, q in a.positions.items()) for a in accounts)

    def held(self, *kinds):
        return [(a, s) for a in self.accounts for s in a.positions if s.kind in kinds]

    def post(self, account, kind, amount, security=None, quantity=0, **details):
        if not amount and not quantity:
            return
        self.rows.append(Row(self.day, account, kind, amount, security, quantity, **details))
        account.cash += amount
        if quantity:
            account.positions[security] = round(account.positions.get(security, 0) + quantity, 3)
            if not account.positions[security]:
                del account.positions[security]
        if kind in CASH_FLOWS or kind in TRANSFERS:
            flow = security.worth(quantity, self.day) if quantity else amount
            (self.money_in if flow > 0 else self.money_out)[self.day] += abs(flow)

    def quote(self, security):
        """Funds deal at the close, and listed securities near it."""
        close = security.closes[self.day]
        return round(close * self.rng.gauss(1, 0.002), 2) if security.is_listed else close

    def commission(self, security, amount, rate):
        return round(amount * rate) or self.ticket * security.is_listed

    def buy(self, account, security, budget, rate=0, by="adviser", kind="buy"):
        """Spend up to the budget, charges included. `rate` is a commission in place of the flat one."""
        budget = int(budget if self.may_borrow else min(budget, account.cash))
        is_reinvestment = kind == "reinvest"
        price = self.quote(security)
        commission = 0 if is_reinvestment else self.commission(security, budget / (1 + rate), rate)
        duty = 0.005 if security.kind == "share" and not self.market.is_us else 0
        lot = 0.001 if is_reinvestment and self.market.is_us else security.lot
        quantity = round((budget - commission) / (1 + duty) / (price * security.cents) // lot * lot, 3)
        if quantity <= 0:
            return
        cost = budget - commission if lot < 1 else round(quantity * price * security.cents)
        levy = min(round(cost * duty), budget - commission - cost)
        details = {
            "price": price,
            "commission": commission,
            "levy": levy,
            "by": "" if is_reinvestment else by,
        }
        self.post(account, kind, -cost - commission - levy, security, quantity, **details)

    def sell(self, account, security, share=1, rate=0, by="adviser"):
        """Sell a share of a position, and return the proceeds."""
        quantity, price = account.positions.get(security, 0), self.quote(security)
        if share < 1:
            quantity = min(quantity, round(-(-quantity * share // security.lot) * security.lot, 3))
        gross = round(quantity * price * security.cents)
        commission = self.commission(security, gross, rate)
        levy = round(gross * 0.00002) if self.market.is_us and security.is_listed else 0
        if gross <= commission + levy:
            return 0
        details = {"price": price, "commission": commission, "levy": levy, "by": by}
        self.post(account, "sell", gross - commission - levy, security, -quantity, **details)
        return gross - commission - levy

    def raise_cash(self, account, amount, by="adviser"):
        """Sell until the account has the amount: the largest holding for a small sum, else some of each."""
        if account.cash >= amount:
            return
        liquid = {s: s.worth(q, self.day) for s, q in account.positions.items() if s.matures is None}
        liquid.pop(self.favourite, None)
        needed = 1.02 * (amount - account.cash) + 20_000
        if needed < 0.03 * sum(liquid.values()):
            largest = max(liquid, key=liquid.get)
            liquid = {largest: liquid[largest]}
        for security in liquid:
            self.sell(account, security, needed / max(1, sum(liquid.values())), by=by)

    def move(self, source, target, amount):
        self.raise_cash(source, amount)
        amount = max(0, min(amount, source.cash))
        self.post(source, "move_out", -amount, party=target)
        self.post(target, "move_in", amount, party=source)

    def gather(self, amount, by="adviser"):
        """Get cash into the main account, from the others if need be, and return how much there is."""
        self.raise_cash(self.main, amount, by)
        for account in self.accounts[1:]:
            if self.main.cash < amount:
                self.move(account, self.main, int(amount) - self.main.cash)
        return max(0, min(int(amount), self.main.cash))

    def pay(self, kind, amount, party):
        amount = amount if self.may_borrow else self.gather(amount, by="client")
        self.post(self.main, kind, -amount, party=party)

    def close_day(self):
        for account in self.accounts if self.market.is_us else []:
            self.sweep(account, max(account.cash, 0) - account.swept)
        self.values.append(self.value())

    def sweep(self, account, amount, kind=None):
        if amount:
            kind = kind or ("sweep_in" if amount > 0 else "sweep_out")
            self.rows.append(Row(self.day, account, kind, -amount, self.market.sweep, amount / 100, 1.0))
            account.swept += amount

    def return_since(self, first):
        days = range(first, len(self.values))
        pairs = [(self.values[d] + self.money_out[d], self.values[d - 1] + self.money_in[d]) for d in days]
        return prod(end / start for end, start in pairs if start) - 1

    def figures(self):
        """The year's figures. Nothing moves while the market is closed, so those days are left out."""
        first = self.market.year
        rows = [row for row in self.rows if row.day >= first]
        costs = sum(row.commission - row.amount * (row.kind in COSTS) for row in rows)
        costs += sum(row.levy for row in rows) if self.market.is_us else 0
        return {
            "value": f"{self.values[-1] / 100:.2f}",
            "return": f"{self.return_since(first):.8f}",
            "trades": sum(row.kind in TRADES for row in rows),
            "deposits": f"{sum(v for day, v in self.money_in.items() if day >= first) / 100:.2f}",
            "withdrawals": f"{sum(v for day, v in self.money_out.items() if day >= first) / 100:.2f}",
            "costs": f"{costs / 100:.2f}",
        }
