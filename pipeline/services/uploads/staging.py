"""Work out how some files join a book, and write their folders. Nothing counts until `commit`."""

import shutil
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.errors import InputError
from pipeline.intake import Reading, Receipt
from pipeline.intake.layout.listed_accounts import LISTED_ACCOUNTS
from pipeline.services.uploads.accounts import account_number
from pipeline.services.uploads.choices import ask_about_shared_file, ask_to_replace
from pipeline.services.uploads.enrolment import Enrolment
from pipeline.services.uploads.erased_rows import without_erased
from pipeline.services.uploads.keyed_rows import KeyedRows
from pipeline.services.uploads.known_files import content_hash, fingerprint
from pipeline.services.uploads.moving import Moving
from pipeline.services.uploads.rates import remember_rates
from pipeline.services.uploads.read_files import ReadFile, fingerprint_of
from pipeline.services.uploads.receipts import restate_receipts, save_receipts
from pipeline.services.uploads.remembered_answers import answers_in
from pipeline.services.uploads.same_file import Change, compare_rows, compare_tables, in_brief, table_columns
from pipeline.services.uploads.statement_accounts import statement_account
from pipeline.store import audit
from pipeline.store.checksums import seal, verifier
from pipeline.store.client_details import FROM_TABLES, keep_repeated_details
from pipeline.store.erased_ids import ErasedIds
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.managers import noting_table_changes
from pipeline.store.records import Book, ClientDetail, Upload, new_id, now
from pipeline.store.roster import insert_rows
from pipeline.store.uploads import ALREADY_IN_BOOK, book_rows, book_uploads
from pipeline.uploads.files import MEMBERS, ROWS
from pipeline.uploads.moves import name_to_store
from pipeline.uploads.overlaps import copied_lines


