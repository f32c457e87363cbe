"""A file as a table: unique headers, the rows below them, and the titles above."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.errors import InputError
from pipeline.intake import limits
from pipeline.intake.formats.contents import wrong_file
from pipeline.intake.formats.detection import open_grids
from pipeline.intake.formats.grid import HEAD_ROWS, Grid, TextBatch, as_one_batch
from pipeline.intake.layout.header import Header, find_header, roles_named, tidy_head
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.titles import account_in, currency_of_account
from pipeline.intake.model import EVERY_SHEET, NoRows, ReadOptions
from pipeline.intake.values.cells import matches, tidy_row, tidy_rows
from pipeline.intake.values.numbers import MARKS
from pipeline.intake.values.words import fold, is_word, rank


@dataclass(eq=False)
class Table:
    name: str
    grid: Grid
    header: Header

    @cached_property
    def headers(self) -> list[str]:
        rows = [cells for _, cells in self.header.body]
        widths = sorted(_width(cells) for cells in rows)
        named = _width(self.header.cells)
        if self.grid.format != "text":
            width = named or widths[len(widths) // 2]
            used = {n for cells in rows for n, cell in enumerate(cells, start=1) if cell}
            while used & {width + 1, width + 2}:  # but not out to a stray cell
                width += 1
        elif not named:
            width = widths[-1]
        elif widths[0] < widths[-1] and _is_free_text(self.header.cells[-1], rows, named):
            width = named
        else:  # A few long rows are faults, and not a reason to add columns.
            width = max(named, widths[len(widths) * 3 // 4], min(widths[-1], len(self.header.cells)))
        headers: dict[str, str] = {}
        for n, cell in enumerate(_padded(self.header.cells, width), start=1):
            base = cell or f"Column {n}"
            tries = (base if repeat == 1 else f"{base} ({repeat})" for repeat in count(1))
            unique = next(header for header in tries if header.casefold() not in headers)
            headers[unique.casefold()] = unique
        return list(headers.values())

    @cached_property
    def sample(self) -> list[list[str]]:
        return [_padded(cells, len(self.headers)) for _, cells in self.header.body]

    @cached_property
    def records(self) -> dict[int, list[str]]:
        """The rows of the head by line, without repeated headers, remarks and rows of units."""
        rows = {line: row for (line, _), row in zip(self.header.body, self.sample, strict=True)}
        return {
            line: row for line, row in rows.items() if _is_record(row) and not self.is_header(row)
        } or rows

    @cached_property
    def profiles(self) -> list[ColumnProfile]:
        columns = zip(*self.records.values(), strict=True)
        return [
            ColumnProfile(header, list(cells)) for header, cells in zip(self.headers, columns, strict=True)
        ]

    def profile(self, header: str) -> ColumnProfile:
        return self.profiles[self.headers.index(header)]

    def profiles_of(self, columns: dict[str, str]) -> dict[str, ColumnProfile]:
        """By role."""
        return {role: self.profile(header) for role, header in columns.items()}

    @property
    def layout(self) -> str:
        shape = [fold(header) for header in self.headers]
        if not self.header.cells:  # "Column 1" says too little to remember an answer by
            shape += [f"{column.is_plainly_dates} {column.is_text}" for column in self.profiles]
        return hashlib.sha256("\n".join(shape).encode()).hexdigest()[:16]

    @property
    def is_statement(self) -> bool:
        return self.grid.columns is not None

    @property
    def is_short(self) -> bool:
        """Whether the head is the whole of it."""
        return len(self.grid.head) < HEAD_ROWS - 1 and not self.grid.seams

    def is_header(self, cells: list[str]) -> bool:
        pairs = zip(self.header.cells, cells, strict=False)
        return bool(self.header.cells) and all(fold(a) == fold(b) for a, b in pairs)

    def marker_beside(self, header: str) -> str | None:
        """The next column, if it holds nothing but such marks as CR and DR."""
        for following in self.profiles[self.headers.index(header) + 1 :][:1]:
            if following.filled and all(cell.upper().strip(".") in MARKS for cell in following.filled):
                return following.header
        return None

    def titled_account(self) -> str:
        return account_in(self.header.titles)

    def titled_currency(self) -> str:
        return currency_of_account(self.header.titles) or self.grid.currency

    def batches(self) -> Iterator[TextBatch]:
        """The rows below the header. Cells past the last header come joined, as one more column."""
        width, first_line = len(self.headers), self.header.body[0][0]
        for batch in self.grid.batches():
            skip = int(np.searchsorted(batch.lines, first_line))
            if skip == len(batch.lines):
                continue
            lines, cells = batch.lines[skip:], [column[skip:] for column in batch.cells]
            self._check_lengths(lines, cells)
            if len(cells) > width + 1:
                cells[width:] = [self.rejoined(*cells[width:])]
            yield TextBatch(lines, cells + [pa.repeat("", len(lines))] * (width + 1 - len(cells)))

    def rejoined(self, *cells: pa.Array) -> pa.Array:
        """Cells as they were written, before the delimiter parted them."""
        delimiter = self.grid.delimiter or ","
        return pc.utf8_rtrim(pc.binary_join_element_wise(*cells, delimiter), delimiter)

    def overflows(self, batch: TextBatch) -> np.ndarray:
        """Rows with more cells than the header, whose values may stand in the wrong columns."""
        return matches(batch.cells[-1], r"[^\s,;|]") & (self.grid.format == "text")

    def whole(self) -> TextBatch:
        batches, cells = [], 0
        for batch in self.batches():
            batches.append(batch)
            cells += len(batch.lines) * len(self.headers)
            limits.check_cells(self.name, cells)
        return as_one_batch(batches)

    def _check_lengths(self, lines: np.ndarray, cells: list[pa.Array]) -> None:
        for column in cells:
            if pc.max(pc.binary_length(column)).as_py() > limits.MAX_CELL_CHARACTERS:
                too_long = pc.utf8_length(column).to_numpy() > limits.MAX_CELL_CHARACTERS
                if too_long.any():
                    raise limits.long_cell(self.name, f"on line {lines[too_long.argmax()]}")

    def columns_found(self) -> str:
        more = f" and {len(self.headers) - 40} more" if len(self.headers) > 40 else ""
        return f"Its columns are: {', '.join(header[:60] for header in self.headers[:40])}{more}."


def _is_free_text(last_header: str, rows: list[list[str]], named: int) -> bool:
    """Whether the cells past the header come from commas in a last column of words."""
    surplus = [cells[named] for cells in rows if _width(cells) > named]
    is_text = rank(last_header, "description") or rank(last_header, "merchant")
    return bool(is_text) and 2 * sum(any(map(str.isalpha, cell)) for cell in surplus) > len(surplus)


def _is_record(cells: list[str]) -> bool:
    is_total = cells[0].isalpha() and is_word(cells[0], "total")
    return not is_total and sum(map(bool, cells)) > 1 and any(map(str.isdigit, "".join(cells)))


def _width(cells: list[str]) -> int:
    return max((n for n, cell in enumerate(cells, start=1) if cell), default=0)


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def open_tables(path: Path, name: str, options: ReadOptions) -> list[Table]:
    """The file's tables, likeliest first: a recognised header beats a sheet of notes."""
    grids = open_grids(path, name, None if options.sheet == EVERY_SHEET else options.sheet, options.encoding)
    tables = [Table(name, grid, _header(grid)) for grid in grids]
    tables.sort(key=lambda table: (not table.header.body, -min(roles_named(table.header.cells), 2)))
    _check_is_table(name, tables[0].header)
    return [table for table in tables if table.header.body]


