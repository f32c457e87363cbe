"""Erase one client of a book from every file and record.

Files go first and the client's record last, so an erasure that is interrupted can simply be run again.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from sqlalchemy import select, update

from pipeline.errors import InputError
from pipeline.store import audit
from pipeline.store.drafts import Drafts
from pipeline.store.home import Store
from pipeline.store.notes import held_clients
from pipeline.store.records import (
    Book,
    CategoryRule,
    Client,
    ClientDetail,
    Erasure,
    Job,
    SegmentName,
    Upload,
    new_id,
    now,
)
from pipeline.store.runs import book_runs
from pipeline.store.uploads import book_uploads
from pipeline.store.view import CLIENT_FILES

ERASED = "[erased]"


def refuse_if_held(store: Store, book_id: str, key: int) -> None:
    with store.transaction() as session:
        if key in held_clients(session, book_id):
            raise InputError("This client is on legal hold, and cannot be erased until compliance lifts it.")


def erase_client(store: Store, book_id: str, key: int, actor: str, despite_hold: bool = False) -> None:
    with store.writing(book_id):
        if not despite_hold:
            refuse_if_held(store, book_id, key)
        with store.transaction() as session:
            client = session.scalar(select(Client).filter_by(key=key, book_id=book_id))
            if client is None:
                raise InputError("The book has no such client.")
            uploads, runs = book_uploads(session, book_id, undone_too=True), book_runs(session, book_id)

        mention = _mention(store, key)

        # A waiting file is still as it was saved, and cannot be edited.
        Drafts(store).discard_for_book(book_id)
        Drafts(store).discard_for_book(None)
        for upload in uploads:
            _erase_from_upload(store, upload, key, mention)
        for run in runs:
            _erase_from_run(store.folder(run), key)

        with store.transaction() as session:
            for rule in session.scalars(select(CategoryRule).filter_by(book_id=book_id)):
                rule.text, rule.example = _scrub([rule.text, rule.example], mention)
            for name in session.scalars(select(SegmentName).filter_by(book_id=book_id)):
                name.name = _scrub(name.name, mention)
            book = session.get_one(Book, book_id)
            book.name, book.revision = _scrub(book.name, mention), new_id()
            session.execute(update(Job).filter_by(book_id=book_id).values(message=None))
            # Their details, reviews, notes and decisions go with them.
            session.delete(session.get_one(Client, key))
            session.merge(Erasure(client_key=key, book_id=book_id))
            audit.record(session, actor, audit.Event.ERASED, book_id, key)
    store.scrub_database()


def left_out_mentions(store: Store, upload: Upload, key: int) -> pd.DataFrame:
    """The upload's left-out rows that name the client. They were never tied to anyone, so go by what they say."""
    rows = pq.read_table(store.folder(upload) / "rejected.parquet")
    return rows.filter(_names(rows, _mention(store, key))).to_pandas()


def _mention(store: Store, key: int) -> re.Pattern[str]:
    """The client's id, names and accounts as whole words, however they are spaced or punctuated."""
    with store.transaction() as session:
        details = select(ClientDetail.value).filter_by(client_key=key).where(ClientDetail.field != "manager")
        identifiers = {session.get_one(Client, key).client_id, *session.scalars(details)}
    spellings = []
    for identifier in identifiers:
        letters = re.sub(r"[\W_]", "", identifier)
        # An id such as 12 turns up in amounts and dates, so a short one counts only as a whole cell.
        is_distinctive = len(letters) >= (6 if letters.isdigit() else 4)
        spellings.append(
            r"[\W_]*".join(letters) if is_distinctive else f"^{re.escape(identifier)}(?: total)?$"
        )
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings)})(?![^\W_])", re.IGNORECASE)


def _names(rows: pa.Table | pa.RecordBatch, mention: re.Pattern[str]) -> pa.Array:
    cells = zip(
        *(column.to_pylist() for column in rows.columns[2:]), strict=True
    )  # After the line and reason.
    return pa.array([any(cell and mention.search(cell) for cell in row) for row in cells], pa.bool_())


def _scrub(value: Any, mention: re.Pattern[str]) -> Any:
    if isinstance(value, list):
        return [_scrub(each, mention) for each in value]
    return mention.sub(ERASED, value) if isinstance(value, str) else value


def _erase_from_upload(store: Store, upload: Upload, key: int, mention: re.Pattern[str]) -> None:
    folder = store.folder(upload)
    holders = pc.unique(pq.read_table(folder / "rows.parquet", columns=["client"])["client"]).to_pylist()
    is_all_theirs = holders == [key]

    _keep(folder / "rejected.parquet", lambda rows: pc.invert(pc.or_(_names(rows, mention), is_all_theirs)))
    with store.transaction() as session:
        upload = session.get_one(Upload, upload.id)
        outline, notes = upload.reading["outline"], _scrub(upload.reading["notes"], mention)
        outline = outline | {name: _scrub(outline[name], mention) for name in ("sheet", "sheets")}
        upload.name = _scrub(upload.name, mention)
        upload.reading = upload.reading | {"outline": outline, "notes": notes}
        upload.clients = len(set(holders) - {key})
        if is_all_theirs:
            nothing: dict[str, Any] = {
                "receipt": {"rows_in": 0, "kept": 0},
                "notes": [],
                "first": None,
                "last": None,
            }
            upload.name, upload.fingerprint, upload.reading = ERASED, new_id(), upload.reading | nothing
            upload.undone_by, upload.undone_at = "erasure", now()
    if key in holders:
        for name in ("repeats", "rows"):
            _drop_client(folder / f"{name}.parquet", key)


def _erase_from_run(folder: Path, key: int) -> None:
    for name in (*CLIENT_FILES, "repeats"):
        _drop_client(folder / f"{name}.parquet", key)
    if (folder / "texts.parquet").exists():
        used = pc.unique(pq.read_table(folder / "transactions.parquet", columns=["text"])["text"])
        _keep(folder / "texts.parquet", lambda rows: pc.is_in(rows["text"], used))


def _drop_client(path: Path, key: int) -> None:
    if path.exists():
        _keep(path, lambda rows: pc.not_equal(rows["client"], key))


def _keep(path: Path, wanted: Callable[[pa.RecordBatch], pa.Array]) -> None:
    unfinished = path.with_suffix(".unfinished")
    with pq.ParquetFile(path) as file, pq.ParquetWriter(unfinished, file.schema_arrow) as writer:
        for rows in file.iter_batches(122_880):
            writer.write_batch(rows.filter(wanted(rows)))
    unfinished.replace(path)
