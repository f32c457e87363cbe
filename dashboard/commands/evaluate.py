"""Measure the quality of each stage. Each command prints its figures, and can write them as JSON."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from dashboard.commands.console import progress_bar
from pipeline.errors import InputError

app = typer.Typer(
    help="Measure the quality of the categories, the concerns or the network.", no_args_is_help=True
)

Files = Annotated[
    list[Path], typer.Argument(exists=True, dir_okay=False, help="Transactions files, read as one book.")
]
Out = Annotated[Path | None, typer.Option(help="Also write the figures to this JSON file.", dir_okay=False)]


def _file(help: str) -> Any:
    return typer.Option(help=help, exists=True, dir_okay=False)


@app.command()
def categories(
    descriptors: Annotated[Path | None, _file("Statement texts with their merchant codes.")] = None,
    accepted: Annotated[Path | None, _file("The categories that count as right for each code.")] = None,
    transactions: Annotated[Path | None, _file("Payments whose share categorised is wanted.")] = None,
    out: Out = None,
) -> None:
    """How often statement text gets a category, and how often that is right."""
    from tempfile import TemporaryDirectory

    import pandas as pd

    from pipeline.evaluation.categories import measure_coverage, measure_descriptors
    from pipeline.intake import ReadOptions, read_file

    if bool(descriptors) != bool(accepted) or not (descriptors or transactions):
        raise InputError("Give --descriptors with --accepted, or --transactions, or all three.")
    figures: dict[str, Any] = {}
    if descriptors and accepted:
        figures["descriptors"] = {
            name: part._asdict() for name, part in measure_descriptors(descriptors, accepted).items()
        }
        show("Descriptors", figures["descriptors"])
    if transactions:
        with TemporaryDirectory(prefix="clientlens-") as scratch:
            read_file(transactions, Path(scratch), ReadOptions(kind="transactions"))
            rows = pd.read_parquet(
                Path(scratch, "rows.parquet"), columns=["merchant"], filters=[("amount", ">", 0)]
            )
        figures["payments"] = measure_coverage(rows)._asdict()
        show("Payments", {"all": figures["payments"]})
    save(figures, out)


@app.command()
def concerns(
    files: Files,
    seed: Annotated[
        list[int] | None, typer.Option(help="Plant with this seed. Repeat for more.", min=0)
    ] = None,
    plant: Annotated[
        bool, typer.Option(help="With --no-plant, report who is flagged in the files as they are.")
    ] = True,
    out: Out = None,
) -> None:
    """Plant harmful and harmless episodes in any transactions, and see which are found."""
    from pipeline.evaluation.concerns import SEEDS, evaluate_concerns, survey_unplanted

    if not plant:
        found = survey_unplanted(files)
        show(
            f"{found.clients:,} clients",
            {method: {"flagged": share} for method, share in found.flagged.items()},
        )
        show("Concerns", {name: {"clients": clients} for name, clients in found.concerns.items()})
        return save(found.model_dump(), out)
    with progress_bar() as progress:
        result = evaluate_concerns(files, seed or SEEDS, progress=progress)
    methods = result.model_dump()["methods"]
    for name, value in next(iter(methods.values())).items():
        if isinstance(value, dict):
            show(name, {row: {method: methods[method][name][row] for method in methods} for row in value})
    overall = {
        method: {name: value for name, value in figures.items() if not isinstance(value, dict)}
        for method, figures in methods.items()
    }
    show(f"{result.clients:,} clients, seeds {', '.join(map(str, result.seeds))}", overall)
    print(f"Found in the right category and dates: {result.located:.4f}")
    return save(result.model_dump(), out)


def show(title: str, rows: dict[str, dict[str, Any]]) -> None:
    """Print a table whose rows all have the same keys."""
    table = Table(
        *(name.replace("_", " ").capitalize() for name in [title, *next(iter(rows.values()), {})]), box=None
    )
    for name, row in rows.items():
        table.add_row(
            name, *(f"{value:.4f}" if isinstance(value, float) else f"{value:,}" for value in row.values())
        )
    Console(markup=False, width=120).print(table, "")


def save(figures: dict[str, Any], out: Path | None) -> None:
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(json.dumps(figures, indent=2) + "\n", encoding="utf-8")
