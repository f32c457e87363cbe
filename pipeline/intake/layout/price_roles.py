"""Tells closing prices from other files, and guesses their columns."""

import re

import numpy as np

from pipeline.intake.layout.columns import Columns
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.header_words import TELLING_ROLES
from pipeline.intake.values.numbers import likelier_decimal, read_numbers
from pipeline.intake.values.words import EXACT, rank

ISIN = r"\b[A-Z]{2}[A-Z\d]{9}\d\b"
IDENTIFIERS = ("quoted_isin", "quoted_symbol", "quoted_name")  # The surest first.
JUDGED_COLUMNS = 20  # Of a wide file, which can have thousands.
USUAL_MOVE = 0.1  # From row to row, a price moves by less than this, and spending by more.


def is_prices(table: Table) -> bool:
    return bool(table.header.cells) and (_is_long(table) or _is_wide(table))


def guess_price_columns(table: Table, chosen: dict[str, str]) -> dict[str, str]:
    """With no price column, each column but the date is an instrument."""
    columns = Columns(table.profiles[:JUDGED_COLUMNS], chosen)
    columns.take("date", lambda p: p.dated > 0.6)
    columns.take_first("date", lambda p: p.is_plainly_dates)
    for words in ("close", "quote"):
        columns.take("price", lambda p: p.numeric > 0.6, words)
    if "price" in columns.found and columns.wants("instrument"):
        named = [p for words in IDENTIFIERS for p in columns.named(words, lambda p: bool(p.filled))]
        columns.give("instrument", next(iter(named or filter(_could_name, columns.free)), None))
    return {role: profile.header for role, profile in columns.found.items()} | chosen


def _could_name(profile: ColumnProfile) -> bool:
    return profile.is_text and not rank(profile.header, "currency") and not rank(profile.header, "venue")


def _is_long(table: Table) -> bool:
    """A shopping list has a "Price" too, so either that or the instrument must be a market's word."""

    def has(headers: list[str], *roles: str) -> bool:
        return any(rank(header, role) > EXACT for header in headers for role in roles)

    others = [header for header in table.headers if not has([header], "close", "quote")]
    if has(others, "client", "account", "amount", "debit", "credit", "balance") or any(
        rank(header, "position") for header in others
    ):
        return False
    if has(table.headers, "close"):
        return True
    if not (has(table.headers, "quote") and has(others, "quoted_isin", "quoted_symbol", "investment")):
        return False
    # Any other figure could be a quantity, in a word that is not known.
    unknown = (h for h in others if not any(rank(h, role) for role in ("date", "market_data", *IDENTIFIERS)))
    return all(table.profile(header).numeric < 0.5 for header in unknown)


def _is_wide(table: Table) -> bool:
    """Dates, and beside them only figures that move as prices do, under headers that are no bank's."""
    names = table.headers[1:][:JUDGED_COLUMNS]
    known = sum(any(rank(name, role) > EXACT for role in (*TELLING_ROLES, "position")) for name in names)
    if not names or known > len(names) / 10:
        return False
    rows = list(table.records.values())
    cells = TextColumn.of([cell for row in rows for cell in row[1 : len(names) + 1]])
    numbers = read_numbers(cells)
    values = numbers.values(likelier_decimal(numbers.votes))
    if (values > 0).sum() <= 0.95 * cells.matches(r"[1-9]|\w{5}").sum():
        return False
    days = ColumnProfile(table.headers[0], [row[0] for row in rows])
    if days.distinct < 0.9 * len(days.filled) or not (
        days.is_plainly_dates or (rank(days.header, "date") and days.dated > 0.6)
    ):
        return False
    moves = np.abs(np.diff(np.log(np.where(values > 0, values, np.nan)).reshape(len(rows), -1), axis=0))
    if np.isfinite(moves).sum() < 4:  # One night's prices.
        return all(re.search(ISIN, name) or re.fullmatch(r"[A-Z\d.:^-]{1,12}", name) for name in names)
    is_alone = len(names) == 1 and not re.search(rf"{ISIN}|^[A-Z\d.:^-]{{1,12}}$", names[0])
    return not is_alone and bool(np.nanmedian(moves) < USUAL_MOVE)
