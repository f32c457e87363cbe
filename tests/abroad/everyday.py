"""Two ordinary years: income, bills, shopping, people and investments."""

from .life import DATES, DAYS, INCOME, INVESTED, MONTHS, OTHER_IN, OWN

# role: share of purchases, and a usual price in dollars
SHOPS = {"grocer": (30, 110), "dining": (22, 95), "fuel": (9, 70), "pharmacy": (5, 45), "clothes": (8, 230),
         "online": (13, 85), "transport": (8, 45), "home": (5, 170)}  # fmt: skip


def live(life):
    for part in (earn, bills, shop, people) if life.tight else (earn, bills, shop, people, invest):
        part(life)


def earn(life):
    rng = life.rng
    if life.work == "employed":
        twice = not life.tight and rng.random() < life.region.twice_monthly
        days = life.monthly(13) + life.monthly(27) if twice else life.monthly(life.payday)
        pay = life.sum(0.95, 1.05) / (2 if twice else 1)
        for day in days:
            life.add(day, pay * (1.03 if day > 396 else 1), "payroll", "employer", flow=INCOME)
        if not life.tight and rng.random() < 0.6:
            days, employer = [MONTHS[3] + 19, MONTHS[15] + 19], life.usual("employer")
            life.series(days, life.sum(1, 3), "payroll", "bonus", employer, INCOME, 0.2)
    elif life.work == "owner":
        for day in life.monthly(12):
            if rng.random() < 0.85 or day > DAYS - 90:
                life.add(day + rng.randint(0, 9), life.sum(0.5, 1.5, 500), "credit", "drawings", flow=INCOME)
        life.series(
            life.monthly(every=12), life.sum(1, 3), "credit", "dividend", life.usual("drawings"), INCOME
        )
    else:
        life.series(
            life.monthly(), rng.randint(1900, 2500) * life.scale, "credit", "state_pension", flow=INCOME
        )
        life.series(life.monthly(life.payday), life.sum(0.4, 0.75), "credit", "pension", flow=INCOME)
    if not life.tight and rng.random() < 0.25:
        life.series(life.monthly(2), life.sum(0.1, 0.2, 50), "person_in", "tenant", life.person(), INCOME)


def bills(life):
    rng = life.rng
    life.series(life.monthly(), -life.sum(0.01, 0.02), "debit", "energy", vary=0.2)
    life.series(life.monthly(), -rng.uniform(70, 190) * life.scale, "debit", "phone", vary=0.05)
    life.series(life.monthly(), -life.sum(0.01, 0.03), "debit", "insurer")
    life.series(life.monthly(), -rng.uniform(400, 900) * life.scale**2, "debit", "health")
    life.series(life.days(3, 0), life.sum(0.005, 0.02), "credit", "claim", life.usual("health"), vary=0.5)
    life.series(life.monthly(), -rng.choice([12.99, 17.99, 22.9]), "card", "streaming")
    life.series(life.monthly(every=12), -life.sum(0.01, 0.1, 50), "cheque", "charity")
    if life.mortgage:
        life.series(life.monthly(3), -life.sum(0.15, 0.24), "debit", "mortgage")
    elif life.tight or rng.random() < 0.4:
        life.series(life.monthly(1), -life.sum(0.15, 0.24, 10), "standing", "landlord")
    if life.tight:
        return
    life.series(life.monthly(15, every=3), -life.sum(0.2, 0.5, 50), "bill", "tax")
    if rng.random() < 0.4:
        life.add(rng.randrange(DAYS), life.sum(0.1, 0.4), "credit", "tax_refund")
    for role, share in (("car_loan", 0.25), ("student_loan", 0.3 * (life.age < 46)), ("club", 0.4)):
        if role in life.region.roles and rng.random() < share:
            life.series(life.monthly(), -life.sum(0.02, 0.05), "debit", role)
    if life.card:
        life.usual("card_issuer")
    if rng.random() < (0.2 if life.card else 0.7):
        issuer = life.firm("card_issuer", new=True)
        life.series(life.monthly(), -life.sum(0.08, 0.2), "debit", "card_issuer", issuer, vary=0.45)


def shop(life):
    rng, level = life.rng, life.scale * (life.means / life.scale / 16000) ** 0.7
    roles = rng.choices(list(SHOPS), [share for share, _ in SHOPS.values()], k=rng.randint(370, 640))
    for role in roles:
        day, party = rng.randrange(DAYS), life.firm(role)
        price = SHOPS[role][1] * level * rng.lognormvariate(-0.15, 0.55)
        price *= 1.5 if DATES[day].month == 12 else 1
        life.buy(day, price, role, party, wallet=role == "online" and rng.random() < 0.25)
        if role in ("clothes", "online") and rng.random() < 0.1:
            last = life.entries[-1]
            life.add(day + rng.randint(4, 15), price, "refund", role, party, account=last.account)
    season = rng.randint(150, 300)
    for day in (season, season + 365 + rng.randint(-10, 10)):
        life.buy(day - rng.randint(20, 110), life.sum(0.05, 0.15), "airline")
        life.buy(day, life.sum(0.1, 0.25), "hotel")
    for day in life.days(rng.randint(6, 36), 0):
        life.add(day, -rng.choice([100, 100, 200, 200, 300]), "atm", "cash", life.me)


