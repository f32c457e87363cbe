"""Walk through the days: card bills, interest, top-ups, sweeps, returned payments and running balances."""

import math
from collections import defaultdict

from .life import DATES, DAYS, INCOME, INVESTED, OWN, SPENDING, Entry


def settle(life):
    """The life's entries in order, each with its balance, and those that the balances bring about."""
    rng, month = life.rng, round(life.means * 100)
    balances = {
        "current": round(month * rng.uniform(0.9, 1.3)),
        "savings": round(month * life.savings),
        "card": 0,
    }
    due, posted, owed, squeezes = defaultdict(list), [], 0, 0
    for entry in life.entries:
        due[entry.day].append(entry)

    def post(entry):
        balances[entry.account] += entry.cents
        entry.balance = balances[entry.account]
        posted.append(entry)

    def book(cents, channel, role, party, flow, account="current"):
        if cents:
            post(Entry(day, cents, channel, role, party, flow, account))

    def move(cents, source, target):
        book(-cents, "to_own", "self", life.me, OWN, source)
        book(cents, "from_own", "self", life.me, OWN, target)

    for day in range(life.end):
        date, today = DATES[day], due[day]
        open_day = date.weekday() < 5
        if date.day == 1:
            owed = max(0, -balances["card"])
            if life.savings and date.month % 3 == 1:
                book(balances["savings"] // 400, "plain", "interest", life.bank.party, INCOME, "savings")
            if balances["current"] < -month // 10:
                book(balances["current"] // 110, "plain", "overdraft_fee", life.bank.party, SPENDING)
        if owed and open_day and date.day >= 18:
            issuer = life.usual("card_issuer")
            today.append(Entry(day, -owed, "debit", "card_issuer", issuer, OWN))
            due[day + rng.randint(0, 1)].append(
                Entry(day, owed, "card_paid", "card_issuer", issuer, OWN, "card")
            )
            owed = 0
        after = balances["current"] + sum(e.cents for e in today if e.account == "current")
        if day == life.lapse:
            book(-max(0, after + month // 30), "bill", "tax", life.usual("tax"), SPENDING)
        elif after < month // 10 and not (life.lapse and life.lapse < day <= life.lapse + 2):
            need = math.ceil((month // 2 - after) / 100_000) * 100_000
            spare = balances["savings"] + sum(
                e.cents for e in life.entries if e.account == "savings" and e.day >= day
            )
            if spare >= need or (life.tight and spare > 0):
                move(min(need, spare), "savings", "current")
            elif not life.tight:
                book(need, "wire_in", "drawdown", life.usual("portfolio"), INVESTED)
        paid = any(e.role == "employer" for e in today)
        for entry in sorted(today, key=lambda e: e.cents < 0):
            entry.day = day
            post(entry)
            if entry.role in life.bounces and entry.balance < 0 and entry.channel == "debit":
                book(-entry.cents, "returned", entry.role, entry.party, SPENDING)
                book(-round(30 * life.scale) * 100, "plain", "return_fee", life.bank.party, SPENDING)
        if life.tight and paid:  # a card that is not in the book takes whatever is left
            keep = 1.2
            if life.ceiling and day >= life.onset:
                keep, squeezes = life.ceiling(squeezes), squeezes + 1
                if life.drains:
                    move(balances["savings"] * 99 // 100 // max(1, (DAYS - day) // 30), "savings", "current")
            bill = max(0, balances["current"] - round(month * keep * rng.uniform(0.95, 1.05)))
            book(-bill, "debit", "card_issuer", life.usual("card_issuer"), SPENDING)
        elif not life.tight and date.weekday() == 1 and date.day > 21 and balances["current"] > 2.5 * month:
            extra = (balances["current"] - month * 3 // 2) // 100_000 * 100_000
            if life.savings and (date.month % 3 or extra > 5 * month):
                move(extra, "current", "savings")
            else:
                book(
                    -min(extra, month * 3 // 100_000 * 100_000),
                    "bill",
                    "portfolio",
                    life.usual("portfolio"),
                    INVESTED,
                )
    return posted


def assets(life, posted):
    """A portfolio that makes the story true: ample, unless the story is that it is not."""
    gap = -sum(e.cents for e in posted if e.flow in (INCOME, SPENDING) and e.day >= DAYS - 365) / 100
    if life.years_left:
        return round(gap * life.years_left, -3)
    if life.tight:
        return round(life.means * life.rng.uniform(0.1, 0.6), -2)
    return round(max(life.means * 12 * life.rng.uniform(5, 18), gap * life.rng.uniform(22, 30)), -3)
