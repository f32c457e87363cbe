"""Decide which client each uploaded row belongs to. A file's name is never evidence."""

import re
from pathlib import Path

import pandas as pd
from sqlalchemy.orm import Session

from pipeline import sql
from pipeline.store.records import Client, ClientDetail
from pipeline.store.roster import client_keys, details, insert_rows, new_key

# Banks print only the last few digits of many cards and accounts, and two people can share those.
IDENTIFYING_DIGITS = 6


def holders(folder: Path) -> pd.DataFrame:
    """The distinct pairs of client id and account in the rows that intake wrote."""
    with sql.connect() as connection:
        rows = connection.read_parquet(str(folder / "rows.parquet"))
        return rows.select("client_id, account").distinct().order("ALL").df().astype("str")


def needs_owner(pairs: pd.DataFrame) -> bool:
    return not all(_account_number(account) for account in pairs.account[pairs.client_id.isna()])


class Enrolment:
    """The clients and details that some uploads bring, gathered to be saved with them."""

    def __init__(self, session: Session, book_id: str) -> None:
        self._book_id = book_id
        self._keys = client_keys(session, book_id)
        self._known = len(self._keys)
        self._accounts = {account: key for key, account in details(session, book_id, "account")}
        self._details: list[dict[str, object]] = []

    def enrol_table(self, table: pd.DataFrame, upload_id: str) -> list[int]:
        keys = [self._key(client_id) for client_id in table.client_id]
        for field in ("name", "manager"):
            for key, value in table[field].set_axis(keys).dropna().items():
                self._note(key, field, value, upload_id)
        return keys

    def enrol_owners(self, pairs: pd.DataFrame, owner: str | None, upload_id: str) -> pd.DataFrame:
        """`pairs` with each one's key: from its client id, else the stated owner, else its account."""
        keys = []
        for client_id, account in zip(pairs.client_id.fillna(owner or ""), pairs.account, strict=True):
            number = _account_number(account)
            key = self._key(client_id) if client_id else self._accounts.get(number) or self._key(account)
            if number and self._accounts.get(number) != key:
                self._accounts[number] = key
                self._note(key, "account", number, upload_id)
            keys.append(key)
        return pairs.assign(client=pd.array(keys, "int64"))

    def save(self, session: Session) -> None:
        new = list(self._keys.items())[self._known :]
        insert_rows(
            session, Client, ({"book_id": self._book_id, "client_id": id_, "key": key} for id_, key in new)
        )
        insert_rows(session, ClientDetail, self._details)

    def _key(self, client_id: str) -> int:
        return self._keys.setdefault(client_id, new_key())

    def _note(self, key: int, field: str, value: str, upload_id: str) -> None:
        self._details.append({"client_key": key, "field": field, "value": value, "upload_id": upload_id})


def _account_number(account: object) -> str:
    """The account without its spacing, or "" if it does not identify anyone."""
    number = re.sub(r"[\W_]", "", account).upper() if isinstance(account, str) else ""
    return number if sum(map(str.isdigit, number)) >= IDENTIFYING_DIGITS else ""
