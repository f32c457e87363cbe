"""What a restore must not undo: erasures, legal holds, accounts, and the audit trail since the backup."""

from pathlib import Path

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.store.kinds import HOLDS
from pipeline.store.moves import all_keys_of
from pipeline.store.records import AuditHead, AuditRow, Client, ClientNote, Erasure, User, now


def carry_erasures(live: Session, staged: Session) -> None:
    for erasure in live.scalars(select(Erasure)):
        staged.merge(erasure)


def carry_accounts(live: Session, staged: Session) -> None:
    """Whole, since an old role or password is as unsafe as an account that is enabled again."""
    for user in live.scalars(select(User)):
        staged.merge(user)


def carry_holds(live: Session, staged: Session) -> None:
    holds = select(ClientNote).where(ClientNote.kind.in_(HOLDS)).order_by(ClientNote.id)
    known_until = {note.client_key: note.created_at for note in staged.scalars(holds)}
    for note in live.scalars(holds):
        fields = {field: getattr(note, field) for field in ("book_id", "kind", "text", "actor", "created_at")}
        # Clients who have been merged since are still apart in the backup.
        for key in all_keys_of(live, note.book_id, note.client_key):
            is_later = key not in known_until or note.created_at > known_until[key]
            if is_later and staged.get(Client, key) is not None:
                staged.add(ClientNote(client_key=key, **fields))


def carry_trail(live: Session, staged: Session, home: Path) -> None:
    head = staged.scalars(select(AuditHead)).one()
    if live.scalar(select(AuditRow.hash).filter_by(number=head.rows)) == head.hash:
        for row in live.scalars(select(AuditRow).where(AuditRow.number > head.rows)):
            staged.merge(row)
        staged.merge(live.scalars(select(AuditHead)).one())
    elif len(trail := pd.read_sql(select(AuditRow), live.connection())):
        # The backup is of another history, so the two chains cannot be joined.
        trail.to_csv(home / f"audit-until-{now():%Y%m%d-%H%M%S}.csv", index=False)
