"""Measure the quality of each stage. Each command prints its figures, and can write them as JSON."""

from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel
from rich.console import Console
from rich.table import Column, Table

from dashboard.commands import options
from dashboard.commands.console import progress_bar
from dashboard.commands.options import file_option
from pipeline.core.errors import InputError
from pipeline.core.extras import require
from pipeline.evaluation.findings import CategoryFigures, OutcomeFigures, StudyFigures
from pipeline.intake.model import ReadOptions

app = typer.Typer(
    help="Test against known outcomes, measure each stage, or repeat the paper's study.",
    no_args_is_help=True,
)

Files = Annotated[
    list[Path], typer.Argument(exists=True, dir_okay=False, help="Transactions files, read as one book.")
]
Out = Annotated[Path | None, typer.Option(help="Also write the figures to this JSON file.", dir_okay=False)]

RULE_MADE = "The labels are rule-made, so the rule itself scores 1. None of this measures harm."


@app.command()
@options.with_reading_options(without="kind")
def outcomes(
    read_with: ReadOptions,
    files: Files,
    outcomes: Annotated[Path, file_option("What happened: client_id, outcome and, if known, date.")],
    clients: Annotated[Path | None, file_option("A client table.")] = None,
    holdings: Annotated[list[Path] | None, file_option("A holdings file. Repeat for more.")] = None,
    prices: Annotated[list[Path] | None, file_option("Closing prices. Repeat for more.")] = None,
    no_harm: Annotated[
        list[str] | None,
        typer.Option(help="An outcome that means no harm, as 0, no and a blank do.", metavar="VALUE"),
    ] = None,
    weeks: Annotated[
        int, typer.Option(help="How far back to look for the start of a flag.", min=0, max=520)
    ] = 52,
    out: Out = None,
    who: Annotated[
        Path | None, typer.Option(help="Also write each client's result to this CSV file.", dir_okay=False)
    ] = None,
) -> None:
    """Who had an open concern before their known outcome, how early, and the false alarms."""
    from dashboard.reports.spreadsheets import Sheet, write_csv
    from pipeline.evaluation.backtest import evaluate_outcomes

    tables = [clients] if clients else []
    with progress_bar() as progress:
        result, judged = evaluate_outcomes(
            files, outcomes, tables, read_with, no_harm or (), weeks, progress, holdings or (), prices or ()
        )
    show_outcomes(result)
    save(result, out)
    if who:
        who.parent.mkdir(parents=True, exist_ok=True)
        with who.open("wb") as file:
            write_csv(Sheet("Outcomes", [judged]), file)


@app.command()
def categories(
    descriptors: Annotated[Path | None, file_option("Statement texts with their merchant codes.")] = None,
    accepted: Annotated[Path | None, file_option("The categories that count as right for each code.")] = None,
    transactions: Annotated[Path | None, file_option("Payments whose share categorised is wanted.")] = None,
    out: Out = None,
) -> None:
    """How often statement text gets a category, and how often that is right."""
    from tempfile import TemporaryDirectory

    import pandas as pd

    from pipeline.evaluation.categories import measure_coverage, measure_descriptors
    from pipeline.intake import read_file

    if bool(descriptors) != bool(accepted) or not (descriptors or transactions):
        raise InputError("Give --descriptors with --accepted, or --transactions, or all three.")
    figures = CategoryFigures(files=[file.name for file in (descriptors, accepted, transactions) if file])
    if descriptors and accepted:
        figures.descriptors = measure_descriptors(descriptors, accepted)
        show("Part", figures.model_dump()["descriptors"])
    if transactions:
        with TemporaryDirectory(prefix="clientlens-") as scratch:
            read_file(transactions, Path(scratch), ReadOptions(kind="transactions"))
            rows = pd.read_parquet(
                Path(scratch, "rows.parquet"), columns=["merchant"], filters=[("amount", ">", 0)]
            )
        figures.payments = measure_coverage(rows)
        show("Payments", {"all": figures.payments.model_dump()})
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
    from pipeline.evaluation.concerns import SEEDS, evaluate_concerns, evaluate_unplanted

    if not plant:
        found = evaluate_unplanted(files)
        show(
            f"{found.clients:,} clients",
            {method: {"flagged": share} for method, share in found.flagged.items()},
        )
        show("Concerns", {name: {"clients": clients} for name, clients in found.concerns.items()})
        return save(found, out)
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
    return save(result, out)


