"""Carry out the erasures that have been begun. Files go first and the client's record last, so it can be repeated."""

from contextlib import suppress
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from pipeline.concerns.products import STARTING_CATALOGUE
from pipeline.concerns.watch_list import Watched, WatchList
from pipeline.core.errors import Damaged, InputError
from pipeline.ledger.account_numbers import ACCOUNT_DIGITS
from pipeline.services.admin.erasing_answers import erase_from_answers
from pipeline.services.admin.erasing_corrections import erase_from_corrections
from pipeline.services.admin.erasing_files import erase_from_files
from pipeline.store import audit
from pipeline.store.checksums import damaged_files
from pipeline.store.client_mentions import ERASED, ClientMentions
from pipeline.store.home import Store
from pipeline.store.kinds import Action, Task
from pipeline.store.moves import all_keys_of, book_moves
from pipeline.store.notes import held_clients
from pipeline.store.records import (
    Book,
    CaseEntry,
    CatalogueEntry,
    Client,
    ClientMove,
    Decision,
    Job,
    PolicyVersion,
    SegmentName,
    UnfinishedErasure,
    Upload,
    new_id,
    now,
)
from pipeline.store.roster import unfinished_erasures
from pipeline.store.runs import book_runs
from pipeline.store.uploads import book_uploads
from pipeline.store.watch_list import watch_entries
from pipeline.uploads.moves import moved_lines


def finish_erasures(store: Store, book_id: str) -> None:
    """Before anything is made from a book's clients. The book must be held."""
    if erase_pending(store, book_id):
        # Another program's long read need not stop a night's work. `check` says so.
        with suppress(InputError):
            clear_copies(store, book_id)


def erase_pending(store: Store, book_id: str) -> bool:
    """False if there are none."""
    with store.transaction() as session:
        begun = unfinished_erasures(session, book_id)
        left = [each for each in begun if session.get(Client, each.client_key)]
        # The key that a merged client now goes by is last.
        left.sort(key=lambda each: all_keys_of(session, book_id, each.client_key).index(each.client_key))
    for each in left:
        _erase(store, book_id, each.client_key, each.actor)
    return bool(begun)


def clear_copies(store: Store, book_id: str) -> None:
    store.clear_leftovers()
    with store.transaction() as session:
        session.execute(delete(UnfinishedErasure).filter_by(book_id=book_id))


def undamaged_uploads(store: Store, book_id: str) -> list[Upload]:
    with store.transaction() as session:
        uploads = book_uploads(session, book_id, undone_too=True)
    if damaged := next((upload for upload in uploads if damaged_files(store, upload, afresh=True)), None):
        raise Damaged(
            f"Upload {damaged.number} is damaged, so a client cannot be erased from it. Restore a backup."
        )
    return uploads


def _erase(store: Store, book_id: str, key: int, actor: str) -> None:
    with store.transaction() as session:
        runs, moved = book_runs(session, book_id), moved_lines(book_moves(session, book_id))
    mentions, uploads = ClientMentions(store, key), undamaged_uploads(store, book_id)
    erase_from_answers(store, key, uploads, moved, mentions)
    erase_from_files(store, book_id, key, uploads, runs, moved, mentions)
    with store.transaction() as session:
        erase_from_corrections(store, session, book_id, key, runs, mentions)
        _erase_from_records(session, book_id, key, mentions)
        _erase_from_watch_list(session, book_id, mentions, actor)
        # Their details, cases, notes, decisions and corrections go with them.
        session.delete(session.get_one(Client, key))
        session.get_one(Book, book_id).revision = new_id()
        audit.record(session, actor, Action.ERASED, book_id, key)


def _erase_from_watch_list(session: Session, book_id: str, mentions: ClientMentions, actor: str) -> None:
    """An entry that has their whole name, or one of their accounts. Someone who shares a surname stays."""
    accounts = WatchList([Watched(0, "", each) for each in mentions.ids if len(each) >= ACCOUNT_DIGITS])
    for entry in watch_entries(session, book_id, removed_too=True):
        surname, _, forenames = entry.name.partition(",")
        written = f"{entry.name} / {forenames} {surname} / {entry.number}"
        if (
            mentions.replace_in_full(written, ERASED) != written
            or accounts.by_number(entry.number) is not None
        ):
            entry.name = entry.number = ""
            if entry.undone_at is None:
                entry.undone_by, entry.undone_at = actor, now()
                audit.record(
                    session, actor, Action.UNWATCHED, book_id, detail=f"entry {entry.id}, by erasure"
                )


def _erase_from_records(session: Session, book_id: str, key: int, mentions: ClientMentions) -> None:
    """From what people have typed about the whole book, and from what its jobs have left."""

    def every(table: Any) -> list:
        return list(session.scalars(select(table).filter_by(book_id=book_id)))

    # Scheduled imports find a book by its name. Erasing a Mrs North must not send "North desk" to a new book.
    book = session.get_one(Book, book_id)
    book.name = mentions.replace_in_full(book.name, ERASED)
    for move in every(ClientMove):
        if key in (move.source, move.target):
            move.accounts = None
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
    decisions = (each for each in every(Decision) if each.client_key not in held)
    for record in (*every(CatalogueEntry), *decisions):
        if record.product["name"] not in untyped:
            record.product = record.product | {"name": mentions.replace(record.product["name"], ERASED)}
    for job in every(Job):
        job.result = None
        # Another client's failed erasure must stay in sight.
        if job.task != Task.ERASE or job.arguments["client"] == key:
            job.message = None
