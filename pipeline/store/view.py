"""The one way to read a run. It decides which clients a viewer sees, and under what names."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline import sql
from pipeline.run_files import BY_CLIENT, IN_PARTS, part_file, table_files
from pipeline.store.home import Store
from pipeline.store.people import people_of
from pipeline.store.records import Book, Run
from pipeline.store.segments import given_names
from pipeline.store.users import Role
from pipeline.store.veil import COLLEAGUE, TEXTS, AnyRecord, veil_record
from pipeline.summary import RunSummary, SpendingSummary

_engine = cache(sql.connect)


@dataclass(frozen=True)
class Viewer:
    name: str
    manager: str | None = None  # If set, only this manager's clients are visible.
    role: Role | None = None  # None on a machine with no accounts, whose one user may do everything.
    presenting: bool = False  # If set, a real book shows no name, id or typed text.


class RunView:
    """Queries name the run's files as tables, and `people` for client_id, name, manager and label."""

    def __init__(
        self,
        store: Store,
        book: Book,
        run: Run,
        viewer: Viewer,
        is_latest: bool = True,
        at: datetime | None = None,
    ) -> None:
        self.store, self.book, self.run, self.viewer = store, book, run, viewer
        self.is_latest = is_latest
        self.at = at  # If set, reviews and segments' names are as they stood then.
        self._only: tuple[int, int | None] | None = None

    @cached_property
    def summary(self) -> RunSummary:
        summary = RunSummary.model_validate(self.run.summary)
        if self.viewer.manager is None:
            return summary
        return summary.without_small_groups(
            {segment.id: segment.size for segment in summary.segments.segments}
        )

    @cached_property
    def people(self) -> pa.Table:
        return people_of(self.store, self.book, self.viewer.manager, self.is_veiled)

    @property
    def is_veiled(self) -> bool:
        return self.viewer.presenting and not self.book.simulated

    def shown(self, records: Iterable[AnyRecord]) -> list[AnyRecord]:
        """For printing who made each record, and what they typed."""
        return list(map(veil_record, records) if self.is_veiled else records)

    @property
    def reader(self) -> str:
        """The viewer's name, for printing."""
        return COLLEAGUE if self.is_veiled else self.viewer.name

    @property
    def spending(self) -> SpendingSummary:
        if self.summary.spending is None:
            raise LookupError("This run has no transactions.")
        return self.summary.spending

    @cached_property
    def segment_names(self) -> dict[int, str]:
        given = {} if self.is_veiled else given_names(self.store, self.book.id, self.at)
        return {
            segment.id: given.get(segment.id) or segment.name for segment in self.summary.segments.segments
        }

    def of_client(self, key: int, part: int | None) -> "RunView":
        """For a client known to be visible, whose rows are quicker to read alone. `part` is their part of the run."""
        view = copy(self)
        view._only = key, part
        return view

    def query(self, statement: str, **parameters: Any) -> pd.DataFrame:
        with self._open(statement) as cursor:
            return cursor.sql(statement, params=parameters).df()

    def records(self, statement: str, **parameters: Any) -> list[dict[str, Any]]:
        """Rows as plain Python values, with None for a missing one."""
        with self._open(statement) as cursor:
            return cursor.sql(statement, params=parameters).to_arrow_table().to_pylist()

    def parts(self, statement: str, **parameters: Any) -> Iterator[pd.DataFrame]:
        """The rows a few at a time. There is always a first part, though it may be empty."""
        with self._open(statement) as cursor:
            reader = cursor.sql(statement, params=parameters).to_arrow_reader(20_000)
            yield next(reader, reader.schema.empty_table()).to_pandas()
            yield from (rows.to_pandas() for rows in reader)

    def _open(self, statement: str) -> DuckDBPyConnection:
        cursor, words = _engine().cursor(), set(re.findall(r"\w+", statement))
        folder, (key, part) = self.store.folder(self.run), self._only or (None, None)
        if "people" in words or self.viewer.manager is not None:
            cursor.register("people", self.people)
        for name in words.intersection([*BY_CLIENT, "texts"]):
            in_one_part = part is not None and name in IN_PARTS
            if not (
                files := [part_file(folder, name, part or 0)] if in_one_part else table_files(folder, name)
            ):
                continue
            rows = cursor.read_parquet(list(map(str, files)))
            if name in BY_CLIENT and key is not None:
                rows = rows.filter(f"client = {key:d}")
            elif name in BY_CLIENT and self.viewer.manager is not None:
                rows = rows.filter("client IN (SELECT client FROM people)")
            elif name == "texts" and self.is_veiled:
                rows = rows.select(TEXTS.format(salt=self.book.revision))
            cursor.register(name, rows)
        return cursor
