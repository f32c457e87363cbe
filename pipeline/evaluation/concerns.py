"""How well concerns find planted harm, beside the published threshold and a crude own-past rule."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from pipeline.categories.names import CATEGORIES, CODE
from pipeline.errors import InputError
from pipeline.evaluation.book import BookInMemory, as_stated, read_book
from pipeline.evaluation.concerns_rules import above_own_past, above_threshold, list_concerns
from pipeline.evaluation.findings import ConcernFigures, Quality, Unplanted
from pipeline.progress import Progress, silent
from pipeline.simulation.episodes import plant_episodes, plant_season

SEEDS = (301, 302, 303, 304, 305)  # None was used to tune the detector.
METHODS = ("Concerns", "Published threshold", "Crude own-past rule")
SIZES = {"2 to 3": 3, "3 to 4": 4, "4 to 8": 8, "8 or more": float("inf")}  # Typical weeks.


def evaluate_concerns(
    files: Sequence[Path],
    seeds: Sequence[int] = SEEDS,
    progress: Progress = silent,
) -> ConcernFigures:
    """For each seed, harm a fifth of the book's clients and give another fifth look-alikes."""
    progress("Reading", 0)
    book, trials = read_book(files), []
    for number, seed in enumerate(seeds, 1):
        progress("Planting and finding episodes", number / (len(seeds) + 2))
        trials.append(_trial(book, seed))
    clients = pd.concat(trials, keys=range(len(seeds)))
    progress("Planting a season", (len(seeds) + 1) / (len(seeds) + 2))
    in_season, _ = _flag(book.plus(plant_season(book.rows, seeds[0])))
    return ConcernFigures(
        files=[file.name for file in files],
        clients=len(book.ids),
        seeds=list(seeds),
        harmed=clients.harmful.sum(),
        methods={name: _quality(clients, clients[name], in_season[name]) for name in METHODS},
        located=clients.located.sum() / max((clients.harmful & clients[METHODS[0]]).sum(), 1),
    )


def survey_unplanted(files: Sequence[Path]) -> Unplanted:
    """Who is flagged in the files as they are."""
    flags, concerns = _flag(read_book(files))
    counts = (
        concerns.groupby(["category", "kind"]).client.nunique().sort_values(ascending=False, kind="stable")
    )
    return Unplanted(
        files=[file.name for file in files],
        clients=len(flags),
        flagged=flags.mean().to_dict(),
        concerns={f"{CATEGORIES[category]}: {kind}": count for (category, kind), count in counts.items()},
    )


def _flag(book: BookInMemory) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Whether each method flags each client, and the concerns."""
    concerns, everyone = list_concerns(book), pd.RangeIndex(len(book.ids))
    picks = concerns.client, above_threshold(book), above_own_past(book)
    return pd.DataFrame(
        {name: everyone.isin(picked) for name, picked in zip(METHODS, picks, strict=True)}
    ), concerns


def _trial(book: BookInMemory, seed: int) -> pd.DataFrame:
    """A row a client: what was planted, and who flagged them."""
    rows, truth = plant_episodes(book.rows, seed)
    if not truth.harmful.any():
        raise InputError("Planting episodes needs at least three clients with six months of spending each.")
    flags, concerns = _flag(book.plus(as_stated(rows)))
    planted = truth.assign(
        client=truth.client_id,
        category=truth.category.map(CODE),
        begins=truth.start.map(book.window.day_of),
        ends=truth.end.map(book.window.day_of),
    )
    pairs = concerns.merge(planted[["client", "category", "begins", "ends"]])
    located = pairs.client[(pairs.start <= pairs.ends) & (pairs.end >= pairs.begins)]
    return flags.join(truth.set_index("client_id")[["kind", "size"]]).assign(
        harmful=flags.index.isin(truth.client_id[truth.harmful]),
        located=flags.index.isin(located) & flags.index.isin(truth.client_id[truth.harmful]),
    )


def _quality(clients: pd.DataFrame, flagged: pd.Series, in_season: pd.Series) -> Quality:
    harmful = clients.harmful
    counts = pd.DataFrame({"right": flagged & harmful, "flagged": flagged, "harmed": harmful})
    by_seed, pooled = counts.groupby(level=0).sum(), counts.sum()
    sizes = pd.cut(clients["size"][harmful], [0, *SIZES.values()], labels=list(SIZES), right=False)
    return Quality(
        f1=2 * pooled.right / (pooled.flagged + pooled.harmed),
        lowest_f1=(2 * by_seed.right / (by_seed.flagged + by_seed.harmed)).min(),
        precision=pooled.right / max(pooled.flagged, 1),
        recall=pooled.right / pooled.harmed,
        untouched_flagged=flagged[clients.kind.isna()].mean(),
        recall_by_kind=flagged[harmful].groupby(clients.kind).mean().to_dict(),
        recall_by_size=flagged[harmful].groupby(sizes, observed=True).mean().to_dict(),
        false_alarms=flagged[~harmful].groupby(clients.kind).mean().to_dict()
        | {"whole-book season": in_season.mean()},
    )
