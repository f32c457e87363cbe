"""An upload's files, as queries.

A payment is known by the upload and line that first brought it: its original. `repeated.parquet` points each later
occurrence at that. An occurrence that says nothing new is a copy, and is stored only as this pointer. Undone uploads
keep their files, so the pointers hold whichever uploads are in force.

Each row group holds a narrow range of client keys, so a filter on them reads little else.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.core.sql import quoted

ROWS, MEMBERS, REPEATED, OVERLAP = "rows.parquet", "members.parquet", "repeated.parquet", "overlap.json"

_NO_ROWS = f"""
SELECT NULL::BIGINT AS client, NULL::INT AS upload, NULL::BIGINT AS line, NULL::DATE AS date, NULL::DOUBLE AS amount,
    NULL::VARCHAR AS account, NULL::DOUBLE AS balance, NULL::DOUBLE AS original_amount,
    NULL::VARCHAR AS original_currency, NULL::VARCHAR AS merchant, NULL::VARCHAR AS file_category,
    NULL::SMALLINT AS mcc, NULL::VARCHAR AS txn_id, NULL::VARCHAR AS corrects,
    {", ".join(f"NULL::{kind} AS {name}" for name, kind in PORTFOLIO_COLUMNS.items())}
WHERE false
"""
_NO_POINTERS = """
SELECT NULL::INT AS upload, NULL::BIGINT AS line, NULL::INT AS of_upload, NULL::BIGINT AS of_line,
    NULL::BOOLEAN AS is_copy
WHERE false
"""


class Overlap(BaseModel):
    """What an upload has in common with earlier ones."""

    feed: int  # The first upload of the chain of overlapping exports that it continues; or its own number.
    sources: dict[int, str] = {}  # The uploads that hold its repeats' originals, with their relative paths.
    reworded: int = 0  # Repeats that are no copies, and so are among its stored rows.


class Uploaded(NamedTuple):
    number: int  # In its book.
    folder: Path
    verify: Callable[[Path], Path] = Path  # Called before a file is read. It raises if that is damaged.
    has_corrections: bool = False

    def file(self, name: str) -> Path:
        return self.verify(self.folder / name)

    @property
    def overlap(self) -> Overlap:
        return Overlap.model_validate_json(self.file(OVERLAP).read_bytes())

    @property
    def sources(self) -> list["Uploaded"]:
        folders = {number: (self.folder / path).resolve() for number, path in self.overlap.sources.items()}
        return [Uploaded(number, folder, self.verify) for number, folder in folders.items()]


def stored_rows(uploads: Sequence[Uploaded]) -> str:
    return _read(uploads, ROWS, _NO_ROWS)


def with_every_column(rows: str) -> str:
    """A bank's file has none of a portfolio's."""
    return f"({_NO_ROWS} UNION ALL BY NAME FROM {rows})"


def pointers(uploads: Sequence[Uploaded]) -> str:
    """The repeats: upload, line, of_upload, of_line and is_copy."""
    return _read([each for each in uploads if each.overlap.sources], REPEATED, _NO_POINTERS)


def originals(uploads: Sequence[Uploaded]) -> str:
    """The rows that repeat no earlier upload's."""
    if not (mixed := [each for each in uploads if each.overlap.reworded]):
        return stored_rows(uploads)
    reworded = f"(FROM {pointers(mixed)} WHERE NOT is_copy)"
    return f"(FROM {stored_rows(uploads)} ANTI JOIN {reworded} USING (upload, line))"


def repeats(uploads: Sequence[Uploaded], chosen: str) -> str:
    """The whole rows that `chosen`, a query for some of these uploads' pointers, stands for."""
    sources = sorted({source for each in uploads for source in each.sources})
    return f"""(
        FROM {stored_rows([each for each in uploads if each.overlap.reworded])} SEMI JOIN {chosen} USING (upload, line)
        UNION ALL BY NAME
        SELECT source.* REPLACE (copies.upload AS upload, copies.line AS line)
        FROM {chosen} AS copies JOIN {stored_rows(sources)} AS source
            ON is_copy AND source.upload = of_upload AND source.line = of_line
    )"""


def all_rows(uploads: Sequence[Uploaded]) -> str:
    """Every row as it was read, repeats too."""
    return f"(FROM {originals(uploads)} UNION ALL BY NAME FROM {repeats(uploads, pointers(uploads))})"


def _read(uploads: Sequence[Uploaded], name: str, empty: str) -> str:
    if not uploads:
        return f"({empty})"
    paths = ", ".join(quoted(each.file(name)) for each in uploads)
    return f"""(
        {empty} UNION ALL BY NAME
        SELECT *, {[each.number for each in uploads]}[file_index::INT + 1] AS upload
        FROM read_parquet([{paths}], hive_partitioning = false, union_by_name = true)
    )"""
