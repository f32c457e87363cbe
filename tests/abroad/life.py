"""A client, the parties they know, and their abstract entries. Days count from the book's first."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count

DAYS = 730
DATES = [date(2024, 12, 1) + timedelta(day) for day in range(DAYS)]
MONTHS = [day for day in range(DAYS) if DATES[day].day == 1]
INCOME, SPENDING, OWN = "Income", "Spending", "Own transfer"
INVESTED, BORROWED, OTHER_IN = "To or from investments", "Borrowing", "Other money in"
ANY_DAY = {"card", "refund", "atm", "app_out", "app_in"}
STORIES = {"harm": [], "event": [], "ordinary": []}


def story(group, family="", **needs):
    """Register a story. `needs` sets attributes of the life before its everyday entries are made."""

    def register(tell):
        STORIES[group].append((tell, family, needs))
        return tell

    return register


@dataclass
class Party:
    name: str
    shown: str
    town: str
    street: str
    id: str
    role: str = ""
    memo: str = ""
    person: bool = False


@dataclass
class Entry:
    day: int
    cents: int
    channel: str
    role: str
    party: Party
    flow: str
    account: str = "current"
    wallet: bool = False
    invoice: str = ""
    balance: int = 0


class Life:
    def __init__(self, rng, region, scale, needs, spouse=None):
        self.rng, self.region, self.scale = rng, region, scale
        self.bank = rng.choice(region.banks)
        self.town = spouse.town if spouse else self.pick("town")
        self.last = spouse.last if spouse else self.pick("last")
        taken = set(spouse.taken) if spouse else set()
        self.first = rng.choice([n for n in region.words["first"] if f"{n} {self.last}" not in taken])
        self.work = rng.choices(["employed", "owner", "retired"], [5, 2, 4])[0]
        self.means = rng.uniform(9000, 24000) * scale  # about a month's income
        self.savings = rng.uniform(3, 14) if rng.random() < 0.7 else 0  # in months of means
        self.card, self.mortgage = rng.random() < 0.55, rng.random() < 0.5
        self.payday, self.age = rng.choice([15, 24, 25, 25]), None
        self.onset = DAYS - rng.randint(115, 165)
        self.tight = False  # spends all that comes in, and has next to no portfolio
        self.ceiling = None  # month of the story -> what is left after pay day's bills, in months of means
        self.bounces, self.drains, self.lapse, self.years_left, self.end = (), False, None, None, DAYS
        vars(self).update(needs)
        if self.tight:
            self.work, self.card = "employed", False
        self.age = self.age or (rng.randint(66, 90) if self.work == "retired" else rng.randint(34, 62))
        self.entries, self.known, self.taken = [], {}, taken
        self.me = self.person(self.first, self.last)
        self.numbers = {account: self.digits(10) for account in ("current", "savings", "card")}
        self.serials = count(rng.randint(1001, 4000))

    def pick(self, key):
        return self.rng.choice(self.region.words[key])

    def digits(self, size):
        return str(self.rng.randrange(10 ** (size - 1), 10**size))

    def person(self, first=None, last=None, full=False):
        """Someone new. Whoever shares the client's surname and initial is always shown in full."""
        last = last or self.rng.choice([n for n in self.region.words["last"] if n != self.last])
        first = first or self.rng.choice([n for n in self.region.words["first"] if n != self.first])
        if f"{first} {last}" in self.taken:
            return self.person(last=last, full=full)
        self.taken.add(f"{first} {last}")
        full = full or (last == self.last and first[0] == self.first[0] and first != self.first)
        form = self.region.words["person"][0] if full else self.pick("person")
        shown = form.format(first=first, initial=first[0], last=last)
        return Party(f"{first} {last}", shown, self.town, self.street(), self.digits(10), person=True)

    def street(self):
        return f"{self.pick('street')} {self.rng.randint(1, 90)}"

    def firm(self, role, new=False):
        """A firm in this role: any of them, or one that the client has not met."""
        names = self.region.roles[role][0]
        unmet = [n for n in names if (role, n) not in self.known or "{last}" in n]
        choice = self.rng.choice(unmet if new else names)
        if new or (role, choice) not in self.known:
            name, _, memo = choice.format(last=self.pick("last"), town=self.town).partition("~")
            town = self.town if self.rng.random() < 0.6 or "{town}" in choice else self.pick("town")
            self.known[role, choice] = Party(name, name, town, self.street(), self.digits(10), role, memo)
        return self.known[role, choice]

    def usual(self, role):
        if role not in self.known:
            self.known[role] = self.firm(role)
        return self.known[role]

    def sum(self, low, high, step=0.01):
        """Between `low` and `high` months of means, in whole steps."""
        return max(step, round(self.means * self.rng.uniform(low, high) / step) * step)

    def days(self, size, start=None, end=DAYS - 2):
        return sorted(self.rng.randrange(self.onset if start is None else start, end) for _ in range(size))

    def monthly(self, day=None, every=1, start=0, end=DAYS):
        day = day or self.rng.randint(1, 27)
        firsts = MONTHS[self.rng.randrange(every) :: every]
        return [first + day - 1 for first in firsts if start <= first + day - 1 < end]

    def add(self, day, amount, channel, role, party=None, flow=SPENDING, **more):
        party = party or self.usual(role)
        while day < DAYS and channel not in ANY_DAY and DATES[day].weekday() > 4:
            day += 1
        if 0 <= day < DAYS:
            self.entries.append(Entry(day, round(amount * 100), channel, role, party, flow, **more))

    def pay(self, day, amount, role, party=None, flow=SPENDING, **more):
        """A transfer out, by the channel that suits its size and payee."""
        person = party and party.person
        channel = "wire_out" if amount > (5000 if person else 15000) else "person_out" if person else "order"
        self.add(day, -amount, channel, role, party, flow, **more)

    def buy(self, day, amount, role, party=None, **more):
        account = "card" if self.card and self.rng.random() < 0.6 else "current"
        self.add(day, -amount, "card", role, party or self.firm(role), **{"account": account, **more})

    def series(self, days, amount, channel, role, party=None, flow=SPENDING, vary=0.0):
        for day in days:
            self.add(day, amount * self.rng.uniform(1 - vary, 1 + vary), channel, role, party, flow)

    def stop(self, day, *roles):
        self.entries = [e for e in self.entries if e.day < day or e.role not in roles]

    def from_savings(self, day, amount):
        self.add(day, -amount, "to_own", "self", self.me, OWN, account="savings")
        self.add(day, amount, "from_own", "self", self.me, OWN)
