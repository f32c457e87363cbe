"""The rows of a book's uploads that count."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.core.steps import LINE_BITS
from pipeline.uploads.corrections import IS_REMOVAL, corrected
from pipeline.uploads.files import Uploaded, all_rows, originals, pointers, repeats
from pipeline.uploads.moves import Move, as_table, first_twins, twins_table, with_moves

_COLUMNS = (
    "client, upload, line, date, amount, account, balance, original_amount, original_currency, merchant, "
    f"file_category, mcc, {', '.join(PORTFOLIO_COLUMNS)}"
)


def counted_rows(
    sql: DuckDBPyConnection, uploads: Sequence[Uploaded], skip: int = 0, moves: Sequence[Move] = ()
) -> DuckDBPyRelation:
    """The rows of `uploads[skip:]`, less those that repeat an earlier upload's, in no order.

    Only corrections change which rows of earlier uploads count, so a run can otherwise build on the one before, if
    their moves are the same. Columns: client, upload (its number), line, date, amount (money out is positive),
    account, balance, original_amount, original_currency, merchant, file_category, mcc and a portfolio's; and `row` and
    `text`, as the ledger calls them.
    """
    rows = with_moves(sql, counted(sql, uploads, uploads[skip:], moves), moves)
    removals = f" WHERE NOT {IS_REMOVAL}" if any(each.has_corrections for each in uploads[skip:]) else ""
    return sql.sql(
        f"SELECT {_COLUMNS}, (upload::BIGINT << {LINE_BITS}) + line AS row, merchant AS text FROM {rows}{removals}"
    )


def repeated_rows(
    sql: DuckDBPyConnection, uploads: Sequence[Uploaded], wanted: Sequence[Uploaded], moves: Sequence[Move]
) -> DuckDBPyRelation:
    """The rows of `wanted` that do not count: an earlier one of `uploads` has each, unless it `is_corrected`."""
    kept, verdicts = counted(sql, uploads, wanted, moves), corrected(sql, uploads, moves)
    is_corrected = (
        f"[upload, line] IN (SELECT [upload, line] FROM {verdicts} WHERE NOT is_right)"
        if verdicts
        else "false"
    )
    rows = f"{all_rows(wanted)} ANTI JOIN {kept} USING (upload, line)"
    return sql.sql(f"SELECT {_COLUMNS}, {is_corrected} AS is_corrected FROM {rows}")


def counted(
    sql: DuckDBPyConnection, uploads: Sequence[Uploaded], wanted: Sequence[Uploaded], moves: Sequence[Move]
) -> str:
    """A query for the rows of `wanted` that count among `uploads`."""
    firsts = first_occurrences(sql, uploads, wanted, moves)
    if not (verdicts := corrected(sql, uploads, moves)):
        return firsts
    return f"""(
        FROM {firsts} ANTI JOIN {verdicts} USING (upload, line)
        UNION ALL BY NAME FROM {all_rows(wanted)} SEMI JOIN (FROM {verdicts} WHERE counts) USING (upload, line)
    )"""


def first_occurrences(
    sql: DuckDBPyConnection, uploads: Sequence[Uploaded], wanted: Sequence[Uploaded], moves: Sequence[Move]
) -> str:
    """A query for the rows of `wanted` that are their payment's first occurrence among `uploads`.

    Those are the originals, unless the upload of an original is undone or a move has found it a twin.
    """
    listed, numbers = {each.number for each in uploads}, {each.number for each in wanted}
    orphaned = [each for each in wanted if each.overlap.sources.keys() - listed]
    if not orphaned and not any(upload in numbers for upload, _ in first_twins(moves)):
        return originals(wanted)

    firsts = twins_table(sql, moves)
    is_listed = f"of_upload IN (FROM {as_table(sql, 'number', [[number] for number in listed])})"
    all_orphaned = [each for each in uploads if each.overlap.sources.keys() - listed]
    ranked = f"""(
        SELECT *, row_number() OVER (
            PARTITION BY coalesce(first_upload, of_upload), coalesce(first_line, of_line) ORDER BY upload, line
        ) = 1 AS counts
        FROM (
            FROM {pointers(all_orphaned)} WHERE NOT {is_listed}
            UNION ALL BY NAME
            SELECT of_upload AS upload, of_line AS line, of_upload, of_line FROM {firsts} WHERE {is_listed}
        ) LEFT JOIN {firsts} USING (of_upload, of_line)
    )"""
    promoted = (
        f"(FROM {ranked} WHERE counts AND upload != of_upload AND list_contains({sorted(numbers)}, upload))"
    )
    return f"""(
        FROM {originals(wanted)} ANTI JOIN (FROM {ranked} WHERE NOT counts AND upload = of_upload) USING (upload, line)
        UNION ALL BY NAME FROM {repeats(orphaned, promoted)}
    )"""
