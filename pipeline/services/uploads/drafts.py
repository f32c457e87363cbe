"""Files that have been dropped on the page but are not yet in a book."""

import re
import shutil
import time
from itertools import islice
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow.parquet as pq
from pydantic import BaseModel

from pipeline import intake
from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.intake import Ambiguous, Outline, Question, Reading, ReadOptions
from pipeline.intake.row_outcomes import REASONS, UNCOUNTED_MONEY
from pipeline.services.uploads.accounts import account_number, as_listed, listed_in_book
from pipeline.services.uploads.adding import Effect, Unsettled, effect_of
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.future_rows import IN_THE_FUTURE
from pipeline.services.uploads.known_files import is_known
from pipeline.services.uploads.read_files import ReadFile, check_has_rows, read_for_upload
from pipeline.services.uploads.remembered_answers import Memory
from pipeline.store.home import Store
from pipeline.store.records import Book, new_id
from pipeline.store.roster import details
from pipeline.views.client_choices import choice_label, search_words
from pipeline.views.roster import searchable
from pipeline.views.viewer import Viewer

KEPT_FOR_SECONDS = 24 * 60 * 60


class Draft(BaseModel):
    id: str
    name: str
    size: int
    actor: str
    manager: str | None
    book_id: str | None  # None while it waits for a new book.
    received: float
    options: ReadOptions = ReadOptions()
    client_id: str | None = None  # Whose it is, if it does not say.
    is_for_new_client: bool = False  # Whose id is then typed.
    choices: Choices = Choices()

    # What reading it with these options gave. A question may be about the reading, or about joining the book.
    read_with: ReadOptions | None = None  # With what the book remembered.
    is_known: bool = False  # The book has this very file, so it was not read.
    effect: Effect | None = None
    outline: Outline | None = None
    reading: Reading | None = None
    question: Question | None = None
    problem: str | None = None
    is_kept: bool = True  # False once a file that nothing could put right has been deleted.
    names_clients: bool = True
    names_accounts: bool = True
    needs_client: bool = False

    @property
    def is_pending(self) -> bool:
        return not (self.is_known or self.reading or self.question or self.problem)

    @property
    def is_ready(self) -> bool:
        """But perhaps for the id of a new client, which is read as Analyse is pressed."""
        has_client = self.client_id or self.is_for_new_client or not self.needs_client
        return bool(
            (self.is_known or self.reading) and has_client and not (self.question or self.needs_go_ahead)
        )

    @property
    def needs_go_ahead(self) -> bool:
        return bool(
            self.reading and self.reading.proof.status == "fails" and not self.options.accept_unproved
        )


