"""Who goes out to spend on which day: routines, seasons and impulses, lived one day at a time."""

import numpy as np
import pandas as pd

from pipeline.simulation.almanac import Almanac
from pipeline.simulation.holidays import AT_HOME
from pipeline.simulation.rules import HABITS

PAY_DAY_FADE = 0.7  # The share of pay day's lift that is left a day later.
CHANGING_ROUTINES = 0.25  # The share of routines taken up or dropped along the way.


def draw_outings(
    people: pd.DataFrame, visiting: np.ndarray, almanac: Almanac, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The day, habit and client of every outing."""
    usual, routine = _weekly_chances(people, rng)
    ready, ends = _spells(routine, almanac.days, rng)
    seasons = np.stack([almanac.season(name) for name in HABITS.season], axis=1).astype(np.float32)
    away, impulse = (_column(name).astype(np.float32) for name in ("away", "impulse"))
    gap = _column("gap").astype(np.int32)
    tempting = HABITS.impulse.to_numpy() >= 0.5
    impulsiveness = people.impulsiveness.to_numpy(np.float32)
    pay_days = almanac.pay_days(people)

    flush = np.zeros(len(people), np.float32)
    outings = np.zeros((almanac.days, *routine.shape), bool)
    for day, weekday in enumerate(almanac.weekday):
        flush = np.maximum(flush * PAY_DAY_FADE, (pay_days == day).any(axis=1))
        treated_yesterday = outings[day - 1, tempting].any(axis=0)
        urge = impulsiveness * (2 * flush + treated_yesterday)
        chance = usual[weekday] * seasons[day, :, None] * (1 + impulse * urge)
        chance[:, visiting[day] != AT_HOME] *= away
        outings[day] = (rng.random(chance.shape, np.float32) < chance) & (ready <= day) & (day < ends)
        # A full tank or a fresh haircut lasts a while.
        np.copyto(ready, day + gap, where=outings[day])
    days, habits, clients = np.unravel_index(np.flatnonzero(outings), outings.shape)
    return days, habits, clients


def _weekly_chances(people: pd.DataFrame, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The chance of an outing, shaped (7, habits, people), and which habits keep to set days."""
    shape = (len(HABITS), len(people))
    has = people[HABITS.who].to_numpy().T & (rng.random(shape) < _column("share"))
    per_week = _column("per_week") * people.appetite.to_numpy() * rng.lognormal(0, _column("variety"), shape)
    per_week = np.minimum(per_week, _column("most"))
    liking = np.array([list(digits) for digits in HABITS.weekdays], float).T[:, :, None]
    liking = liking * rng.lognormal(0, 0.35, (7, *shape))
    casual = 1 - np.exp(-per_week * liking / liking.sum(axis=0))

    routine = (rng.random(shape) < _column("routine")) & (per_week > 0.5)
    rank = np.argsort(np.argsort(-liking, axis=0, kind="stable"), axis=0)
    set_days = (rank < np.rint(per_week)) & (liking > 0)
    steady = np.where(set_days, rng.uniform(0.7, 0.98, shape), 0.12 * casual)
    return (has * np.where(routine, steady, casual)).astype(np.float32), routine


def _spells(routine: np.ndarray, days: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The day each habit begins and the day it ends. Nobody gives up what nearly everyone needs."""
    optional = routine & (_column("share") < 0.9)
    draw, change_day = rng.random(routine.shape), rng.integers(days, size=routine.shape, dtype=np.int32)
    begins = np.where(optional & (draw < CHANGING_ROUTINES / 2), change_day, 0)
    ends = np.where(optional & (draw > 1 - CHANGING_ROUTINES / 2), change_day, days)
    return begins, ends


def _column(name: str) -> np.ndarray:
    return HABITS[name].to_numpy()[:, None]