class Staging:
    def __init__(
        self, store: Store, sql: DuckDBPyConnection, book_id: str, actor: str, manager: str | None
    ) -> None:
        self._store, self._sql, self._book_id = store, sql, book_id
        self._actor, self._manager = actor, manager
        with store.transaction() as session:
            uploads = book_uploads(session, book_id, undone_too=True)
        self._number = len(uploads)
        self._held = {upload: store.folder(upload) for upload in uploads if not upload.undone_at}
        self._verify = verifier(store, uploads)
        self._added: dict[Upload, ReadFile] = {}
        self._replaced: dict[Upload, Upload] = {}  # Each with the one that takes its place.
        self.accounts: dict[Upload, str | None] = {}  # What each one's rows were given, if they named none.
        self._erased = ErasedIds(store, book_id)
        self.rows = book_rows(store, book_id)
        self.moving = Moving(sql, self.rows, book_id, actor)
        self.enrolment = Enrolment(store, book_id, manager, self.moving, self._with_uploads)

    def add(self, file: ReadFile, make_folder: Callable[[Upload], Path]) -> Upload | None:
        """None if the book already has the file, read in the same way."""
        kind, own_fingerprint = file.reading.outline.kind, fingerprint_of(file)
        if kind == "prices" and self._manager is not None:
            raise InputError(f"{file.name} holds prices, which value every client. Ask an admin to add it.")
        file = without_erased(file, self._erased, self.enrolment.knows)
        earlier = self._held_already(kind, own_fingerprint)
        if earlier and not self._is_to_replace(earlier, file):
            return None
        self._number += 1
        upload = Upload(
            id=new_id(),
            book_id=self._book_id,
            number=self._number,
            name=file.name,
            kind=kind,
            fingerprint=own_fingerprint,
            reading=file.reading.model_dump(mode="json", exclude={"outline": {"sample"}}),
            replaces=earlier.number if earlier else None,
            answers=answers_in(file.options),
            manager=self._manager,
            actor=self._actor,
        )
        upload.reading["outline"]["sample"] = []
        if earlier:
            del self._held[earlier]
            self._replaced[earlier] = upload
            self.rows.undone.add(earlier.number)
        if not file.reading.receipt.kept:  # Only its receipt is left, as if it had been erased afterwards.
            upload.fingerprint, upload.undone_by, upload.undone_at = new_id(), "erasure", now()
            self.rows.undone.add(upload.number)
        folder = make_folder(upload)
        shutil.copyfile(file.folder / "rejected.parquet", folder / "rejected.parquet")
        write = {"transactions": self._write_rows, "clients": self._write_table, "prices": self._write_prices}
        write[kind](upload, file, folder)
        self._held[upload], self._added[upload] = folder, file
        return upload

    def clients_in(self, upload: Upload) -> set[int]:
        members = pq.read_table(self._verify(self._held[upload] / MEMBERS), columns=["client"])
        return set(map(self.enrolment.ids.survivor, members["client"].to_pylist()))

    def receipts(self) -> dict[str, Receipt]:
        """By upload id, those that differ from the files' own or from before."""
        changed = {
            upload.number for upload in (*self._added, *self._replaced) if upload.kind == "transactions"
        }
        return restate_receipts(self._sql, self.rows, changed | self.moving.twinned)

    def commit(self, files: list[ReadFile], currency: str | None) -> None:
        receipts = self.receipts()
        for upload in self._added:
            seal(self._store, upload)
        with self._store.transaction() as session:
            session.add_all(self._added)
            session.flush()
            with noting_table_changes(session, list(self._added), self._actor):
                self.enrolment.save(session)
                for earlier, upload in self._replaced.items():
                    self._replace(session, earlier, upload)
            self.moving.save(session)
            save_receipts(session, receipts)
            book = session.get_one(Book, self._book_id)
            book.currency, book.revision = currency, new_id() if self._added else book.revision
            # A manager's rates must not change how the firm's scheduled imports are read.
            for file in files if self._manager is None else ():
                remember_rates(session, book, file.options, self._actor)
            for upload in self._added:
                detail = f"upload {upload.number}" + (
                    f", in place of {upload.replaces}" if upload.replaces else ""
                )
                audit.record(session, self._actor, Action.UPLOADED, self._book_id, detail=detail)

    def _replace(self, session: Session, earlier: Upload, upload: Upload) -> None:
        record = session.get_one(Upload, earlier.id)
        record.undone_by, record.undone_at = self._actor, now()
        ties = select(ClientDetail.client_key, ClientDetail.field, ClientDetail.value).filter_by(
            upload_id=earlier.id
        )
        kept = session.execute(ties.where(ClientDetail.field.not_in(FROM_TABLES))).mappings()
        insert_rows(session, ClientDetail, ({**tie, "upload_id": upload.id} for tie in kept))
        if upload.kind == "clients":
            keep_repeated_details(self._store, session, self._book_id)

    def _held_already(self, kind: str, wanted: str) -> Upload | None:
        same_kind = [upload for upload in self._held if upload.kind == kind]
        # Sending an older client table again puts its values back in force.
        candidates = same_kind[-1:] if kind == "clients" else same_kind
        return next((upload for upload in candidates if upload.fingerprint == wanted), None)

    def _is_to_replace(self, earlier: Upload, file: ReadFile) -> bool:
        if earlier.kind == "clients" and _only_adds_accounts(earlier, file):
            change = Change.FULLER
        elif earlier.kind == "clients":
            change = compare_tables(earlier, self._verify(self._held[earlier] / ROWS).parent, file)
        elif earlier.kind == "prices":
            before, read = map(pq.read_table, (self._verify(self._held[earlier] / ROWS), file.folder / ROWS))
            if before.equals(read):
                return False
            change = Change.DIFFERENT
        else:
            change = compare_rows(self._sql, earlier, self.rows.files[earlier.number], file)
        if self._manager is not None and earlier.actor != self._actor:  # Nor could they undo it.
            if change == Change.DIFFERENT:
                raise InputError(
                    f"The book has {file.name} from someone else, read differently. Ask an admin."
                )
            return False
        if change == Change.DIFFERENT and not file.choices.replace:
            raise ask_to_replace(
                file.name, earlier.number, in_brief(Reading(**earlier.reading)), in_brief(file.reading)
            )
        return change != Change.NONE or self._erased.any_readmitted_since(earlier.created_at or now())

    def _write_table(self, upload: Upload, file: ReadFile, folder: Path) -> None:
        table = pd.read_parquet(file.folder / ROWS)
        table = self.enrolment.one_row_each(table, self.enrolment.enrol_table(file, table, upload.id))
        rows = table_columns(table, file.reading).assign(client=table.index)
        rows.to_parquet(folder / ROWS, index=False, compression="zstd")
        if self._manager is not None:
            table["manager"] = None
        gave = {f"gave_{field}": table[field].notna() for field in FROM_TABLES}
        gave |= table.filter([LISTED_ACCOUNTS]).items()
        pd.DataFrame({"client": table.index, "rows": 1, **gave}).to_parquet(folder / MEMBERS, index=False)
        upload.clients = len(table)

    def _write_rows(self, upload: Upload, file: ReadFile, folder: Path) -> None:
        pairs = self.enrolment.enrol_accounts(file, upload.id)
        self._ask_if_another_clients(upload, file, pairs[pairs.client_id.isna()])
        account = statement_account(self._sql, self.rows, file, pairs, upload.fingerprint)
        self.accounts[upload] = account
        if account and pairs.client.nunique() == 1:
            account = name_to_store(
                self.rows.moves, int(pairs.client.iloc[0]), account, file.reading.outline.is_portfolio
            )
        rows = KeyedRows(file.folder / ROWS, pairs, account)
        pq.write_table(rows.members, folder / MEMBERS)
        upload.clients = len(rows.members)
        self.rows.add(self._sql, upload, folder, rows.as_query(self._sql, upload.number), bool(account))
        rows.write(folder / ROWS, copied_lines(self.rows.files[upload.number]))

    def _ask_if_another_clients(self, upload: Upload, file: ReadFile, stated: pd.DataFrame) -> None:
        """Where no account number can show that a file has been given to two clients, its hash does."""
        if stated.empty or not file.client_id or file.is_labelled or file.choices.held_account == "joint":
            return
        if stated.account.map(account_number).any():
            return
        ids, own = self.enrolment.ids, self.enrolment.ids.find(file.client_id)
        for other in (each for each in self._held if _file_totals(each) == _file_totals(upload)):
            keys, content = self.clients_in(other) - {own}, content_hash(file.source)
            spellings = (id_ for id_ in (*ids.stored, *ids.new, *ids.other_ids) if ids.find(id_) in keys)
            if other.fingerprint in (
                fingerprint(content, file.reading.outline.sheet, id_) for id_ in spellings
            ):
                raise ask_about_shared_file(file.name, other.number, file.client_id)

    def _write_prices(self, upload: Upload, file: ReadFile, folder: Path) -> None:
        shutil.copyfile(file.folder / ROWS, folder / ROWS)
        pd.DataFrame({"client": [], "rows": []}, dtype="int64").to_parquet(folder / MEMBERS, index=False)
        upload.clients = 0

    def _with_uploads(self, keys: set[int]) -> set[int]:
        missing = set(keys)
        for upload in reversed(self._held):
            if missing:
                missing -= self.clients_in(upload)
        return keys - missing


def _file_totals(upload: Upload) -> tuple:
    """What two uploads of one file have in common, whatever the book has since made of their rows."""
    reading = upload.reading
    totals = reading["receipt"]
    repeats = sum(part["total"] for part in totals.get("left_out", ()) if part["reason"] == ALREADY_IN_BOOK)
    net = totals.get("money_out", 0) - totals.get("money_in", 0) + repeats
    return reading["first"], reading["last"], totals["rows_in"], round(net, 2)


def _only_adds_accounts(earlier: Upload, file: ReadFile) -> bool:
    before, now = earlier.reading["outline"]["columns"], file.reading.outline.columns
    return before.items() < now.items() and now.keys() - before.keys() == {"accounts"}
