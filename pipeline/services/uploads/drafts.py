"""Files that have been dropped on the page but are not yet in a book."""

import hashlib
import re
import shutil
import time
from collections.abc import Sequence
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
from pipeline.services.jobs import active_jobs
from pipeline.services.uploads.accounts import account_number, as_listed, listed_in_book
from pipeline.services.uploads.adding import Effect, FileQuestion, effects_of
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.future_rows import IN_THE_FUTURE
from pipeline.services.uploads.known_files import is_known
from pipeline.services.uploads.read_files import ReadFile, check_has_rows, read_for_upload
from pipeline.services.uploads.remembered_answers import Memory
from pipeline.store.home import Store
from pipeline.store.kinds import Task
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
    previewed_in: str | None = None  # The batch that its effect was worked out in.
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
    def state(self) -> tuple:
        """All that its effect depends on, but for the book and the other files."""
        whose = self.client_id, self.is_for_new_client, self.choices
        return self.id, self.read_with, *whose, self.is_known, self.reading is None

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

    def unclaimed(self, actor: str, book_id: str | None) -> list[Draft]:
        """Those waiting, but for any that an analysis is already adding."""
        jobs = (job for job in active_jobs(self._store) if job.task == Task.ANALYSE)
        taken = {draft for job in jobs for draft in job.arguments["drafts"]}
        return [draft for draft in self.waiting(actor, book_id) if draft.id not in taken]

    def save(self, draft: Draft) -> Draft:
        with replacing(self._folder(draft.id) / "draft.json", new_id()) as unfinished:
            unfinished.write_bytes(draft.model_dump_json().encode())
        return draft

    def reset(self, draft: Draft, **changes: object) -> Draft:
        """Set the draft to be read again, with these changes."""
        unread = dict.fromkeys(["reading", "question", "problem", "effect", "previewed_in"])
        return self.save(draft.model_copy(update=unread | {"is_known": False} | changes))

    def ask(self, asked: FileQuestion) -> None:
        """Put a question that came up as the files were added on the draft that it is about."""
        if draft := self.get(asked.file.folder.name):
            self.save(draft.model_copy(update={"question": asked.question}))

    def read(self, draft: Draft) -> Draft:
        """What it would do to the book is left to `preview`."""
        try:
            self._read(draft)
        except InputError as error:
            self._stop(draft, error)
        return self.save(draft)

    def batch_to_preview(self, drafts: Sequence[Draft]) -> str | None:
        """A name for these files as they and their book now stand. None until all are read, and once previewed."""
        usable = [draft for draft in drafts if draft.reading or draft.is_known]
        if not usable or any(draft.is_pending for draft in drafts):
            return None
        book = self._book(usable[0])
        state = book and book.revision, [draft.state for draft in usable]
        batch = hashlib.sha256(repr(state).encode()).hexdigest()
        return batch if any(draft.previewed_in != batch for draft in usable) else None

    def preview(self, actor: str, book_id: str | None) -> None:
        """Work out what adding someone's waiting files would do, in one pass over them all."""
        with self._store.lock("preview-" + hashlib.sha256(repr((actor, book_id)).encode()).hexdigest()[:16]):
            for draft in self.unclaimed(actor, book_id):
                if draft.is_known and draft.previewed_in:  # The upload that had it may have been undone.
                    self.read(draft)
            # A file at fault drops out, and so the others are tried again without it.
            while batch := self.batch_to_preview(drafts := self.unclaimed(actor, book_id)):
                try:
                    self._preview([draft for draft in drafts if draft.reading or draft.is_known], batch)
                except Exception:
                    # Unless a file was changed or removed under it.
                    if batch == self.batch_to_preview(self.unclaimed(actor, book_id)):
                        raise

    def listed_clients(self, actor: str, book_id: str | None, text: str, limit: int) -> dict[str, str]:
        """Labels by id, for the clients in waiting client tables who have every word in their name or id."""
        found: dict[str, str] = {}
        words = search_words(text)
        for draft in self.waiting(actor, book_id):
            if draft.reading and draft.reading.outline.kind == "clients":
                rows = pq.read_table(self._folder(draft.id) / "rows.parquet", columns=["client_id", "name"])
                labels = (
                    (row["client_id"], choice_label(row["client_id"], row["name"]))
                    for row in rows.to_pylist()
                )
                matching = (each for each in labels if all(word in searchable(each[1]) for word in words))
                found.update(islice(matching, limit))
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
        folder, draft.is_known = self._folder(draft.id), False
        draft.reading = draft.effect = draft.previewed_in = None
        source = folder / "source"
        memory = Memory(self._store, self._book(draft), self._manager(draft))
        options = memory.with_columns(source, draft.options, draft.name)
        draft.outline = intake.outline(source, options, draft.name)
        if not draft.choices.account and is_known(
            self._store, memory, source, options, draft.name, draft.client_id
        ):
            draft.is_known, draft.effect, draft.needs_client = True, Effect(), False
            draft.names_clients = draft.outline.kind == "prices" or (
                "client" in draft.outline.columns and not draft.client_id
            )
            return
        file = read_for_upload(
            self._store, source, folder, options, draft.client_id, draft.choices, memory, draft.name
        )
        draft.reading, draft.outline, draft.read_with = file.reading, file.reading.outline, file.options
        draft.names_clients, draft.needs_client = True, False
        if draft.outline.kind == "transactions":
            check_has_rows(file)
            draft.names_clients = bool(file.client_accounts.client_id.notna().all())
            draft.names_accounts = bool(file.client_accounts.account.notna().all())

    def _preview(self, drafts: list[Draft], batch: str) -> None:
        first = drafts[0]
        files = {draft.id: self.as_read_file(draft) for draft in drafts if draft.reading}
        with self._store.transaction() as session:
            held = {number for _, number in details(session, first.book_id or "", "account")}
            listed = listed_in_book(session, first.book_id or "")
        listed.update(*(file.listed_accounts for file in files.values()))
        unowned = {
            draft_id
            for draft_id, file in files.items()
            if file.reading.outline.kind == "transactions"
            and file.needs_client(lambda each: bool(as_listed(each, listed)) or account_number(each) in held)
        }
        unsaid = unowned | {draft.id for draft in drafts if draft.is_for_new_client}
        files = {key: file for key, file in files.items() if file.client_id or key not in unsaid}
        found = effects_of(
            self._store, first.book_id, list(files.values()), first.actor, self._manager(first)
        )
        effects = dict(zip(files, found, strict=True))
        for before in drafts:
            # It may have been changed or removed meanwhile.
            if (draft := self.get(before.id)) and draft.state == before.state:
                draft.previewed_in, draft.needs_client, draft.question = batch, draft.id in unowned, None
                effect = Effect() if draft.is_known else effects.get(draft.id)
                draft.effect = effect if isinstance(effect, Effect) else None
                if isinstance(effect, InputError):
                    self._stop(draft, effect)
                self.save(draft)

    def _stop(self, draft: Draft, error: InputError) -> None:
        if isinstance(error, Ambiguous):
            draft.question = error.question
            return
        draft.problem, draft.reading = error.plain, None
        if not _can_be_corrected(draft, error):
            # Only the message is kept.
            shutil.rmtree(self._folder(draft.id))
            self._folder(draft.id).mkdir()
            draft.outline, draft.is_kept = None, False

    def _book(self, draft: Draft) -> Book | None:
        with self._store.transaction() as session:
            return session.get(Book, draft.book_id) if draft.book_id else None

    def _manager(self, draft: Draft) -> str | None:
        """Simulated clients are everyone's."""
        return None if draft.manager and (book := self._book(draft)) and book.simulated else draft.manager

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