@app.command()
def network(files: Files, out: Out = None) -> None:
    """How closely the shipped network follows the labelling rule on a book's scored heatmaps."""
    from pipeline.evaluation.network import evaluate_network

    result = evaluate_network(files)
    columns = "clients", "heatmaps", "tetris", "f1", "precision", "recall"
    show("Model", {result.model: {name: getattr(result, name) for name in columns}})
    print(RULE_MADE)
    save(result, out)


@app.command()
def study(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            exists=True, dir_okay=False, help="Transactions files. Without any, the simulated town."
        ),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="A small trial, in place of some ten minutes' work.")
    ] = False,
    out: Out = None,
) -> None:
    """Repeat the experiments of Butler and Simpson (2023), and give their figures beside ours."""
    require("train", "The study")
    from pipeline.evaluation.study import run_study

    with progress_bar() as progress:
        result = run_study(files or [], quick, progress)
    show_study(result)
    save(result, out)


def show_outcomes(result: OutcomeFigures) -> None:
    early = "weeks early (quartiles)"
    show(
        "Method",
        {name: dict(each) | {early: result.leads.get(name, "")} for name, each in result.methods.items()},
    )
    show("Concern", {kind: dict(each) for kind, each in result.by_concern.items()})
    show("Found, by outcome", result.by_outcome)
    print(f"Percentages are 95% intervals. A flag is followed back for up to {result.weeks} weeks.")
    for clients, remark in (
        (result.undated, "Outcomes with no date, taken to follow the client's last transaction"),
        (result.without_history, "Left out, with no transaction before their outcome"),
        (result.unlisted, "Left out, as the outcomes do not list them"),
    ):
        if clients:
            print(f"{remark}: {clients:,}")


def show_study(result: StudyFigures) -> None:
    print(f"{result.heatmaps:,} heatmaps of {result.clients:,} clients, {result.tetris:,} of them Tetris.\n")
    for title, table in (("F1 on heatmaps", result.on_heatmaps), ("F1 on vectors", result.on_vectors)):
        rows = {
            name: {
                "mean": runs.mean,
                "lowest": min(runs.f1s),
                "highest": max(runs.f1s),
                "published": runs.published,
            }
            for name, runs in table.items()
        }
        show(title, rows)
    show("Risk scores", result.model_dump(exclude={"scores": {"__all__": {"counts"}}})["scores"])
    folds, test = result.cross_validation, result.bootstrap
    print(
        f"Threshold: {result.threshold:.3f} (published: {result.published_threshold})",
        f"Grouped CNN, median F1 of {len(folds.f1s)} folds: {folds.median:.4f} (published: {folds.published})",
        f"Its lead over the single-kernel CNN: {test.lead:.4f}, with p = {test.p:.2g} "
        f"in {test.resamples:,} resamples (published: p = {test.published_p})",
        RULE_MADE,
        sep="\n",
    )
    if result.quick:
        print("A quick study barely trains its networks, so do not quote its figures.")


def show(title: str, rows: dict[str, dict[str, Any]]) -> None:
    """Print a table whose rows all have the same keys."""
    first, *others = (
        name[0].upper() + name[1:].replace("_", " ").replace("f1", "F1")
        for name in [title, *next(iter(rows.values()), {})]
    )
    table = Table(first, *(Column(name, justify="right") for name in others), box=None)
    for name, row in rows.items():
        table.add_row(name, *(format(value, _format(value)) for value in row.values()))
    Console(markup=False, width=120).print(table, "")


def _format(value: object) -> str:
    return ".4f" if isinstance(value, float) else "," if isinstance(value, int) else ""


def save(figures: BaseModel, out: Path | None) -> None:
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(figures.model_dump_json(indent=2) + "\n", encoding="utf-8")
