"""Commands that read files: inspect one, import some into a book, or categorise lines of text."""

import getpass
import io
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from dashboard.commands import options
from dashboard.commands.console import progress_bar
from pipeline.errors import InputError


def inspect(
    context: typer.Context,
    file: options.ExistingFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with totals for each client.")] = False,
    kind: options.KindOption = None,
    sheet: options.SheetOption = None,
    columns: options.ColumnOption = None,
    date_order: options.DateOrderOption = None,
    decimal: options.DecimalOption = None,
    spending_sign: options.SignOption = None,
    currency: options.CurrencyOption = None,
    rates: options.RateOption = None,
) -> None:
    """Say how a file would be read. Nothing is stored."""
    from dashboard.reports.receipts import describe_reading
    from pipeline import intake

    with TemporaryDirectory(prefix="clientlens-") as scratch:
        reading = intake.read_file(file, Path(scratch), options.read_options(context), file.name)
        is_table = reading.outline.kind == "clients"
        clients = (
            {} if is_table else intake.totals_by_client(Path(scratch, "rows.parquet"), options.stem(file))
        )
    if as_json:
        described = reading.model_dump(mode="json", exclude={"outline": {"sample"}})
        print(json.dumps(described.pop("outline") | described | {"clients": clients}, indent=2, default=str))
    else:
        print(describe_reading(reading, reading.receipt.kept if is_table else len(clients)))


def import_files(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, show_default=False)],
    book: Annotated[str, typer.Option(help="The book's name. It is created if it is new.")] = "Clients",
    client: Annotated[
        str | None, typer.Option(help="Whose files these are, if they do not say.", metavar="ID")
    ] = None,
    analyse: Annotated[bool, typer.Option(help="Make a new run once the files are in.")] = True,
    kind: options.KindOption = None,
    sheet: options.SheetOption = None,
    columns: options.ColumnOption = None,
    date_order: options.DateOrderOption = None,
    decimal: options.DecimalOption = None,
    spending_sign: options.SignOption = None,
    currency: options.CurrencyOption = None,
    rates: options.RateOption = None,
) -> None:
    """Add files to a book, all of them or none, and print their receipts."""
    from dashboard.jobs.tasks import workers
    from dashboard.reports.receipts import describe_receipt
    from dashboard.settings import get_store
    from pipeline.intake import Reading
    from pipeline.store.books import create_book, find_book
    from pipeline.store.make_run import make_run
    from pipeline.store.read_files import check_files, read_for_upload
    from pipeline.store.runs import is_up_to_date
    from pipeline.store.uploads import add_uploads

    store, actor, reading = get_store(), getpass.getuser(), options.read_options(context)
    target = find_book(store, book)
    if target and target.simulated:
        raise InputError("The demo book holds only simulated data. Name another with --book.")
    reading.currency = reading.currency or (target.currency if target else None)

    with progress_bar() as progress:
        with store.scratch() as scratch:
            progress("Reading files", 0)
            read = [
                read_for_upload(store, path, scratch / str(n), reading, client)
                for n, path in enumerate(files)
            ]
            check_files(read, reading.currency)  # Before a new book is created for them.
            target = target or create_book(store, book, reading.currency, actor)
            uploads = add_uploads(store, target.id, read, actor)
        if analyse and not is_up_to_date(store, target.id):
            make_run(store, target.id, actor, progress=progress, workers=workers())
    for path, upload in zip(files, uploads, strict=True):
        print(
            f"{path.name}: {describe_receipt(Reading(**upload.reading)) if upload else 'already in the book'}"
        )


def categorise(file: options.ExistingFile) -> None:
    """Categorise statement text, one a line. Prints CSV, in the same order."""
    import pandas as pd

    from dashboard.reports.spreadsheets import Sheet, write_csv
    from pipeline import categories
    from pipeline.intake.formats import decoded

    text = io.StringIO(decoded(file.read_bytes(), file.name), newline=None)
    lines = pd.Series([line.removesuffix("\n") for line in text], dtype="str", name="descriptor")
    position, distinct = pd.factorize(lines)
    verdicts = categories.categorise(pd.DataFrame({"merchant": distinct}))[
        ["category", "confidence", "source"]
    ]
    table = lines.to_frame().join(verdicts.iloc[position].reset_index(drop=True))
    write_csv(Sheet("Categories", [table.round(2)]), sys.stdout.buffer)
