"""Say which account a statement is, where it or the earlier ones name none. That is stored with its rows."""

from collections import defaultdict

import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core import formats
from pipeline.core.sql import parquet
from pipeline.services.uploads.accounts import account_number, is_numbered, plain_account, unused_name
from pipeline.services.uploads.choices import ask_which_account
from pipeline.services.uploads.portfolio_accounts import portfolio_account
from pipeline.services.uploads.read_files import ReadFile
from pipeline.store.book_rows import BookRows
from pipeline.uploads.files import ROWS, all_rows
from pipeline.uploads.moves import FIRST_ACCOUNT, survivors, with_moves
from pipeline.uploads.statements import COLUMNS, Fit, Statement, best_fits

Accounts = dict[str, list[Statement]]


def statement_account(
    sql: DuckDBPyConnection, book: BookRows, file: ReadFile, pairs: pd.DataFrame, fingerprint: str
) -> str | None:
    """None where there is nothing to decide. `pairs` is the file's `client_accounts`, with their keys."""
    given = file.choices.account
    if pairs.account.notna().all():
        return _unnumbered_until_now(sql, book, file, pairs, fingerprint)
    if len(pairs) > 1:
        return given
    if file.reading.outline.is_portfolio:
        if given or pairs.client_id.notna().all():  # The firm's own feed names its clients.
            return given
        return portfolio_account(sql, book, file, int(pairs.client.iloc[0]), fingerprint)
    new = _statement(sql, file)
    if pairs.client_id.notna().all() and not new.has_balances:  # The firm's own feed.
        return given
    live, undone = statements_by_account(sql, book, int(pairs.client.iloc[0]), fingerprint)
    if not (live or undone):
        return given
    unused = unused_name(live | undone)
    if given:
        if known := [name for name in live if plain_account(name) == plain_account(given)]:
            return known[0]
        # Stored rows keep their account, so a second name for it would count its money twice.
        nameless = {name: live[name] for name in live if is_numbered(name) or account_number(name)}
        fit, names = best_fits(new, nameless)
        if fit != Fit.JOINS or is_numbered(given):
            return given
        found = f"{file.name} continues an account that the book has under another name than “{given}”."
    else:
        if not new.has_balances and not any(map(is_numbered, live.keys() - {FIRST_ACCOUNT})):
            is_apart = FIRST_ACCOUNT in live and not best_fits(new, {FIRST_ACCOUNT: live[FIRST_ACCOUNT]})[1]
            return unused if is_apart else None
        fit, names = best_fits(new, {name: live[name] + undone.get(name, []) for name in live})
        if fit == Fit.APART:  # It must still be in the right account if an upload is restored.
            gone = {name: undone[name] for name in undone.keys() - live if is_numbered(name)}
            return min(best_fits(new, gone)[1], default=unused)
        # With no balances in the book there is no cash to count twice.
        unproved = fit == Fit.POSSIBLE and not any(each.has_balances for name in names for each in live[name])
        named = [name for name in names if not account_number(name)]
        if unproved and named in ([], [FIRST_ACCOUNT]):
            return FIRST_ACCOUNT if named else unused
        if file.is_labelled or (fit > Fit.POSSIBLE and len(named or names) == 1):  # `analyse` cannot ask.
            return (named or names)[0]
        found = f"{file.name} names no account, and its balances do not show which it is."
    rows = {name: _in_brief(live[name], file.reading.currency) for name in names}
    raise ask_which_account(found, rows, unused, _in_brief([new], file.reading.currency))


def _unnumbered_until_now(
    sql: DuckDBPyConnection, book: BookRows, file: ReadFile, pairs: pd.DataFrame, fingerprint: str
) -> str | None:
    """The account that a numbered statement continues, if the book has it with no number. Its cash counts once."""
    if len(pairs) != 1 or file.reading.outline.is_portfolio:
        return None
    live, _ = statements_by_account(sql, book, int(pairs.client.iloc[0]), fingerprint)
    unnumbered = {name: live[name] for name in live if not account_number(name)}
    if not unnumbered or pairs.account.iloc[0] in live:
        return None
    fit, names = best_fits(new := _statement(sql, file), unnumbered)
    is_sure = fit == Fit.JOINS or (fit == Fit.LIKELY and new.has_balances and is_numbered(names[0]))
    return names[0] if is_sure and len(names) == 1 else None


def _statement(sql: DuckDBPyConnection, file: ReadFile) -> Statement:
    return Statement(sql.sql(f"SELECT {COLUMNS} FROM {parquet([file.folder / ROWS])}").df())


def statements_by_account(
    sql: DuckDBPyConnection, book: BookRows, key: int, fingerprint: str | None = None
) -> tuple[Accounts, Accounts]:
    """The client's statements in force and undone. An earlier reading of the same file is no evidence."""
    key = survivors(book.moves).get(key, key)
    live: Accounts = defaultdict(list)
    undone: Accounts = defaultdict(list)
    others = [number for number, upload in book.records.items() if upload.fingerprint != fingerprint]
    if uploads := book.holding({key}, others):
        rows = sql.execute(
            f"""SELECT upload, coalesce(account, ?) AS account, {COLUMNS}
            FROM {with_moves(sql, all_rows(uploads), book.moves)} WHERE client = ? AND activity IS NULL""",
            [FIRST_ACCOUNT, key],
        ).df()
        for (upload, account), own in rows.groupby(["upload", "account"]):
            (undone if upload in book.undone else live)[str(account)].append(Statement(own))
    return dict(live), dict(undone)


def _in_brief(statements: list[Statement], currency: str | None) -> list[str]:
    first, latest = min(each.first for each in statements), max(statements, key=lambda each: each.last)
    balance = formats.money(max(latest.closing), currency, exact=True) if latest.has_balances else ""
    return [formats.period(first.date(), latest.last.date()), balance]
