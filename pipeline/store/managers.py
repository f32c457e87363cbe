"""Who manages each client, and a note of every change."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.store import audit
from pipeline.store.client_details import PLACE, is_out_of_force
from pipeline.store.kinds import Action, NoteKind
from pipeline.store.moves import merged_clients
from pipeline.store.records import Client, ClientDetail, ClientNote, Upload


class _Assignment(NamedTuple):
    manager: str
    is_from_table: bool
    is_undone: bool


def manager_key(name: str) -> str:
    """Names with one key are one manager. Accents count, since they can be all that tells two people apart."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def client_managers(
    session: Session,
    book_id: str,
    tables: Collection[str] | None = None,
    merged: Mapping[int, int] | None = None,
) -> dict[int, str | None]:
    """By key, for every client who has ever had one. None if all that named one has been undone.

    `tables` and `merged` are by default the client tables and the merges that are now in force.
    """
    rows = session.connection().execute(
        select(ClientDetail.client_key, ClientDetail.value, Upload.id.is_not(None), is_out_of_force(tables))
        .join(Client)
        .outerjoin(Upload, Upload.id == ClientDetail.upload_id)
        .where(Client.book_id == book_id, ClientDetail.field == "manager")
        .order_by(PLACE)
    )
    namings = defaultdict(list)
    for key, manager, is_from_table, is_undone in rows:
        namings[key].append(_Assignment(manager, is_from_table, is_undone))
    managers = {key: _in_force(own) for key, own in namings.items()}
    merged = merged_clients(session, book_id) if merged is None else merged
    managers |= {
        survivor: managers[key]
        for key, survivor in merged.items()
        if managers.get(key) and not managers.get(survivor)
    }
    # Earlier runs still show a merged client, to whoever now looks after them.
    return managers | {key: managers.get(survivor) for key, survivor in merged.items()}


def _in_force(namings: list[_Assignment]) -> str | None:
    """The latest. But a table that only repeats what it said before a reassignment does not overrule it."""
    manager: str | None = None
    last_said = last_in_force = manager
    overruled: set[str] = set()
    for each in namings:
        if not each.is_from_table:
            manager, overruled = each.manager, {manager_key(old) for old in (last_said, last_in_force) if old}
            continue
        last_said = each.manager
        if not each.is_undone:
            last_in_force = each.manager
            if not (overruled and manager_key(each.manager) in overruled):
                manager, overruled = each.manager, set()
    return manager


@contextmanager
def noting_table_changes(
    session: Session, uploads: list[Upload], actor: str, how: str = "added"
) -> Iterator[None]:
    """Note each change of manager that these uploads bring about within. A client's first manager is no change."""
    if not (tables := [upload for upload in uploads if upload.kind == "clients"]):
        yield
        return
    book_id, cause = tables[0].book_id, f"upload {', '.join(str(each.number) for each in tables)} {how}"
    before = client_managers(session, book_id)
    yield
    session.flush()
    after = client_managers(session, book_id) if before else {}
    changes = {
        key: (old, after[key])
        for key, old in before.items()
        if old != after[key] and manager_key(old or "") != manager_key(after[key] or "")
    }
    note_manager_changes(session, book_id, changes, actor, cause)


def note_manager_changes(
    session: Session, book_id: str, changes: dict[int, tuple[str | None, str | None]], actor: str, cause: str
) -> None:
    """On the timeline and in the audit trail. `changes` holds each client's old manager and their new one."""
    session.add_all(
        ClientNote(
            book_id=book_id,
            client_key=key,
            kind=NoteKind.REASSIGNED,
            text=f"From {old or 'nobody'} to {new or 'nobody'} ({cause})",
            actor=actor,
        )
        for key, (old, new) in changes.items()
    )
    audit.record_each(session, actor, Action.REASSIGNED, book_id, list(changes), cause)
