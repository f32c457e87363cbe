"""The custodian: assigns the stories, simulates each portfolio, and gives the tables."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from pipeline.core.errors import InputError
from pipeline.simulation.portfolios.figures import Figures, true_figures
from pipeline.simulation.portfolios.market import Market
from pipeline.simulation.portfolios.ordinary import (
    follow_client_table,
    plan_bank_payments,
    plan_own_cash,
    plan_upkeep,
)
from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.printing import (
    ACTIVITY,
    HOLDINGS,
    activity_lines,
    as_table,
    holding_lines,
)
from pipeline.simulation.portfolios.stories import STORIES
from pipeline.simulation.portfolios.story import EVENT, HARM, LOOK_ALIKE, ORDINARY, Story
from pipeline.simulation.private_bank import PrivateBank
from pipeline.simulation.private_bank.bank import BATCH, SHORTEST_LIFE, check_share, chosen_story
from pipeline.simulation.private_bank.clients import Client
from pipeline.simulation.private_bank.story import CONTACT, HARMLESS, PROTECT
from pipeline.simulation.sampling import Sampler
from pipeline.simulation.town import DEFAULT_END

BANK_GROUPS = {PROTECT: HARM, CONTACT: EVENT, HARMLESS: LOOK_ALIKE}
EARLIER_HOLDINGS = timedelta(days=182)


class Custodian:
    """A portfolio for each of a bank's clients, whose deposits and withdrawals are the bank's payments.

    The `unbanked` clients' statements are not in the book, so their cash comes and goes by itself. A `share` of the
    clients with no story at the bank are given one of `stories`. `chosen` gives client ids a story by name, or none.
    """

    def __init__(
        self,
        bank: PrivateBank,
        stories: Sequence[Story] = STORIES,
        chosen: Mapping[str, str | None] | None = None,
        share: float = 0.3,
        unbanked: Collection[str] = (),
    ) -> None:
        if bank.days < SHORTEST_LIFE:
            raise InputError(f"Portfolios need at least {SHORTEST_LIFE} days, not {bank.days}.")
        check_share(share)
        self.bank, self.unbanked = bank, set(unbanked)
        self.market = Market(bank.end, bank.days, bank.seed)
        self._stories = self._assign_stories(stories, share)
        for client_id, name in (chosen or {}).items():
            possible = {
                each.name: each for each in stories if client_id in self.unbanked or not each.unbanked
            }
            self._stories[client_id] = chosen_story(client_id, name, bank.ids, possible)
        self._clients = [self._adapt_to_story(client) for client in bank.people()]
        self._figures: dict[str, Figures] = {}

    @classmethod
    def alone(
        cls, clients: int, seed: int = 0, end: date = DEFAULT_END, days: int = 730, **options: Any
    ) -> Self:
        """With no bank in the book. `options` is `stories`, `chosen` or `share`."""
        bank = PrivateBank(clients, seed, end, days, share=0)
        return cls(bank, unbanked=bank.ids, **options)

    def client_table(self) -> pd.DataFrame:
        """The bank's, without the figures that the portfolios give."""
        table = self.bank.client_table(self._clients)
        return table.drop(columns=["assets_under_management", "instruments", "trades"])

    def statements(self, valued_on: Sequence[date] = ()) -> Iterator[tuple[pa.Table, pa.Table]]:
        """Each batch of clients' activity, and holdings: by default, at the end and six months before."""
        dates = valued_on or (self.bank.end - EARLIER_HOLDINGS, self.bank.end)
        days = [self.market.day_of(each) for each in dates]
        for first in range(0, len(self._clients), BATCH):
            activity, holdings = [], []
            for portfolio in map(self._simulate, self._clients[first : first + BATCH]):
                activity += list(activity_lines(portfolio))
                holdings += [line for day in days for line in holding_lines(portfolio, day)]
            yield as_table(activity, ACTIVITY), as_table(holdings, HOLDINGS)

    def truth(self) -> pd.DataFrame:
        """A row for each client: their story, here or at the bank, and their figures for the year."""
        rows = []
        for client in self._clients:
            if client.id not in self._figures:
                self._simulate(client)
            if story := self._stories.get(client.id):
                told = story.name, story.group, story.family
            elif client.id not in self.unbanked and (at_bank := self.bank.stories.get(client.id)):
                told = at_bank.name, BANK_GROUPS[at_bank.group], at_bank.family
            else:
                told = "", ORDINARY, ""
            rows.append((client.id, *told, *self._figures[client.id]))
        table = pd.DataFrame(rows, columns=["client_id", "story", "group", "family", *Figures._fields])
        return table.rename(columns={"time_weighted_return": "return"})

    def _assign_stories(self, stories: Sequence[Story], share: float) -> dict[str, Story | None]:
        rng = self._rng("stories")
        free = [each for each in self.bank.ids if not self.bank.stories.get(each)]
        ids, shuffled = rng.sample(free, round(len(free) * share)), rng.sample(stories, len(stories))
        unbanked = zip((each for each in ids if each in self.unbanked), cycle(shuffled))
        suitable = [story for story in shuffled if not story.unbanked]
        return dict([*unbanked, *zip((each for each in ids if each not in self.unbanked), cycle(suitable))])

    def _adapt_to_story(self, client: Client) -> Client:
        """Change what the story needs, none of which bears on the bank's statements."""
        story, rng = self._stories.get(client.id), self._rng(f"profile {client.id}")
        if story and story.profiles and client.risk_profile not in story.profiles:
            client = replace(client, risk_profile=rng.choice(story.profiles))
        if story and story.review_in:
            client = replace(client, review_in=rng.randint(*story.review_in))
        return client

    def _rng(self, purpose: str) -> Sampler:
        return Sampler(f"{self.bank.seed} portfolio {purpose}")

    def _simulate(self, client: Client) -> Portfolio:
        portfolio = Portfolio(client, self.market, self._rng(client.id))
        plan_upkeep(portfolio)
        if client.id in self.unbanked:
            plan_own_cash(portfolio)
        else:
            follow_client_table(portfolio)
            plan_bank_payments(portfolio, self.bank.portfolio_payments(client.id))
        if story := self._stories.get(client.id):
            story.tell(portfolio)
        portfolio.live()
        self._figures[client.id] = true_figures(portfolio)
        return portfolio
