"""Account numbers, and whose accounts a file holds."""

import re
from collections.abc import Container
from itertools import count
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy.orm import Session

from pipeline.intake.layout.listed_accounts import LISTED_ACCOUNTS
from pipeline.store.roster import details, table_ids
from pipeline.uploads.moves import FIRST_ACCOUNT

# Banks print only the last few digits of many cards and accounts, and two people can share those.
IDENTIFYING_DIGITS = 6
WHOSE = ["client_id", "account"]
PAIRS = pa.schema(
    {
        "client_id": pa.string(),
        "account": pa.string(),
        "rows": pa.int64(),
        "first": pa.date32(),
        "last": pa.date32(),
    }
)
TOTALS = [("rows", "sum"), ("first", "min"), ("last", "max")]


def plain_account(account: object) -> str:
    """Without its spacing."""
    return re.sub(r"[\W_]", "", account).upper() if isinstance(account, str) else ""


def stored_name(account: str | None) -> str | None:
    return None if account == FIRST_ACCOUNT else account


def is_numbered(name: str) -> bool:
    """Whether the name is one of ours."""
    return bool(re.fullmatch(r"Account \d\d?", name))


def unused_name(taken: Container[str]) -> str:
    return next(name for n in count(1) if (name := f"Account {n}") not in taken)


def account_number(account: object) -> str:
    """The plain account, or "" if it does not identify anyone unless a client table lists it."""
    number = plain_account(account)
    return number if sum(map(str.isdigit, number)) >= IDENTIFYING_DIGITS else ""


def client_accounts(folder: Path) -> pd.DataFrame:
    """Each pair of client_id and account in what intake wrote, with its `rows` and its `first` and `last` date."""

    def grouped(rows: pa.Table, totals: list[tuple[str, str]]) -> pa.Table:
        pairs = rows.group_by(WHOSE, use_threads=False).aggregate(totals)
        return pairs.rename_columns(PAIRS.names).cast(PAIRS)

    found = [PAIRS.empty_table()]
    with pq.ParquetFile(folder / "rows.parquet", read_dictionary=WHOSE) as file:
        for rows in file.iter_batches(500_000, columns=[*WHOSE, "date"], use_threads=False):
            found.append(grouped(pa.table(rows), [("date", "count"), ("date", "min"), ("date", "max")]))
    return (
        grouped(pa.concat_tables(found), TOTALS).sort_by([(name, "ascending") for name in WHOSE]).to_pandas()
    )


def as_listed(number: str, listed: Container[str]) -> str:
    """A plain account as client tables list it, or "". A spreadsheet drops the zeros at its start."""
    return next((each for each in (number, number.lstrip("0")) if each in listed), "")


def listed_in_book(session: Session, book_id: str) -> set[str]:
    tables = table_ids(session, book_id)
    return {number for _, number in details(session, book_id, "account", tables)} if tables else set()


def accounts_by_row(table: pd.DataFrame) -> pd.Series:
    """The plain accounts that a client table lists, each under its row's label."""
    listed = table.get(LISTED_ACCOUNTS, pd.Series(dtype=object)).explode().dropna().map(plain_account)
    return listed[listed != ""]
