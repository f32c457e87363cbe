"""Names and managers from client tables. A nightly table says much the same each time, so only changes are stored."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from sqlalchemy import ColumnElement, func, insert, select
from sqlalchemy.orm import Session

from pipeline.store.checksums import verified
from pipeline.store.home import Store
from pipeline.store.records import Client, ClientDetail, Upload
from pipeline.uploads.files import MEMBERS

FROM_TABLES = ("name", "manager")
PLACE = func.coalesce(ClientDetail.copy_of, ClientDetail.id)  # Among a client's details, oldest first.


def is_out_of_force(upload_ids: Collection[str] | None) -> ColumnElement[bool]:
    """Whether a detail's upload is not among these; or by default, is undone."""
    if upload_ids is None:
        return Upload.undone_at.is_not(None)
    return Upload.id.is_not(None) & Upload.id.not_in(upload_ids)


def last_stated(session: Session, book_id: str, field: str) -> dict[int, str]:
    """What a client table last said of each client, where that is in force."""
    latest = _statements(session, book_id, field).drop_duplicates("client", keep="last")
    latest = latest[latest.stands]
    return dict(zip(latest.client.tolist(), latest.value.tolist(), strict=True))


def keep_repeated_details(store: Store, session: Session, book_id: str) -> None:
    """After an undo or a restore: a value whose table is undone passes to one in force that gave it again."""
    session.flush()
    in_force = (
        select(Upload).filter_by(book_id=book_id, kind="clients", undone_at=None).order_by(Upload.number)
    )
    for field in FROM_TABLES:
        stated = _statements(session, book_id, field)
        lost = stated.assign(changed_at=stated.groupby("client").number.shift(-1).fillna(np.inf))[
            ~stated.stands
        ]
        for table in session.scalars(in_force).all():
            if not (may_repeat := (lost.number < table.number) & (table.number < lost.changed_at)).any():
                continue
            members = pd.read_parquet(verified(store, table, MEMBERS))
            gave = members.client[members[f"gave_{field}"]]
            if len(found := lost[may_repeat & lost.client.isin(gave)]):
                copies = found[["client", "value", "place"]].set_axis(
                    ["client_key", "value", "copy_of"], axis=1
                )
                session.execute(
                    insert(ClientDetail), copies.assign(field=field, upload_id=table.id).to_dict("records")
                )
                lost = lost.drop(found.index)


def _statements(session: Session, book_id: str, field: str) -> pd.DataFrame:
    """Oldest first: client, value, its place, the number of the table that first gave it, and whether it stands."""
    rows = session.connection().execute(
        select(ClientDetail.client_key, ClientDetail.value, PLACE, Upload.number, Upload.undone_at.is_(None))
        .join(Client)
        .join(Upload, Upload.id == ClientDetail.upload_id)
        .where(Client.book_id == book_id, ClientDetail.field == field)
        .order_by(PLACE, ClientDetail.id)
    )
    found = pd.DataFrame(list(map(tuple, rows)), columns=["client", "value", "place", "number", "stands"])
    found = found.astype({"client": "int64", "place": "int64", "number": float, "stands": bool})
    return found.assign(stands=found.place.isin(found.place[found.stands])).drop_duplicates("place")
