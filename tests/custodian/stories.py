"""Stories of harm, events, and the ordinary lives that look like harm. `habits` says how one runs."""

from itertools import cycle, islice

from .habits import add_to_mix, choose_mix, invest, rounded, some_days, spread

RISKY = ("share", "equity", "theme", "mixed")


def recent_day(c, earliest, latest):
    """A day between two distances, in market days, from the end."""
    return c.market.last - c.rng.randint(latest, earliest)


def switch(c, account, old, rate=0, by="adviser"):
    """Replace a position with another of its kind, and return the money moved."""
    choices = [
        s for s in c.market.of(old.kind) if s not in account.positions and s.is_listed == old.is_listed
    ]
    proceeds = c.sell(account, old, rate=rate * old.is_listed, by=by)
    c.buy(account, c.rng.choice(choices or [old]), proceeds, rate, by)
    return proceeds


def keep_trading(c, turnover, first, rate, by):
    budget = 0
    for day in range(first, c.market.last):
        yield day
        budget += turnover * c.value() / 252
        while budget > 0 and c.rng.random() < 0.85:
            budget -= switch(c, *c.rng.choice(c.held("share", "equity", "fixed")), rate, by)


def round_trips(c, account, count, share, first):
    for day in some_days(c, count, first, c.market.last - 8):
        yield day
        security = c.rng.choice([s for s in c.market.of("share") if s not in account.positions])
        stake = share * c.value(account) * c.rng.uniform(0.7, 1.2)
        c.raise_cash(account, stake, by="client")
        c.buy(account, security, stake, by="client")
        yield min(c.day + c.rng.randint(1, 6), c.market.last)
        c.sell(account, security, by="client")


def draw(c, yearly_share, first_month=0):
    c.age, amount = c.rng.randint(62, 88), None
    for day in c.market.monthly(c.rng.randint(1, 25), first=first_month):
        yield day
        amount = amount or rounded(c.value() * yearly_share / 12)
        c.pay("drawdown", amount, c.name)


def one_payment(c, day, low, high, kind, party):
    yield day
    amount = c.gather(rounded(c.value() * c.rng.uniform(low, high)), by="client")
    invested, c.invests = c.invests, False
    yield day + c.rng.randint(2, 6)
    c.pay(kind, amount, party)
    c.invests = invested


def churning(c):
    choose_mix(c, [3, 4], direct=0.8)
    return keep_trading(
        c, c.rng.uniform(6.5, 12), c.rng.randint(1, 240), c.rng.uniform(0.002, 0.008), "adviser"
    )


def high_costs(c):
    choose_mix(c, [4], direct=1)
    c.size = c.rng.uniform(6e6, 2e7)
    return keep_trading(c, c.rng.uniform(4.8, 5.7), 230, c.rng.uniform(0.023, 0.028), "adviser")


def cautious_overtrading(c):
    choose_mix(c, [0], direct=0.5)
    return keep_trading(c, c.rng.uniform(2.8, 4.5), c.rng.randint(100, 250), 0.006, "adviser")


def sudden_trading(c):
    choose_mix(c, [2, 3], direct=0.7)
    return keep_trading(c, c.rng.uniform(7, 12), recent_day(c, 120, 70), 0, "client")


def in_and_out(c):
    return round_trips(c, c.main, c.rng.randint(16, 32), c.rng.uniform(0.15, 0.3), recent_day(c, 240, 140))


def chasing_losses(c):
    failing, stake, growth = c.market.failing, c.size * c.rng.uniform(0.015, 0.03), c.rng.uniform(1.4, 1.7)
    paid, c.favourite = float("inf"), failing
    for day in range(recent_day(c, 170, 140), c.market.last, 3):
        yield day
        if failing.closes[day] < 0.9 * paid and stake < 0.3 * c.size:
            c.buy(c.main, failing, c.gather(rounded(stake), by="client"), by="client")
            paid, stake = failing.closes[day], stake * growth


def fund_switching(c):
    loaded = [fund for fund in c.market.of("equity", "fixed") if not fund.is_listed]
    c.profile, c.mix = 3, dict.fromkeys(c.rng.sample(loaded, 3), 1 / 3)
    for day in some_days(c, c.rng.randint(6, 10), c.market.year):
        yield day
        funds = [fund for fund in c.main.positions if fund in loaded]
        switch(c, c.main, c.rng.choice(funds), c.rng.uniform(0.025, 0.05))


def mix_above_profile(c):
    choose_mix(c, [0, 1])
    yield recent_day(c, 220, 50)
    choose_mix(c, [c.profile], equity=c.rng.uniform(0.88, 0.98))
    change_holdings(c)


def swings_above_profile(c):
    c.profile, c.mix = c.rng.choice([1, 2]), spread(c, "fixed", 2, 0.4) | spread(c, "theme", 2, 0.6)


