"""Options that several commands share: which book, and how to read a file."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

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

# The parameters of every command that reads files, each named after its ReadOptions field.
_READING = {
    "kind": Annotated[
        Literal["transactions", "activity", "holdings", "clients", "prices"] | None,
        _option("--kind", "What the file holds."),
    ],
    "sheet": Annotated[str | None, _option("--sheet", "The workbook's sheet.")],
    "columns": Annotated[list[str] | None, _option("--column", "Which column has a role.", "ROLE=HEADER")],
    "date_order": Annotated[DateOrder | None, _option("--date-order", "The order of day, month and year.")],
    "decimal": Annotated[DecimalMark | None, _option("--decimal", "The decimal mark.")],
    "spending_sign": Annotated[
        SpendingSign | None, _option("--spending-sign", "The sign of money going out.")
    ],
    "currency": Annotated[str | None, _option("--currency", "The currency to work in.", "CODE")],
    "rates": Annotated[
        list[str] | None, _option("--rate", "One unit of another currency, in that one.", "EUR=0.85")
    ],
    "dated_rates": Annotated[
        Path | None, _option("--rates", "A table of date, currency and rate, for rates that change.", "FILE")
    ],
    "money_out": Annotated[
        str | None, _option("--money-out", "The marker or column of money going out, or all.", "VALUE")
    ],
    "activities": Annotated[
        list[str] | None, _option("--activity", "What a kind of portfolio activity is.", "TEXT=KIND")
    ],
    "holdings_date": Annotated[
        str | None, _option("--holdings-date", "The day of holdings that give none.", "YYYY-MM-DD")
    ],
    "encoding": Annotated[
        str | None, _option("--encoding", "A text file's encoding, such as cp1250.", "NAME")
    ],
    "accept_unproved": Annotated[
        bool, _option("--accept-unproved", "Go ahead with a file that does not add up to its own balances.")
    ],
}


def file_option(help: str) -> typer.models.OptionInfo:
    return typer.Option(help=help, exists=True, dir_okay=False)


def with_reading_options(without: str | None = None) -> Callable[[Callable], Callable]:
    """Give a command the options above, which reach it together as its first parameter, a ReadOptions."""
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _READING.items()
        if name != without
    ]

    def decorate(command: Callable) -> Callable:
        @wraps(command)
        def run(**values: Any) -> None:
            given = {each.name: value for each in added if (value := values.pop(each.name))}
            command(_read_options(given), **values)

        _, *own = signature(command).parameters.values()
        run.__dict__["__signature__"] = Signature([*own, *added])  # Typer makes its options from this.
        return run

    return decorate


def _read_options(given: dict[str, Any]) -> ReadOptions:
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
