"""The demo's private bank and its custodian, as the files that they would upload. They always end last Sunday."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import pandas as pd
import pyarrow as pa

from pipeline.demo.cast import CAST, SENT_ON
from pipeline.demo.portfolios import assign_portfolios
from pipeline.simulation.portfolios.story import HARM
from pipeline.simulation.private_bank import STORIES, PrivateBank
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.story import PROTECT, Span, Story
from pipeline.simulation.sampling import Sampler

CLIENTS, DAYS = 200, 765  # Two whole years, so that one can be compared with the other.
EXTRACTS_END_WEEKS_AGO = (22, 4, 0)
PORTFOLIO_FIGURES = ["assets_under_management", "instruments", "trades"]
OCCUPATIONS = {
    "executive": "Executives", "partner": "Partners in firms", "owner": "Business owners",
    "landlord": "Landlords", "retiree": "Retired", "heir": "Heirs",
}  # fmt: skip
# Every harmless story and every event is told once. Of harm there is a selection, so that it stays the exception.
# Most of it is slow, as in a real book, so that few of the clients on the worklist are for today.
HARM_NOW = (
    "savings sent on within days", "repeated gift cards", "a run of maximum cash", "heavy crypto funding",
    "running down the portfolio", "a burst of spending", "always beyond their means", "a missed mortgage",
    "income that stopped", "high cost loans", "a rise that bites",
)  # fmt: skip
# These happened about five months ago.
EARLIER = (
    "steady sums to a new person", "a trader who keeps coming back", "repeated remittances", "heavy gambling",
    "heavy margin funding", "a funeral", "a windfall",
)  # fmt: skip


class DemoTown:
    def __init__(self, today: date, clients: int = CLIENTS) -> None:
        self.end = today - timedelta(today.isoweekday())
        assigned = _assign_stories(clients)
        bank = PrivateBank(
            clients,
            end=self.end,
            days=DAYS,
            stories=[story for story in assigned.values() if story],
            chosen={client: story.name if story else None for client, story in assigned.items()},
            share=0,
        )
        free = [client for client in _shuffled(clients) if client not in assigned]
        custodian, without_portfolio = assign_portfolios(bank, free)
        self._ends = [self.end - timedelta(weeks=weeks) for weeks in EXTRACTS_END_WEEKS_AGO]
        self.rows = _joined(bank.statements(), leave_out=custodian.unbanked)
        activity, holdings = zip(*custodian.statements(self._ends), strict=True)
        self._files = {
            "statements": self.rows.drop(columns=["flow", "party"]),
            "activity": _joined(activity, leave_out=without_portfolio),
            "holdings": _joined(holdings, leave_out=without_portfolio),
            "prices": custodian.market.price_table(),
        }
        # The firm states a portfolio's figures only where the book cannot work them out.
        stated = bank.client_table().loc[lambda table: table.client_id.isin(without_portfolio)]
        self.clients = custodian.client_table().join(stated[PORTFOLIO_FIGURES].astype("Int64"))
        self.occupations = bank.archetypes().map(OCCUPATIONS).set_axis(self.clients.client_id)
        truth = custodian.truth()
        self.harmed = set(truth.client_id[truth.group == HARM])

    def extracts(self) -> dict[date, dict[str, pd.DataFrame]]:
        """Each one's files by name, under its last day. They are without the answers."""
        return {
            last: {
                f"{name}-to-{last}": rows[(rows.date > before) & (rows.date <= last)]
                for name, rows in self._files.items()
            }
            for before, last in pairwise([date.min, *self._ends])
        }


def _joined(batches: Iterable[pa.Table], leave_out: Collection[str]) -> pd.DataFrame:
    rows = pa.concat_tables(batches).to_pandas(types_mapper=pd.ArrowDtype)
    return rows[~rows.client_id.isin(leave_out)]


def _assign_stories(clients: int) -> dict[str, Story | None]:
    now = [story for story in STORIES if story.group != PROTECT or story.name in HARM_NOW]
    earlier = [_earlier(story, EXTRACTS_END_WEEKS_AGO[0] - 1) for story in STORIES if story.name in EARLIER]
    return dict(CAST.values()) | dict(zip(_shuffled(clients), [*now, *earlier, SENT_ON], strict=False))


def _shuffled(clients: int) -> list[str]:
    """The ids of everyone but the cast."""
    cast = dict(CAST.values())
    others = [client for number in range(1, clients + 1) if (client := f"SIM-{number:06}") not in cast]
    Sampler("demo").shuffle(others)
    return others


def _earlier(story: Story, weeks: int) -> Story:
    def tell(life: Life) -> Span:
        life.today -= 7 * weeks
        span = story.tell(life)
        life.today += 7 * weeks
        return span

    tell.__name__ = f"{story.name} earlier"
    return replace(story, tell=tell)
