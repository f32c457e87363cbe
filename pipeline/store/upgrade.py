"""Bring the files of earlier releases up to date, after the records' migrations.

A record without hashes is from an earlier release. They are saved last, so this can be killed and run again.
"""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ValidationError
from sqlalchemy import select, union, update

from pipeline.core.files import UNFINISHED, sync
from pipeline.core.sql import connect
from pipeline.store.book_rows import BookRows
from pipeline.store.checksums import MISSING, file_hash, seal
from pipeline.store.erased_ids import KEY_NAME_LENGTH, KEYS_FOLDER
from pipeline.store.home import Store
from pipeline.store.records import Run, Upload
from pipeline.store.runs import book_runs
from pipeline.store.uploads import book_uploads
from pipeline.uploads.files import MEMBERS, OVERLAP, REPEATED, ROWS, Overlap, Uploaded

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
            _upgrade_runs(store, book_id)


def _upgrade_uploads(store: Store, book_id: str) -> None:
    with store.transaction() as session:
        uploads = book_uploads(session, book_id, undone_too=True)
    rows = BookRows(store, book_id)
    for upload in uploads:
        if upload.files is None:
            folder, expected = store.folder(upload), [ROWS, MEMBERS, "rejected.parquet"]
            if upload.kind == "transactions":
                if not (folder / OVERLAP).exists():
                    _add_overlap(store, rows, upload, expected)
                has_repeats = (
                    _is_readable(folder / OVERLAP) and Uploaded(upload.number, folder).overlap.sources
                )
                expected += [OVERLAP, REPEATED] if has_repeats else [OVERLAP]
            _seal_as_found(store, upload, expected)
        if upload.number in rows.records:
            rows.records[upload.number].files = upload.files
            if MISSING in (upload.files or {}).values():
                rows.undone.add(upload.number)  # So that the later ones are not compared with it.


def _add_overlap(store: Store, rows: BookRows, upload: Upload, needed: list[str]) -> None:
    """The first release found repeats in every run, and did not keep them with the uploads."""
    folder = store.folder(upload)
    if _is_readable(folder / REPEATED) and any(pq.read_table(folder / REPEATED)["is_copy"].to_pylist()):
        return  # A later release's, which has lost the file. Its copies could not be found again.
    if all(_is_readable(folder / name) for name in needed):
        (folder / REPEATED).unlink(missing_ok=True)
        with store.scratch() as scratch, connect(scratch) as sql:
            rows.add(sql, rows.records[upload.number], folder)


def _upgrade_runs(store: Store, book_id: str) -> None:
    with store.transaction() as session:
        runs = book_runs(session, book_id)
    holder = next((run for run in runs if run.summary["spending"]), None)
    for run in (run for run in runs if run.files is None):
        spending = run.summary["spending"]
        tables = ["features", "segments", *(["clients", "scores", "concerns"] if spending else [])]
        expected = [f"{table}.parquet" for table in tables]
        if spending:
            is_first_release = spending.get("last_upload") is None
            if is_first_release:
                expected.append("texts.parquet")
            elif run is holder and len(list(store.folder(run).glob("ledger/*.parquet"))) < spending["parts"]:
                expected.append("ledger/0.parquet")  # Nothing says which part it was.
        _seal_as_found(store, run, expected)


def _seal_as_found(store: Store, record: Upload | Run, expected: Iterable[str]) -> None:
    """A file that is already lost or unreadable gets no hash, and so stays damaged."""
    folder = store.folder(record)
    for leftover in list(folder.rglob(f"*{UNFINISHED}")):
        leftover.unlink()
    seal(store, record)
    files = record.files or {}
    record.files = files | {name: MISSING for name in (*files, *expected) if not _is_readable(folder / name)}
    with store.transaction() as session:
        session.execute(update(type(record)).filter_by(id=record.id).values(files=record.files))


def _is_readable(path: Path) -> bool:
    try:
        if path.name == OVERLAP:
            Overlap.model_validate_json(path.read_bytes())
        elif path.suffix == ".parquet":
            with pq.ParquetFile(path, page_checksum_verification=True) as file:
                for rows in file.iter_batches():
                    rows.validate(full=True)
    except FileNotFoundError:
        return False
    except (OSError, pa.ArrowException, ValidationError, UnicodeDecodeError) as error:
        if getattr(error, "errno", None):  # The system's fault, which may pass, and not the file's.
            raise
        return False
    return True
