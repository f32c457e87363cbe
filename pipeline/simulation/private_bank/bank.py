"""The private bank: assigns the stories, simulates each household, and gives the tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import cycle
from typing import TypeVar

import pandas as pd
import pyarrow as pa

from pipeline.core.errors import InputError
from pipeline.simulation.dates import Dates
from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.balancing import balance
from pipeline.simulation.private_bank.clients import Client
from pipeline.simulation.private_bank.households import draw_neighbours
from pipeline.simulation.private_bank.joint import as_seen_by, share_account
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.ordinary import live
from pipeline.simulation.private_bank.printing import SCHEMA, print_account
from pipeline.simulation.private_bank.stories import STORIES
from pipeline.simulation.private_bank.story import Span, Story
from pipeline.simulation.sampling import Sampler
from pipeline.simulation.town import DEFAULT_END, check_size

BATCH = 100  # Clients. It does not change the output.
SHORTEST_LIFE = 730  # Stories need a past, so a shorter book is the end of a longer one.
WARM_UP = 60  # Days lived before the first statement, so that cards already have something to repay.


AnyStory = TypeVar("AnyStory")


def check_share(share: float) -> None:
    if not 0 <= share <= 1:
        raise InputError(f"The share of clients with a story is from 0 to 1, not {share}.")


def chosen_story(
    client_id: str, name: str | None, ids: Sequence[str], by_name: Mapping[str, AnyStory]
) -> AnyStory | None:
    if client_id not in ids:
        raise InputError(f"There is no client {client_id}. Ids run from {ids[0]} to {ids[-1]}.")
    if name is not None and name not in by_name:
        raise InputError(f"{client_id} can have no story called {name!r}. Choose from: {', '.join(by_name)}.")
    return by_name[name] if name else None


class PrivateBank:
    """Simulated clients and their accounts, for the `days` days up to and including `end`.

    A `share` of the clients are given one of `stories`, each in turn. `chosen` gives particular client ids a story
    by name, or none.
    """

    def __init__(
        self,
        clients: int,
        seed: int = 0,
        end: date = DEFAULT_END,
        days: int = 730,
        stories: Sequence[Story] = STORIES,
        chosen: Mapping[str, str | None] | None = None,
        share: float = 0.3,
    ) -> None:
        check_size(clients, days, seed)
        check_share(share)
        self.clients, self.seed, self.end, self.days = clients, seed, end, days
        self._dates = Dates(end, max(days, SHORTEST_LIFE) + WARM_UP)
        self.ids = [f"SIM-{number:06}" for number in range(1, clients + 1)]
        self.stories = self._assign_stories(stories, chosen or {}, share)
        self._spans: dict[str, Span] = {}
        self._portfolio_payments: dict[str, list[tuple[date, float]]] = {}

    def people(self) -> Iterator[Client]:
        return (client for household in self._households() for client in household)

    def client_table(self, people: Iterable[Client] | None = None) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "client_id": client.id,
                "name": client.name,
                "manager": client.manager,
                "household": client.household,
                "age": client.age,
                "assets_under_management": client.assets,
                "instruments": client.instruments,
                "trades": client.trades,
                "risk_profile": client.risk_profile,
                "vulnerable": "Y" if client.vulnerable else "N",
                "attorney": client.attorney,
                "next_review": self.end + timedelta(client.review_in),
            }
            for client in people or self.people()
        )

    def archetypes(self) -> pd.Series:
        """The true segment of each row of the client table."""
        return pd.Series([client.archetype for client in self.people()])

    def statements(self) -> Iterator[pa.Table]:
        """Batches of whole households, sorted by client, account and date, with the true flow and party."""
        accounts: list[pa.RecordBatch] = []
        waiting = 0
        for household in self._households():
            accounts += self._as_statements(household)
            waiting += len(household)
            if waiting >= BATCH or household[-1].id == self.ids[-1]:
                yield pa.Table.from_batches(accounts, SCHEMA).combine_chunks()
                accounts, waiting = [], 0

    def truth(self) -> pd.DataFrame:
        """A row for each client with a story."""
        rows = []
        for client in self.people():
            if story := self.stories.get(client.id):
                if client.id not in self._spans:
                    self._simulate(client)
                start, end = (self._dates.dates[min(day, self._dates.last)] for day in self._spans[client.id])
                rows.append((client.id, story.group, story.name, story.family, start, end))
        return pd.DataFrame(rows, columns=["client_id", "group", "story", "family", "start", "end"])

    def portfolio_payments(self, client_id: str) -> list[tuple[date, float]]:
        """The pounds that the statements show going to the client's portfolio. What comes from it is negative."""
        if client_id not in self._portfolio_payments:
            for _ in self.statements():
                pass
        return self._portfolio_payments[client_id]

    def _assign_stories(
        self, stories: Sequence[Story], chosen: Mapping[str, str | None], share: float
    ) -> dict[str, Story | None]:
        rng, by_name = self._rng("stories"), {story.name: story for story in stories}
        ids = rng.sample(self.ids, round(self.clients * share))
        assigned: dict[str, Story | None] = dict(zip(ids, cycle(rng.sample(stories, len(stories)))))
        for client_id, name in chosen.items():
            assigned[client_id] = chosen_story(client_id, name, self.ids, by_name)
        return assigned

    def _rng(self, purpose: str) -> Sampler:
        return Sampler(f"{self.seed} {purpose}")

    def _households(self) -> Iterator[list[Client]]:
        for first in range(0, self.clients, 2):
            stories = {client_id: self.stories.get(client_id) for client_id in self.ids[first : first + 2]}
            yield from draw_neighbours(stories, self._rng(f"neighbours {first}"))

    def _simulate(self, client: Client) -> Life:
        life = Life(client, self._dates, self._rng(client.id))
        live(life)
        if story := self.stories.get(client.id):
            self._spans[client.id] = story.tell(life)
        return life

    def _as_statements(self, household: list[Client]) -> Iterator[pa.RecordBatch]:
        lives, first = [self._simulate(client) for client in household], household[0]
        if first.joint:
            joint, joint_opening = share_account(lives, Life(first, self._dates, self._rng(first.household)))
        first_day = self._dates.last + 1 - self.days
        for life in lives:
            openings = balance(life)
            self._portfolio_payments[life.client.id] = sorted(
                (self._dates.dates[x.day], -x.pence / 100)
                for x in life.entries
                if x.party is life.portfolio and x.day >= first_day
            )
            if first.joint:
                life.entries += as_seen_by(life, joint)
                openings[e.JOINT] = joint_opening
            for kind, opening in openings.items():
                yield print_account(
                    life.client, kind, life.entries, opening, self._dates, first_day, self.seed
                )
