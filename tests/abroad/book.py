"""Cast the stories, and write a book's four files."""

import random

import pandas as pd

from . import events, everyday, harms, ordinary  # noqa: F401 (importing registers the stories)
from .life import DATES, INCOME, SPENDING, STORIES, Life
from .settle import assets, settle
from .wording import label, word

COLUMNS = {
    "transactions": "client_id account date description mcc amount currency balance",
    "lines": "client_id flow party role",
    "clients": "client_id name manager household age assets_under_management",
    "truth": "client_id group story family income spending",
}


def cast(rng, size):
    """Every story of a group is told once before any is told again."""
    counts = {"harm": round(size * 0.12), "event": round(size * 0.08)}
    counts["ordinary"] = size - sum(counts.values())
    parts = []
    for group, count in counts.items():
        stories = rng.sample(STORIES[group], len(STORIES[group]))
        parts += [(group, *stories[i % len(stories)]) for i in range(count)]
    return rng.sample(parts, size)


def populate(country, rng, size):
    """Lives with their stories. Spouses are those whose story does not turn on the household's means."""
    lives, names, single = [], set(), None
    for group, tell, family, needs in cast(rng, size):
        free = (group == "ordinary" or family in (harms.SOMEONE, harms.LOSSES)) and "age" not in needs
        spouse = single if free and single and needs.get("work", single.work) == single.work else None
        if spouse:
            needs = {**needs, "work": spouse.work, "age": spouse.age + rng.randint(-2, 2)}
        region = spouse.region if spouse else rng.choice(country.REGIONS)
        for _ in range(20):  # a name of their own, while the region has any left
            life = Life(random.Random(rng.random()), region, country.SCALE, needs, spouse)
            if life.me.name not in names:
                break
        names.add(life.me.name)
        life.household = spouse.household if spouse else len(lives) + 1
        everyday.live(life)
        tell(life)
        if spouse:
            everyday.marry(spouse, life)
            single = None
        elif free and not single and rng.random() < 0.2:
            single = life
        lives.append((life, (group, tell.__name__, family)))
    return lives


def write(country, folder, size, seed):
    rng, rows = random.Random(f"{country.CURRENCY} {seed}"), {name: [] for name in COLUMNS}
    lives = populate(country, rng, size)
    managers = [life.person().name for life, _ in lives[:6]]
    for number, (life, truth) in enumerate(lives, 1):
        client, posted = f"C{number:04}", settle(life)
        for e in posted:
            text, mcc, party = word(life, e)
            where = client, label(life, e.account), DATES[e.day].isoformat()
            rows["transactions"].append((*where, text, mcc, e.cents / 100, country.CURRENCY, e.balance / 100))
            rows["lines"].append((client, e.flow, party, e.role))
        income, spent = (sum(e.cents for e in posted if e.flow == flow) / 100 for flow in (INCOME, SPENDING))
        rows["truth"].append((client, *truth, income, -spent))
        home = managers[life.household % len(managers)], f"H{life.household:04}"
        rows["clients"].append((client, life.me.name, *home, life.age, int(assets(life, posted))))
    folder.mkdir(parents=True, exist_ok=True)
    for name, columns in COLUMNS.items():
        frame = pd.DataFrame(rows[name], columns=columns.split())
        frame.to_csv(folder / f"{name}.csv", index=False, float_format="%.2f")
