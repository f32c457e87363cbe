"""Analyse files and write the results, keeping nothing."""

import getpass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from dashboard.commands import options
from dashboard.commands.console import progress_bar, say
from pipeline.errors import InputError
from pipeline.intake.model import ROLES, Kind, ReadOptions


def analyse(
    context: typer.Context,
    out: Annotated[Path, typer.Option(help="The folder for the results.", file_okay=False)],
    transactions: Annotated[
        list[Path] | None,
        typer.Option(help="A transactions file. Repeat for more.", exists=True, dir_okay=False),
    ] = None,
    clients: Annotated[Path | None, typer.Option(help="A client table.", exists=True, dir_okay=False)] = None,
    features: Annotated[str | None, typer.Option(help="The columns to segment on.", metavar="A,B")] = None,
    segments: Annotated[
        int | None, typer.Option(help="How many segments. By default, what fits best.", min=2)
    ] = None,
    as_of: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="By default, the last transaction.")
    ] = None,
    contours: Annotated[bool, typer.Option("--contours", help="Also write contours.csv.")] = False,
    sheet: options.SheetOption = None,
    columns: options.ColumnOption = None,
    date_order: options.DateOrderOption = None,
    decimal: options.DecimalOption = None,
    spending_sign: options.SignOption = None,
    currency: options.CurrencyOption = None,
    rates: options.RateOption = None,
) -> None:
    """Analyse transactions, a client table or both, and write the results. Nothing else is stored."""
    from dashboard.reports.analysis_files import write_analysis
    from dashboard.reports.receipts import describe_receipt
    from pipeline.intake import Reading
    from pipeline.store.books import change_policy, create_book
    from pipeline.store.home import Store
    from pipeline.store.make_run import make_run
    from pipeline.store.read_files import read_for_upload
    from pipeline.store.records import Book
    from pipeline.store.uploads import add_uploads
    from pipeline.store.view import RunView, Viewer

    given: list[tuple[Path, Kind]] = [(path, "transactions") for path in transactions or []]
    given += [(clients, "clients")] if clients else []
    if not given:
        raise InputError("There is nothing to analyse. Give --transactions FILE, --clients FILE or both.")
    reading, actor = options.read_options(context), getpass.getuser()

    # A throwaway store takes the files down the very path that the browser's take.
    with TemporaryDirectory(prefix="clientlens-") as scratch, progress_bar() as progress:
        store, files = Store(Path(scratch)), []
        for number, (path, kind) in enumerate(given):
            progress("Reading files", 0)
            chosen = _for_kind(reading, kind, is_alone=not transactions or not clients)
            files.append(read_for_upload(store, path, store.home / str(number), chosen, options.stem(path)))
        book = create_book(store, "Analysis", reading.currency, actor)
        for file, upload in zip(files, add_uploads(store, book.id, files, actor), strict=True):
            receipt = (
                describe_receipt(Reading(**upload.reading)) if upload else "given twice, and counted once"
            )
            say(f"{file.name}: {receipt}")

        wanted = tuple(name.strip() for name in features.split(",")) if features else None
        change_policy(
            store, book.id, {"segment_features": wanted, "segment_count": segments}, "Options", actor
        )
        run = make_run(store, book.id, actor, as_of.date() if as_of else None, progress)
        with store.transaction() as session:
            view = RunView(store, session.get_one(Book, book.id), run, Viewer(actor))
        progress("Writing results", 1)
        written = write_analysis(view, out, contours)
        store.engine.dispose()
    print(*written, sep="\n")


def _for_kind(reading: ReadOptions, kind: Kind, is_alone: bool) -> ReadOptions:
    """Beside transactions, a client table takes only the column roles that are its own."""
    if is_alone:
        return reading.model_copy(update={"kind": kind})
    own = ROLES["clients"].keys() - ROLES["transactions"].keys()
    columns = {
        role: header for role, header in reading.columns.items() if (role in own) == (kind == "clients")
    }
    return (ReadOptions() if kind == "clients" else reading).model_copy(
        update={"kind": kind, "columns": columns}
    )
