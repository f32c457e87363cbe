"""A book's uploads of transactions, undone ones too, and the moves between its clients."""

from collections.abc import Iterable, Set
from datetime import date
from itertools import filterfalse
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection
from sqlalchemy import select

from pipeline.store.checksums import damaged_files, verifier
from pipeline.store.home import Store
from pipeline.store.moves import book_moves
from pipeline.store.records import Upload
from pipeline.uploads.files import MEMBERS, Overlap, Uploaded
from pipeline.uploads.moves import Move, survivors
from pipeline.uploads.overlaps import DRIFT, find_overlap, save_overlap


class BookRows:
    def __init__(self, store: Store, book_id: str) -> None:
        found = select(Upload).filter_by(book_id=book_id, kind="transactions").order_by(Upload.number)
        with store.transaction() as session:
            self.records = {upload.number: upload for upload in session.scalars(found)}
            self.moves: list[Move] = book_moves(session, book_id)
        self._store, self._verify = store, verifier(store, self.records.values())
        self.files = {
            number: self._files_of(upload, store.folder(upload)) for number, upload in self.records.items()
        }
        self.undone = {number for number, upload in self.records.items() if upload.undone_at}
        self._members: dict[int, np.ndarray] = {}

    def _files_of(self, upload: Upload, folder: Path) -> Uploaded:
        return Uploaded(upload.number, folder, self._verify, upload.reading.get("has_corrections", False))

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

        numbers = filterfalse(self._is_abandoned, self.files if among is None else among)
        return [self.files[number] for number in numbers if number in gained or has_any(self.members(number))]

    def _is_abandoned(self, number: int) -> bool:
        """Undoing a damaged upload, and those that repeat its rows, lets work go on without them."""
        if number not in self.undone or self.records[number].files is None:
            return False
        return bool(damaged_files(self._store, self.records[number])) or any(
            damaged_files(self._store, self.records[source]) for source in self.files[number].overlap.sources
        )

    def members(self, number: int) -> np.ndarray:
        """The keys that an upload's rows were stored under, in order."""
        if number not in self._members:
            with pq.ParquetFile(self.files[number].file(MEMBERS)) as file:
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
        self,
        sql: DuckDBPyConnection,
        upload: Upload,
        folder: Path,
        new_rows: str | None = None,
        is_placed: bool = False,
    ) -> Overlap:
        """Take in an upload, and store in its `folder` what it repeats. `new_rows` queries rows not yet stored."""
        self.records[upload.number], self.files[upload.number] = (
            upload,
            self._files_of(upload, folder),
        )
        overlap = Overlap(feed=upload.number)
        if span := span_of(upload):
            merged = survivors(self.moves)
            keys = {merged.get(key, key) for key in self.members(upload.number).tolist()}
            before = [number for number in self.around(span) if number < upload.number]
            if earlier := self.holding(keys, before):
                overlap = find_overlap(
                    sql,
                    self.files[upload.number],
                    span,
                    earlier,
                    self.undone,
                    self.moves,
                    new_rows,
                    is_placed,
                )
        save_overlap(self.files[upload.number], overlap)
        return overlap


def span_of(upload: Upload) -> tuple[date, date] | None:
    """None once everything in it has been erased."""
    first, last = upload.reading["first"], upload.reading["last"]
    return (date.fromisoformat(first), date.fromisoformat(last)) if first else None
