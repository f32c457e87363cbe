"""Delimited text, streamed in blocks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from pipeline.core.errors import InputError
from pipeline.intake import limits
from pipeline.intake.formats.contents import BLOCK_BYTES, Source
from pipeline.intake.formats.grid import HEAD_ROWS, Grid, Row, TextBatch
from pipeline.intake.values.header_words import SEARCH_ROWS, roles_named

DELIMITERS = "\t;|,"  # in a tie the comma loses, since amounts and names hold commas too
PARSE_BYTES = 8 * 2**20  # for one batch
PIECES = 8  # Arrow reads 32 pieces ahead, and parses a small one within the processor's cache.
SPARE_COLUMNS = 8  # room for rows that are longer than any in the head
TOO_MANY_CELLS = "columns, got"  # in Arrow's message
LINE_BREAK = r"\r\n|\r|\n"


def open_delimited(source: Source, start: str) -> Grid:
    name = source.name
    stated = re.match(r'"?sep=(.)', start, re.IGNORECASE)
    heads = {d: _head(start, d, name) for d in (stated[1] if stated and stated[1].isascii() else DELIMITERS)}
    delimiter = max(heads, key=lambda d: _fit(heads[d]))
    head = heads[delimiter]
    if 1 < len(head) < HEAD_ROWS and len(start) > BLOCK_BYTES / 4:
        head.pop()  # it may have been cut short
    width = max(len(cells) for _, cells in head)
    limits.check_columns(name, width)
    return Grid("text", head, lambda: _batches(source, delimiter, width), delimiter=delimiter)


def _head(start: str, delimiter: str, name: str) -> list[Row]:
    reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells):
                rows.append((line, cells))
            if len(rows) == HEAD_ROWS:
                break
            line = reader.line_num + 1
    except csv.Error as error:
        limits.check_columns(name, max(map(start.partition("\n")[0].count, DELIMITERS)) + 1)
        if delimiter in start[:1000]:
            raise limits.long_cell(name, f"on line {line}") from error
    return rows or [(1, [])]


def _fit(head: list[Row]) -> tuple[int, float]:
    """How much like a table the head is: by its header words, then by how even its rows are."""
    widths = Counter(len(cells) for _, cells in head if cells)
    even = max((count for width, count in widths.items() if width > 1), default=0) / max(widths.total(), 1)
    named = 0
    for _, cells in head[:SEARCH_ROWS]:
        if len(cells) > 1 and (named := max(named, roles_named(cells))) > 2:
            break
    return (named if named > 1 else 0), even


def _batches(source: Source, delimiter: str, width: int) -> Iterator[TextBatch]:
    name, line = source.name, 1
    try:
        for block in _parse(source, delimiter, width):
            used = [column for column in block.columns if column.null_count < len(column)]
            cells = [column.fill_null("") if column.null_count else column for column in used]
            heights = np.ones(len(block), np.int64)
            for column in cells:
                heights += _line_breaks(column)
            batch = TextBatch(line + np.cumsum(heights) - heights, cells)
            _check_quotes(batch, np.flatnonzero(heights > 1), delimiter, name)
            line += int(heights.sum())
            yield batch
    except (pa.ArrowInvalid, UnicodeError, OSError) as error:
        raise _explain(error, name, line) from error


def _parse(source: Source, delimiter: str, width: int) -> Iterator[pa.RecordBatch]:
    """Spare columns nearly double the time, so they are added only once a row needs them."""
    parsing = pa.csv.ParseOptions(
        delimiter=delimiter, newlines_in_values=True, ignore_empty_lines=False, pad_short_rows=True
    )
    given = 0
    for spare in (0, SPARE_COLUMNS):
        names, seen = [str(n) for n in range(width + spare)], 0
        reading = pa.csv.ReadOptions(
            column_names=names, encoding=source.encoding, block_size=PARSE_BYTES // PIECES, use_threads=False
        )
        converting = pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
        try:
            with _stream(source) as stream:
                for block in _gathered(pa.csv.open_csv(stream, reading, parsing, converting)):
                    if (seen := seen + len(block)) > given:
                        yield block[given - seen :]
                        given = seen
            return
        except pa.ArrowInvalid as error:
            if spare or TOO_MANY_CELLS not in str(error):
                raise


def _gathered(reader: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """The pieces before a fault are given too, so that its line is known."""
    pieces: list[pa.RecordBatch] = []
    try:
        for piece in reader:
            pieces.append(piece)
            if len(pieces) == PIECES:
                yield pa.concat_batches(pieces)
                pieces = []
    except pa.ArrowInvalid as error:
        if TOO_MANY_CELLS not in str(error):  # which is tried again
            yield from pieces
        raise
    if pieces:
        yield pa.concat_batches(pieces)


def _stream(source: Source) -> pa.NativeFile:
    if source.member:
        return pa.BufferReader(source.whole(limits.MAX_ARCHIVE_BYTES, "unpacked"))
    return pa.input_stream(source.path, compression="gzip" if source.is_gzip else None)


def _line_breaks(column: pa.Array) -> np.ndarray | int:
    text = column.buffers()[2]
    if not text or np.frombuffer(text, np.uint8).min() > ord("\r"):
        return 0
    return pc.count_substring_regex(column, LINE_BREAK).to_numpy()


def _check_quotes(batch: TextBatch, tall_rows: np.ndarray, delimiter: str, name: str) -> None:
    """A quotation mark left open swallows the rows below it, which would otherwise vanish."""
    if not len(tall_rows):
        return
    cell = rf"[^\x{{{ord(delimiter):x}}}\r\n]*"
    swallowed_row = rf"[\r\n]{cell}(\x{{{ord(delimiter):x}}}{cell}){{{max(len(batch.cells) - 2, 2)},}}"
    for column in batch.cells:
        tall = column.take(tall_rows)
        dated = pc.match_substring_regex(tall, r"[\r\n].*(\d[-/.]\d\d?[-/.]\d|\d[.,]\d\d\b)")
        found = pc.index(pc.and_(pc.match_substring_regex(tall, swallowed_row), dated), True).as_py()
        if found >= 0:
            raise InputError(
                f"Line {batch.lines[tall_rows[found]]} of {name} leaves a quotation mark open, "
                "so the rows below run together. Close it or remove it."
            )


def _explain(error: Exception, name: str, line: int) -> InputError:
    row = re.search(r"Row #(\d+)", str(error))
    where = f"near line {row[1]}" if row else f"at or after line {line}"
    if isinstance(error, UnicodeError) or "UTF8" in str(error):
        return InputError(
            f"{name} mixes text encodings or is damaged, {where}. Name its encoding, or save it again as CSV UTF-8.",
            option="Use --encoding NAME.",
        )
    if isinstance(error, OSError):
        return InputError(f"{name} is damaged or cut short, and cannot be unpacked. Copy it again.")
    if TOO_MANY_CELLS in str(error):
        return InputError(f"{name} has a row with far more cells than its header, {where}. Correct that row.")
    return limits.long_cell(name, where)
