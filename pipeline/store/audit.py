"""The audit trail. Each row's hash covers the one before, so an edit or a removal breaks the chain.

A row holds staff names, fixed words and random ids only, so that erasing a client never touches it.
"""

import hashlib
import json
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from pipeline.store.home import Store
from pipeline.store.records import AuditHead, AuditRow, now

ONE_VISIT = timedelta(minutes=10)


class Event(StrEnum):
    SIGNED_IN = "Signed in"
    SIGN_IN_FAILED = "Sign-in failed"
    SIGNED_OUT = "Signed out"
    USER_CHANGED = "User changed"
    CLIENT_VIEWED = "Client viewed"
    EXPORTED = "Exported"
    UPLOADED = "Uploaded"
    UPLOAD_UNDONE = "Upload undone"
    UPLOAD_RESTORED = "Upload restored"
    ANALYSED = "Analysed"
    POLICY_CHANGED = "Policy changed"
    CATEGORY_CORRECTED = "Category corrected"
    CORRECTION_UNDONE = "Correction undone"
    CATALOGUE_CHANGED = "Catalogue changed"
    REVIEWED = "Concern reviewed"
    DECIDED = "Decision recorded"
    NOTED = "Added to timeline"
    ERASED = "Client erased"
    BOOK_DELETED = "Book deleted"
    BACKED_UP = "Backed up"
    RESTORED = "Restored"


@dataclass(frozen=True)
class Verification:
    rows: int
    head: str
    fault: str | None = None


def record(
    session: Session,
    actor: str,
    event: Event,
    book_id: str | None = None,
    client_key: int | None = None,
    detail: str = "",
) -> None:
    """Append a row, in the same transaction as the change that it describes."""
    # Updating the head first makes other writers wait their turn.
    number, previous = session.execute(
        update(AuditHead).values(rows=AuditHead.rows + 1).returning(AuditHead.rows, AuditHead.hash)
    ).one()
    row = AuditRow(
        number=number,
        created_at=now(),
        actor=actor,
        event=event,
        book_id=book_id,
        client_key=client_key,
        detail=detail,
    )
    row.hash = _hash(previous, row)
    session.add(row)
    session.execute(update(AuditHead).values(hash=row.hash))


def record_alone(
    store: Store,
    actor: str,
    event: Event,
    book_id: str | None = None,
    client_key: int | None = None,
    detail: str = "",
) -> None:
    with store.transaction() as session:
        record(session, actor, event, book_id, client_key, detail)


def record_view(store: Store, actor: str, book_id: str, client_key: int, run: int) -> None:
    """Once a visit, though every click on the page reads the client again."""
    detail = f"run {run}"
    same = select(AuditRow.number).filter_by(
        client_key=client_key, actor=actor, event=Event.CLIENT_VIEWED, detail=detail
    )
    with store.transaction() as session:
        is_recorded = session.scalar(same.where(AuditRow.created_at > now() - ONE_VISIT).limit(1))
    if not is_recorded:
        record_alone(store, actor, Event.CLIENT_VIEWED, book_id, client_key, detail)


def verify(store: Store, known_head: str | None = None, latest: int | None = None) -> Verification:
    """Check the whole chain, or only its `latest` rows.

    `known_head` was printed earlier and kept elsewhere. It catches a chain that was rewritten whole.
    """
    with store.transaction() as session:
        head = session.scalars(select(AuditHead)).one()
        rows, is_known = max(head.rows - (latest or head.rows), 0), not known_head
        previous = session.scalar(select(AuditRow.hash).filter_by(number=rows)) or ""
        # Rows that others append meanwhile are beyond this head.
        for row in session.scalars(
            select(AuditRow).where(AuditRow.number.between(rows + 1, head.rows)).order_by(AuditRow.number)
        ).yield_per(5000):
            if row.number != rows + 1:
                return Verification(rows, previous, f"Row {rows + 1} has been removed.")
            if row.hash != _hash(previous, row):
                return Verification(rows, previous, f"Row {row.number} has been changed.")
            rows, previous, is_known = row.number, row.hash, is_known or row.hash == known_head
    if (rows, previous) != (head.rows, head.hash):
        return Verification(
            rows, previous, f"The chain should end at row {head.rows}, but has been cut or changed."
        )
    return Verification(
        rows, previous, None if is_known else "The chain does not hold the head that you gave."
    )


def _hash(previous: str, row: AuditRow) -> str:
    fields = [
        previous,
        row.number,
        row.created_at.isoformat(),
        row.actor,
        row.event,
        row.book_id,
        row.client_key,
        row.detail,
    ]
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()
