"""Find a book's uploads."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.sql import connect, connect_for_steps, quoted
from pipeline.intake import Reading
from pipeline.store.book_rows import BookRows
from pipeline.store.checksums import verified
from pipeline.store.home import Store
from pipeline.store.records import Upload
from pipeline.uploads.counted import repeated_rows
from pipeline.uploads.files import MEMBERS, all_rows
from pipeline.uploads.moves import with_moves

FEATURE = "file:"  # Before a client table's own headers, so that none is taken for the key.
DETAIL = "detail:"  # Likewise, for its columns of text. Dates are ISO, and a blank is null.


ALREADY_IN_BOOK, CORRECTED = "Already in the book", "Corrected or removed by another file"


def book_uploads(session: Session, book_id: str, undone_too: bool = False) -> list[Upload]:
    """Oldest first."""
    uploads = session.scalars(select(Upload).where(Upload.book_id == book_id).order_by(Upload.number))
    return [upload for upload in uploads if undone_too or not upload.undone_at]


def upload_clients(store: Store, upload: Upload) -> set[int]:
    return set(pd.read_parquet(verified(store, upload, MEMBERS)).client.tolist())


def upload_ids(session: Session, book_id: str) -> list[str]:
    """Of those in force, oldest first."""
    ids = select(Upload.id).filter_by(book_id=book_id, undone_at=None)
    return list(session.scalars(ids.order_by(Upload.number)))


def book_rows(store: Store, book_id: str) -> BookRows:
    return BookRows(store, book_id)


def repeats_in(store: Store, upload: Upload) -> pd.DataFrame:
    """Line, reason and the cells as read, for the upload's rows that earlier ones already have or others correct."""
    rows = book_rows(store, upload.book_id)
    rows.undone.discard(upload.number)
    with store.scratch() as scratch, connect(scratch) as sql:
        repeats = repeated_rows(sql, rows.in_force, [rows.files[upload.number]], rows.moves)
        shown = 'line, date::VARCHAR AS "Date as read", merchant AS "Merchant as read", amount AS "Money out as read"'
        return repeats.select(f"{shown}, if(is_corrected, '{CORRECTED}', '{ALREADY_IN_BOOK}') AS reason").df()


def uploaded_rows(store: Store, book_id: str, key: int) -> pd.DataFrame:
    """Every row that is now a client's, in every upload: repeats and undone ones too."""
    rows = book_rows(store, book_id)
    with connect() as sql:
        everyone = with_moves(sql, all_rows(list(rows.files.values())), rows.moves)
        return sql.sql(f"FROM {everyone} WHERE client = {key:d} ORDER BY upload, line").df()


def row_owners(store: Store, upload: Upload, moved: Mapping[int, int]) -> set[int]:
    """Whose rows an upload holds, given who now has each of its lines that `moved` with an account."""
    if not moved:
        return upload_clients(store, upload)
    with connect() as sql:
        rows = all_rows([book_rows(store, upload.book_id).files[upload.number]])
        return {
            moved.get(line, key) for line, key in sql.execute(f"SELECT line, client FROM {rows}").fetchall()
        }


def latest_values(tables: Sequence[Path], prefix: str) -> Iterator[pd.DataFrame]:
    """Client tables' columns with this prefix, by key. Those in a row with the same columns come as one table."""
    with connect_for_steps() as sql:
        for _, alike in groupby(tables, lambda path: pq.read_schema(path).names):
            rows = f"read_parquet([{', '.join(map(quoted, alike))}], union_by_name = true, hive_partitioning = false)"
            wanted = f"COLUMNS(lambda name: name = 'client' OR starts_with(name, '{prefix}'))"
            yield (
                sql.sql(f"SELECT arg_max({wanted}, file_index) FROM {rows} GROUP BY client")
                .df()
                .set_index("client")
                .sort_index()
            )


def book_meanings(uploads: Sequence[Upload]) -> dict[str, list[str]]:
    """The headers that have each role, the latest first. The last table to have a column says what it means."""
    spellings: dict[str, str] = {}
    roles: dict[str, str | None] = {}
    for upload in uploads:
        for name, role in Reading(**upload.reading).meanings.items() if upload.kind == "clients" else ():
            header = spellings.setdefault(name.casefold(), name)
            roles.pop(header, None)
            roles[header] = role
    return {role: [h for h in reversed(roles) if roles[h] == role] for role in roles.values() if role}
