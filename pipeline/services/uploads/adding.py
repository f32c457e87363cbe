"""Add files that have been read to a book, all or none; say first what one would do; and undo them."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

import pandas as pd
from duckdb import DuckDBPyConnection
from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.errors import InputError
from pipeline.core.sql import connect
from pipeline.intake import Ambiguous, Receipt
from pipeline.services.admin.erasing import finish_erasures
from pipeline.services.uploads.accounts import accounts_by_row, plain_account
from pipeline.services.uploads.read_files import ReadFile, check_files
from pipeline.services.uploads.receipts import changing_uploads, restate_receipts, save_receipts
from pipeline.services.uploads.staging import Staging
from pipeline.store import audit
from pipeline.store.book_rows import BookRows
from pipeline.store.checksums import verified
from pipeline.store.client_details import keep_repeated_details
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.managers import noting_table_changes
from pipeline.store.moves import merged_clients
from pipeline.store.records import Book, ClientDetail, Upload, new_id, now
from pipeline.store.roster import insert_rows
from pipeline.store.uploads import book_rows, book_uploads
from pipeline.uploads.files import MEMBERS, all_rows
from pipeline.uploads.moves import with_moves


class Unsettled(Ambiguous):
    """A question about one file of several."""

    def __init__(self, file: ReadFile, cause: Ambiguous) -> None:
        super().__init__(cause.plain, cause.question, cause.option)
        self.file = file


class Effect(BaseModel):
    """What adding a file would do to its book."""

    receipt: Receipt | None = None  # None if the book has this very file.
    clients: int = 0
    new_clients: int = 0
    only_client: str | None = None  # The id, where the file has one client.
    moved_from: list[str] = []  # The ids that earlier rows would be taken from.
    replaces: int | None = None


def add_uploads(
    store: Store, book_id: str, files: Sequence[ReadFile], actor: str, manager: str | None = None
) -> list[Upload | None]:
    """An upload for each file, or None where the book already has that very file.

    With `manager`, the files may hold only that manager's clients and new ones, who become theirs.
    """
    with (
        store.writing(book_id),
        changing_uploads(store, book_id),
        store.scratch() as scratch,
        connect(scratch) as sql,
    ):
        finish_erasures(store, book_id)
        with store.transaction() as session:
            currency = session.get_one(Book, book_id).currency
        # The slow work comes before the transaction, which would hold up every other writer.
        staging, added = Staging(store, sql, book_id, actor, manager), {}
        currency = check_files(files, currency, staging.enrolment.is_held)
        # Lists of accounts go first, so that no account becomes a client only to be merged.
        for at, file in sorted(enumerate(files), key=lambda each: not each[1].listed_accounts):
            try:
                added[at] = staging.add(file, lambda upload: store.provisional(store.folder(upload)))
            except Ambiguous as question:
                raise Unsettled(file, question) from None
        staging.commit(list(files), currency)
    return [added[at] for at in sorted(added)]


def effect_of(
    store: Store,
    book_id: str | None,
    file: ReadFile,
    actor: str,
    manager: str | None,
    after: Sequence[ReadFile] = (),
) -> Effect:
    """Add the file for real, `after` any others, but into a folder that is thrown away. It may raise a question."""
    with store.scratch() as scratch, connect(scratch) as sql:
        staging = Staging(store, sql, book_id or "", actor, manager)
        for other in after:
            staging.add(other, lambda _: Path(mkdtemp(dir=scratch)))
        moves = len(staging.moving.made)
        if (upload := staging.add(file, lambda _: scratch)) is None:
            return Effect()
        ids = staging.enrolment.ids
        members = staging.clients_in(upload)
        return Effect(
            receipt=staging.receipts().get(upload.id, file.reading.receipt),
            clients=upload.clients,
            new_clients=len(members.intersection(ids.new.values())),
            only_client=ids.id_of(*members) if len(members) == 1 else None,
            moved_from=[ids.id_of(move.source) for move, _ in staging.moving.made[moves:]],
            replaces=upload.replaces,
        )


def set_undone(store: Store, book_id: str, upload_id: str, undone: bool, actor: str) -> None:
    """Hide an upload from later runs, or bring it back. Earlier runs are untouched."""
    with changing_uploads(store, book_id), store.scratch() as scratch, connect(scratch) as sql:
        with store.transaction() as session:
            upload = session.scalars(select(Upload).filter_by(id=upload_id, book_id=book_id)).one()
            held = book_uploads(session, book_id)
        if undone == bool(upload.undone_at):
            return
        if not upload.clients and upload.kind != "prices":
            raise InputError("Everything in this upload has been erased.")
        if not undone and any(each.fingerprint == upload.fingerprint for each in held):
            raise InputError(f"The book already has {upload.name}.")
        rows, receipts = book_rows(store, book_id), {}
        if upload.kind == "transactions":
            rows.undone ^= {upload.number}
            receipts = restate_receipts(sql, rows, [upload.number])
        with store.transaction() as session:
            ties = _ties_to_keep(store, session, sql, rows, upload) if undone else []
            record = session.get_one(Upload, upload_id)
            with noting_table_changes(session, [record], actor, "undone" if undone else "restored"):
                record.undone_by, record.undone_at = (actor, now()) if undone else (None, None)
                if upload.kind == "clients":
                    keep_repeated_details(store, session, book_id)
            insert_rows(session, ClientDetail, ties)
            save_receipts(session, receipts)
            session.get_one(Book, book_id).revision = new_id()
            event = Action.UPLOAD_UNDONE if undone else Action.UPLOAD_RESTORED
            audit.record(session, actor, event, book_id, detail=f"upload {upload.number}")


def _ties_to_keep(
    store: Store, session: Session, sql: DuckDBPyConnection, rows: BookRows, upload: Upload
) -> list[dict[str, object]]:
    """An account is tied by the first upload that has it. It stays tied while another has it too."""
    merged = merged_clients(session, upload.book_id)
    own = select(ClientDetail.client_key, ClientDetail.value).filter_by(upload_id=upload.id, field="account")
    if not (ties := {(merged.get(key, key), number) for key, number in session.execute(own)}):
        return []
    others = rows.holding({key for key, _ in ties}, [each.number for each in rows.in_force])
    found = sql.execute(
        f"SELECT client, account, min(upload) FROM {with_moves(sql, all_rows(others), rows.moves)} GROUP BY ALL"
    )
    heirs = {
        (key, plain_account(account)): rows.records[number].id for key, account, number in found.fetchall()
    }
    for table in reversed(book_uploads(session, upload.book_id)):
        if (
            table.id != upload.id
            and "accounts" in table.reading["outline"]["columns"]
            and ties - heirs.keys()
        ):
            members = pd.read_parquet(verified(store, table, MEMBERS)).set_index("client")
            heirs = {
                (merged.get(key, key), each): table.id for key, each in accounts_by_row(members).items()
            } | heirs
    return [
        {"client_key": key, "field": "account", "value": number, "upload_id": heirs[key, number]}
        for key, number in ties & heirs.keys()
    ]
