"""Commands that simulate the town and train the network on it."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.commands.console import progress_bar

Seed = Annotated[int, typer.Option(help="The same seed gives the same result.", min=0)]


def simulate(
    out: Annotated[Path, typer.Option(help="The folder for the two files.", file_okay=False)] = Path("town"),
    clients: Annotated[int, typer.Option(help="How many clients.")] = 1000,
    seed: Seed = 0,
    episodes: Annotated[
        bool, typer.Option("--episodes", help="Add harmful and harmless episodes, and list them.")
    ] = False,
) -> None:
    """Write a year of simulated statements, with a matching client table."""
    from pipeline.simulation import Town, write_town
    from pipeline.simulation.episodes import EventfulTown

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
    epochs: Annotated[int, typer.Option(help="Passes over the heatmaps.", min=1)] = 10,
) -> None:
    """Train the network on a simulated town. The defaults remake the weights that ship."""
    from pipeline.patterns import training

    out.parent.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        result = training.train(out, seed, clients, epochs, progress)
    print(f"Trained on {result.heatmaps:,} heatmaps, {result.tetris_share:.0%} of them Tetris by the rule.")
    print(f"F1 against the rule on another town: {result.held_out_f1:.4f}\n{out}")
