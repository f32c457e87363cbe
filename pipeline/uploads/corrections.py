"""A bank's corrections and removals, as they reach the rows of other uploads, earlier or later.

A row names in `corrects` the id whose place it takes, or a credit that was reversed. A removal is such a row with
no id of its own. Nothing is stored about what they reach, so they hold whichever uploads are in force.
"""

from collections.abc import Sequence
from uuid import uuid4

from duckdb import DuckDBPyConnection

from pipeline.core.activity import BESIDE
from pipeline.uploads.files import Uploaded, all_rows, pointers
from pipeline.uploads.moves import Move, as_table, twins_table, with_moves
from pipeline.uploads.recalls import recalled_rows

IS_REMOVAL = "(corrects IS NOT NULL AND txn_id IS NULL)"

_OCCURRENCES = """(
    SELECT *, [coalesce(first_upload, of_upload), coalesce(first_line, of_line)] AS payment
    FROM (
        SELECT * REPLACE (coalesce(of_upload, upload) AS of_upload, coalesce(of_line, line) AS of_line)
        FROM {rows} SEMI JOIN (FROM {correcting} WHERE corrects IS NOT NULL) USING (client)
            LEFT JOIN {pointers} USING (upload, line)
    ) LEFT JOIN {twins} USING (of_upload, of_line)
)"""
_CORRECTED = f"""
WITH corrections AS (
    SELECT DISTINCT client, account, upload, corrects, regexp_replace(txn_id, '{BESIDE}', '') = corrects AS keeps_id
    FROM {{correcting}} WHERE corrects IS NOT NULL
),
named AS (
    SELECT client, account, upload, line, corrects,
        unnest([regexp_replace(txn_id, '{BESIDE}', ''), txn_id || ' on ' || date]) AS id
    FROM {{rows}} SEMI JOIN corrections USING (client) WHERE txn_id IS NOT NULL
),
-- A file has settled its own rows. Of several versions under one id, the last upload's counts.
wrong AS (
    SELECT named.upload, line, corrections.upload AS by_upload
    FROM named JOIN corrections ON named.client = corrections.client AND id = corrections.corrects
    WHERE named.upload != corrections.upload AND coalesce(named.account = corrections.account, true)
        AND (keeps_id AND named.corrects = id AND named.upload > corrections.upload) IS NOT true
    UNION ALL FROM {{recalled}}
),
occurrences AS (SELECT upload, line, payment FROM {{occurrences}}),
payments AS (
    SELECT payment, list(by_upload) AS by_uploads FROM wrong JOIN occurrences USING (upload, line) GROUP BY ALL
),
-- The correction may be so like what it corrects that it was taken for a repeat.
judged AS (
    SELECT *, is_wrong IS NULL AND list_contains(by_uploads, upload) AS is_right
    FROM occurrences JOIN payments USING (payment)
        LEFT JOIN (SELECT DISTINCT upload, line, true AS is_wrong FROM wrong) USING (upload, line)
)
SELECT upload, line, list_max(by_uploads) AS by_upload, is_right,
    is_right AND row_number() OVER (PARTITION BY payment, is_right ORDER BY upload, line) = 1 AS counts
FROM judged
"""


def corrected(sql: DuckDBPyConnection, uploads: Sequence[Uploaded], moves: Sequence[Move]) -> str | None:
    """A table of every occurrence of each payment that these uploads correct, or None if they have no corrections.

    Columns: upload, line, by_upload, whether it `is_right`, and whether it `counts`, as the first right one does.
    """
    if not (correcting := [each for each in uploads if each.has_corrections]):
        return None
    theirs, rows = (with_moves(sql, all_rows(each), moves) for each in (correcting, uploads))
    occurrences = _OCCURRENCES.format(
        correcting=theirs, rows=rows, pointers=pointers(uploads), twins=twins_table(sql, moves)
    )
    recalled = as_table(sql, "upload, line, by_upload", recalled_rows(sql, theirs, occurrences))
    query = _CORRECTED.format(correcting=theirs, rows=rows, occurrences=occurrences, recalled=recalled)
    sql.register(name := f"corrected_{uuid4().hex}", sql.sql(query).to_arrow_table())
    return name


def first_changed(
    sql: DuckDBPyConnection, before: Sequence[Uploaded], now: Sequence[Uploaded], moves: Sequence[Move]
) -> int | None:
    """The number of the first upload whose rows are corrected differently among `now` than among `before`."""
    tables = filter(None, (corrected(sql, uploads, moves) for uploads in (before, now)))
    if not (both := " UNION ALL ".join(f"SELECT upload, line, counts FROM {table}" for table in tables)):
        return None
    differing = f"SELECT upload FROM ({both}) GROUP BY upload, line, counts HAVING count(*) = 1"
    return sql.execute(f"SELECT min(upload) FROM ({differing})").fetchall()[0][0]
