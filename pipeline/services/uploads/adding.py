"""Add files that have been read to a book, all or none, or say first what they would do."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

from pydantic import BaseModel

from pipeline.core.errors import InputError
from pipeline.core.sql import connect
from pipeline.intake import Ambiguous, Receipt
from pipeline.services.admin.erasing import finish_erasures
from pipeline.services.uploads.read_files import ReadFile, check_files
from pipeline.services.uploads.receipts import changing_uploads
from pipeline.services.uploads.staging import Staging
from pipeline.store.home import Store
from pipeline.store.records import Book, Upload


class FileQuestion(Ambiguous):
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
    account: str | None = None  # Where it names none, and the client has others.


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
        for at, file in _in_import_order(files):
            try:
                added[at] = staging.add(file, lambda upload: store.provisional(store.folder(upload)))
            except Ambiguous as question:
                raise FileQuestion(file, question) from None
        staging.commit(list(files), currency)
    return [added[at] for at in sorted(added)]


def effects_of(
    store: Store, book_id: str | None, files: Sequence[ReadFile], actor: str, manager: str | None
) -> list[Effect | InputError]:
    """Add the files for real, but into folders that are thrown away. Each has an effect, a question or a fault."""
    with store.scratch() as scratch, connect(scratch) as sql:
        staging = Staging(store, sql, book_id or "", actor, manager)
        ids, made = staging.enrolment.ids, staging.moving.made
        effects: dict[int, Effect | InputError] = {}
        added = {}
        for at, file in _in_import_order(files):
            moves = len(made)
            try:
                effects[at] = Effect()
                if upload := staging.add(file, lambda _: Path(mkdtemp(dir=scratch))):
                    added[at] = upload, [ids.id_of(move.source) for move, _ in made[moves:]]
            except InputError as error:
                effects[at] = error
        # Only now, since a later file can merge an earlier one's clients.
        receipts, uncounted = staging.receipts(), set(ids.new.values())
        for at, (upload, moved_from) in added.items():
            members = staging.clients_in(upload)
            effects[at] = Effect(
                receipt=receipts.get(upload.id) or Receipt(**upload.reading["receipt"]),
                clients=upload.clients,
                new_clients=len(members & uncounted),
                only_client=ids.id_of(*members) if len(members) == 1 else None,
                moved_from=moved_from,
                replaces=upload.replaces,
                account=staging.accounts.get(upload),
            )
            uncounted -= members
    return [effects[at] for at in range(len(files))]


def _in_import_order(files: Sequence[ReadFile]) -> list[tuple[int, ReadFile]]:
    return sorted(enumerate(files), key=lambda each: each[1].import_order)
