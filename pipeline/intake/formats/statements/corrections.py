"""Entries that change or repeat others in the same file. `pipeline.uploads.corrections` does it between files."""

import re
from collections import defaultdict
from decimal import Decimal

from pipeline.core.activity import BESIDE, Activity
from pipeline.core.recalls import Recalled
from pipeline.intake.formats.statements.model import BOOKED, CANCELLED, RECALLED, Line, Statement

NO_DATE = "1980-01-01"  # Plaid dates no removal, and every row needs a day.


def removal(of: str, date: str = "", is_investment: bool = False) -> Line:
    """It is kept, with no id and no money, since the entry may be in another file too."""
    return Line(
        date, Decimal(), f"Removal of {of}", corrects=of, activity=Activity.FEE if is_investment else ""
    )


def as_correction(lines: list[Line], of: str, is_deletion: bool) -> list[Line]:
    """One entry's lines, which replace or delete the entry `of`."""
    if is_deletion or lines[0].status != BOOKED:
        return [removal(of, lines[0].date, bool(lines[0].activity))]
    for line in lines:
        line.id, line.corrects = line.id or of, of
    return lines


def cancel_corrected(statements: list[Statement]) -> None:
    """In any order, except that the last of several versions under one id counts."""
    corrections = [(each, line) for each in statements for line in each.lines if line.corrects]
    if not corrections:
        return
    entries: dict[str, list[tuple[Statement, Line]]] = defaultdict(list)
    for each in statements:
        for line in each.lines:
            for known_as in (re.sub(BESIDE, "", line.id), f"{line.id} on {line.date}"):
                entries[known_as].append((each, line))
    for statement, line in reversed(corrections):
        if line.status == CANCELLED or line.id != re.sub(BESIDE, "", line.id):
            continue
        for holder, other in entries[line.corrects]:
            is_own = other is line or (
                line.corrects == line.id != other.id and holder is statement and other.corrects
            )
            if not is_own and statement.account in ("", holder.account) and other.status != CANCELLED:
                other.status = CANCELLED
                if other.corrects not in ("", line.corrects):  # What it corrected stays wrong.
                    holder.lines.append(removal(other.corrects, other.date, bool(other.activity)))
                    for its_holder, first in entries[other.corrects]:
                        if its_holder.account == holder.account:
                            first.status = CANCELLED


def cancel_recalled(statements: list[Statement]) -> list[tuple[Statement, Line]]:
    """Money that was paid in and taken back is neither income nor spending.

    Returns a removal for each reversal's statement, since other files may have the credit.
    """
    recalls = [(each, line) for each in statements for line in each.lines if line.status == RECALLED]
    if not recalls:
        return []
    paid_in, removals = _by_amount(statements), []
    for statement, recall in recalls:
        alike = [line for line in paid_in[statement.account, -recall.moved] if line.status == BOOKED]
        same_payer = [line for line in alike if line.merchant == recall.merchant]
        # A reversal may name nobody, or the bank.
        others = [line for line in alike if len(alike) == 1 or not (line.merchant and recall.merchant)]
        undone = [line for line in same_payer or others if line.date <= recall.date] or same_payer
        if credit := max(undone, key=lambda line: line.date, default=None):
            credit.status = RECALLED
        named = Recalled(float(-recall.moved), credit.date if credit else "", (credit or recall).merchant)
        removals.append((statement, Line(recall.date, Decimal(), "Removal of a credit", corrects=str(named))))
    return removals


def merge_advices(statements: list[Statement]) -> None:
    """An entry that is both advised and booked counts once, in the parts that the advice gives it."""
    finals = [each for each in statements if not each.is_advice]
    if len(finals) in (0, len(statements)):
        return
    booked, parts = _by_amount(finals), {}
    for advice in (each for each in statements if each.is_advice):
        entries: dict[object, list[Line]] = defaultdict(list)
        for line in advice.lines:
            entries[line.corrects or line.id or id(line)].append(line)
        advice.lines = []
        for lines in entries.values():
            if whole := _take(booked, advice.account, lines):
                parts[id(whole)] = (
                    lines if len(lines) > 1 or not (whole.merchant or whole.description) else [whole]
                )
            elif left := [line for line in lines if not _take(booked, advice.account, [line])]:
                advice.lines += left
                continue
            advice.opening = advice.closing = None  # They take in what it no longer has.
    for statement in finals:
        statement.lines = [part for line in statement.lines for part in parts.get(id(line), [line])]


def _take(booked: dict[tuple[str, Decimal], list[Line]], account: str, lines: list[Line]) -> Line | None:
    """The booked entry that these lines advise."""
    first, alike = lines[0], booked[account, sum((line.moved for line in lines), Decimal())]
    for at, line in sorted(enumerate(alike), key=lambda each: each[1].date != first.date):
        is_same = line.id == first.id or first.id.startswith(f"{line.id}/")
        is_reference = any(map(str.isdigit, line.id))  # and not "NONREF"
        if (is_same and is_reference and line.date[:7] == first.date[:7]) or (
            line.date == first.date and (is_same or not (line.id and first.id))
        ):
            return alike.pop(at)
    return None


def _by_amount(statements: list[Statement]) -> dict[tuple[str, Decimal], list[Line]]:
    found = defaultdict(list)
    for statement in statements:
        for line in statement.lines:
            if line.moved:
                found[statement.account, line.moved].append(line)
    return found
