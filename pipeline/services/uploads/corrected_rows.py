"""What corrections between uploads come to, for their receipts."""

from duckdb import DuckDBPyConnection

from pipeline.intake.model import LeftOut
from pipeline.store.book_rows import BookRows
from pipeline.store.uploads import CORRECTED
from pipeline.uploads.corrections import corrected
from pipeline.uploads.files import all_rows


def corrections_of(sql: DuckDBPyConnection, rows: BookRows) -> tuple[dict[int, LeftOut], dict[int, LeftOut]]:
    """By upload's number: the rows that it loses to others' corrections, and those that others lose to its own."""
    if not (verdicts := corrected(sql, rows.in_force, rows.moves)):
        return {}, {}
    wrong = f"{all_rows(rows.in_force)} JOIN {verdicts} USING (upload, line) WHERE NOT is_right"
    lost, taken = (
        {
            number: LeftOut(reason=CORRECTED, rows=count, total=round(total, 2))
            for number, count, total in sql.execute(
                f"SELECT {whose}, count(*), fsum(amount) FROM {wrong} GROUP BY 1"
            ).fetchall()
        }
        for whose in ("upload", "by_upload")
    )
    return lost, taken
