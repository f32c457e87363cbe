"""Bring the files of earlier releases up to date, after the records' migrations.

A record without hashes is from an earlier release. They are saved last, so this can be killed and run again.
"""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy import select, union

from pipeline.core.files import replacing, sync
from pipeline.core.sql import connect
from pipeline.store.book_rows import BookRows
from pipeline.store.checksums import MISSING, file_hash
from pipeline.store.client_details import FROM_TABLES
from pipeline.store.erased_ids import KEY_NAME_LENGTH, KEYS_FOLDER
from pipeline.store.home import Store
from pipeline.store.records import Run, Upload
from pipeline.store.upgrade.meanings import add_upload_meanings
from pipeline.store.upgrade.runs import upgrade_runs
from pipeline.store.upgrade.sealing import is_readable, seal_as_found
from pipeline.store.uploads import book_uploads
from pipeline.uploads.files import MEMBERS, OVERLAP, REPEATED, ROWS, Uploaded
from pipeline.uploads.sorting import RANGE_ROWS, STORED, write_sorted

_RANDOMLY_NAMED = "?" * 12 + ".key"


def upgrade_files(store: Store) -> None:
    for key in list(store.home.glob(f"{KEYS_FOLDER}/{_RANDOMLY_NAMED}")):
        sync(key.replace(key.with_stem(file_hash(key)[:KEY_NAME_LENGTH])), key.parent)
    with store.transaction() as session:
        unsealed = (select(table.book_id).where(table.files.is_(None)) for table in (Upload, Run))
        book_ids = list(session.scalars(union(*unsealed)))
    for book_id in book_ids:
        with store.lock(book_id):
            _upgrade_uploads(store, book_id)
            upgrade_runs(store, book_id)


def _upgrade_uploads(store: Store, book_id: str) -> None:
    with store.transaction() as session:
        uploads = book_uploads(session, book_id, undone_too=True)
    rows = BookRows(store, book_id)
    for upload in uploads:
        if upload.files is None:
            folder, expected = store.folder(upload), [ROWS, MEMBERS, "rejected.parquet"]
            _complete(upload, folder)
            if upload.kind == "transactions":
                if not (folder / OVERLAP).exists():
                    _add_overlap(store, rows, upload, expected)
                has_repeats = (
                    is_readable(folder / OVERLAP) and Uploaded(upload.number, folder).overlap.sources
                )
                expected += [OVERLAP, REPEATED] if has_repeats else [OVERLAP]
            elif upload.kind == "clients":
                add_upload_meanings(store, upload)
            seal_as_found(store, upload, expected)
        if upload.number in rows.records:
            rows.records[upload.number].files = upload.files
            if MISSING in (upload.files or {}).values():
                rows.undone.add(upload.number)  # So that the later ones are not compared with it.


def _add_overlap(store: Store, rows: BookRows, upload: Upload, needed: list[str]) -> None:
    """Format 1 found repeats in every run, and did not keep them with the uploads."""
    folder = store.folder(upload)
    if is_readable(folder / REPEATED) and any(pq.read_table(folder / REPEATED)["is_copy"].to_pylist()):
        return  # A later release's, which has lost the file. Its copies could not be found again.
    if all(is_readable(folder / name) for name in needed):
        (folder / REPEATED).unlink(missing_ok=True)
        with store.scratch() as scratch, connect(scratch) as sql:
            rows.add(sql, rows.records[upload.number], folder)


def _complete(upload: Upload, folder: Path) -> None:
    """Put rows in order of key, with the columns that format 1 lacked. It stored every value of a client table."""
    (folder / "repeats.parquet").unlink(missing_ok=True)
    if upload.kind == "clients" and is_readable(folder / MEMBERS):
        members = pd.read_parquet(folder / MEMBERS)
        gave = {name: False for field in FROM_TABLES if (name := f"gave_{field}") not in members}
        with replacing(folder / MEMBERS) as unfinished:
            members.assign(**gave).to_parquet(unfinished, index=False)
    elif upload.kind == "transactions" and is_readable(folder / ROWS):
        with replacing(folder / ROWS) as unfinished, pq.ParquetFile(folder / ROWS) as file:
            counts = (
                file.read(["client", "date"])
                .group_by("client")
                .aggregate([([], "count_all"), ("date", "max")])
            )
            batches = (
                pa.concat_tables([STORED.empty_table(), pa.table(rows)], promote_options="permissive").cast(
                    STORED
                )
                for rows in file.iter_batches(RANGE_ROWS)
            )
            write_sorted(
                batches,
                STORED,
                counts.rename_columns(["client", "rows", "last"]).sort_by("client"),
                unfinished,
            )
