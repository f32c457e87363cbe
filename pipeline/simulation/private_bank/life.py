"""One client's money as it is being written: the verbs that ordinary life and stories share."""

from collections.abc import Sequence

from pipeline.simulation.dates import Dates
from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.clients import Client
from pipeline.simulation.private_bank.entries import Entry, Party
from pipeline.simulation.private_bank.parties import PORTFOLIOS, named
from pipeline.simulation.sampling import Sampler

Days = int | Sequence[int]
Pounds = float | Sequence[float]
# A story's own tags. Money is left in the current account for what is planned, and fetched for the rest.
STORY, PLANNED = "story", "planned"


class Life:
    """Sums are in pounds and days are numbered, up to `today`. A single day or sum stands for a run of them.

    Nothing here need be funded: afterwards, the current account is kept above `floor` from savings and then the
    portfolio, and cards are repaid. Ordinary entries are tagged "pay", "bonus", "pension", "drawdown", "income",
    "tax", "home", "bills", "school", "care", "staff", "family", "giving", "saving", "shopping", "treats", "cash",
    "holiday" or "occasion".
    """

    def __init__(self, client: Client, dates: Dates, rng: Sampler) -> None:
        self.client, self.dates, self.rng, self.today = client, dates, rng, dates.last
        self.entries: list[Entry] = []
        self.year, self.month = client.yearly_means, client.yearly_means / 12
        self.budget = self.year * rng.uniform(0.62, 0.9)  # A year's spending, roughly, without tax.
        self.pay_day = rng.choice((15, 20, 24, 25, 26, 27))
        self.me = named(rng, client.first_name, client.surname, forms=3)
        self.portfolio = rng.choice(PORTFOLIOS)
        self.card = e.CREDIT_CARD if rng.chance(0.7) else e.CURRENT  # Where `buy` shows.
        self.floor = [self.month * rng.size(0.1, 2)] * (self.today + 1)  # By day; below 0 is an overdraft.
        self.reserve = self.year * rng.size(0.4, 1.3)  # Savings above this are invested.
        self.creditors: Sequence[Party] = ()  # If any, they take each month's surplus, and nothing is saved.
        self.unaided_from = self.today + 1  # From this day, nothing tops the current account up.
        self.silent_from = self.today + 1  # From this day, no account moves.

    @property
    def dice(self) -> Sampler:
        """The name by which users' own stories first knew `rng`."""
        return self.rng

    def pay(
        self,
        party: Party,
        days: Days,
        pounds: Pounds,
        by: str = e.TRANSFER,
        note: str = "",
        tag: str = STORY,
        flow: str = e.SPENDING,
        account: str = e.CURRENT,
    ) -> None:
        days = [days] if isinstance(days, int) else days
        pounds = [pounds] * len(days) if isinstance(pounds, int | float) else pounds
        for day, amount in zip(days, pounds, strict=True):
            if 0 <= day <= self.today and by == e.BACS:
                day = self.dates.working_before[day]
            elif 0 <= day <= self.today and by in (e.DEBIT, e.ORDER, e.CHAPS, e.ABROAD):
                day = self.dates.working[day]
            if 0 <= day <= self.today and (pence := round(-100 * amount)):
                self.entries.append(Entry(day, account, pence, party, flow, by, note, tag))

    def receive(
        self,
        party: Party,
        days: Days,
        pounds: Pounds,
        flow: str,
        by: str = e.TRANSFER,
        note: str = "",
        tag: str = STORY,
        account: str = e.CURRENT,
    ) -> None:
        """Money in. With the flow SPENDING it is a refund, or by direct debit a returned payment."""
        negated = -pounds if isinstance(pounds, int | float) else [-each for each in pounds]
        self.pay(party, days, negated, by, note, tag, flow, account)

    def buy(self, party: Party, days: Days, pounds: Pounds, tag: str = STORY) -> None:
        """Pay with a card that is in the book."""
        self.pay(party, days, pounds, e.CARD, tag=tag, account=self.card)

    def draw(self, days: Days, pounds: Pounds, note: str = "WITHDRAWAL", tag: str = STORY) -> None:
        """Take money from the portfolio."""
        self.receive(self.portfolio, days, pounds, e.FROM_INVESTMENTS, note=note, tag=tag)

    def tagged(self, tag: str, start: int = 0) -> list[Entry]:
        found = (each for each in self.entries if each.tag == tag and each.day >= start)
        return sorted(found, key=lambda each: each.day)

    def stop(self, *tags: str, start: int = 0) -> None:
        self.entries = [each for each in self.entries if each.tag not in tags or each.day < start]

    def scale(self, tag: str, factor: float, start: int = 0) -> None:
        for each in self.tagged(tag, start):
            each.pence = round(each.pence * factor)

    def span(self, shortest: int, longest: int, ago: int = 40) -> tuple[int, int]:
        """The first and last day of something that ended at most `ago` days back."""
        end = self.today - self.rng.randint(0, ago)
        return end - self.rng.randint(shortest, longest), end
