"""What every portfolio does, and the loop that runs it.

A habit or a story is a function of the client, `c`. What comes before its first `yield` sets the client up,
and `yield day` waits for that day.
"""

from collections import defaultdict

EQUITY_BY_PROFILE = [0.2, 0.38, 0.58, 0.76, 0.92]
FIRST_NAMES = ["Ada", "Bruce", "Carla", "Dev", "Edith", "Femi", "Grace", "Hugh", "Ines", "Jon", "Mei", "Omar"]
LAST_NAMES = ["Ashdene", "Birtle", "Calloran", "Dravin", "Ekwall", "Fenlow", "Okaro", "Pellam", "Varesi"]
RELATIVES = ["Alice", "Ben", "Priya", "Tom"]


def person(rng):
    return f"{rng.choice(FIRST_NAMES)} {rng.choice(LAST_NAMES)}"


def rounded(amount):
    """To two figures, as people choose their sums."""
    return int(float(f"{amount:.2g}"))


def some_days(c, count, first=1, last=None):
    return sorted(c.rng.sample(range(first, (last or c.market.last) + 1), count))


def spread(c, kind, count, weight):
    parts = {security: c.rng.uniform(0.6, 1.4) for security in c.rng.sample(c.market.of(kind), count)}
    return {security: weight * part / sum(parts.values()) for security, part in parts.items()}


def choose_mix(c, profiles=(0, 1, 1, 2, 2, 2, 3, 3, 4), equity=None, direct=None):
    """Pick a profile and weights near it. `direct` is the part of the equity held as companies' shares."""
    rng = c.rng
    c.profile = rng.choice(profiles)
    equity = equity or min(0.98, EQUITY_BY_PROFILE[c.profile] + rng.uniform(-0.08, 0.08))
    direct = rng.choice([0, 0, 0.1, 0.3, 0.5]) if direct is None else direct
    bonds = rng.choice([0, 0, 0.4]) * (1 - equity)
    mix = spread(c, "equity", rng.randint(1, 4), equity * (1 - direct))
    mix |= spread(c, "share", 2 + int(12 * direct), equity * direct)
    mix |= spread(c, "fixed", rng.randint(1, 2), 1 - equity - bonds) | spread(c, "bond", 2, bonds)
    c.mix = {security: weight for security, weight in mix.items() if weight}
    if rng.random() < 0.25:
        add_to_mix(c, spread(c, rng.choice(["mixed", "theme" if c.market.is_us else "money"]), 1, 0.06))


def add_to_mix(c, extra):
    rest = 1 - sum(extra.values())
    c.mix = {s: rest * c.mix.get(s, 0) + extra.get(s, 0) for s in c.mix | extra}


def invest(c, account, amount, most=3):
    funds = [security for security in c.mix if security.matures is None]
    funds = sorted(funds, key=c.mix.get, reverse=True)[: most if amount < 0.05 * c.value() else None]
    for fund in funds:
        c.buy(account, fund, amount * c.mix[fund] / sum(map(c.mix.get, funds)))


def open_accounts(c):
    for account, weight in zip(c.accounts, c.weights, strict=True):
        size = c.size * weight / sum(c.weights)
        account.cash = int(size * c.rng.uniform(0.005, 0.04))
        account.swept = account.cash if c.market.is_us else 0
        for security, part in c.mix.items():
            lots = int(size * part / (security.closes[0] * security.cents) / security.lot)
            if lots:
                account.positions[security] = round(lots * security.lot, 3)


def corporate_actions(c):
    for account in c.accounts:
        for security, quantity in list(account.positions.items()):
            if c.day in security.splits:
                c.post(account, "split", 0, security, round(quantity * (security.splits[c.day] - 1), 3))
            if c.day in security.income:
                collect(c, account, security)
            if c.day == security.matures:
                c.post(account, "maturity", round(quantity * 100), security, -quantity, price=100.0)
                # The next bond is bought on its issue or coupon day, so no interest has accrued.
                later = [s for s in c.market.of(security.kind) if s.matures > c.day and s.closes[c.day]]
                later = [s for s in later if s.kind == "bill" or c.day in s.income]
                if later and c.rolls_bonds:
                    c.buy(account, later[-1], quantity * 100)


def collect(c, account, security):
    amount = round(account.positions[security] * security.income[c.day])
    c.post(account, "coupon" if security.kind == "bond" else "dividend", amount, security)
    is_taxed = "International" in security.name and account.kind == "taxable"
    tax = round(0.15 * amount) if is_taxed else 0
    c.post(account, "tax", -tax, security)
    if c.reinvests and security.kind != "bond":
        c.buy(account, security, amount - tax, kind="reinvest")