def _header(grid: Grid) -> Header:
    if grid.headers is None:
        return find_header(grid.head)
    return Header(tidy_row(grid.headers), tidy_rows(grid.titles), tidy_head(grid.head))


def _check_is_table(name: str, header: Header) -> None:
    rows = [cells for _, cells in header.body]
    is_notice = len(rows) == 1 and roles_named(header.cells) > 1 and sum(map(bool, rows[0])) == 1
    if not rows or (is_notice and not any(map(str.isdigit, "".join(rows[0])))):
        raise NoRows(f"{name} has a header and no rows.") if header.cells else InputError(f"{name} is empty.")
    lone = [max(cells) for cells in rows if sum(map(bool, cells)) == 1]
    if sum(bool(re.search(r"\d[,;|]\S.*[,;|]\S", cell)) for cell in lone) > len(rows) / 2:
        raise InputError(
            f"Each row of {name} sits in a single cell. Use the file as it was downloaded, "
            "or split the rows with a spreadsheet's Text to Columns."
        )
    sentences = [cells for cells in rows if len(" ".join(cells).split()) > 4 * sum(map(bool, cells))]
    is_prose = len(sentences) + len(lone) > len(rows) / 2 and not any(map(_has_figure, rows))
    if is_prose or max(map(_width, [header.cells, *rows])) < 2:
        raise wrong_file(name, "plain text or a list, and not a table with columns")


def _has_figure(cells: list[str]) -> bool:
    return any(re.fullmatch(r"\W*\d[\d\W]*", cell) for cell in cells)
