"""Rows that turned out to be another client's. Uploads are never rewritten, so earlier runs stay as they were."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import uuid4

import pyarrow as pa
from duckdb import DuckDBPyConnection

Row = tuple[int, int]  # An upload's number, and a line of it.


class Move(NamedTuple):
    source: int
    target: int
    # One account's lines, by upload. None where the two clients are one person, so that everything moves.
    lines: Mapping[int, Sequence[int]] | None = None
    # Originals that the move showed to be one payment, the later first.
    twins: Sequence[tuple[Row, Row]] = ()


def survivors(moves: Sequence[Move]) -> dict[int, int]:
    """Who each merged client now is."""
    merged: dict[int, int] = {}
    for move in reversed(moves):
        if move.lines is None:
            merged[move.source] = merged.get(move.target, move.target)
    return merged


def moved_lines(moves: Sequence[Move]) -> dict[Row, int]:
    """Who now has each row that moved with its account."""
    merged = survivors(moves)
    return {
        (upload, line): merged.get(move.target, move.target)
        for move in moves
        for upload, lines in (move.lines or {}).items()
        for line in lines
    }


def first_twins(moves: Sequence[Move]) -> dict[Row, Row]:
    """Each twin, with the earliest of its kind."""
    earlier = dict(pair for move in moves for pair in move.twins)
    first: dict[Row, Row] = {row: row for row in earlier.values()}
    for row in sorted(earlier):
        first[row] = first[earlier[row]]
    return first


def with_moves(sql: DuckDBPyConnection, rows: str, moves: Sequence[Move]) -> str:
    """The query `rows`, with each row under the client who now has it.

    `client` is always a column of a table and never an expression, so that a filter on it reaches the files.
    """
    if not moves:
        return rows
    merged = survivors(moves)
    routes = as_table(
        sql,
        "client, owner, by_default",
        [
            (key, owner, merged.get(key, key))
            for key, owners in _possible_owners(moves).items()
            for owner in owners
        ],
    )
    lines = as_table(sql, "upload, line, target", [(*row, key) for row, key in moved_lines(moves).items()])
    return f"""(
        FROM {rows} ANTI JOIN {routes} USING (client)
        UNION ALL BY NAME
        SELECT * EXCLUDE (owner, by_default, target) REPLACE (owner AS client)
        FROM {rows} JOIN {routes} USING (client) LEFT JOIN {lines} USING (upload, line)
        WHERE owner = coalesce(target, by_default)
    )"""


def _possible_owners(moves: Sequence[Move]) -> dict[int, set[int]]:
    """For each client who gave up rows, everyone who may now have one that is stored under their key."""
    owners: dict[int, set[int]] = {}
    for source, target, lines, _ in reversed(moves):
        keepers = set() if lines is None else owners.get(source, {source})
        owners[source] = keepers | owners.get(target, {target})
    return owners


def as_table(sql: DuckDBPyConnection, columns: str, rows: Sequence[Sequence[int]]) -> str:
    """The name under which these whole numbers can be queried."""
    table = {
        name: pa.array([row[at] for row in rows], pa.int64()) for at, name in enumerate(columns.split(", "))
    }
    sql.register(name := f"numbers_{uuid4().hex}", pa.table(table))
    return name
