"""Erase one client of a book from every file and record.

Files go first and the client's record last, so an erasure that is interrupted can simply be run again.
"""

from pathlib import Path
from typing import Any

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.concerns.products import STARTING_CATALOGUE
from pipeline.core.errors import Damaged, InputError
from pipeline.run.files import table_files
from pipeline.services.admin.erasing_files import erase_from_files
from pipeline.services.uploads.drafts import Drafts
from pipeline.store import audit
from pipeline.store.checksums import damaged_files
from pipeline.store.client_mentions import ERASED, ClientMentions
from pipeline.store.erased_ids import digests_of
from pipeline.store.home import Store
from pipeline.store.kinds import Action, Task
from pipeline.store.moves import book_moves, one_person
from pipeline.store.notes import held_clients
from pipeline.store.records import (
    Book,
    CaseEntry,
    CatalogueEntry,
    CategoryRule,
    Client,
    Decision,
    Erasure,
    Job,
    PolicyVersion,
    SegmentName,
    new_id,
    now,
)
from pipeline.store.runs import book_runs
from pipeline.store.uploads import book_uploads
from pipeline.uploads.moves import moved_lines


def refuse_if_held(store: Store, book_id: str, key: int, actor: str) -> None:
    with store.transaction() as session:
        is_held = key in held_clients(session, book_id)
    if is_held:
        audit.record_alone(store, actor, Action.ERASURE_REFUSED, book_id, key, "legal hold")
        raise InputError("This client is on legal hold, and cannot be erased until compliance lifts it.")


def erase_client(store: Store, book_id: str, key: int, actor: str, despite_hold: bool = False) -> None:
    with store.writing(book_id), store.lock(f"erasing-{key}"):
        with store.transaction() as session:
            is_there = session.scalar(select(Client).filter_by(key=key, book_id=book_id))
            if not (is_there or session.get(Erasure, key)):
                raise InputError("The book has no such client.")
            person = one_person(session, book_id, key)
            keys = [each for each in person if session.get(Client, each)]
        if keys:
            if not despite_hold:
                refuse_if_held(store, book_id, key, actor)
            for each in keys:
                _erase(store, book_id, each, actor)
    store.clear_leftovers()


def _erase(store: Store, book_id: str, key: int, actor: str) -> None:
    with store.transaction() as session:
        uploads, runs = book_uploads(session, book_id, undone_too=True), book_runs(session, book_id)
        moved = moved_lines(book_moves(session, book_id))
    if damaged := next((upload for upload in uploads if damaged_files(store, upload, afresh=True)), None):
        raise Damaged(
            f"Upload {damaged.number} is damaged, so the client cannot be taken out of it. Restore a backup."
        )
    mentions = ClientMentions(store, key)
    digests = digests_of(store, book_id, mentions.ids)

    # A waiting file is still as it was saved, and cannot be edited.
    Drafts(store).discard_for_book(book_id)
    Drafts(store).discard_for_book(None)
    erase_from_files(store, book_id, key, uploads, runs, moved, mentions)
    with store.transaction() as session:
        _erase_from_rules(session, book_id, [store.folder(run) for run in runs])
        _erase_from_records(session, book_id, key, mentions)
        # Their details, cases, notes and decisions go with them.
        session.delete(session.get_one(Client, key))
        erasure = session.merge(Erasure(client_key=key, book_id=book_id))
        # Otherwise a restore is erasing them again, and they may since have been let back in.
        if erasure.digests is None:
            erasure.digests = digests
        session.get_one(Book, book_id).revision = new_id()
        audit.record(session, actor, Action.ERASED, book_id, key)


def _erase_from_records(session: Session, book_id: str, key: int, mentions: ClientMentions) -> None:
    """From what people have typed about the whole book, and from what its jobs have left."""

    def every(table: Any) -> list:
        return list(session.scalars(select(table).filter_by(book_id=book_id)))

    # Scheduled imports find a book by its name. Erasing a Mrs North must not send "North desk" to a new book.
    book = session.get_one(Book, book_id)
    book.name = mentions.replace_in_full(book.name, ERASED)
    for named in every(SegmentName):
        named.name = mentions.replace(named.name, ERASED)
    for version in every(PolicyVersion):
        version.reason = mentions.replace(version.reason, ERASED)
    # A case often speaks of a client's partner. Only a whole name goes, since they may share a surname.
    held = held_clients(session, book_id)
    for entry in every(CaseEntry):
        if entry.client_key not in held:
            entry.note = mentions.replace_in_full(entry.note, ERASED)
    untyped = {product.name for product in STARTING_CATALOGUE}
    for record in (*every(CatalogueEntry), *every(Decision)):
        if record.product["name"] not in untyped:
            record.product = record.product | {"name": mentions.replace(record.product["name"], ERASED)}
    for job in every(Job):
        job.result = None
        if (
            job.task != Task.ERASE or job.arguments["client"] == key
        ):  # Another's failed erasure must stay in sight.
            job.message = None


def _erase_from_rules(session: Session, book_id: str, runs: list[Path]) -> None:
    """A correction goes if nobody else pays that merchant. Otherwise it stays, under someone else's wording."""
    rules = list(session.scalars(select(CategoryRule).filter_by(book_id=book_id, applies_to="merchant")))
    wordings: dict[str, str] = {}
    for table, text in (("texts", "merchant"), ("merchants", "text")):  # The first release's, and today's.
        for path in (path for folder in runs if rules for path in table_files(folder, table)):
            rows = pd.read_parquet(path, filters=[("merchant_key", "in", [rule.text for rule in rules])])
            wordings.update(zip(rows.merchant_key, rows[text], strict=True))
    for rule in rules:
        if rule.text in wordings:
            rule.example = wordings[rule.text]
        else:
            rule.text = rule.example = ERASED
            rule.undone_by, rule.undone_at = "erasure", now()
