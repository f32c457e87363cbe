"""The one way to read a run. It decides which clients a viewer sees, and under what names."""

import re
from collections.abc import Callable, Hashable, Iterator
from copy import copy
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

import duckdb
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.core import sql
from pipeline.core.locales import LOCALE
from pipeline.ledger.files import KEYS, among
from pipeline.run.dealings import PARTY_TOTALS, totals_of
from pipeline.run.summary import RunSummary, SpendingSummary
from pipeline.store.checksums import recorded_files, verified
from pipeline.store.segments import given_names
from pipeline.views.books import BookView
from pipeline.views.run_tables import TABLES, open_table

Rows = TypeVar("Rows")
STATEMENTS_KEPT = 1000
_engine = cache(sql.connect)


@lru_cache(STATEMENTS_KEPT)
def _tables_in(statement: str) -> frozenset[str]:
    """By DuckDB's parser, since a column can have a table's name, and opening the ledger verifies all of it."""
    with _engine().cursor() as cursor:
        ((tree,),) = cursor.execute("SELECT json_serialize_sql(?)", [statement]).fetchall()
    return frozenset(re.findall(r'"table_name":"(\w+)"', tree))


class RunView:
    """Queries name the run's files as tables, and `roster` for client_id, name, manager and label."""

    def __init__(self, of_book: BookView, run_id: str | None = None, at: datetime | None = None) -> None:
        """By default the latest run. With `at`, cases and segments' names are as they stood then."""
        self.of_book, self.run, self.at = of_book, of_book.run(run_id), at
        self.store, self.book = of_book.store, of_book.book
        self.viewer, self.mask = of_book.viewer, of_book.mask
        self.is_latest = self.run is of_book.latest_run and at is None
        self._only: tuple[int, ...] = ()

    @cached_property
    def summary(self) -> RunSummary:
        summary = RunSummary.model_validate(self.run.summary)
        if self.viewer.manager is None:
            return summary
        return summary.without_small_groups(
            {segment.id: segment.size for segment in summary.segments.segments}
        )

    @cached_property
    def roster(self) -> pa.Table:
        return self.of_book.roster_for(self.run)

    @property
    def spending(self) -> SpendingSummary:
        if self.summary.spending is None:
            raise LookupError("This run has no transactions.")
        return self.summary.spending

    @cached_property
    def segment_names(self) -> dict[int, str]:
        given = dict(self.mask.withheld(given_names(self.store, self.book.id, self.at).items()))
        return {
            segment.id: given.get(segment.id) or segment.name for segment in self.summary.segments.segments
        }

    @property
    def cache_key(self) -> Hashable:
        """All that decides a query's answer. An erasure, a reassignment or an upload changes the book's revision."""
        seen = self.viewer.manager, self.mask.is_on, self._only
        return self.store, self.run.id, self.book.revision, LOCALE.get(), *seen

    def of_client(self, *keys: int) -> "RunView":
        """For a client, or a few, known to be visible. Their rows are quicker to read alone."""
        view = copy(self)
        view._only = tuple(sorted(keys))
        return view

    def query(self, statement: str, **parameters: Any) -> pd.DataFrame:
        return self._read(statement, parameters, lambda rows: rows.df())

    def records(self, statement: str, **parameters: Any) -> list[dict[str, Any]]:
        """Rows as plain Python values, with None for a missing one."""
        return self.table(statement, **parameters).to_pylist()

    def table(self, statement: str, **parameters: Any) -> pa.Table:
        return self._read(statement, parameters, lambda rows: rows.to_arrow_table())

    def parts(self, statement: str, **parameters: Any) -> Iterator[pd.DataFrame]:
        """The rows a few at a time. There is always a first part, though it may be empty."""
        with self._open(statement) as cursor:
            reader = cursor.sql(statement, params=parameters).to_arrow_reader(20_000)
            yield next(reader, reader.schema.empty_table()).to_pandas()
            yield from (rows.to_pandas() for rows in reader)

    def refuse_if_damaged(self) -> None:
        verified(self.store, self.run)

    def _read(
        self, statement: str, parameters: dict[str, Any], fetch: Callable[[DuckDBPyRelation], Rows]
    ) -> Rows:
        def attempt() -> Rows:
            with self._open(statement) as cursor:
                return fetch(cursor.sql(statement, params=parameters))

        try:
            return attempt()
        except (OSError, duckdb.Error, pa.ArrowException):
            return attempt()  # A run that has just finished may have taken the ledger over.

    def _open(self, statement: str) -> DuckDBPyConnection:
        cursor, named = _engine().cursor(), _tables_in(statement)
        if "roster" in named or self._hides_some:
            cursor.register("roster", self.roster)
        for name in named.intersection(TABLES):
            rows = self._party_totals(cursor) if name == "party_totals" else self._seen(cursor, name)
            if rows is not None:
                cursor.register(name, self.mask.table(name, rows))
        return cursor

    @property
    def _hides_some(self) -> bool:
        return self.viewer.manager is not None or bool(self.of_book.being_erased)

    def _seen(self, cursor: DuckDBPyConnection, name: str) -> DuckDBPyRelation | None:
        rows = open_table(cursor, self.store, self.run, name, self._only or KEYS)
        if rows is None or not (self._only or self._hides_some):
            return rows
        return rows.filter(among(self._only) if self._only else "client IN (SELECT client FROM roster)")

    def _party_totals(self, cursor: DuckDBPyConnection) -> DuckDBPyRelation:
        """Those that are stored are of every client."""
        if recorded_files(self.run, PARTY_TOTALS) and not (self._only or self._hides_some):
            return sql.read_files(cursor, [verified(self.store, self.run, PARTY_TOTALS)])
        cursor.register("seen_dealings", self._seen(cursor, "dealings"))
        return cursor.sql(f"FROM {totals_of('seen_dealings')}")
