"""Turn the transactions that formats 1 and 2 kept with their runs into one ledger that serves all of those runs.

Format 2 had one table, with every column on every version of a row. In format 1 each run had its own copy, with
categories but no accounts, parties or flows. What each run showed stays as it was.
"""

from collections.abc import Mapping
from pathlib import Path

import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from pipeline.core.sql import connect_for_steps, parquet
from pipeline.core.steps import UPLOAD, as_money, make_table
from pipeline.ledger.building import build_ledger
from pipeline.ledger.files import ALWAYS, LedgerFiles, among, bucket_count, stored_columns, write_table
from pipeline.ledger.tables import PARTIES, TRANSACTIONS, joined, no_rows
from pipeline.ledger.wordings import Reader

_MEANING = ", ".join(name for name in PARTIES if name != "wording")
_FLAT = stored_columns("transactions") | stored_columns("parties") | {"undone": TRANSACTIONS["amount"]}
_FROM_FLAT = {
    "transactions": "FROM versions",
    "parties": f"SELECT wording, {_MEANING}, min(since) AS since, max(until) AS until FROM versions GROUP BY ALL",
    "pairs": "FROM versions WHERE undone != 0",
    # With no wordings, the next run reads every text again.
    "wordings": f"FROM {no_rows(stored_columns('wordings'))}",
    "activity": f"FROM {no_rows(stored_columns('activity'))}",
}


def convert_ledgers(holder: Path, first_format: Mapping[int, Path], second_format: list[Path]) -> int:
    """From format 1's run folders, by number, and the files of format 2's ledger. Returns the number of buckets."""
    sources = {
        number: sorted(folder.glob("transactions/*.parquet")) for number, folder in first_format.items()
    }
    rows = max(
        sum(pq.read_metadata(path).num_rows for path in paths) for paths in (second_format, *sources.values())
    )
    files, reader = LedgerFiles(holder, bucket_count(0, rows)), Reader()
    first_row = 0
    for bucket in range(files.buckets):
        with connect_for_steps() as sql:
            make_table(sql, "flat", f"FROM {no_rows(_FLAT)}")
            keys = among(files.keys(bucket))
            for number, paths in sources.items():
                until = ALWAYS if first_format[number] == holder else number + 1
                texts = parquet([first_format[number] / "texts.parquet"])
                own = f"(FROM {parquet(paths)} WHERE {keys}) JOIN {texts} USING (text)"
                _add_first_format(sql, own, first_row, number, until, reader)
            if second_format:
                _add_second_format(
                    sql, f"(FROM {parquet(second_format)} WHERE {keys})", max(sources, default=-1) + 1
                )
            sql.execute(
                f"CREATE TEMP VIEW versions AS SELECT * REPLACE (hash({_MEANING}) AS wording) FROM flat"
            )
            for table, query in _FROM_FLAT.items():
                large, recent = files.files(table, bucket)
                write_table(sql, table, query, large)
                write_table(sql, table, f"{query} LIMIT 0", recent)
            first_row = sql.execute(
                f"SELECT coalesce(max(row) + 1, ?) FROM flat WHERE {UPLOAD} = 0", [first_row]
            ).fetchall()[0][0]
    return files.buckets


def _add_first_format(
    sql: DuckDBPyConnection, rows: str, first_row: int, since: int, until: int, reader: Reader
) -> None:
    """Its categories stand. Its rows are numbered as if they came before the first upload."""
    given = f"""
        SELECT client, {first_row} + row_number() OVER () - 1 AS row, date, {as_money("amount")} AS amount,
            merchant AS text, file_category::VARCHAR AS file_category, mcc::INT AS mcc, merchant_key, category, source
        FROM {rows}
    """
    if not make_table(sql, "given", given):
        return
    build_ledger(sql, sql.table("given"), {}, reader)
    sql.execute(
        f"""
        INSERT INTO flat BY NAME
        SELECT today.* EXCLUDE (net, merchant_key, category, source), given.merchant_key, given.category, given.source,
            {since} AS since, {until} AS until
        FROM {joined()} AS today JOIN given USING (row)
        """
    )


def _add_second_format(sql: DuckDBPyConnection, rows: str, first_run: int) -> None:
    money = ", ".join(f"{as_money(name)} AS {name}" for name in ("amount", "balance", "undone"))
    sql.execute(
        f"""
        INSERT INTO flat BY NAME
        SELECT * EXCLUDE (party_name, party_kind, as_written) REPLACE ({money}, greatest(since, {first_run}) AS since)
        FROM {rows}
        """
    )
