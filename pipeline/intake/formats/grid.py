"""What every format is turned into: rows of text, with the line that each came from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from pipeline.intake.model import Format, Proof

HEAD_ROWS = 500
BATCH_ROWS = 100_000

Row = tuple[int, list[str]]  # a line number and its cells


@dataclass(frozen=True)
class TextBatch:
    lines: np.ndarray
    cells: list[pa.Array]  # one array of text a column, without nulls
    more: pa.Array | None = None  # each row's text from the rows that it was wrapped over

    def row(self, index: int) -> list[str]:
        return [column[index].as_py() for column in self.cells]

    def __getitem__(self, rows: slice) -> "TextBatch":
        return TextBatch(self.lines[rows], [column[rows] for column in self.cells])


@dataclass(frozen=True)
class Grid:
    format: Format
    head: list[Row]
    batches: Callable[[], Iterator[TextBatch]]  # every row, from the top, as often as needed
    headers: list[str] | None = None  # for formats that keep them apart from the rows
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    delimiter: str = ""
    titles: list[list[str]] = field(default_factory=list)  # for formats that keep them apart
    currency: str = ""  # that its cells are formatted in
    is_member: bool = False  # of a zip, whose files stand in for sheets
    seams: list[int] = field(default_factory=list)  # the lines on which further sheets or files start
    parts: list[str] = field(default_factory=list)  # the names of those sheets or files, and of the first
    columns: dict[str, str] | None = None  # role → header, for statements
    proof: Proof | None = None  # for statements, which check their own balances


def in_batches(rows: Iterable[Row]) -> Iterator[TextBatch]:
    rows = iter(rows)
    while some := list(islice(rows, BATCH_ROWS)):
        columns = zip_longest(*(cells for _, cells in some), fillvalue="")
        yield TextBatch(
            np.array([line for line, _ in some]), [pa.array(cells, pa.string()) for cells in columns]
        )


def as_one_batch(batches: Sequence[TextBatch]) -> TextBatch:
    columns = zip(*(batch.cells for batch in batches), strict=True)
    return TextBatch(np.concatenate([batch.lines for batch in batches]), list(map(pa.concat_arrays, columns)))
