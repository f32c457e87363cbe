"""Keep receipts true. Which of an upload's rows are already in the book changes with an undo or a merge."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager

from duckdb import DuckDBPyConnection
from sqlalchemy.orm import Session

from pipeline.intake.model import LeftOut, Receipt
from pipeline.services.uploads.corrected_rows import corrections_of
from pipeline.store.book_rows import BookRows, span_of
from pipeline.store.home import Store
from pipeline.store.records import Upload
from pipeline.store.uploads import ALREADY_IN_BOOK, CORRECTED
from pipeline.uploads.counted import counted
from pipeline.uploads.files import all_rows

_TOTALS = """
SELECT upload, count(*), count(*) FILTER (amount > 0), fsum(greatest(amount, 0)), fsum(greatest(-amount, 0))
FROM {rows} GROUP BY upload
"""


def changing_uploads(store: Store, book_id: str) -> AbstractContextManager[bool]:
    """Held while uploads are added, undone or moved. Unlike the book's own lock, no analysis holds it."""
    return store.lock(f"uploads-{book_id}")


def restate_receipts(sql: DuckDBPyConnection, rows: BookRows, changed: Iterable[int]) -> dict[str, Receipt]:
    """By upload id, the receipts that a change to these uploads can have touched, as they now stand."""
    changed = set(changed)
    twinned = {upload for move in rows.moves for pair in move.twins for upload, _ in pair}
    # A merge that found repeats in one may have been undone.
    twinned |= {number for number in changed if _has_left_out(rows.records[number], ALREADY_IN_BOOK)}
    near = {
        other
        for number in changed
        if (span := span_of(rows.records[number]))
        for other in rows.around(span)
        if other >= number
    }
    lost, taken = corrections_of(sql, rows)
    wanted = [
        each
        for each in rows.in_force
        if (each.number in near and (each.number in twinned or each.overlap.sources))
        or each.number in lost
        or each.has_corrections
        or _has_left_out(rows.records[each.number], CORRECTED)
    ]
    if not wanted:
        return {}
    read, kept = (
        {number: totals for number, *totals in sql.execute(_TOTALS.format(rows=query)).fetchall()}
        for query in (all_rows(wanted), counted(sql, rows.in_force, wanted, rows.moves))
    )
    return {
        rows.records[number].id: _restated(
            rows.records[number], totals, kept.get(number, [0, 0, 0, 0]), lost.get(number), taken.get(number)
        )
        for number, totals in read.items()
    }


def save_receipts(session: Session, receipts: Mapping[str, Receipt]) -> None:
    for upload_id, receipt in receipts.items():
        upload = session.get_one(Upload, upload_id)
        upload.reading = upload.reading | {"receipt": receipt.model_dump(mode="json")}


def _has_left_out(upload: Upload, reason: str) -> bool:
    return any(part["reason"] == reason for part in upload.reading["receipt"].get("left_out", ()))


def _restated(upload: Upload, read: list, kept: list, lost: LeftOut | None, taken: LeftOut | None) -> Receipt:
    """`read` and `kept` have the number of rows and of payments, the money out and the money in."""
    receipt = Receipt(**upload.reading["receipt"])
    left_out = [part for part in receipt.left_out if part.reason not in (ALREADY_IN_BOOK, CORRECTED)]
    repeats, total = read[0] - kept[0], (read[2] - read[3]) - (kept[2] - kept[3])
    if lost:
        left_out.append(lost)
        repeats, total = repeats - lost.rows, total - lost.total
    if repeats:
        left_out.append(LeftOut(reason=ALREADY_IN_BOOK, rows=repeats, total=round(total, 2)))
    return receipt.model_copy(
        update={
            "kept": receipt.rows_in - sum(part.rows for part in left_out),
            "left_out": left_out,
            "corrected": taken,
            "payments": kept[1],
            "money_out": round(kept[2], 2),
            "money_in": round(kept[3], 2),
        }
    )
