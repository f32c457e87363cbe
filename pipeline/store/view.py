"""The one way to read a run. It decides which clients a viewer sees, and under what names."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline import sql
from pipeline.run_files import BY_CLIENT, table_files
from pipeline.store.home import Store
from pipeline.store.records import Book, Run
from pipeline.store.roster import load_roster
from pipeline.store.segments import given_names
from pipeline.store.users import Role
from pipeline.summary import RunSummary, SpendingSummary

_engine = cache(sql.connect)


@dataclass(frozen=True)
class Viewer:
    name: str
    manager: str | None = None  # If set, only this manager's clients are visible.
    role: Role | None = None  # None on a machine with no accounts, whose one user may do everything.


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

    @cached_property
    def summary(self) -> RunSummary:
        summary = RunSummary.model_validate(self.run.summary)
        if self.viewer.manager is None:
            return summary
        return summary.without_small_groups(
            {segment.id: segment.size for segment in summary.segments.segments}
        )

    @property
    def spending(self) -> SpendingSummary:
        if self.summary.spending is None:
            raise LookupError("This run has no transactions.")
        return self.summary.spending

    @cached_property
    def segment_names(self) -> dict[int, str]:
        given = given_names(self.store, self.book.id, self.at)
        return {
            segment.id: given.get(segment.id) or segment.name for segment in self.summary.segments.segments
        }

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
        cursor.register(
            "people", people_of(self.store, self.book.id, self.book.revision, self.viewer.manager)
        )
        for name in words.intersection([*BY_CLIENT, "texts"]):
            if not (files := table_files(self.store.folder(self.run), name)):
                continue
            rows = cursor.read_parquet(list(map(str, files)))
            if self.viewer.manager is not None and name in BY_CLIENT:
                rows = rows.filter("client IN (SELECT client FROM people)")
            cursor.register(name, rows)
        return cursor


def searchable(text: str) -> str:
    """Text without case or accents, so that "zoe" finds "Zoë"."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


@lru_cache(maxsize=32)
def people_of(store: Store, book_id: str, revision: str, manager: str | None) -> pa.Table:
    people = load_roster(store, book_id)
    if manager is not None:
        people = people[people.manager.str.casefold() == manager.casefold()]
    words = people.name.fillna("") + " " + people.client_id
    people = people.assign(
        label=people.name.fillna(people.client_id), searchable=words.map(searchable).astype("str")
    )
    return pa.Table.from_pandas(people.reset_index())
