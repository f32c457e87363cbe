"""Reads a PDF into statements, one for each account in it, or says why it cannot."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from pipeline.core.errors import InputError
from pipeline.intake.formats.pdf.accounts import Account, Proved, Unproved
from pipeline.intake.formats.pdf.dates import Period, read_days
from pipeline.intake.formats.pdf.entries import Entry, Scan
from pipeline.intake.formats.pdf.stated import check_pages
from pipeline.intake.formats.pdf.text import read_pages, text_of
from pipeline.intake.formats.pdf.tokens import Row, digits_in, tokenise
from pipeline.intake.formats.statements.model import Line, Statement
from pipeline.intake.values.currencies import SHARED, WORDLIKE, codes, currency_in
from pipeline.intake.values.dates import looks_like_period, to_day
from pipeline.intake.values.words import says

ACCOUNT_NUMBER = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b|[*Xx\d][-*Xx\d ]*\d{3}\b")
QUIET_SHARE = 0.15  # of a period, which can pass at either end with no rows
OTHER_FORMATS = "Add the whole statement, or a CSV, OFX or camt file from the bank."


def read_pdf(content: bytes, name: str) -> list[Statement]:
    pages = read_pages(content, name)
    lines = [line for page in pages for line in page]
    digits = digits_in("  ".join(text_of(phrase) for line in lines for phrase in line.phrases))
    scan = Scan([tokenise(line, digits) for line in lines]).read()
    if not scan.entries or not (scan.stated or scan.header):
        raise InputError(
            f"{name} is a PDF, but not a bank or card statement: it has no table of dated amounts."
        )
    numbered = check_pages(pages, scan.entries[0].page, name)
    statements: list[Statement] = []
    try:
        for account, titles in _accounts(scan):
            statement = _statement(account, account.prove(), titles, scan, numbered)
            same = [each for each in statements if each.account == statement.account]
            if same and statement.opening not in [each.closing for each in same]:
                statement.account = f"{statement.account} ({len(statements) + 1})".strip()
            statements.append(statement)
    except Unproved as reason:
        raise InputError(f"{name} {reason}. {OTHER_FORMATS}") from None
    return statements


def _accounts(scan: Scan) -> Iterator[tuple[Account, dict[int, Row]]]:
    """Another account, or another month, starts where a new opening balance stands between entries."""
    starts = [0]
    opened: set[Decimal] = set()
    for each in (s for s in scan.stated if s.label == "opening" and s.place < scan.entries[-1].place):
        follows_rows = any(starts[-1] <= entry.place < each.place for entry in scan.entries)
        if follows_rows and each.figure.value not in opened:
            starts.append(each.place)
            opened = set()
        opened.add(each.figure.value)
    since = 0
    for start, end in zip(starts, [*starts[1:], len(scan.rows)], strict=True):
        entries = [entry for entry in scan.entries if start <= entry.place < end]
        titles = {place: row for place, row in scan.titles.items() if since <= place < end}
        is_card = any(says(row.text, "of_cards") for row in titles.values())
        yield Account(entries, [each for each in scan.stated if start <= each.place < end], is_card), titles
        since = entries[-1].place


def _statement(
    account: Account, proved: Proved, titles: dict[int, Row], scan: Scan, numbered: tuple[bool, bool]
) -> Statement:
    moved = [(entry, amount) for entry, amount in zip(account.entries, proved.amounts, strict=True) if amount]
    if not moved:
        return Statement()
    entries = [entry for entry, _ in moved]
    days, period = _days(
        entries, [*titles.values(), *(row for n, row in scan.titles.items() if n not in titles)]
    )
    if proved.opening is not None:
        _check_ends(account, proved, days, period, numbered[:: -1 if proved.is_newest_first else 1])
    above = [row for place, row in titles.items() if place < entries[0].place]
    lines = [
        Line(day, amount, " ".join(filter(None, entry.texts)))
        for day, (entry, amount) in zip(days, moved, strict=True)
    ]
    return Statement(
        account=_account_number(above),
        currency=_currency(account, [*above, *scan.titles.values()]),
        lines=lines[:: -1 if proved.is_newest_first else 1],
        opening=proved.opening,
        closing=proved.closing,
        meets_totals=proved.opening is None,
    )


def _days(entries: list[Entry], titles: list[Row]) -> tuple[list[str], Period | None]:
    """Of two columns of dates, the earlier is the day of purchase."""
    first, period = read_days([entry.dates[0] for entry in entries], titles)
    if all(len(entry.dates) == 1 for entry in entries):
        return first, period
    second, _ = read_days([entry.dates[:2][-1] for entry in entries], titles)
    earlier = sum(b < a for a, b in zip(first, second, strict=True))
    return (second if earlier > len(entries) / 3 else first), period


def _check_ends(
    account: Account, proved: Proved, days: list[str], period: Period | None, numbered: tuple[bool, ...]
) -> None:
    """A balance that is carried from page to page would still add up with a page lost from either end."""
    for label, is_numbered, end in zip(("opening", "closing"), numbered, (0, 1), strict=True):
        balance = abs((proved.closing if end else proved.opening) or 0)
        if is_numbered or account.figures(label) or balance in [f.value for f in account.figures("balance")]:
            continue
        day = to_day(date.fromisoformat(max(days) if end else min(days))) if period else 0
        if not period or abs(period[end] - day) > QUIET_SHARE * (period[1] - period[0]):
            page = account.entries[-end].page
            raise Unproved(
                f"may lack a page {'after' if end else 'before'} page {page}: "
                f"it has no {label} balance, and neither page numbers nor dates show that it is whole"
            )


def _account_number(above: list[Row]) -> str:
    """The last to be named, since a summary of all accounts can come first."""
    for row in reversed(above):
        cells = [token.text for token in row.of("text")]
        for n, cell in enumerate(cells):
            if label := re.search(
                r"(?i)\b(account|card|iban|konto|compte|rekening|cuenta|conto)\D{0,20}?(?=[*x•]{2}|[A-Z]{2}\d|\d|$)",
                cell,
            ):
                rest = " ".join([cell[label.end() :], *cells[n + 1 : n + 2] * (not cell[label.end() :])])
                if (number := ACCOUNT_NUMBER.search(rest)) and not looks_like_period(number[0]):
                    return number[0]
    return ""


def _currency(account: Account, titles: list[Row]) -> str:
    """That of its balances and amounts, or else of its headers, or else the one that its titles name most."""
    named = Counter(
        word
        for row in titles
        for word in re.findall(r"\b[A-Z]{3}\b|[£€$¥]", row.text)
        if word not in WORDLIKE
    )
    mentioned = [currency_in(word) for word, _ in named.most_common() if word in codes() or len(word) == 1]
    header = account.entries[0].header
    for found in (
        [currency_in(each.figure.text) for each in account.stated],
        [currency_in(cell.text) for cell, role in reversed(header.cells) if role] if header else [],
        [currency_in(entry.figures[-1][0].text) for entry in account.entries],
        mentioned[:1],
    ):
        for currency, _ in Counter(filter(None, found)).most_common(1):
            return next((code for code in mentioned if code in SHARED.get(currency, ())), currency)
    return ""
