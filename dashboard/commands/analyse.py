"""Write results: of some files, keeping nothing, or of a stored book."""

import getpass
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from dashboard.commands import options
from dashboard.commands.console import progress_bar, say
from dashboard.commands.options import file_option
from pipeline.core.locales import in_locale
from pipeline.intake.model import ReadOptions


@options.with_reading_options(without="kind")
def analyse(
    read_with: ReadOptions,
    out: Annotated[Path, typer.Option(help="The folder for the results.", file_okay=False)],
    transactions: Annotated[
        list[Path] | None, file_option("Bank transactions or a custodian's activity. Repeat for more.")
    ] = None,
    holdings: Annotated[list[Path] | None, file_option("A holdings file. Repeat for more.")] = None,
    prices: Annotated[list[Path] | None, file_option("Closing prices. Repeat for more.")] = None,
    clients: Annotated[Path | None, file_option("A client table.")] = None,
    client: options.ClientOption = None,
    accounts_of: options.AccountsOfOption = None,
    features: Annotated[str | None, typer.Option(help="The columns to segment on.", metavar="A,B")] = None,
    segments: Annotated[
        int | None, typer.Option(help="How many segments. By default, what fits best.", min=2)
    ] = None,
    by_silhouette: Annotated[
        bool, typer.Option("--by-silhouette", help="The tightest split, even where the book is one crowd.")
    ] = False,
    as_of: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="By default, the last transaction.")
    ] = None,
    contours: Annotated[bool, typer.Option("--contours", help="Also write contours.csv.")] = False,
    locale: options.LocaleOption = None,
) -> None:
    """Analyse transactions, holdings or a client table, and write the results. Nothing else is stored."""
    from dashboard.reports.analysis_files import write_analysis
    from dashboard.reports.receipts import describe_upload
    from pipeline.services.runs.one_off import analyse_book, throwaway_book

    tables, wanted = [clients] if clients else [], features and [name.strip() for name in features.split(",")]
    transactions, holdings, prices = transactions or [], holdings or [], prices or []
    with progress_bar() as progress:
        progress("Reading files", 0)
        with (
            throwaway_book(
                transactions, tables, read_with, holdings, prices, locale, client, accounts_of
            ) as book,
            in_locale(book.book.locale),
        ):
            for upload in book.uploads:
                say(describe_upload(upload))
            if len(book.uploads) < len([*transactions, *tables, *holdings, *prices]):
                say("A file was given twice, and is counted once.")
            day = as_of.date() if as_of else None
            view = analyse_book(book, wanted or None, segments, day, progress, by_silhouette)
            progress("Writing results", 1)
            written = write_analysis(view, out, contours)
    print(*written, sep="\n")


def export(
    out: Annotated[Path, typer.Option(help="The folder for the results.", file_okay=False)],
    book: options.BookOption = None,
    contours: Annotated[bool, typer.Option("--contours", help="Also write contours.csv.")] = False,
) -> None:
    """Write a stored book's latest results, its cases and its decisions, under the firm's own ids."""
    from dashboard.reports.analysis_files import write_export
    from pipeline.core import formats
    from pipeline.services.opening import get_store
    from pipeline.services.runs.exports import exporting

    with exporting(get_store(), book, getpass.getuser()) as view, in_locale(view.book.locale):
        if changes := view.of_book.unanalysed:
            say(
                f"The latest {formats.listing(changes)} have not been analysed, so these results are without them."
            )
        print(*write_export(view, out, contours), sep="\n")
