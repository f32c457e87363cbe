"""Exchange rates that change from day to day: reading a file of them, and finding each row's."""

from collections.abc import Mapping
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from pipeline.core.errors import InputError
from pipeline.intake.layout.table import Table, open_tables
from pipeline.intake.model import ReadOptions
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import currency_of
from pipeline.intake.values.date_order import DateEvidence, order_in_header
from pipeline.intake.values.dates import NO_DAY, read_dates, to_date, to_day
from pipeline.intake.values.numbers import read_numbers
from pipeline.intake.values.words import rank

DatedRates = dict[str, dict[date, float]]


def options_from(given: Mapping[str, Any]) -> ReadOptions:
    """Checked options, in which `dated_rates` may be the path of a file."""
    if isinstance(path := given.get("dated_rates"), str | PathLike):
        given = {**given, "dated_rates": read_rates(Path(path))}
    return ReadOptions.checked(given)


def read_rates(path: Path, name: str | None = None) -> DatedRates:
    """From a table of date, currency and rate: what one unit was worth in the book's currency."""
    table = open_tables(path, name or path.name, ReadOptions())[0]
    headers = [_header(table, role) for role in ("date", "currency", "rate")]
    batch = table.whole()
    lines = batch.lines
    written, codes, figures = (TextColumn.of(batch.cells[table.headers.index(header)]) for header in headers)
    dates, evidence, numbers = read_dates(written), DateEvidence(), read_numbers(figures)
    evidence.add(dates, codes.codes)
    if not (order := evidence.choose(order_in_header(headers[0]), None)):
        raise InputError(
            f"The dates in {table.name} could start with the day or the month. Write them as 2025-03-14."
        )
    # A rate such as 1.170 has three decimals, and is never in the thousands.
    days, values = dates.days(order), np.fmin(numbers.point, numbers.comma)
    rates: DatedRates = {}
    for row in np.flatnonzero(~(written.blank() & codes.blank() & figures.blank())).tolist():
        code = currency_of(codes[row])
        if days[row] == NO_DAY or len(code) != 3 or not values[row] > 0:
            raise InputError(
                f"Line {lines[row]} of {table.name} needs a date, a currency code and a rate above zero."
            )
        if rates.setdefault(code, {}).setdefault(to_date(days[row]), float(values[row])) != values[row]:
            raise InputError(f"Line {lines[row]} of {table.name} gives {code} a second rate for one day.")
    return rates


def _header(table: Table, role: str) -> str:
    header = max(table.headers, key=lambda header: rank(header, role))
    if not rank(header, role):
        raise InputError(f"{table.name} needs the columns date, currency and rate. {table.columns_found()}")
    return header


def rates_on(days: np.ndarray, dated: Mapping[date, float], otherwise: float) -> np.ndarray:
    """For each day, the latest rate on or before it."""
    known = sorted(dated)
    rates = np.array([otherwise, *(dated[day] for day in known)])
    return rates[np.searchsorted([to_day(day) for day in known], days, "right")]


def no_rate_yet(name: str, line: int, code: str, day: int) -> InputError:
    return InputError(
        f"Line {line} of {name} is in {code} and dated {to_date(day)}, before the first {code} rate. "
        "Add an earlier rate, or give a fixed one for such rows.",
        option=f"Use --rates FILE or --rate {code}=VALUE.",
    )
