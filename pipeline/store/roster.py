"""Who is in a book: real ids, names, managers and accounts, each tied to a random key."""

import secrets
from collections.abc import Collection, Iterable, Mapping

import pandas as pd
from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from pipeline.core.steps import KEY_BITS
from pipeline.store.client_details import PLACE, is_out_of_force
from pipeline.store.home import Store
from pipeline.store.managers import client_managers
from pipeline.store.moves import merged_clients
from pipeline.store.records import Client, ClientDetail, Run, UnfinishedErasure, Upload


def load_roster(store: Store, book_id: str, run: Run | None = None) -> pd.DataFrame:
    """client_id, name and manager, by key: as they now stand, or from the client tables of a run."""
    with store.transaction() as session:
        roster = client_ids(session, book_id).to_frame()
        tables = table_ids(session, book_id, run) if run else None
        merged = merged_clients(session, book_id, run.moves if run else None)
        roster["name"] = pd.Series(client_names(session, book_id, tables, merged), dtype="str")
        roster["manager"] = pd.Series(client_managers(session, book_id, tables, merged), dtype="str")
        hidden = [each.client_key for each in unfinished_erasures(session, book_id)]
    return roster.drop(hidden, errors="ignore").rename_axis("client").sort_index()


def unfinished_erasures(session: Session, book_id: str) -> list[UnfinishedErasure]:
    return list(session.scalars(select(UnfinishedErasure).filter_by(book_id=book_id)))


def client_names(
    session: Session,
    book_id: str,
    tables: Collection[str] | None = None,
    merged: Mapping[int, int] | None = None,
) -> dict[int, str]:
    """`tables` and `merged` are by default the client tables and the merges that are now in force."""
    names = dict(details(session, book_id, "name", tables))
    merged = merged_clients(session, book_id) if merged is None else merged
    return {survivor: names[key] for key, survivor in merged.items() if key in names} | names


def table_ids(session: Session, book_id: str, run: Run | None = None) -> frozenset[str]:
    """A run's client tables; or by default, those in force."""
    tables = select(Upload.id).filter_by(book_id=book_id, kind="clients")
    if run is None:
        return frozenset(session.scalars(tables.filter_by(undone_at=None)))
    return frozenset(session.scalars(tables)).intersection(run.upload_ids)


def client_ids(session: Session, book_id: str) -> pd.Series:
    keys = client_keys(session, book_id)
    return pd.Series(list(keys), pd.Index(keys.values(), "int64"), "str", "client_id")


def client_keys(session: Session, book_id: str) -> dict[str, int]:
    rows = session.connection().execute(select(Client.client_id, Client.key).where(Client.book_id == book_id))
    return dict(rows.all())


def details(
    session: Session, book_id: str, field: str, upload_ids: Collection[str] | None = None
) -> list[tuple[int, str]]:
    """Keys and values, oldest first: from these uploads, or by default from those in force."""
    rows = session.connection().execute(
        select(ClientDetail.client_key, ClientDetail.value)
        .join(Client)
        .outerjoin(Upload, Upload.id == ClientDetail.upload_id)
        .where(Client.book_id == book_id, ClientDetail.field == field, ~is_out_of_force(upload_ids))
        .order_by(PLACE)
    )
    return list(rows.all())


def new_key() -> int:
    return secrets.randbits(KEY_BITS)


def insert_rows(
    session: Session, table: type[Client | ClientDetail], rows: Iterable[dict[str, object]]
) -> None:
    if rows := list(rows):
        session.connection().execute(insert(table), rows)
