"""Choose who gets which episode and when, and turn its shape into transactions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from pipeline.core.category_names import Category
from pipeline.core.errors import InputError
from pipeline.simulation.episodes.accounts import Account, summarise_accounts
from pipeline.simulation.episodes.harms import HARMS
from pipeline.simulation.episodes.lookalikes import LOOKALIKES
from pipeline.simulation.episodes.plot import Plot, log_uniform
from pipeline.simulation.episodes.vendors import CODES, NAMES

SHAPES = HARMS | LOOKALIKES
SIZES = (2, 16)  # Typical weeks. Each doubling is equally likely.
SEASON_DAYS = 21
ROW_COLUMNS = ["client_id", "date", "amount", "merchant", "mcc", "category"]
TRUTH_COLUMNS = ["client_id", "category", "kind", "harmful", "start", "end", "size"]


@dataclass(frozen=True)
class Episode:
    client_id: str
    kind: str  # A key of SHAPES.
    start: date
    end: date
    size: float  # In the client's typical weeks.
    category: Category | None = None  # None: the first that suits the kind.


class Planted(NamedTuple):
    rows: pd.DataFrame  # ROW_COLUMNS, for the added rows only.
    truth: pd.DataFrame  # TRUTH_COLUMNS, a row an episode.


def plant_episodes(
    rows: pd.DataFrame,
    seed: int | Sequence[int],
    harmed: float = 0.2,
    lookalikes: float = 0.2,
    chosen: Sequence[Episode] = (),
) -> Planted:
    """Give one episode each to those shares of the clients, besides planting the `chosen` ones.

    `rows` has client_id, date, amount (money out is positive) and category.
    """
    rng = np.random.default_rng(seed)
    accounts = summarise_accounts(rows)
    for episode in chosen:
        if episode.client_id not in accounts:
            raise InputError(f"{episode.client_id} has no spending to plant an episode in.")
    taken = {episode.client_id for episode in chosen}
    free = [name for name, account in accounts.items() if account.has_room and name not in taken]
    kinds = [
        *np.resize(rng.permutation(list(HARMS)), round(harmed * len(free))),
        *np.resize(rng.permutation(list(LOOKALIKES)), round(lookalikes * len(free))),
    ]
    drawn = [
        _draw_episode(free[client], str(kind), accounts[free[client]], rng)
        for client, kind in zip(rng.permutation(len(free)), kinds, strict=False)
    ]

    added, truth = [], []
    for episode in (*chosen, *drawn):
        account = accounts[episode.client_id]
        category = episode.category or SHAPES[episode.kind].categories[0]
        payments = _payments(episode, category, account, rng)
        size = sum(max(amount, 0) for _, _, amount, *_ in payments) / account.typical_week
        added += payments
        harmful = episode.kind in HARMS
        truth.append(
            (episode.client_id, category.value, episode.kind, harmful, episode.start, episode.end, size)
        )
    types = {"date": "datetime64[s]", "amount": float, "mcc": "Int32"}
    return Planted(
        pd.DataFrame(added, columns=ROW_COLUMNS).astype(types),
        pd.DataFrame(truth, columns=TRUTH_COLUMNS).astype({"harmful": bool, "size": float}),
    )


def plant_season(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Rows to add so that, for three weeks, the whole book spends about twice as much."""
    rng = np.random.default_rng([seed, SEASON_DAYS])
    age = (rows.date.max() - rows.date).dt.days - rng.integers(250)
    again = rows[age.between(0, SEASON_DAYS - 1) & (rows.amount > 0)]
    again = again[again.category.isin([*HARMS["short binge"].categories, Category.CAFE, Category.HOME_SHOP])]
    return again.assign(amount=(again.amount * rng.uniform(0.5, 1.5, len(again))).round(2))


def _draw_episode(client_id: str, kind: str, account: Account, rng: np.random.Generator) -> Episode:
    shape = SHAPES[kind]
    room = (account.last - account.earliest).days + 1
    days = min(int(rng.integers(shape.days[0], shape.days[1] + 1)), room)
    end = account.last - timedelta(0 if rng.random() < shape.ongoing else int(rng.integers(room - days + 1)))
    category = shape.categories[int(rng.integers(len(shape.categories)))]
    return Episode(client_id, kind, end - timedelta(days - 1), end, log_uniform(rng, *SIZES), category)


def _payments(
    episode: Episode, category: Category, account: Account, rng: np.random.Generator
) -> list[tuple]:
    days = (episode.end - episode.start).days + 1
    plot = Plot(days, episode.size, category, account.pay_days(episode.start, days, rng), rng)
    return [
        (
            episode.client_id,
            min(episode.start + timedelta(int(day)), episode.end),
            round(amount * account.typical_week, 2),
            NAMES[part.category][vendor % len(NAMES[part.category])],
            CODES[part.category],
            part.category.value,
        )
        for part in SHAPES[episode.kind].draw(plot)
        for day, amount, vendor in np.broadcast(part.day, part.amount, part.vendor)
    ]
