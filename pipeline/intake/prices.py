"""Reads closing prices: a row for each instrument and day, or a column for each instrument."""

import re
from collections import Counter
from contextlib import closing
from pathlib import Path, PurePath

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.core import formats
from pipeline.core.activity import PRICE_COLUMNS
from pipeline.core.errors import InputError
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.price_roles import IDENTIFIERS, ISIN
from pipeline.intake.layout.profiles import is_missing
from pipeline.intake.layout.table import Table
from pipeline.intake.model import DateOrder, DecimalMark, Outline, Reading, ReadOptions
from pipeline.intake.notes import ORDER_NOTES
from pipeline.intake.questions import SHOWN_ROWS, ambiguous, ask_for_decimal
from pipeline.intake.row_outcomes import LeftOutRows, RowOutcome
from pipeline.intake.values.cells import TextColumn, matches
from pipeline.intake.values.date_order import DateEvidence, order_in_header
from pipeline.intake.values.dates import NO_DAY, ORDERS, Dates, read_dates, to_date
from pipeline.intake.values.numbers import choose_decimal, read_numbers
from pipeline.intake.values.words import rank


class Quotes:
    """A file's cells of prices, column after column. `rows` has the row that each is on."""

    def __init__(self, table: Table, columns: dict[str, str], batch: TextBatch) -> None:
        cells = dict(zip(table.headers, batch.cells, strict=False))
        self.dates = read_dates(TextColumn.of(cells[columns["date"]]))
        self.headers = [columns["price"]] if "price" in columns else _instrument_headers(table, columns)
        if not self.headers:
            raise InputError(f"{table.name} has no column of prices. {table.columns_found()}")
        self.rows = np.tile(np.arange(len(batch.lines)), len(self.headers))
        self.texts = TextColumn.of(pa.concat_arrays([cells[header] for header in self.headers]))
        self.numbers = read_numbers(self.texts, with_units=True)
        self.other_names: list[TextColumn] = []
        if "price" not in columns:
            names = TextColumn.of(list(map(_instrument_in, self.headers)))
            self.instruments = TextColumn(names.values, names.codes.repeat(len(batch.lines)))
        elif "instrument" in columns:
            others = [
                h for words in IDENTIFIERS for h in cells if rank(h, words) and h not in columns.values()
            ]
            self.instruments = TextColumn.of(cells[columns["instrument"]])
            self.other_names = [TextColumn.of(cells[header]) for header in dict.fromkeys(others)]
            for names in self.other_names:
                self.instruments = self.instruments.otherwise(names)
        else:
            names = TextColumn.of(_titles(table))
            self.instruments = TextColumn(
                names.values, names.codes[np.searchsorted(table.grid.seams, batch.lines)]
            )

    def by_row(self, found: np.ndarray) -> np.ndarray:
        """Whether it holds for any of a row's cells."""
        return np.logical_or.reduce(found.reshape(len(self.headers), -1))


def read_prices(table: Table, outline: Outline, into: Path, options: ReadOptions) -> Reading:
    columns = outline.columns
    if "date" not in columns:
        raise InputError(
            f"{table.name} has no column of dates for its prices. {table.columns_found()}",
            option="Use --column date=HEADER.",
        )
    batch = table.whole()
    quotes = Quotes(table, columns, batch)
    order, notes = _date_order(table, columns["date"], quotes, options)
    days = quotes.dates.days(order)[quotes.rows]
    prices = quotes.numbers.values(options.decimal or _decimal(table, quotes))

    overflows = table.overflows(batch)
    is_priced = (prices > 0) & (days != NO_DAY) & ~quotes.instruments.blank() & ~overflows[quotes.rows]
    is_kept, disputed = _last_of_each_day(quotes.instruments.codes, days, prices, is_priced)
    is_unreadable = _is_unreadable(quotes.texts, prices)
    outcomes = _outcomes(quotes, order, overflows, is_priced, is_kept, is_unreadable)
    with closing(LeftOutRows(table, into)) as tally:
        tally.add(batch, outcomes)
    date = [columns["date"]]
    tally.check({RowOutcome.NO_DATE: date, RowOutcome.BAD_DATE: date, RowOutcome.BAD_NUMBER: quotes.headers})
    pq.write_table(_rows(quotes, days, prices, is_kept), into / "rows.parquet", compression="zstd")

    if "price" in columns and "instrument" not in columns:
        notes.append(f"No column names an instrument, so these are prices of {_named(quotes.instruments)}.")
    doubts = {
        "could not be read": np.flatnonzero(is_unreadable & (days != NO_DAY)),
        "gave way to another for the same instrument and day": disputed,
    }
    return Reading(
        outline=outline,
        receipt=tally.receipt(),
        notes=notes,
        warnings=[
            f"{formats.count(len(cells), 'price')} {what}. See line {batch.lines[quotes.rows[cells].min()]}."
            for what, cells in doubts.items()
            if len(cells)
        ],
        first=to_date(days[is_kept].min()),
        last=to_date(days[is_kept].max()),
        instruments=np.count_nonzero(np.bincount(quotes.instruments.codes[is_kept])),
    )


def _instrument_headers(table: Table, columns: dict[str, str]) -> list[str]:
    return [h for h in table.headers if h != columns["date"] and not re.fullmatch(r"Column \d+", h)]


def _instrument_in(text: str) -> str:
    """A header or a title often has a name and an ISIN together."""
    return isin[0] if (isin := re.search(ISIN, text.replace("_", " "))) else text


