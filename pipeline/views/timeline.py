"""A client's history across uploads and runs."""

from typing import Any

import pandas as pd
import pyarrow.parquet as pq
from sqlalchemy import select

from pipeline.concerns.history import EVENT
from pipeline.store.checksums import verified
from pipeline.store.kinds import HOLDS, OUTCOMES
from pipeline.store.moves import all_keys_of, current_key
from pipeline.store.notes import client_notes
from pipeline.store.records import ClientNote, Correction, Run, Upload
from pipeline.store.uploads import book_uploads
from pipeline.views.client import ClientView
from pipeline.views.masking import copy_of
from pipeline.views.run_view import RunView


def client_uploads(client: ClientView) -> list[tuple[Upload, dict[str, Any]]]:
    """Each upload that has the client, undone ones too, with their rows, first and last. Oldest first."""
    store = client.view.store
    with store.transaction() as session:
        only = [("client", "in", all_keys_of(session, client.view.book.id, client.key))]
        uploads = book_uploads(session, client.view.book.id, undone_too=True)
    return [
        (upload, member)
        for upload in client.view.mask.records(uploads)
        for member in pq.read_table(verified(store, upload, "members.parquet"), filters=only).to_pylist()
    ]


def client_corrections(client: ClientView) -> list[Correction]:
    """Undone ones too. Those for the whole book are not theirs."""
    view = client.view
    with view.store.transaction() as session:
        key = current_key(session, view.book.id, client.key)
        return view.mask.withheld(session.scalars(select(Correction).filter_by(client_key=key)))


def concern_changes(client: ClientView) -> pd.DataFrame:
    """Each time a run raised one of the client's concerns, found it worse or found it resolved."""
    return concern_history(client.view.of_client(client.key))


def concern_history(view: RunView) -> pd.DataFrame:
    """The oldest run's first. `run_at` is its record's time, for as long as it has one."""
    rows = view.query("FROM history WHERE state != $event ORDER BY run", event=EVENT)
    with view.store.transaction() as session:
        times = dict(
            session.execute(select(Run.number, Run.created_at).filter_by(book_id=view.book.id)).all()
        )
    return rows.assign(run_at=pd.to_datetime(rows.run.map(times)).fillna(rows.run_at))


def notes_on(client: ClientView) -> list[ClientNote]:
    """A manager learns whether a decision was upheld, but not what compliance said of it."""
    with client.view.store.transaction() as session:
        notes = [
            note
            for note in client_notes(session, current_key(session, client.view.book.id, client.key))
            if client.shows_holds or note.kind not in HOLDS
        ]
    if not client.view.viewer.oversees:
        notes = [copy_of(note, text="") if note.kind in OUTCOMES else note for note in notes]
    return client.view.mask.records(notes)
