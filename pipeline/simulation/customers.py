"""The town's customers: what the bank knows of them, and the traits behind their spending."""

import numpy as np
import pandas as pd

from pipeline.simulation.names import DISTRICTS, FIRST_NAMES, MANAGERS, SURNAMES
from pipeline.simulation.rules import ARCHETYPES

# Deviations of the logs, narrow enough to keep the archetypes apart.
SPREADS = {"assets_under_management": 0.38, "instruments": 0.17, "trades": 0.25}
OUTLIER = {"assets_under_management": 48_000_000, "instruments": 3, "trades": 1400, "age": 31}
SMALLEST_TOWN_WITH_OUTLIER = 20
CLIENT_COLUMNS = ["client_id", "name", "manager", *SPREADS, "age"]
REFERENCE_INCOME = 3000  # Pounds a month after tax. The tables' prices are for someone on this.
PAY_DAYS = (15, 20, 25, 25, 28, 28, 31, 31, 31)
LATE_JOINERS = 0.03
DORMANT = 0.015


def draw_customers(count: int, days: int, rng: np.random.Generator) -> pd.DataFrame:
    """A row per customer. Boolean columns are the groups that the tables' `who` can name."""
    kinds = ARCHETYPES.iloc[rng.choice(len(ARCHETYPES), count, p=ARCHETYPES.share)].reset_index(drop=True)
    people = _identities(count, rng)
    people["archetype"] = kinds.archetype
    for feature, spread in SPREADS.items():
        people[feature] = np.rint(kinds[feature] * rng.lognormal(0, spread, count)).astype(int)
    people["age"] = np.rint(kinds.age + rng.normal(0, 3.2, count)).clip(lower=21).astype(int)

    wealth = people.assets_under_management / kinds.assets_under_management
    income = kinds.income * wealth**0.3 * rng.lognormal(0, 0.16, count)
    people["relative_income"] = income / REFERENCE_INCOME
    people["appetite"] = kinds.appetite * rng.lognormal(-0.06, 0.3, count)
    people["impulsiveness"] = rng.beta(1.5, 3, count) * np.where(people.age < 40, 1.5, 1)
    people["pay_day"] = rng.choice(PAY_DAYS, count)
    people["home"] = rng.integers(len(DISTRICTS), size=count)
    people["work"] = rng.integers(len(DISTRICTS), size=count)
    people["first_day"], people["last_day"] = _account_lives(count, days, rng)

    if count >= SMALLEST_TOWN_WITH_OUTLIER:
        outlier = people.relative_income.where(people.age < 45).fillna(0).idxmax()
        people.loc[outlier, ["archetype", *OUTLIER]] = ["outlier", *OUTLIER.values()]
    return people.assign(**_groups(people, rng))


def _identities(count: int, rng: np.random.Generator) -> pd.DataFrame:
    # No name comes twice until every pairing has been used.
    pairing = np.resize(rng.permutation(len(FIRST_NAMES) * len(SURNAMES)), count)
    first, last = np.divmod(pairing, len(SURNAMES))
    return pd.DataFrame(
        {
            "client_id": "SIM-" + pd.Series(np.arange(1, count + 1)).astype(str).str.zfill(6),
            "name": np.array(FIRST_NAMES)[first] + " " + np.array(SURNAMES)[last],
            "manager": rng.choice(MANAGERS, count),
        }
    )


def _account_lives(count: int, days: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    draw = rng.random(count)
    first = np.where(draw < LATE_JOINERS, days * rng.uniform(0.65, 0.94, count), 0)
    last = np.where(draw > 1 - DORMANT, days * rng.uniform(0.45, 0.85, count), days - 1)
    return first.astype(int), last.astype(int)


def _groups(people: pd.DataFrame, rng: np.random.Generator) -> dict[str, pd.Series | np.ndarray | bool]:
    def some(share: float | np.ndarray) -> np.ndarray:
        return rng.random(len(people)) < share

    age = people.age
    retired = age >= 65
    tenant = some(np.interp(age, [25, 45, 70], [0.85, 0.15, 0.05]))
    parent = some(np.interp(age, [24, 36, 50, 60], [0.05, 0.5, 0.65, 0]))
    driver = some(np.interp(age, [25, 45, 75, 85], [0.35, 0.8, 0.7, 0.3]))
    return {
        "everyone": True,
        "young": age < 40,
        "working": ~retired,
        "retired": retired,
        "pensioner": age >= 66,
        "wealthy": people.assets_under_management > 1_000_000,
        "tenant": tenant,
        "mortgaged": ~tenant & some(np.interp(age, [45, 68], [0.95, 0])),
        "parent": parent,
        "young_family": parent & (age < 40) & (people.relative_income > 1),
        "private_school": parent & (age >= 40) & (people.relative_income > 1.8) & some(0.5),
        "driver": driver,
        "commuter": ~retired & (~driver | some(0.15)),
        "rounds_up": ~retired & some(0.1),
    }