def people(life):
    rng = life.rng
    alike = [n for n in life.region.words["first"] if n[0] == life.first[0] and n != life.first]
    first = rng.choice(alike) if alike and rng.random() < 0.4 else None
    life.relative = life.person(first, life.last)
    if life.relative.name[0] == life.first[0]:
        life.me.shown = life.me.name
    life.series(life.monthly(every=6), -life.sum(0.01, 0.04, 50), "person_out", "gift", life.relative)
    if rng.random() < 0.4:
        life.series(life.monthly(), -life.sum(0.02, 0.06, 50), "person_standing", "allowance", life.relative)
    if rng.random() < 0.35:
        channel = rng.choice(["cheque", "person_out"])
        life.series(life.monthly(), -life.sum(0.015, 0.03, 10), channel, "cleaner", life.person())
    friends = [life.person() for _ in range(5)]
    for day in life.days(rng.randint(6, 30), 0):
        amount, friend = rng.randint(3, 36) * 5, rng.choice(friends)
        if rng.random() < 0.7:
            life.add(day, -amount, "app_out", "friend", friend)
        else:
            life.add(day, amount, "app_in", "friend", friend, OTHER_IN)
    for day in life.days(rng.randint(2, 9), 0):
        life.add(day, -life.sum(0.01, 0.06), "cheque", "repairs", life.firm("repairs"))
    if rng.random() < 0.35:
        life.series(life.days(12, 0), -90 * life.scale, "debit", "wallet", vary=0.8)
        life.series(life.days(4, 0), 400 * life.scale, "credit", "cash_out", life.usual("wallet"), OWN, 0.7)


def invest(life):
    rng, retired = life.rng, life.work == "retired"
    if retired:
        amount = life.sum(0.15, 0.4, 500)
        life.series(life.monthly(), amount, "credit", "drawdown", life.usual("portfolio"), INVESTED)
    else:
        life.series(life.monthly(every=3), -life.sum(0.1, 0.4, 500), "bill", "portfolio", flow=INVESTED)
    if not retired and rng.random() < 0.6:
        life.series(life.monthly(), -round(580 * life.scale), "bill", "retirement", flow=INVESTED)
    if retired and rng.random() < 0.3:
        days, provider = life.monthly(every=12), life.usual("retirement")
        life.series(days, life.sum(0.8, 2), "credit", "retirement_out", provider, INVESTED, 0.1)
    if rng.random() < 0.3:
        life.series(life.monthly(), -life.sum(0.03, 0.12, 250), "bill", "platform", flow=INVESTED)
        life.add(rng.randrange(DAYS), life.sum(0.3, 1.5, 500), "credit", "platform", flow=INVESTED)
    if rng.random() < 0.2:
        day, amount, term = rng.randrange(500), life.sum(2, 6, 5000), rng.choice([182, 364])
        life.add(day, -amount, "plain", "deposit", life.me, INVESTED)
        life.add(day + term, amount, "plain", "deposit_back", life.me, INVESTED)
        life.add(day + term, amount * term * 0.00005, "plain", "interest", life.bank.party, INCOME)
    if rng.random() < 0.18:
        for day in [rng.randrange(200), *life.days(3, 200)]:
            life.add(day, -life.sum(0.8, 2.5, 500), "wire_out", "fund", flow=INVESTED)
        life.series(
            life.days(2, 200), life.sum(1, 2), "wire_in", "distribution", life.usual("fund"), INVESTED, 0.5
        )
    if rng.random() < 0.35:
        life.series(life.monthly(), -life.sum(0.05, 0.15, 250), "away_out", "self", life.me, OWN)
        life.series(life.days(2, 0), life.sum(0.5, 1.5, 1000), "away_in", "self", life.me, OWN)


def marry(one, other):
    """Small sums between spouses: spending for the payer, other money in for the payee."""
    if one.first[0] == other.first[0]:
        one.me.shown, other.me.shown = one.me.name, other.me.name
    amount = round(min(one.means, other.means) * 0.04, -1)
    for day in one.monthly(every=3):
        one.add(day, -amount, "person_standing", "spouse", other.me)
        other.add(day, amount, "person_in", "spouse", one.me, OTHER_IN)
