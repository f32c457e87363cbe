"""Finds the tables of a portfolio in a file that has several: one under another, or a sheet each."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa

from pipeline.intake.formats.grid import Grid, Row, TextBatch
from pipeline.intake.layout.header import Header, tidy_head
from pipeline.intake.layout.profiles import DIGIT, shapes
from pipeline.intake.layout.table import Table
from pipeline.intake.portfolio.meanings import Kind, meaning_of, words_of
from pipeline.intake.values.header_words import SECURITY_ROLES, roles_named
from pipeline.intake.values.words import fold, rank

ADDED_HEADERS = HEADING, HOLDINGS_DATE = "Activity in the heading", "Date of the holdings"
NAMED_BY_HEADING = (Kind.BUY, Kind.SELL, Kind.DIVIDEND, Kind.INTEREST, Kind.FEE, Kind.TAX, Kind.CASH)
NO_END = np.iinfo(np.int64).max


def sections(table: Table) -> list[Table]:
    """Its tables, each with the titles above it. A header that only starts a new page starts no table."""
    if table.grid.headers is not None or not _may_name_securities(table.grid.head):
        return [table]
    rows = tidy_head(table.grid.head)
    heads = [n for n in range(len(rows) - 1) if _is_header(rows[n][1]) and not _is_header(rows[n + 1][1])]
    starts = {n: _first_title(rows, n) for n in heads}
    heads = heads[:1] + [n for m, n in pairwise(heads) if starts[n] < n or rows[n][1] != rows[m][1]]
    if len(heads) < 2:
        return [table]
    above_all = [cells for _, cells in rows[: starts[heads[0]]]]
    found = []
    for n, end in zip(heads, [*(starts[n] for n in heads[1:]), len(rows)], strict=True):
        titles = [cells for _, cells in rows[starts[n] : n]]
        shared = [cells for _, cells in rows[starts[heads[0]] : heads[0] - 1]] if n != heads[0] else []
        if body := rows[n + 1 : end]:
            batches = partial(_between, table.grid, rows[end][0] if end < len(rows) else NO_END)
            header = Header(rows[n][1], above_all + shared + titles, body)
            found.append(Table(table.name, replace(table.grid, batches=batches), header))
    return found or [table]


def heading(table: Table) -> str:
    """The title just above a table, or else its sheet's name."""
    last = table.header.titles[-1:]
    return max(last[0]) if last and sum(map(bool, last[0])) == 1 else table.grid.sheet or ""


def with_kind_in_heading(table: Table) -> Table:
    """A table called "Dividends" needs no column to say so."""
    says_kind = (
        len(words_of(heading(table)).split()) < 4 and meaning_of(heading(table)).kind in NAMED_BY_HEADING
    )
    if says_kind and not any(rank(header, "activity") for header in table.headers):
        return with_column(table, HEADING, heading(table))
    return table


def with_column(table: Table, header: str, text: str) -> Table:
    """With a last column that has the same text on every row."""

    def batches() -> Iterator[TextBatch]:
        for batch in table.batches():
            yield TextBatch(
                batch.lines, [*batch.cells[:-1], pa.repeat(text, len(batch.lines)), batch.cells[-1]]
            )

    body = [(line, [*row, text]) for (line, _), row in zip(table.header.body, table.sample, strict=True)]
    cells = [*table.headers, header]
    return Table(
        table.name, replace(table.grid, batches=batches), replace(table.header, cells=cells, body=body)
    )


def _may_name_securities(head: list[Row]) -> bool:
    """A quick look, which spares a bank's file the rest."""
    labels = (
        cell for _, cells in head if not DIGIT.search("".join(cells)) for cell in cells if len(cell) < 40
    )
    return any(rank(label.strip(), role) for label in set(labels) for role in SECURITY_ROLES)


def _is_header(cells: list[str]) -> bool:
    if sum(not any(map(str.isalpha, fold(cell))) for cell in cells if DIGIT.search(cell)):
        return False
    return roles_named(cells) >= 3 and not {"date", "number"} & set(shapes([cells])[0])


def _first_title(rows: list[Row], header: int) -> int:
    """Titles have a cell or two. A total under the last table has a figure with decimals, and is none."""
    first = header
    while first and sum(map(bool, cells := rows[first - 1][1])) <= 2:
        if any(cell[-3:-2] in (".", ",") and cell[-2:].isdigit() for cell in cells[1:]):
            break
        first -= 1
    return first


def _between(grid: Grid, end: int) -> Iterator[TextBatch]:
    """Table.batches skips the lines above its own."""
    for batch in grid.batches():
        if stop := int(np.searchsorted(batch.lines, end)):
            yield batch[:stop]
        if stop < len(batch.lines):
            return
