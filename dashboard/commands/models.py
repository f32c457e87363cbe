"""Commands for the town and the network: simulate, train, label a book's heatmaps, and adopt a new network."""

import getpass
from pathlib import Path
from typing import Annotated

import typer

from dashboard.commands.console import progress_bar
from dashboard.commands.options import BookOption, file_option
from pipeline.core.errors import InputError
from pipeline.core.extras import require

Seed = Annotated[int, typer.Option(help="The same seed gives the same result.", min=0)]


def simulate(
    out: Annotated[Path, typer.Option(help="The folder for the files.", file_okay=False)] = Path("town"),
    clients: Annotated[int, typer.Option(help="How many clients.")] = 1000,
    seed: Seed = 0,
    episodes: Annotated[
        bool, typer.Option("--episodes", help="Add harmful and harmless episodes, and list them.")
    ] = False,
    private_bank: Annotated[
        bool,
        typer.Option(
            "--private-bank", help="Write two years of a private bank instead, and list its stories."
        ),
    ] = False,
    portfolios: Annotated[
        bool,
        typer.Option(
            "--portfolios",
            help="Write two years of a custodian's files: alone, or beside the private bank's.",
        ),
    ] = False,
) -> None:
    """Write a year of simulated statements, with a matching client table."""
    from pipeline.simulation import Town, write_town
    from pipeline.simulation.episodes import EventfulTown
    from pipeline.simulation.portfolios import THROUGH_THE_BANK, Custodian, write_custodian
    from pipeline.simulation.private_bank import STORIES, PrivateBank, write_private_bank

    if private_bank or portfolios:
        if episodes:
            raise InputError("A private bank and portfolios have their own stories. Leave out --episodes.")
        bank = PrivateBank(clients, seed, stories=(*STORIES, THROUGH_THE_BANK) if portfolios else STORIES)
        with progress_bar() as progress:

            def report(done: int, total: int) -> None:
                progress("Simulating", done / total)

            if portfolios:
                custodian = Custodian(bank) if private_bank else Custodian.alone(clients, seed)
                written = write_custodian(custodian, out, report)
            else:
                written = write_private_bank(bank, out, report)
        print(*written, sep="\n")
        return

    town = (EventfulTown if episodes else Town)(clients, seed)
    with progress_bar() as progress:
        files = write_town(town, out, lambda done, total: progress("Simulating", done / total))
    print(*files, sep="\n")
    if isinstance(town, EventfulTown):
        town.truth().to_csv(out / "episodes.csv", index=False)
        print(out / "episodes.csv")


def train(
    out: Annotated[Path, typer.Option(help="The file for the weights.", dir_okay=False)] = Path(
        "weights.npz"
    ),
    seed: Seed = 0,
    clients: Annotated[int, typer.Option(help="The size of the training town.", min=20)] = 4000,
    epochs: Annotated[int, typer.Option(help="Passes over the town's heatmaps.", min=1)] = 10,
    labels: Annotated[
        Path | None, file_option("Retrain a book's network on this label file instead.")
    ] = None,
    book: BookOption = None,
) -> None:
    """Train the network on a simulated town, or on your own labels. The defaults remake the weights that ship."""
    require("train", "Training a network")
    from pipeline.labelling import training

    out.parent.mkdir(parents=True, exist_ok=True)
    if labels:
        _retrain(labels, book, out, seed)
        return
    with progress_bar() as progress:
        result = training.train(out, seed, clients, epochs, progress)
    print(f"Trained on {result.heatmaps:,} heatmaps, {result.tetris_share:.0%} of them Tetris by the rule.")
    print(f"F1 against the rule on another town: {result.held_out_f1:.4f}\n{out}")


def _retrain(labels: Path, book: str | None, out: Path, seed: int) -> None:
    from pipeline.labelling.label_file import read_labels
    from pipeline.labelling.retrain import retrain
    from pipeline.services.admin.networks import current_weights
    from pipeline.services.opening import get_store
    from pipeline.views.books import named_book

    store = get_store()
    current = current_weights(store, named_book(store, book).id)
    with progress_bar() as progress:
        result = retrain(read_labels(labels), out, current, seed, progress)
    print(
        f"Trained on {result.trained_on:,} heatmaps. Against your labels, on {result.held_out:,} from held-out clients:"
    )
    for name, agreement in (("Current", result.current), ("New", result.new)):
        print(
            f"  {name:8} F1 {agreement.f1:.3f}  precision {agreement.precision:.3f}  recall {agreement.recall:.3f}"
        )
    print(
        f"Of {result.heatmaps:,} heatmaps, {result.to_tetris:,} become Tetris and {result.from_tetris:,} stop being so."
    )
    print(f"Nothing has changed yet. To use it: clientlens adopt {out} --reason TEXT")


def labels(
    out: Annotated[
        Path, typer.Option(help="The folder for the contact sheet and the label file.", file_okay=False)
    ],
    book: BookOption = None,
    clusters: Annotated[int, typer.Option(help="How many clusters to label.", min=2)] = 40,
    seed: Seed = 0,
) -> None:
    """Cluster a book's heatmaps, so that they can be labelled a cluster at a time."""
    from pipeline.labelling.pack import HEATMAPS_TO_LABEL, write_pack
    from pipeline.services.opening import get_store
    from pipeline.services.runs.exports import open_for_export
    from pipeline.services.runs.stored_runs import run_heatmaps

    view = open_for_export(get_store(), book, getpass.getuser(), "heatmaps for labelling")
    if not view.summary.spending:
        raise InputError(f"“{view.book.name}” has no analysed transactions.")
    images, keys = run_heatmaps(view.store, view.run, HEATMAPS_TO_LABEL)
    print(*write_pack(images, keys, out, clusters, seed), sep="\n")


def adopt(
    reason: Annotated[str, typer.Option(help="Why. It is kept with the new policy version.")],
    weights: Annotated[
        Path | None,
        typer.Argument(help="From `train`. Without it, the network that ships.", exists=True, dir_okay=False),
    ] = None,
    book: BookOption = None,
) -> None:
    """Use another network for a book from now on, and analyse it again. Earlier runs keep theirs."""
    from dashboard.jobs.workers import choose_workers
    from pipeline.services.admin.networks import adopt_network
    from pipeline.services.casework.notes import checked_text
    from pipeline.services.opening import get_store
    from pipeline.services.runs.making import make_run
    from pipeline.views.books import named_book

    store, actor = get_store(), getpass.getuser()
    found = named_book(store, book)
    adopt_network(store, found.id, weights, checked_text(reason, "the reason"), actor)
    with progress_bar() as progress:
        run = make_run(store, found.id, actor, progress=progress, workers=choose_workers())
    print(f"Run {run.number} uses network {run.summary['model']}, under policy version {run.policy_version}.")