def fees(c):
    rate, every = c.rng.uniform(0.004, 0.011), 3 if c.market.is_us else 1
    for day in c.market.monthly(c.rng.randint(2, 9), every):
        yield day
        for account in c.accounts:
            fee = max(0, round(c.value(account) * rate * every / 12))
            if fee and not c.may_borrow:
                c.raise_cash(account, fee)
            c.post(account, "fee", -fee)


def interest(c):
    for day in c.market.monthly(28):
        yield day
        for account in c.accounts:
            if account.cash < 0:
                c.post(account, "margin_interest", round(account.cash * 0.095 / 12))
            elif c.market.is_us:
                amount = round(account.swept * 0.036 / 12)
                c.post(account, "dividend", amount, c.market.sweep)
                c.sweep(account, amount, "reinvest")
            else:
                c.post(account, "interest", round(account.cash * 0.02 / 12))


def invest_spare_cash(c):
    for day in c.market.monthly(c.rng.randint(10, 24), c.rng.choice([2, 3, 4]), 1):
        yield day
        for account in c.accounts if c.invests else []:
            if account.cash > 0.05 * c.value(account) + 50_000:
                invest(c, account, account.cash - 0.025 * c.value(account))


def own_moves(c):
    for day in c.market.monthly(c.rng.randint(6, 25), 12, 3):
        yield day
        for account in c.accounts[1:]:
            if account.kind == "sheltered":
                allowance = 700_000 if c.market.is_us else 2_000_000
                c.move(c.main, account, min(allowance, rounded(0.05 * c.value(c.main))))
            elif account.kind == "taxable" and c.moves_stock and c.main.positions:
                security, quantity = c.rng.choice(list(c.main.positions.items()))
                quantity = round(quantity / 3 // security.lot * security.lot, 3)
                c.post(c.main, "journal_out", 0, security, -quantity, party=account)
                c.post(account, "journal_in", 0, security, quantity, party=c.main)


def odd_jobs(c):
    """Top-ups, withdrawals, gifts, hunches and forgotten share certificates."""
    rng, relative = c.rng, f"{c.rng.choice(RELATIVES)} {c.name.split()[-1]}"
    for day in some_days(c, rng.choice([0, 2, 4, 7, 12])):
        yield day
        amount, share = rounded(c.value() * rng.uniform(0.002, 0.025)), rng.choice(c.market.of("share"))
        job = rng.choice(["deposit", "deposit", "withdraw", "withdraw", "buy", "buy", "sell", "gift", "find"])
        if not amount:
            continue
        if job == "deposit":
            c.post(c.main, "deposit", 2 * amount, party=c.name)
        elif job == "withdraw":
            c.pay("withdrawal", amount, c.name)
        elif job == "gift":
            c.pay("cheque", min(rounded(amount / 3), 300_000), relative)
        elif job == "buy" and c.invests:
            c.buy(c.main, share, c.gather(amount, by="client"), by="client")
        elif job == "sell" and c.held("share"):
            account, share = min(c.held("share"), key=lambda p: p[1].worth(p[0].positions[p[1]], day))
            c.sell(account, share, rng.choice([0.5, 1]), by="client")
        elif job == "find":
            c.post(c.main, "transfer_in", 0, share, amount // share.worth(1, day))


def card_spending(c):
    shops = ["Larkin Market", "Pinecrest Fuel", "Harbor Grill", "Tollan Pharmacy", "Westmere Hardware"]
    for day in some_days(c, 40) if c.market.is_us and c.rng.random() < 0.08 else []:
        yield day
        c.pay("card", c.rng.randint(900, 24_000), c.rng.choice(shops))


def live(c, story):
    rng, market = c.rng, c.market
    c.name, c.age, c.reviewed_days_ago = person(rng), rng.randint(32, 86), rng.randint(5, 340)
    c.size = min(max(rng.lognormvariate(17.7, 0.9), 6e6), 9e8)
    c.weights = [1, *(rng.uniform(0.1, 0.6) for _ in c.accounts[1:])]
    c.reinvests, c.invests, c.rolls_bonds, c.joined = rng.random() < 0.3, True, True, 0
    c.moves_stock = rng.random() < 0.5
    choose_mix(c)
    agenda = defaultdict(list)

    def advance(script):
        day = next(script, None)
        if day is not None:
            agenda[max(day, c.day)].append(script)

    advance(story(c) or iter([]))
    for habit in [fees, interest, invest_spare_cash, own_moves, odd_jobs, card_spending]:
        advance(habit(c))
    open_accounts(c)
    for c.day in range(market.last + 1):
        corporate_actions(c)
        for script in agenda[c.day]:
            advance(script)
        c.close_day()
