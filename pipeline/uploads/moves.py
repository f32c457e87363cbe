"""Rows that turned out to be another client's. Uploads are never rewritten, so earlier runs stay as they were."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import uuid4

import pyarrow as pa
from duckdb import DuckDBPyConnection

Row = tuple[int, int]  # An upload's number, and a line of it.
FIRST_ACCOUNT = "Account 1"  # Of those with no name. Its rows are stored with none.
# Before a name in a merge. A client’s bank and broker can both have an Account 1.
OF_PORTFOLIO = "Portfolio: "


class Move(NamedTuple):
    source: int
    target: int
    # One account's lines, by upload. None where the two clients are one person, so that everything moves.
    lines: Mapping[int, Sequence[int]] | None = None
    # Originals that the move showed to be one payment, the later first.
    twins: Sequence[tuple[Row, Row]] = ()
    # What a merge calls each of the source's bank accounts, since both clients may have an "Account 1".
    accounts: Mapping[str, str] | None = None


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


def twins_table(sql: DuckDBPyConnection, moves: Sequence[Move]) -> str:
    """`first_twins`, for a query."""
    rows = [twin + first for twin, first in first_twins(moves).items()]
    return as_table(sql, "of_upload, of_line, first_upload, first_line", rows)


def account_names(moves: Sequence[Move]) -> dict[int, dict[str, str]]:
    """By the key and the name that rows are stored under, what merges have since called their account."""
    names: dict[int, dict[str, str]] = {}
    for move in reversed(moves):
        if move.lines is None:
            later = names.get(move.target, {})
            names[move.source] = later | {
                old: later.get(new, new) for old, new in (move.accounts or {}).items()
            }
    return names


def name_to_store(moves: Sequence[Move], key: int, account: str, is_portfolio: bool) -> str:
    """The name under which a client's rows are in this account now, and in the right one if a merge is undone."""
    wanted = OF_PORTFOLIO * is_portfolio + account
    stored = (old for old, new in reversed(account_names(moves).get(key, {}).items()) if new == wanted)
    return next(stored, wanted).removeprefix(OF_PORTFOLIO)


def with_moves(sql: DuckDBPyConnection, rows: str, moves: Sequence[Move]) -> str:
    """The query `rows`, with each row under the client and the account that now have it.

    `client` is always a column of a table and never an expression, so that a filter on it reaches the files.
    """
    if not moves:
        return rows
    rows, merged = _with_account_names(sql, rows, moves), survivors(moves)
    possible = _possible_owners(moves)
    ways = [(key, owner, merged.get(key, key)) for key in possible for owner in possible[key]]
    routes = as_table(sql, "client, owner, by_default", ways)
    lines = as_table(sql, "upload, line, target", [(*row, key) for row, key in moved_lines(moves).items()])
    return f"""(
        FROM {rows} ANTI JOIN {routes} USING (client)
        UNION ALL BY NAME
        SELECT * EXCLUDE (owner, by_default, target) REPLACE (owner AS client)
        FROM {rows} JOIN {routes} USING (client) LEFT JOIN {lines} USING (upload, line)
        WHERE owner = coalesce(target, by_default)
    )"""


def _with_account_names(sql: DuckDBPyConnection, rows: str, moves: Sequence[Move]) -> str:
    renamed = [
        {"of_client": key, "old_name": old, "new_name": new.removeprefix(OF_PORTFOLIO)}
        for key, names in account_names(moves).items()
        for old, new in names.items()
        if old != new
    ]
    if not renamed:
        return rows
    sql.register(table := f"names_{uuid4().hex}", pa.Table.from_pylist(renamed))
    return f"""(
        SELECT stored.* REPLACE (nullif(coalesce(new_name, account), '{FIRST_ACCOUNT}') AS account)
        FROM {rows} AS stored LEFT JOIN {table}
            ON client = of_client
            AND if(activity IS NULL, '', '{OF_PORTFOLIO}') || coalesce(account, '{FIRST_ACCOUNT}') = old_name
    )"""


def _possible_owners(moves: Sequence[Move]) -> dict[int, set[int]]:
    """For each client who gave up rows, everyone who may now have one that is stored under their key."""
    owners: dict[int, set[int]] = {}
    for source, target, lines, *_ in reversed(moves):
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
