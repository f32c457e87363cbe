"""Options that several commands share: which book, and how to read a file."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pipeline.core.errors import InputError
from pipeline.core.locales import checked_locale
from pipeline.intake.model import DateOrder, DecimalMark, ReadOptions, SpendingSign
from pipeline.intake.rates import options_from

_PANEL = "Only where a file is misread or ambiguous"


def _option(name: str, help: str, metavar: str | None = None) -> typer.models.OptionInfo:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel=_PANEL, show_default=False)


ExistingFile = Annotated[Path, typer.Argument(exists=True, dir_okay=False, show_default=False)]
BookOption = Annotated[str | None, typer.Option("--book", help="The book's name, if there is more than one.")]
ClientOption = Annotated[
    str | None, typer.Option(help="Whose files these are, if they do not say.", metavar="ID")
]
AccountsOfOption = Annotated[
    Literal["one", "several"] | None,
    typer.Option(help="How many clients hold the accounts in a file that names none.", show_default=False),
]
LocaleOption = Annotated[
    str | None,
    typer.Option(
        help="How dates and numbers are written. By default, as suits the currency.",
        metavar="en_US",
        callback=checked_locale,
    ),
]
KindOption = Annotated[
    Literal["transactions", "activity", "holdings", "clients", "prices"] | None,
    _option("--kind", "What the file holds."),
]
SheetOption = Annotated[str | None, _option("--sheet", "The workbook's sheet.")]
ColumnOption = Annotated[list[str] | None, _option("--column", "Which column has a role.", "ROLE=HEADER")]
DateOrderOption = Annotated[DateOrder | None, _option("--date-order", "The order of day, month and year.")]
DecimalOption = Annotated[DecimalMark | None, _option("--decimal", "The decimal mark.")]
SignOption = Annotated[SpendingSign | None, _option("--spending-sign", "The sign of money going out.")]
MoneyOutOption = Annotated[
    str | None, _option("--money-out", "The marker or column of money going out, or all.", "VALUE")
]
ActivityOption = Annotated[
    list[str] | None, _option("--activity", "What a kind of portfolio activity is.", "TEXT=KIND")
]
HoldingsDateOption = Annotated[
    str | None, _option("--holdings-date", "The day of holdings that give none.", "YYYY-MM-DD")
]
CurrencyOption = Annotated[str | None, _option("--currency", "The currency to work in.", "CODE")]
RateOption = Annotated[
    list[str] | None, _option("--rate", "One unit of another currency, in that one.", "EUR=0.85")
]
RatesFileOption = Annotated[
    Path | None, _option("--rates", "A table of date, currency and rate, for rates that change.", "FILE")
]
EncodingOption = Annotated[
    str | None, _option("--encoding", "A text file's encoding, such as cp1250.", "NAME")
]
AcceptOption = Annotated[
    bool, _option("--accept-unproved", "Go ahead with a file that does not add up to its own balances.")
]


def read_options(context: typer.Context) -> ReadOptions:
    """From whichever of the options above the command takes, each named after its ReadOptions field."""
    given = {
        name: value for name, value in context.params.items() if name in ReadOptions.model_fields and value
    }
    for name in given.keys() & {"columns", "rates"}:
        if not all("=" in pair for pair in given[name]):
            raise InputError(f"--{name[:-1]} takes NAME=VALUE.")
        given[name] = dict(pair.split("=", 1) for pair in given[name])
    if not all("=" in pair for pair in given.get("activities", ())):
        raise InputError("--activity takes TEXT=KIND.")
    given["activities"] = dict(pair.rsplit("=", 1) for pair in given.get("activities", ()))
    if given.get("kind") in ("activity", "holdings"):  # The reader tells these from a bank's rows by itself.
        given["kind"] = "transactions"
    return options_from(given)
