"""A book's uploads of transactions, undone ones too, and the moves between its clients."""

from collections.abc import Iterable, Set
from contextlib import suppress
from datetime import date
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.sql import connect
from pipeline.store.moves import book_moves
from pipeline.store.records import Upload
from pipeline.uploads.files import MEMBERS, OVERLAP, ROWS, Overlap, Uploaded
from pipeline.uploads.moves import Move, survivors
from pipeline.uploads.overlaps import DRIFT, find_overlap, save_overlap

# One damaged upload must not stop the data folder from opening.
_DAMAGE = (duckdb.IOException, duckdb.InvalidInputException, pa.ArrowInvalid, FileNotFoundError)


class BookRows:
    def __init__(self, session: Session, book_id: str, book_folder: Path) -> None:
        found = select(Upload).filter_by(book_id=book_id, kind="transactions").order_by(Upload.number)
        self.records = {upload.number: upload for upload in session.scalars(found)}
        self.files = {
            number: Uploaded(number, book_folder / Upload.__tablename__ / upload.id)
            for number, upload in self.records.items()
        }
        self.moves: list[Move] = book_moves(session, book_id)
        self.undone = {number for number, upload in self.records.items() if upload.undone_at}
        self._members: dict[int, np.ndarray] = {}

    @property
    def in_force(self) -> list[Uploaded]:
        return [upload for number, upload in self.files.items() if number not in self.undone]

    def holding(self, keys: Set[int], among: Iterable[int] | None = None) -> list[Uploaded]:
        """The uploads in which any of these clients has rows, or once had."""
        keys = {*keys, *(key for key, survivor in survivors(self.moves).items() if survivor in keys)}
        gained = {number for move in self.moves if move.target in keys for number in move.lines or ()}
        wanted = np.fromiter(keys, np.int64)

        def has_any(members: np.ndarray) -> bool:
            return (
                len(members) > 0 and (members.take(members.searchsorted(wanted), mode="clip") == wanted).any()
            )

        numbers = self.files if among is None else among
        return [self.files[number] for number in numbers if number in gained or has_any(self.members(number))]

    def members(self, number: int) -> np.ndarray:
        """The keys that an upload's rows were stored under, in order."""
        if number not in self._members:
            with pq.ParquetFile(self.files[number].folder / MEMBERS) as file:
                self._members[number] = np.sort(file.read(["client"], use_threads=False)["client"].to_numpy())
        return self._members[number]

    def around(self, span: tuple[date, date]) -> list[int]:
        """The uploads whose dates come near enough to share a payment."""
        first, last = str(span[0] - DRIFT), str(span[1] + DRIFT)
        readings = ((number, upload.reading) for number, upload in self.records.items())
        return [
            number
            for number, own in readings
            if own["first"] and own["first"] <= last and first <= own["last"]
        ]

    def add(
        self, sql: DuckDBPyConnection, upload: Upload, folder: Path, new_rows: str | None = None
    ) -> Overlap:
        """Take in an upload, and store in its `folder` what it repeats. `new_rows` queries rows not yet stored."""
        self.records[upload.number], self.files[upload.number] = upload, Uploaded(upload.number, folder)
        overlap = Overlap(feed=upload.number)
        if span := span_of(upload):
            merged = survivors(self.moves)
            keys = {merged.get(key, key) for key in self.members(upload.number).tolist()}
            before = [number for number in self.around(span) if number < upload.number]
            earlier = self.holding(keys, before)
            if earlier := [each for each in earlier if (each.folder / OVERLAP).exists()]:
                overlap = find_overlap(
                    sql, self.files[upload.number], span, earlier, self.undone, self.moves, new_rows
                )
        save_overlap(self.files[upload.number], overlap)
        return overlap


def span_of(upload: Upload) -> tuple[date, date] | None:
    """None once everything in it has been erased."""
    first, last = upload.reading["first"], upload.reading["last"]
    return (date.fromisoformat(first), date.fromisoformat(last)) if first else None


def add_missing_overlaps(session: Session, books: Path) -> None:
    """The first release found repeats in every run, and did not keep them with the uploads."""
    stored = session.execute(select(Upload.book_id, Upload.id).filter_by(kind="transactions"))
    folders = ((book_id, books / book_id / Upload.__tablename__ / upload_id) for book_id, upload_id in stored)
    for book_id in {book_id for book_id, at in folders if not (at / OVERLAP).exists() and at.exists()}:
        rows = BookRows(session, book_id, books / book_id)
        for number, upload in list(rows.files.items()):
            if not (upload.folder / OVERLAP).exists():
                with suppress(*_DAMAGE), connect(upload.folder) as sql:
                    pq.read_metadata(upload.folder / ROWS)
                    rows.add(sql, rows.records[number], upload.folder)
