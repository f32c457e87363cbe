"""Write the board's report."""

import getpass
from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from dashboard.commands import options
from pipeline.core.locales import in_locale


def _date_option(name: str, help: str) -> typer.models.OptionInfo:
    return typer.Option(name, formats=["%Y-%m-%d"], help=help, metavar="DATE", show_default=False)


def report(
    out: Annotated[Path, typer.Option(help="The folder for the PDF and the workbook.", file_okay=False)],
    book: options.BookOption = None,
    first: Annotated[
        datetime | None,
        _date_option("--from", "The first day. By default, so as to take in three calendar months."),
    ] = None,
    last: Annotated[datetime | None, _date_option("--to", "The last day. By default, today.")] = None,
) -> None:
    """Write the board's report on a period's concerns, cases and decisions. It names no client."""
    from dashboard.reports.board import report_files
    from pipeline.core.periods import Period
    from pipeline.services.opening import get_store
    from pipeline.services.runs.exports import open_for_export

    end = last.date() if last else date.today()
    period = Period.checked(first.date() if first else Period.three_months_to(end).first, end)
    view = open_for_export(get_store(), book, getpass.getuser(), f"board report for {period}")
    with in_locale(view.book.locale):
        files = report_files(view, period)
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)
        print(out / name)
