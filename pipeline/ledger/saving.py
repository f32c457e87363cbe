"""Write one bucket of a run's ledger, as what has changed since the run before."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from pipeline.core.steps import make_table
from pipeline.ledger.files import ALWAYS, JOINED, LedgerFiles, read_table, stored_columns, write_table
from pipeline.ledger.tables import TABLES

RECENT_SHARE = 0.1  # Of the large file's rows. Beyond it the two are merged.


@dataclass(frozen=True)
class BucketWriter:
    sql: DuckDBPyConnection
    old: LedgerFiles
    new: LedgerFiles
    bucket: int
    run: int  # The first that new rows count for.
    earlier_runs: Sequence[int]

    def save(self, table: str, rows: str, replaces: str) -> set[int]:
        """`rows` take the place of those that meet the condition `replaces`. Returns the clients who differ."""
        sql, keys, columns = self.sql, self.new.keys(self.bucket), ", ".join(TABLES[table])
        large, recent = self.new.files(table, self.bucket)
        stored = self.old.stored(table, keys)

        # Rows are compared by a hash of their columns as they are stored.
        digest = f"hash({', '.join(f'{name}::{stored_columns(table)[name]}' for name in TABLES[table])})"
        is_replaced = f"until = {ALWAYS} AND {replaces}"
        if make_table(
            sql, "replaced", f"SELECT client, {digest} AS digest FROM {stored} WHERE {is_replaced}"
        ):
            make_table(sql, "removed", f"FROM replaced WHERE digest NOT IN (SELECT {digest} FROM {rows})")
            rows = f"(FROM {rows} WHERE {digest} NOT IN (SELECT digest FROM replaced))"
            make_table(sql, "added", f"FROM {rows}")
            rows = "added"
        else:
            make_table(sql, "removed", "FROM replaced")
        added, removed = (dict(sql.execute(_BY_CLIENT.format(each)).fetchall()) for each in (rows, "removed"))
        if not (added or removed):
            self.keep(table)
            return set()

        def updated(source: str) -> str:
            is_removed = (
                f"until = {ALWAYS} AND {digest} IN (SELECT digest FROM removed)" if removed else "false"
            )
            return f"""
                FROM (SELECT * REPLACE (if({is_removed}, {self.run}, until) AS until) FROM {source})
                WHERE {self._is_needed(table)}
                UNION ALL SELECT {columns}, {self.run} AS since, {ALWAYS} AS until FROM {rows}
            """

        if self._fits_recent(table, sum(added.values()), digest if removed else None):
            old_large, old_recent = self.old.files(table, self.bucket)
            link_file(old_large, large)
            write_table(sql, table, updated(read_table(table, [old_recent])), recent)
        else:
            self._write(table, updated(stored))
        return {*added, *removed}

    def keep(self, table: str) -> None:
        if self.old.buckets == self.new.buckets:
            for source, target in zip(
                self.old.files(table, self.bucket), self.new.files(table, self.bucket), strict=True
            ):
                link_file(source, target)
        else:
            self._write(table, f"FROM {self.old.stored(table, self.new.keys(self.bucket))}")

    def _write(self, table: str, query: str) -> None:
        """All in the large file."""
        large, recent = self.new.files(table, self.bucket)
        write_table(self.sql, table, query, large)
        write_table(self.sql, table, f"FROM {read_table(table, [])}", recent)

    def _fits_recent(self, table: str, added: int, removed_digest: str | None) -> bool:
        """Whether the large file can stay as it is."""
        if self.old.buckets != self.new.buckets:
            return False
        large, recent = (read_table(table, [path]) for path in self.old.files(table, self.bucket))
        is_touched = f"until = {ALWAYS} AND {removed_digest} IN (SELECT digest FROM removed)"
        return self.sql.execute(
            f"""
            SELECT (SELECT count(*) FROM {recent}) + {added} <= {RECENT_SHARE} * (SELECT count(*) FROM {large})
                AND NOT EXISTS (
                    FROM {large} SEMI JOIN removed USING (client) WHERE {is_touched if removed_digest else "false"}
                )
            """
        ).fetchall()[0][0]

    def _is_needed(self, table: str) -> str:
        """A row that no longer holds is kept for as long as a run that shows it."""
        runs = list(self.earlier_runs) if table in (*JOINED, "activity") else []
        is_shown = f"list_bool_or([since <= run AND run < until FOR run IN {runs}::INT[]])"
        return f"CASE WHEN until = {ALWAYS} THEN true ELSE {is_shown} END"


_BY_CLIENT = "SELECT client, count(*) FROM {} GROUP BY client"


def link_file(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)
    try:
        target.hardlink_to(source)
    except OSError:  # Some shared volumes have no links.
        shutil.copyfile(source, target)
