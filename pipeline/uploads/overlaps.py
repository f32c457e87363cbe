"""Find, once, what a new upload or a move repeats."""

import os
from collections.abc import Collection, Sequence
from datetime import date, timedelta

import numpy as np
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from pipeline.core.files import replacing
from pipeline.uploads.files import OVERLAP, REPEATED, Overlap, Uploaded, all_rows, originals, stored_rows
from pipeline.uploads.matching import DRIFT_DAYS, IS_NUMBER, MAY_REPEAT, pair_rows
from pipeline.uploads.moves import FIRST_ACCOUNT, OF_PORTFOLIO, Move, as_table, first_twins, with_moves

DRIFT = timedelta(DRIFT_DAYS)
# Exports keep their order, so the steps from line to line are small.
_ENCODINGS = dict.fromkeys(["line", "of_line"], "DELTA_BINARY_PACKED")


def find_overlap(
    sql: DuckDBPyConnection,
    upload: Uploaded,
    span: tuple[date, date],
    earlier: Sequence[Uploaded],
    undone: Collection[int],
    moves: Sequence[Move],
    new_rows: str | None,
    is_placed: bool,
) -> Overlap:
    """Write the pointers from an upload's rows, which lie in `span`, to the originals among the `earlier` ones'.

    Only `new_rows`, which are yet to be stored, have copies. An upload that runs have already read keeps every row.
    Rows whose account was decided for them are `is_placed`, and repeat no other unnumbered account's.
    """
    mine = _owned(sql, new_rows or stored_rows([upload]), moves)
    feeds = as_table(
        sql,
        "upload, feed, is_undone",
        [(each.number, each.overlap.feed, int(each.number in undone)) for each in earlier],
    )
    in_account = f"new.account IS NOT DISTINCT FROM old.account OR {IS_NUMBER.format('old')}"
    theirs = f"""(
        FROM {_payments(sql, earlier, moves)} AS old JOIN {feeds} USING (upload)
        SEMI JOIN (FROM {mine} WHERE {MAY_REPEAT}) AS new
            ON new.client = old.client {f"AND ({in_account})" if is_placed else ""}
        WHERE date BETWEEN DATE '{span[0] - DRIFT}' AND DATE '{span[1] + DRIFT}'
    )"""
    if not pair_rows(sql, mine, theirs):
        return Overlap(feed=upload.number)
    if not new_rows:
        sql.execute("UPDATE pairs SET is_copy = false")
    pq.write_table(
        sql.sql("SELECT line, of_upload, of_line, is_copy FROM pairs ORDER BY line").to_arrow_table(),
        upload.folder / REPEATED,
        compression="zstd",
        use_dictionary=["of_upload"],
        column_encoding=_ENCODINGS,
        store_schema=False,
    )
    ((feed, numbers, reworded),) = sql.execute(
        "SELECT mode(feed ORDER BY feed), list(DISTINCT of_upload), count(*) FILTER (NOT is_copy) FROM pairs"
    ).fetchall()
    sources = {
        each.number: os.path.relpath(each.folder, upload.folder) for each in earlier if each.number in numbers
    }
    return Overlap(feed=feed, sources=sources, reworded=reworded)


def copied_lines(upload: Uploaded) -> np.ndarray:
    """Those that are stored only as pointers."""
    if not upload.overlap.sources:
        return np.empty(0, np.int64)
    with pq.ParquetFile(upload.folder / REPEATED) as file:
        repeats = file.read(["line", "is_copy"], use_threads=False)
    return repeats["line"].filter(repeats["is_copy"]).to_numpy()


def save_overlap(upload: Uploaded, overlap: Overlap) -> None:
    with replacing(upload.folder / OVERLAP) as unfinished:
        unfinished.write_text(overlap.model_dump_json())


def client_accounts(
    sql: DuckDBPyConnection, uploads: Sequence[Uploaded], moves: Sequence[Move], key: int
) -> list[tuple[str, int, list[int]]]:
    """Each account as written, an upload's number, and the client's lines with it there."""
    rows = with_moves(sql, all_rows(uploads), moves)
    return sql.execute(
        f"SELECT account, upload, list(line ORDER BY line) FROM {rows} WHERE client = ? GROUP BY ALL",
        [key],
    ).fetchall()


def with_twins(
    sql: DuckDBPyConnection, uploads: Sequence[Uploaded], moves: Sequence[Move], move: Move
) -> Move:
    """`move`, with the payments that its source and target both have among these uploads."""
    sql.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE of_either AS
        FROM {_payments(sql, uploads, moves)} WHERE client IN ({move.source:d}, {move.target:d})
        """
    )
    moved = with_moves(sql, f"(FROM of_either WHERE client = {move.source:d})", [move])
    # Rows with no account could be any account's, unless the merge has told the accounts apart.
    told = {name.startswith(OF_PORTFOLIO) for name in move.accounts or ()}
    named = f"coalesce(account, if((activity NOT NULL) IN {[*told]}::BOOLEAN[], '{FIRST_ACCOUNT}', NULL))"
    pair_rows(
        sql,
        f"(SELECT * REPLACE ({named} AS account) FROM {moved} WHERE client = {move.target:d})",
        f"(SELECT * REPLACE ({named} AS account), 0 AS feed, false AS is_undone "
        f"FROM of_either WHERE client = {move.target:d})",
    )
    # Within one upload, identical rows are always real.
    pairs = sql.execute(
        "SELECT upload, line, of_upload, of_line FROM pairs WHERE upload != of_upload"
    ).fetchall()
    return move._replace(twins=sorted((max(pair[:2], pair[2:]), min(pair[:2], pair[2:])) for pair in pairs))


def _payments(sql: DuckDBPyConnection, uploads: Sequence[Uploaded], moves: Sequence[Move]) -> str:
    """Each payment once: the originals, less those whose earlier twin is among them."""
    numbers = {each.number for each in uploads}
    later = [row for row, first in first_twins(moves).items() if row != first and first[0] in numbers]
    rows = (
        f"(FROM {originals(uploads)} ANTI JOIN {as_table(sql, 'upload, line', later)} USING (upload, line))"
    )
    return _owned(sql, rows, moves)


def _owned(sql: DuckDBPyConnection, rows: str, moves: Sequence[Move]) -> str:
    return with_moves(sql, f"(SELECT *, client AS stored_client FROM {rows})", moves)
