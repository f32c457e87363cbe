"""Gives dates such as 12/16 or 16 Dec their year, from the period that the titles name."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa

from pipeline.core.errors import InputError
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.table import Table
from pipeline.intake.model import DateOrder
from pipeline.intake.values.dates import NO_DAY, month_names, read_day, to_date, to_day, with_year
from pipeline.intake.values.words import fold, rank

YEARLESS = re.compile(r"\d\d?[-/.]\d\d?\.?|\d\d?[-. ]*[^\W\d]{3,9}\.?|[^\W\d]{3,9}\.?[- ]?\d\d?")
FULL_DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?\w{0,2}[-. ]+[^\W\d]{3,9}[-., ]+\d{4}|[^\W\d]{3,9}\.? \d\d?\w{0,2},? \d{4}"
)
GRACE_DAYS = 15  # a row can be dated a little after the statement's period


def with_years(table: Table, answer: DateOrder | None) -> Table:
    places = [n for n, header in enumerate(table.headers) if _lacks_years(table, header)]
    if not places:
        return table
    written = {row[n] for row in table.sample for n in places if YEARLESS.fullmatch(row[n])}
    orders: list[DateOrder] = [answer] if answer in ("dmy", "mdy") else ["dmy", "mdy"]
    periods = {order: period for order in orders if (period := _period(table, order))}
    if not periods:
        raise InputError(
            f'The dates in column "{table.headers[places[0]]}" of {table.name} have no year, and nothing above '
            "them gives a period of a year or less. Add the years, or a title such as “Period to 31 March 2025”."
        )

    def strays(order: DateOrder) -> int:
        first, last = periods[order]
        return sum(not first <= _day(text, order, last) <= last for text in written)

    order = min(periods, key=strays)
    is_settled = all(strays(other) > strays(order) for other in periods if other != order)

    def completed(cell: str) -> str:
        text = cell.strip()
        if not YEARLESS.fullmatch(text) or (day := _day(text, order, periods[order][1])) == NO_DAY:
            return cell
        return to_date(day).isoformat() if is_settled else with_year(text, to_date(day).year)

    def batches() -> Iterator[TextBatch]:
        for batch in table.grid.batches():
            for n in (n for n in places if n < len(batch.cells)):
                distinct = batch.cells[n].dictionary_encode()
                texts = pa.array(map(completed, distinct.dictionary.to_pylist()), pa.string())
                batch.cells[n] = texts.take(distinct.indices)
            yield batch

    body = [
        (line, [completed(cell) if n in places else cell for n, cell in enumerate(cells)])
        for line, cells in table.header.body
    ]
    return Table(table.name, replace(table.grid, batches=batches), replace(table.header, body=body))


def _lacks_years(table: Table, header: str) -> bool:
    if not (rank(header, "date") > rank("day", "date") or rank(header, "posting_date") > 1):
        return False
    place = table.headers.index(header)
    cells = [row[place] for row in table.sample if row[place]]
    return sum(bool(YEARLESS.fullmatch(cell)) for cell in cells) > 0.6 * len(cells)


def _day(text: str, order: DateOrder, last: int) -> int:
    """The latest such day that is not after the period."""
    year = to_date(last + GRACE_DAYS).year
    days = (read_day(with_year(text, year - back), order) for back in (0, 1))
    return next((day for day in days if NO_DAY < day <= last + GRACE_DAYS), NO_DAY)


def _period(table: Table, order: DateOrder) -> tuple[int, int] | None:
    rows = [*(" ".join(cells) for cells in table.header.titles), table.grid.sheet or ""]
    # A period is written on one row. Other rows may give the day of the export, or of anything else.
    titles = next((row for row in rows if len(FULL_DATE.findall(row)) == 2), " | ".join(rows))
    days = np.array([read_day(text, order) for text in FULL_DATE.findall(titles)], np.int64)
    if (days == NO_DAY).any():
        return None
    if len(days):
        first, last = int(days.min()), int(days.max())
        return None if last - first > 366 else (last - 365 if first == last else first, last)
    words = fold(titles).split()
    years = {int(word) for word in words if re.fullmatch(r"20\d\d", word)}
    if len(years) != 1:
        return None
    year = years.pop()
    month = month_names().get(words[words.index(str(year)) - 1], 0)
    last = to_day(date(year + month // 12, month % 12 + 1, 1)) - 1 if month else to_day(date(year, 12, 16))
    return to_day(date(year, month or 1, 1)), last