def new_concentration(c):
    choose_mix(c, [1, 2, 3])
    share, part = c.rng.choice(c.market.of("share")[1:]), c.rng.uniform(0.13, 0.23)
    for day in some_days(c, 3, recent_day(c, 130, 40)):
        yield day
        c.favourite = share
        c.buy(c.main, share, c.gather(part * c.value(), by="client"), by="client")


def leveraged_funds_held(c):
    choose_mix(c, [1, 2, 3])
    yield recent_day(c, 160, 30)
    stake = c.gather(c.value() * c.rng.uniform(0.12, 0.35), by="client")
    c.buy(c.main, c.rng.choice(c.market.of("leveraged")), stake, by="client")


def growing_margin(c):
    choose_mix(c, [2, 3, 4])
    step = c.rng.uniform(0.04, 0.08)
    for day in c.market.monthly(c.rng.randint(3, 22), first=c.rng.randint(13, 17)):
        yield day
        c.may_borrow, c.invests = True, False
        stake = max(c.main.cash, 0) + step * c.value() * c.rng.uniform(0.6, 1.4)
        c.buy(c.main, c.rng.choice(c.market.of("share", "equity")), stake, by="client")


def panic_sale(c):
    choose_mix(c, [2, 3, 4])
    left = c.rng.choice([0, 0, 0.1, 0.25])
    days = some_days(c, c.rng.randint(1, 3), c.market.trough - 8, c.market.trough + 6)
    for day in days:
        yield day
        c.invests = c.reinvests = False
        for account, security in c.held(*RISKY):
            c.sell(
                account,
                security,
                1 - left ** (1 / len(days)) if left or day == days[-1] else 0.5,
                by="client",
            )


def paying_someone_new(c):
    c.age, count = c.rng.randint(66, 91), c.rng.randint(2, 7)
    payee = c.rng.choice(
        ["Lucas Thornquist", "Nadia Wrexford", "Zentara Global Holdings", "Orvik Asset Recovery"]
    )
    each = c.rng.uniform(0.12, 0.5) / count
    for day in some_days(c, count, recent_day(c, 120, 45)):
        yield day
        c.pay("payment", rounded(c.value() * each * c.rng.uniform(0.6, 1.5)), payee)


def running_out(c):
    return draw(c, c.rng.uniform(0.19, 0.3), c.rng.choice([0, 6, 11]))


def down_a_tenth(c):
    choose_mix(c, [4])
    add_to_mix(c, spread(c, "theme", 3, c.rng.uniform(0.6, 0.8)))


def idle_cash(c):
    c.invests = False
    yield c.rng.randint(60, 230)
    c.gather(c.value() * c.rng.uniform(0.35, 0.6))


def leaving(c):
    yield recent_day(c, 40, 2)
    c.invests = False
    for account in c.accounts[: c.rng.choice([1, 2])]:
        for security, quantity in sorted(account.positions.items(), key=lambda p: p[0].worth(p[1], c.day))[
            1:
        ]:
            c.post(account, "transfer_out", 0, security, -quantity)
    c.raise_cash(c.main, 7500)
    c.post(c.main, "fee", -7500, party="exit")


def uninvested_deposit(c):
    yield recent_day(c, 100, 40)
    c.invests = False
    c.post(c.main, "deposit", rounded(c.value() * c.rng.uniform(0.25, 0.9)), party=c.name)


def review_overdue(c):
    c.reviewed_days_ago = c.rng.randint(480, 1100)


def noted_bond_maturing(c):
    add_to_mix(c, {c.market.of("bond")[2]: c.rng.uniform(0.1, 0.2)})
    c.rolls_bonds = False


def noted_old_concentration(c):
    choose_mix(c, [3, 4], equity=0.6)
    add_to_mix(c, {c.rng.choice(c.market.of("share")[1:]): c.rng.uniform(0.35, 0.55)})


def savings_plan(c):
    c.age, amount = c.rng.randint(28, 58), rounded(c.size * c.rng.uniform(0.002, 0.015))
    for day in c.market.monthly(c.rng.randint(1, 25)):
        yield day
        c.post(c.main, "plan", amount, party=c.name)
        yield day + 1
        invest(c, c.main, amount)


def reinvested_dividends(c):
    choose_mix(c, [2, 3, 4], direct=0.8)
    c.reinvests = True


def change_holdings(c):
    """Trade each account to the client's mix, sales first. Bonds are kept to maturity."""
    mix = {security: weight for security, weight in c.mix.items() if security.matures is None}
    for account in c.accounts:
        now = {s: s.worth(q, c.day) for s, q in account.positions.items() if s.matures is None}
        total = 0.98 * (account.cash + sum(now.values())) / sum(mix.values())
        gaps = {security: total * mix.get(security, 0) - now.get(security, 0) for security in now | mix}
        for security, gap in sorted(gaps.items(), key=lambda pair: pair[1]):
            if gap < -20_000:
                c.sell(account, security, -gap / now[security])
            elif gap > 20_000:
                c.buy(account, security, gap)