def _titles(table: Table) -> list[str]:
    """For each sheet or file that was joined. A quote site's download is called after its ticker."""
    if isin := re.search(ISIN, " ".join(cell for row in table.header.titles for cell in row)):
        return [isin[0]]
    parts = table.grid.parts or [(len(table.grid.sheets) > 1 and table.grid.sheet) or table.name]
    ending = r"(?i)( \(\d+\))?(\.(csv|tsv|txt|xls.?|ods|parquet|gz|zip))*$"
    return [_instrument_in(re.sub(ending, "", PurePath(part).name, count=1)) for part in parts]


def _named(instruments: TextColumn) -> str:
    names = instruments.values.to_pylist()
    return (
        f"“{names[0]}”" if len(names) == 1 else f"{len(names):,} instruments, each named by its sheet or file"
    )


def _date_order(
    table: Table, header: str, quotes: Quotes, options: ReadOptions
) -> tuple[DateOrder, list[str]]:
    dates, evidence = quotes.dates, DateEvidence()
    evidence.add(dates, quotes.instruments.codes[: len(dates.column.codes)])
    if order := options.date_order or evidence.choose(order_in_header(header), None):
        return order, [ORDER_NOTES[order]] if evidence.open else []
    shown = np.flatnonzero(dates.days("dmy") != dates.days("mdy"))[:SHOWN_ROWS]
    rows = {str(each): [[dates.column[row], _day(dates, each, row)] for row in shown] for each in ORDERS}
    example = f'column "{header}" has "{dates.column[shown[0]]}"'
    raise ambiguous("date_order", table.name, example, ["In the file", "Date"], rows)


def _day(dates: Dates, order: DateOrder, row: int) -> str:
    day = dates.days(order)[row]
    return "Left out" if day == NO_DAY else formats.day(to_date(day))


def _decimal(table: Table, quotes: Quotes) -> DecimalMark:
    """Unlike money, a price often has three decimals, so round ones beside 1.250 say nothing."""
    numbers, delimiter = quotes.numbers, table.grid.delimiter
    votes = Counter({**numbers.votes, "whole": 0})
    if not (votes["comma"] or votes[","] or delimiter == ";"):
        return "point"
    if decimal := choose_decimal(votes, delimiter):
        return decimal
    raise ask_for_decimal(table.name, "Price", quotes.texts, numbers, lambda n: f'one is "{quotes.texts[n]}"')


def _last_of_each_day(
    instruments: np.ndarray, days: np.ndarray, prices: np.ndarray, is_priced: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which cells count, and the places of those that a different price overrules."""
    cells = np.flatnonzero(is_priced)
    cells = cells[np.lexsort([days[cells], instruments[cells]])]
    is_repeated = (np.diff(instruments[cells]) == 0) & (np.diff(days[cells]) == 0)
    is_kept = is_priced.copy()
    is_kept[cells[:-1][is_repeated]] = False
    return is_kept, cells[:-1][is_repeated & (np.diff(prices[cells]) != 0)]


def _is_unreadable(texts: TextColumn, prices: np.ndarray) -> np.ndarray:
    """A day without a price is written in many ways, and is no fault."""
    codes = np.unique(texts.codes[np.isnan(prices)])
    odd = texts.values.take(codes)
    is_gap = np.array([is_missing(text) for text in odd.to_pylist()], bool) | matches(odd, "^#")
    return np.isin(texts.codes, codes[~is_gap]) | (prices < 0)


def _outcomes(
    quotes: Quotes,
    order: DateOrder,
    overflows: np.ndarray,
    is_priced: np.ndarray,
    is_kept: np.ndarray,
    is_unreadable: np.ndarray,
) -> np.ndarray:
    dates = quotes.dates
    is_undated, has_figure = dates.days(order) == NO_DAY, quotes.by_row(np.isfinite(quotes.numbers.point))
    reasons = {
        RowOutcome.KEPT: quotes.by_row(is_kept),
        RowOutcome.REPEAT: quotes.by_row(is_priced),
        RowOutcome.BLANK: dates.column.blank() & ~quotes.by_row(~quotes.texts.blank()),
        RowOutcome.REMARK: is_undated & ~has_figure,
        RowOutcome.OVERFLOW: overflows,
        RowOutcome.NO_DATE: dates.column.blank(),
        RowOutcome.BAD_DATE: is_undated,
        RowOutcome.BAD_NUMBER: quotes.by_row(is_unreadable),
    }
    return np.select(list(reasons.values()), list(reasons), RowOutcome.NO_PRICE).astype(np.int8)


def _rows(quotes: Quotes, days: np.ndarray, prices: np.ndarray, is_kept: np.ndarray) -> pa.Table:
    """A price is listed under each name that the file gives its instrument alone, since a book may know only one."""
    own = quotes.instruments
    listed = [(own, is_kept)]
    for names in quotes.other_names:
        pairs = np.unique(names.codes[is_kept] * len(own.values) + own.codes[is_kept])
        is_alone = np.bincount(pairs // len(own.values), minlength=len(names.values)) == 1
        is_alone &= ~pc.is_in(names.values, own.values.take(np.unique(own.codes))).to_numpy(
            zero_copy_only=False
        )
        listed.append((names, is_kept & is_alone[names.codes] & ~names.blank()))
    return pa.concat_tables(
        pa.table(
            [names.values.take(names.codes[cells]), pa.array(days[cells], pa.date32()), prices[cells]],
            list(PRICE_COLUMNS),
        )
        for names, cells in listed
    )
