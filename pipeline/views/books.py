"""A book as one viewer may see it: its uploads, its runs and its settings."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import func, select

from pipeline.core.errors import InputError, NotAnalysed, NotFound
from pipeline.run.method import Method
from pipeline.store.checksums import damaged_files, verified
from pipeline.store.corrections import book_corrections, mappings
from pipeline.store.home import Store
from pipeline.store.policies import policy_versions
from pipeline.store.records import Book, Client, Correction, PolicyVersion, Run, Upload
from pipeline.store.roster import unfinished_erasures
from pipeline.store.runs import book_runs, changes_since
from pipeline.store.uploads import book_uploads, repeats_in, upload_clients, upload_ids
from pipeline.views.managers import clients_in
from pipeline.views.masking import mask_for, masked_books
from pipeline.views.roster import roster_of
from pipeline.views.viewer import Viewer


def left_out_rows(store: Store, upload: Upload) -> pd.DataFrame:
    """Line, reason and the row's cells, for every row that the upload did not add."""
    with store.transaction() as session:
        if unfinished_erasures(session, upload.book_id):
            raise InputError(
                "These rows may hold a client whose erasure has not finished. Analyse the book first."
            )
    parts = [pd.read_parquet(verified(store, upload, "rejected.parquet"))]
    if upload.kind == "transactions":
        parts.append(repeats_in(store, upload))
    return pd.concat(parts).sort_values("line").dropna(axis="columns", how="all")


def list_books(store: Store) -> list[Book]:
    """Real books first, the newest at the top."""
    with store.transaction() as session:
        return list(session.scalars(select(Book).order_by(Book.simulated, Book.created_at.desc())))


def find_book(store: Store, name: str) -> Book | None:
    wanted = " ".join(name.split()).casefold()
    return next((book for book in list_books(store) if book.name.casefold() == wanted), None)


def named_book(store: Store, name: str | None) -> Book:
    """With no name, the only real book."""
    books = list_books(store)
    real = [book for book in books if not book.simulated]
    book = find_book(store, name) if name else real[0] if len(real) == 1 else None
    if book is None:
        names = ", ".join(f"“{book.name}”" for book in books) or "there are none yet"
        raise NotFound(f"Name one of the books: {names}.", option="Use --book NAME.")
    return book


def visible_books(store: Store, viewer: Viewer) -> list[Book]:
    """A manager sees those that have their clients, then any that they have only just started, then the demo."""
    books = list_books(store)
    if (manager := viewer.manager) is not None:
        theirs = [book for book in books if not book.simulated and clients_in(store, book, manager)]
        started = [book for book in books if book.actor == viewer.name and _is_empty(store, book)]
        books = [*theirs, *started, *(book for book in books if book.simulated)]
    return masked_books(viewer, books)


def _is_empty(store: Store, book: Book) -> bool:
    with store.transaction() as session:
        return session.scalar(select(Client.key).filter_by(book_id=book.id).limit(1)) is None


class BookView:
    def __init__(self, store: Store, book: Book, viewer: Viewer) -> None:
        self.store, self.book, self.mask = store, book, mask_for(viewer, book)
        # Simulated clients are nobody's, so everyone may see them all.
        self.viewer = replace(viewer, manager=None) if book.simulated else viewer

    @classmethod
    def open(cls, store: Store, book_id: str | None, viewer: Viewer) -> "BookView":
        """The named book, or by default the newest."""
        book = next((book for book in visible_books(store, viewer) if book_id in (None, book.id)), None)
        if book is None:
            raise NotFound(
                "This book has been deleted or has no client of yours, or the link is incomplete."
                if book_id
                else "There is no book yet."
            )
        return cls(store, book, viewer)

    @cached_property
    def roster(self) -> pa.Table:
        return roster_of(self.store, self.book, self.viewer.manager, self.mask)

    def roster_for(self, run: Run) -> pa.Table:
        """The same clients, with names and managers from that run's client tables."""
        return roster_of(self.store, self.book, self.viewer.manager, self.mask, run)

    def key_of(self, client_id: str) -> int | None:
        keys = self.roster.filter(pc.equal(self.roster["client_id"], client_id))["client"]
        return next(iter(keys.to_pylist()), None)

    @cached_property
    def latest_run(self) -> Run | None:
        return next(iter(self.runs(1)), None)

    def runs(self, limit: int | None = None, offset: int = 0) -> list[Run]:
        """The latest first."""
        with self.store.transaction() as session:
            return book_runs(session, self.book.id, limit, offset)

    @property
    def run_count(self) -> int:
        """Less than the latest one's number, once some have been pruned."""
        with self.store.transaction() as session:
            return session.scalar(select(func.count(Run.id)).where(Run.book_id == self.book.id)) or 0

    def run(self, run_id: str | None = None) -> Run:
        """By default the latest."""
        if self.latest_run is None:
            raise NotAnalysed(f"“{self.book.name}” has not been analysed yet.")
        if run_id in (None, "", self.latest_run.id):
            return self.latest_run
        with self.store.transaction() as session:
            run = session.scalar(select(Run).filter_by(id=str(run_id), book_id=self.book.id))
        if run is None:
            raise NotFound("This book has no such run. The link may be incomplete.")
        return run

    @cached_property
    def has_files(self) -> bool:
        with self.store.transaction() as session:
            return bool(upload_ids(session, self.book.id))

    @cached_property
    def unanalysed(self) -> list[str]:
        """What a new run would take in that the latest did not."""
        if self.latest_run is None:
            return ["uploads"]
        with self.store.transaction() as session:
            changes = changes_since(session, self.latest_run)
        is_older = Method.model_validate(self.latest_run.summary.get("method", {})).changed_stages()
        changes += ["checks of this version"] if is_older else []
        return [*changes, "erasures"] if self.being_erased else changes

    @cached_property
    def being_erased(self) -> list[int]:
        """The keys of clients whose erasure is under way, or was interrupted."""
        with self.store.transaction() as session:
            return [each.client_key for each in unfinished_erasures(session, self.book.id)]

    @property
    def damage(self) -> list[Path]:
        """The latest run's damaged files."""
        return damaged_files(self.store, self.latest_run) if self.latest_run else []

    @property
    def kept_as_of(self) -> date | None:
        """An as-of date that was asked for stays for as long as the files are the same."""
        return self.latest_run.as_of if self.latest_run and "uploads" not in self.unanalysed else None

    @cached_property
    def uploads(self) -> list[Upload]:
        """Oldest first, undone ones too. A manager sees their own, while all of a file's clients are still theirs."""
        with self.store.transaction() as session:
            uploads = book_uploads(session, self.book.id, undone_too=True)
        if self.viewer.manager is not None:
            theirs = set(self.roster["client"].to_pylist())
            uploads = [
                upload
                for upload in uploads
                if upload.actor == self.viewer.name and upload_clients(self.store, upload) <= theirs
            ]
        return self.mask.records(uploads)

    @cached_property
    def corrections(self) -> list[Correction]:
        """Those in force for the book and for the viewer's clients, oldest first."""
        with self.store.transaction() as session:
            found = book_corrections(session, self.book.id)
        visible = {None, *self.roster["client"].to_pylist()} if found else set()
        return self.mask.withheld(each for each in found if each.client_key in visible)

    @property
    def mappings(self) -> Mapping[str, str]:
        return mappings(self.corrections)

    @cached_property
    def policy_versions(self) -> list[PolicyVersion]:
        """The one in force first."""
        with self.store.transaction() as session:
            return self.mask.records(policy_versions(session, self.book.id))