class Drafts:
    def __init__(self, store: Store) -> None:
        self._store, self._root = store, store.home / "incoming"

    def receive(self, stream: IO[bytes], name: str, viewer: Viewer, book: Book | None) -> Draft:
        (folder := self._root / new_id()).mkdir(parents=True)
        try:
            with (folder / "source").open("wb") as source:
                shutil.copyfileobj(stream, source)
                size = source.tell()
        except BaseException:
            shutil.rmtree(folder)
            raise
        book_id, options = book.id if book else None, ReadOptions(currency=book.currency if book else None)
        return self.save(
            Draft(
                id=folder.name,
                name=name,
                size=size,
                actor=viewer.name,
                manager=viewer.manager,
                book_id=book_id,
                received=time.time(),
                options=options,
            )
        )

    def get(self, draft_id: str) -> Draft | None:
        try:
            return Draft.model_validate_json((self._folder(draft_id) / "draft.json").read_bytes())
        except FileNotFoundError:
            return None

    def waiting(self, actor: str, book_id: str | None) -> list[Draft]:
        return [draft for draft in self._all() if (draft.actor, draft.book_id) == (actor, book_id)]

    def save(self, draft: Draft) -> Draft:
        with replacing(self._folder(draft.id) / "draft.json", new_id()) as unfinished:
            unfinished.write_bytes(draft.model_dump_json().encode())
        return draft

    def reset(self, draft: Draft, **changes: object) -> Draft:
        """Set the draft to be read again, with these changes."""
        unread = dict.fromkeys(["reading", "question", "problem", "effect"]) | {"is_known": False}
        return self.save(draft.model_copy(update=unread | changes))

    def ask(self, unsettled: Unsettled) -> None:
        """Put a question that came up as the files were added on the draft that it is about."""
        if draft := self.get(unsettled.file.folder.name):
            self.save(draft.model_copy(update={"question": unsettled.question}))

    def read(self, draft: Draft) -> Draft:
        try:
            self._read(draft)
        except Ambiguous as ambiguous:
            draft.question = ambiguous.question
        except InputError as error:
            draft.problem, draft.reading = error.plain, None
            if not _can_be_corrected(draft, error):
                # Only the message is kept.
                shutil.rmtree(self._folder(draft.id))
                self._folder(draft.id).mkdir()
                draft.outline, draft.is_kept = None, False
        self.save(draft)
        if draft.reading and "accounts" in draft.reading.outline.columns:  # It may say whose the others are.
            for other in self.waiting(draft.actor, draft.book_id):
                outline = other.reading and other.reading.outline
                if outline and outline.kind == "transactions" and "client" not in outline.columns:
                    self.read(other)
        return draft

    def listed_clients(self, actor: str, book_id: str | None, text: str, limit: int) -> dict[str, str]:
        """Labels by id, for the clients in waiting client tables who have every word in their name or id."""
        found: dict[str, str] = {}
        words = search_words(text)
        for draft in self.waiting(actor, book_id):
            if draft.reading and draft.reading.outline.kind == "clients":
                rows = pq.read_table(self._folder(draft.id) / "rows.parquet", columns=["client_id", "name"])
                labels = (
                    (id_, choice_label(id_, name))
                    for id_, name in zip(*rows.to_pydict().values(), strict=True)
                )
                found |= dict(
                    islice(
                        (each for each in labels if all(word in searchable(each[1]) for word in words)), limit
                    )
                )
        return found

    def uncounted_rows(self, draft: Draft, count: int) -> pd.DataFrame:
        """The first that were left out with money in them, as they were written."""
        reasons = [IN_THE_FUTURE, *(REASONS[outcome] for outcome in UNCOUNTED_MONEY)]
        rows = pd.read_parquet(
            self._folder(draft.id) / "rejected.parquet", filters=[("reason", "in", reasons)]
        )
        return rows.head(count).replace("", None).dropna(axis="columns", how="all")

    def first_rows(self, draft: Draft, count: int) -> pd.DataFrame:
        """The draft's first rows, as they were read."""
        with pq.ParquetFile(self._folder(draft.id) / "rows.parquet") as file:
            return next(file.iter_batches(count), file.schema_arrow.empty_table()).to_pandas()

    def as_read_file(self, draft: Draft) -> ReadFile:
        if draft.reading is None:
            raise InputError(f"{draft.name} has not been read yet.")
        folder = self._folder(draft.id)
        options = (draft.read_with or draft.options).model_copy(
            update={"accept_unproved": draft.options.accept_unproved}
        )
        client_id = None if draft.names_clients else draft.client_id
        return ReadFile(
            draft.name, folder / "source", folder, draft.reading, options, client_id, draft.choices
        )

    def discard(self, draft_id: str) -> None:
        shutil.rmtree(self._folder(draft_id), ignore_errors=True)

    def any_for_book(self, book_id: str) -> bool:
        return any(draft.book_id == book_id for draft in self._all())

    def discard_for_book(self, book_id: str | None) -> None:
        for draft in self._all():
            if draft.book_id == book_id:
                self.discard(draft.id)

    def discard_abandoned(self) -> None:
        for folder in self._root.glob("*/"):
            if time.time() - folder.stat().st_mtime > KEPT_FOR_SECONDS:
                self.discard(folder.name)

    def _read(self, draft: Draft) -> None:
        folder, draft.is_known, draft.effect = self._folder(draft.id), False, None
        with self._store.transaction() as session:
            book = session.get(Book, draft.book_id) if draft.book_id else None
        manager = None if book and book.simulated else draft.manager  # Simulated clients are everyone's.
        memory = Memory(self._store, book, manager)
        options = memory.with_columns(folder / "source", draft.options, draft.name)
        draft.outline = intake.outline(folder / "source", options, draft.name)
        if not draft.choices.account and is_known(
            self._store, memory, folder / "source", options, draft.name, draft.client_id
        ):
            draft.is_known, draft.effect, draft.needs_client = True, Effect(), False
            draft.names_clients = draft.outline.kind == "prices" or (
                "client" in draft.outline.columns and not draft.client_id
            )
            return
        file = read_for_upload(
            self._store,
            folder / "source",
            folder,
            options,
            draft.client_id,
            draft.choices,
            memory,
            draft.name,
        )
        draft.reading, draft.outline, draft.read_with = file.reading, file.reading.outline, file.options
        draft.names_clients, draft.needs_client = True, False
        if draft.outline.kind == "transactions":
            check_has_rows(file)
            draft.names_clients = bool(file.client_accounts.client_id.notna().all())
            draft.names_accounts = bool(file.client_accounts.account.notna().all())
            draft.needs_client = self._needs_client(draft, file)
        if draft.client_id or not (draft.needs_client or draft.is_for_new_client):
            listings = self._listings(draft) if draft.outline.kind == "transactions" else []
            draft.effect = effect_of(
                self._store, draft.book_id, self.as_read_file(draft), draft.actor, manager, listings
            )

    def _listings(self, draft: Draft) -> list[ReadFile]:
        """The client tables that wait beside it and list accounts."""
        ready = (each for each in self.waiting(draft.actor, draft.book_id) if each.reading and each.is_ready)
        return [file for file in map(self.as_read_file, ready) if file.listed_accounts]

    def _needs_client(self, draft: Draft, file: ReadFile) -> bool:
        if not file.needs_client(lambda _: False):
            return False
        with self._store.transaction() as session:
            held = {number for _, number in details(session, draft.book_id or "", "account")}
            listed = listed_in_book(session, draft.book_id or "")
        listed.update(*(each.listed_accounts for each in self._listings(draft)))
        return file.needs_client(lambda each: bool(as_listed(each, listed)) or account_number(each) in held)

    def _all(self) -> list[Draft]:
        found = filter(None, (self.get(folder.name) for folder in self._root.glob("*/")))
        return sorted(found, key=lambda draft: draft.received)

    def _folder(self, draft_id: str) -> Path:
        if not re.fullmatch("[0-9a-f]+", draft_id):  # Ids come back from the browser.
            raise InputError("That file is no longer waiting to be added.")
        return self._root / draft_id


def _can_be_corrected(draft: Draft, error: InputError) -> bool:
    """Whether another choice of encoding, sheet or columns might make the file readable."""
    if draft.outline is None:
        return bool(draft.options.encoding) or "--encoding" in error.option
    spare_columns = set(draft.outline.headers) - set(draft.outline.columns.values())
    was_corrected = draft.options != ReadOptions(currency=draft.options.currency)
    return was_corrected or len(draft.outline.sheets) > 1 or bool(spare_columns and draft.outline.sample)
