"""Say which account a portfolio's file is, where it names none. Two brokers' holdings must not replace each other."""

import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core import formats
from pipeline.core.activity import Activity
from pipeline.core.sql import parquet
from pipeline.services.uploads.accounts import is_numbered, unused_name
from pipeline.services.uploads.choices import ask_which_account
from pipeline.services.uploads.read_files import ReadFile
from pipeline.store.book_rows import BookRows
from pipeline.uploads.files import ROWS, all_rows
from pipeline.uploads.moves import FIRST_ACCOUNT, survivors, with_moves

SAME_SHARE = 0.5  # Of the holdings' value, in securities that an account has had, for them to be its own.
_NAMES = ["isin", "symbol", "security"]
_COLUMNS = f"date, activity = '{Activity.HOLDING}' AS is_held, value, upper(COLUMNS({_NAMES})::VARCHAR)"


def portfolio_account(
    sql: DuckDBPyConnection, book: BookRows, file: ReadFile, key: int, fingerprint: str
) -> str | None:
    """None for the client's first."""
    known = unnamed_portfolios(sql, book, key, fingerprint)
    new = sql.sql(f"SELECT {_COLUMNS} FROM {parquet([file.folder / ROWS])} WHERE activity NOT NULL").df()
    # Activity adds to whatever is there, and only holdings take the place of others.
    is_at_odds = new.is_held.any() and any(rows.is_held.any() for rows in known.values())
    if len(known) < 2 and not is_at_odds:
        return next(iter(known), None)
    fitting = [name for name, rows in known.items() if shares_securities(new, rows)]
    if len(fitting) == 1:
        return fitting[0]
    unused = unused_name(known)
    if file.is_labelled:  # `analyse` cannot ask.
        return next(iter(fitting), unused)
    found = f"{file.name} names no account, and its securities do not show which it is."
    described = {name: _in_brief(rows, file.reading.currency) for name, rows in known.items()}
    raise ask_which_account(found, described, unused, _in_brief(new, file.reading.currency))


def unnamed_portfolios(
    sql: DuckDBPyConnection, book: BookRows, key: int, fingerprint: str | None = None
) -> dict[str, pd.DataFrame]:
    """The rows in force of each account that we named. An earlier reading of the same file is no evidence."""
    key = survivors(book.moves).get(key, key)
    others = [
        n for n, upload in book.records.items() if upload.fingerprint != fingerprint and n not in book.undone
    ]
    if not (uploads := book.holding({key}, others)):
        return {}
    rows = sql.execute(
        f"""SELECT coalesce(account, ?) AS account, {_COLUMNS}
        FROM {with_moves(sql, all_rows(uploads), book.moves)} WHERE client = ? AND activity NOT NULL""",
        [FIRST_ACCOUNT, key],
    ).df()
    return {str(name): own for name, own in rows.groupby("account") if is_numbered(str(name))}


def shares_securities(new: pd.DataFrame, known: pd.DataFrame) -> bool:
    """Holdings go by their value, and activity by any security. Every account has cash."""
    if new.is_held.any() and known.is_held.any():  # Other activity may be the second broker's.
        last = known.date[known.is_held].max()
        known = known[known.is_held | known.date.between(last, new.date.max(), "right")]
    new = new[new[_NAMES].notna().any(axis=1) & (new.security != "CASH")]
    is_known = new[_NAMES].isin(set(known[_NAMES].stack().dropna())).any(axis=1)
    value = new.value.abs().where(new.is_held)
    return bool(
        value[is_known].sum() >= SAME_SHARE * value.sum() if value.sum() else is_known.any() or new.empty
    )


def _in_brief(rows: pd.DataFrame, currency: str | None) -> list[str]:
    held = rows[rows.is_held]
    value = formats.money(held.value[held.date == held.date.max()].sum(), currency) if len(held) else ""
    return [formats.period(rows.date.min().date(), rows.date.max().date()), value]
