"""How well concerns find planted harm, beside the published threshold and a crude own-past rule."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from pipeline.concerns.continuity import RESOLVED
from pipeline.core.errors import InputError
from pipeline.core.progress import Progress, silent
from pipeline.evaluation.crude_rules import above_own_past
from pipeline.evaluation.findings import ConcernFigures, Quality, Unplanted
from pipeline.evaluation.measures import agreement
from pipeline.intake.model import ReadOptions
from pipeline.services.runs.one_off import ACTOR, analyse_book, throwaway_book
from pipeline.services.uploads.importing import import_files
from pipeline.services.uploads.undoing import set_undone
from pipeline.simulation.episodes import plant_episodes, plant_season
from pipeline.views.books import BookView
from pipeline.views.run_view import RunView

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
    with throwaway_book(files, accounts_of="several") as book:
        payments, trials = payments_of(analyse_book(book)), []
        for number, seed in enumerate(seeds, 1):
            progress("Planting and finding episodes", number / (len(seeds) + 2))
            trials.append(plant_and_flag(book, payments, seed))
        progress("Planting a season", (len(seeds) + 1) / (len(seeds) + 2))
        in_season, _ = _flag_with(book, payments, plant_season(payments, seeds[0]))
    clients = pd.concat(trials, keys=range(len(seeds)))
    return ConcernFigures(
        files=[file.name for file in files],
        clients=len(in_season),
        seeds=list(seeds),
        harmed=clients.harmful.sum(),
        methods={name: _quality(clients, clients[name], in_season[name]) for name in METHODS},
        located=clients.located.sum() / max((clients.harmful & clients[METHODS[0]]).sum(), 1),
    )


def evaluate_unplanted(files: Sequence[Path]) -> Unplanted:
    """Who is flagged in the files as they are."""
    with throwaway_book(files, accounts_of="several") as book:
        flags, concerns = flag_clients(analyse_book(book))
    counts = (
        concerns.groupby(["category", "kind"]).client_id.nunique().sort_values(ascending=False, kind="stable")
    )
    return Unplanted(
        files=[file.name for file in files],
        clients=len(flags),
        flagged=flags.mean().to_dict(),
        concerns={f"{category}: {kind}": count for (category, kind), count in counts.items()},
    )


def payments_of(view: RunView) -> pd.DataFrame:
    return view.query(
        """
        SELECT client_id, date, amount, text AS merchant, mcc, file_category::VARCHAR AS file_category,
            category::VARCHAR AS category, account
        FROM transactions JOIN roster USING (client) WHERE date <= $as_of ORDER BY ALL
        """,
        as_of=view.spending.as_of,
    ).astype({"date": "datetime64[s]"})


def flag_clients(view: RunView) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Whether each method flags each client, by id, and the concerns."""
    clients = (
        view.query("SELECT client, client_id FROM roster ORDER BY client_id").set_index("client_id").client
    )
    concerns = view.query("FROM concerns JOIN roster USING (client) WHERE state != $gone", gone=RESOLVED)
    picks = concerns.client, view.query("FROM scores WHERE above_threshold").client, above_own_past(view)
    flags = {name: clients.isin(picked) for name, picked in zip(METHODS, picks, strict=True)}
    return pd.DataFrame(flags), concerns


def _flag_with(
    book: BookView, payments: pd.DataFrame, planted: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """With one further upload, which is then undone. Its rows get the categories that their text earns."""
    store, book_id = book.store, book.book.id
    # On their busiest account. With none, the rows would be another account, whose statements start late.
    busiest = payments.value_counts(["client_id", "account"]).reset_index().drop_duplicates("client_id")
    with store.scratch() as scratch:
        stated = planted.drop(columns="category").rename(columns={"file_category": "category"})
        if len(busiest):
            stated = stated.merge(busiest[["client_id", "account"]], how="left")
        stated.assign(amount=-stated.amount).to_parquet(path := scratch / "planted.parquet", index=False)
        options = ReadOptions(kind="transactions", spending_sign="negative")
        upload = import_files(store, book.book.name, [path], options, ACTOR)[1][0].upload
    assert upload
    found = flag_clients(analyse_book(book))
    set_undone(store, book_id, upload.id, True, ACTOR)
    return found


def plant_and_flag(book: BookView, payments: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A row a client: what was planted, and who flagged them."""
    rows, truth = plant_episodes(payments, seed)
    if not truth.harmful.any():
        raise InputError("Planting episodes needs at least three clients with six months of spending each.")
    flags, concerns = _flag_with(book, payments, rows)
    pairs = concerns.merge(truth, on=["client_id", "category"], suffixes=("", "_planted"))
    begins, ends = (pd.to_datetime(pairs[f"{edge}_planted"]) for edge in ("start", "end"))
    located = pairs.client_id[(pairs.start <= ends) & (pairs.end >= begins)]
    return flags.join(truth.set_index("client_id")[["kind", "size"]]).assign(
        harmful=flags.index.isin(truth.client_id[truth.harmful]),
        located=flags.index.isin(located) & flags.index.isin(truth.client_id[truth.harmful]),
    )


def _quality(clients: pd.DataFrame, flagged: pd.Series, in_season: pd.Series) -> Quality:
    harmful = clients.harmful
    by_seed = (agreement(own, flagged[own.index]) for _, own in harmful.groupby(level=0))
    sizes = pd.cut(clients["size"][harmful], [0, *SIZES.values()], labels=list(SIZES), right=False)
    return Quality(
        **agreement(harmful, flagged).model_dump(),
        lowest_f1=min(each.f1 for each in by_seed),
        untouched_flagged=flagged[clients.kind.isna()].mean(),
        recall_by_kind=flagged[harmful].groupby(clients.kind).mean().to_dict(),
        recall_by_size=flagged[harmful].groupby(sizes, observed=True).mean().to_dict(),
        false_alarms=flagged[~harmful].groupby(clients.kind).mean().to_dict()
        | {"whole-book season": in_season.mean()},
    )