def rebalance(c):
    for day in c.market.monthly(c.rng.randint(3, 20), c.rng.choice([3, 6, 12]), c.rng.choice([2, 4, 10])):
        yield day
        change_holdings(c)


def model_change(c):
    yield recent_day(c, 220, 10)
    choose_mix(c, [c.profile])
    change_holdings(c)


def rolling_bills(c):
    choose_mix(c, [0, 1], equity=0.45)
    add_to_mix(c, {c.market.of("bill")[0]: c.rng.uniform(0.4, 0.8)})


def play_account(c):
    c.accounts[1:] = [type(c.main)("taxable")]
    c.weights, c.moves_stock = [1, c.rng.uniform(0.01, 0.035)], False
    return round_trips(c, c.accounts[1], c.rng.randint(40, 70), 0.5, 1)


def one_broad_fund(c):
    c.profile, c.mix = c.rng.choice([3, 4]), {c.rng.choice(c.market.of("equity")[::3]): 1}


def heir_selling_down(c):
    share = c.rng.choice(c.market.of("share")[1:])
    arrives = c.rng.choice([1, c.rng.randint(150, 330)])
    yield arrives
    c.post(c.main, "transfer_in", 0, share, int(c.value() * c.rng.uniform(0.7, 2) / share.worth(1, c.day)))
    for day in range(arrives + 20, c.market.last, c.rng.choice([21, 42])):
        yield day
        invest(c, c.main, c.sell(c.main, share, c.rng.uniform(0.05, 0.1)))


def adventurous_shares(c):
    choose_mix(c, [4], equity=1, direct=1)
    return keep_trading(c, c.rng.uniform(0.2, 0.8), 1, 0, "client")


def drift(c):
    choose_mix(c, [2], equity=c.rng.uniform(0.64, 0.69), direct=0)


def house_purchase(c):
    payee = "Bellmont Title & Escrow" if c.market.is_us else "Harcott Solicitors LLP Client Account"
    return one_payment(c, c.market.trough + c.rng.randint(-8, 20), 0.5, 0.8, "payment", payee)


def tax_bill(c):
    party, due = (
        ("IRS USATAXPYMT", "2026-04-06") if c.market.is_us else ("HMRC Self Assessment", "2026-01-21")
    )
    return one_payment(c, c.market.day(due), 0.06, 0.3, "payment", party)


def loss_harvesting(c):
    choose_mix(c, [2, 3, 4], direct=0)
    yield c.market.trough + c.rng.randint(-6, 4)
    for account, security in c.held("equity"):
        switch(c, account, security)


def regular_drawdown(c):
    return draw(c, c.rng.uniform(0.05, 0.07))


def modest_drawdown(c):
    return draw(c, c.rng.uniform(0.03, 0.05))


def to_own_account(c):
    return one_payment(c, recent_day(c, 120, 10), 0.1, 0.25, "withdrawal", c.name)


def planned_outlay(c):
    return one_payment(c, recent_day(c, 240, 10), 0.25, 0.45, "withdrawal", c.name)


def plain(c):
    if c.rng.random() < 0.06:
        c.profile = None


def new_client(c):
    size, c.size, c.joined = rounded(c.size), 0, recent_day(c, 400, 60)
    c.reviewed_days_ago = c.rng.randint(5, 80)
    yield c.joined
    for account, weight in zip(c.accounts, c.weights, strict=True):
        c.post(account, "deposit", rounded(size * weight / sum(c.weights)), party=c.name)
    yield c.joined + c.rng.randint(1, 8)
    change_holdings(c)


# fmt: off
HARMS = [
    churning, panic_sale, paying_someone_new, running_out, new_concentration, high_costs, mix_above_profile,
    in_and_out, leveraged_funds_held, cautious_overtrading, growing_margin, chasing_losses, fund_switching,
    swings_above_profile, sudden_trading,
]
EVENTS = [
    down_a_tenth, idle_cash, leaving, uninvested_deposit, review_overdue, noted_bond_maturing,
    noted_old_concentration,
]
LOOK_ALIKES = [
    savings_plan, reinvested_dividends, rebalance, model_change, rolling_bills, play_account, one_broad_fund,
    heir_selling_down, adventurous_shares, drift, house_purchase, tax_bill, loss_harvesting, regular_drawdown,
    modest_drawdown, to_own_account, planned_outlay,
]
# fmt: on


def assign(clients, rng):
    """A group and a story for each client. Stories take turns, so 125 clients have every one."""
    shares = [("harm", HARMS, 0.12), ("event", EVENTS, 0.08), ("ordinary", LOOK_ALIKES, 0.34)]
    cast = []
    for group, stories, share in [*shares, ("ordinary", [new_client], 0.04)]:
        cast += [(group, story) for story in islice(cycle(stories), round(share * clients))]
    cast += [("ordinary", plain)] * (clients - len(cast))
    rng.shuffle(cast)
    return cast
