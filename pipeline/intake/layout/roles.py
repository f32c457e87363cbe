"""Guesses what each column of a transactions file is, from its header and then from its cells."""

import re

import numpy as np

from pipeline.intake.formats.grid import HEAD_ROWS
from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.money_roles import guess_money, is_money, take_money
from pipeline.intake.layout.payee_roles import may_name_party
from pipeline.intake.layout.profiles import IBAN, ColumnProfile
from pipeline.intake.model import DatedBy
from pipeline.intake.values.dates import NO_DAY
from pipeline.intake.values.numbers import IN, OUT
from pipeline.intake.values.payees import WORD
from pipeline.intake.values.signs import direction_of
from pipeline.intake.values.words import EXACT, cell_pattern, fold, rank, rules_out, says


def dated_by(header: str) -> DatedBy:
    if rank(header, "posting_date") and rank(header, "date") < EXACT:
        return "posting"
    return "purchase" if rank(header, "date") > rank("date", "date") else "unknown"


def guess_by_header(columns: Columns) -> None:
    take_date(columns)
    columns.take("mcc", lambda p: p.numeric > 0.5 or not p.filled)
    columns.take("balance", is_money)
    take_money(columns)
    columns.take("client", lambda p: _is_client(p, columns))
    columns.take("category", lambda p: p.is_text or not p.filled)
    columns.take("payer", lambda p: p.is_text)
    _take_text(columns, "description")
    _take_text(columns, "merchant")
    columns.take("account", lambda p: _is_own_account(p, columns))
    columns.take("id", lambda p: identifies_rows(p, columns.found))
    if not {"client", "account"} & columns.found.keys():
        columns.take_first("account", lambda p: _groups_payments(p, columns.found))
    _take_status_and_direction(columns)


def take_date(columns: Columns) -> None:
    def mean_day(profile: ColumnProfile) -> float:
        days = profile.dates.readings[profile.dates.column.codes]
        return float(np.mean(max((order[order != NO_DAY] for order in days.T), key=len)))

    named = dict.fromkeys(columns.named("date") + columns.named("posting_date"))
    dated = [p for p in named if p.dated > 0.3 and p.fullness > 0.1 and not rank(p.header, "amount")]
    dated = [p for p in dated if p.numeric < 0.5 or p.dated > 0.8]
    # Of a booking and a value date, the earlier is nearer to the purchase.
    posted = sorted(
        (p for p in dated if dated_by(p.header) == "posting"), key=lambda p: (p.fullness < 0.8, mean_day(p))
    )
    columns.give("date", next((p for p in dated if p not in posted), next(iter(posted), None)))
    columns.give("posting_date", next((p for p in posted if p in columns.free), None))


def _is_client(profile: ColumnProfile, columns: Columns) -> bool:
    if rank(profile.header, "client") > EXACT:
        return bool(profile.filled) or len(profile.cells) > HEAD_ROWS / 2  # ids may start further down
    # On one account's statement, a "Customer reference" belongs to the payment.
    return profile.fullness > 0.9 and not ("reference" in fold(profile.header) and columns.named("account"))


def _take_text(columns: Columns, role: str) -> None:
    def names_client(profile: ColumnProfile) -> bool:
        owner = columns.found.get("client")
        if not owner or not rank(profile.header, "name"):
            return False
        return profile.pairs_with(owner) == owner.distinct < len(owner.cells)

    named = columns.named(role, lambda p: not names_client(p) and not p.is_plainly_dates)
    if any(_is_unnamed_payee(p) for p in columns.free if p not in named):
        named = [p for p in named if not rank(p.header, "notes")]
    telling = [p for p in named if p.fullness > 0.3 and p.is_text and p.distinct > min(2, len(p.cells) // 4)]
    others = sorted(named, key=lambda p: not p.is_text)
    if others and others[0].is_text and others[0].fullness > 0.9:  # better than the holder's notes
        telling = [p for p in telling if not rank(p.header, "notes")]
    if "description" in columns.found:  # better than the holder's own name on every row
        others = [p for p in others if p.is_text and p.distinct > 1]
    columns.give(role, next(iter(telling + others), None))


def _is_own_account(profile: ColumnProfile, columns: Columns) -> bool:
    """Statements often list the other party's account under a header as plain as "IBAN"."""
    if profile.fullness < 0.7 or profile.is_figures:
        return False
    if profile.share(cell_pattern("products")) > 0.5 and profile.share(r"\d{6}") < 0.5:
        return False  # "Current" and "Savings" are one person's accounts
    payee = columns.found.get("merchant")
    if profile.distinct == 1 or not payee:
        return True
    names_other_bank = any(
        re.search(r"\b(bic|blz)\b", fold(p.header)) and p.distinct > 1 for p in columns.free
    )
    if re.search("iban|konto", fold(profile.header)) and ("payer" in columns.found or names_other_bank):
        return False
    follows_payee = profile.pairs_with(payee) <= 1.25 * min(profile.distinct, payee.distinct)
    return not (follows_payee and profile.share(IBAN) > 0.5)


def _groups_payments(profile: ColumnProfile, found: Found) -> bool:
    """Whether a bare "Name" or "ID" is the client's: few values, each with payments to several merchants."""
    payee = found.get("merchant") or found.get("description")
    if not payee or fold(profile.header) not in ("id", "name") or profile.fullness < 0.9:
        return False
    return 1 < profile.distinct <= profile.pairs_with(payee) / 2


def identifies_rows(profile: ColumnProfile, found: Found) -> bool:
    """An id may come twice, but not for different payments."""
    others = [found[role].cells for role in ("date", "amount", "debit") if role in found]
    rows = {row for row in zip(profile.cells, *others, strict=True) if row[0]}
    return profile.distinct >= 0.8 * len(rows)


def _take_status_and_direction(columns: Columns) -> None:
    def states(profile: ColumnProfile) -> float:
        topics = ("completed", "pending", "failed")
        known = {cell for cell in set(profile.filled) if any(says(cell, topic) for topic in topics)}
        return sum(cell in known for cell in profile.filled) / max(len(profile.filled), 1)

    def directs(profile: ColumnProfile) -> float:
        marks = [direction_of(cell) for cell in profile.filled]
        share = sum(mark in (IN, OUT) for mark in marks) / len(profile.cells)
        if rank(profile.header, "direction"):
            return 2 * share
        if rules_out(profile.header, "direction"):
            return 0
        is_lettered = profile.share(r"^.$") > 0.5  # one letter could be a code for anything
        if profile.share("(?i)^[CD]R$") == 1 or (rank(profile.header, "kind") and not is_lettered):
            return share
        return share if share > 0.95 and {IN, OUT} <= set(marks) else 0

    columns.take("status", lambda p: states(p) or fold(p.header) != "state")
    few_valued = [p for p in columns.free if 0 < p.distinct <= 25 and p.numeric < 0.5]
    columns.give("status", next((p for p in few_valued if p.fullness > 0.9 and states(p) > 0.9), None))
    if "amount" in columns.found:
        best = max((p for p in few_valued if p in columns.free), key=directs, default=None)
        columns.give("direction", best if best and directs(best) else None)


def guess_by_content(columns: Columns, has_header: bool) -> None:
    """Fills the roles that no header named."""
    found = columns.found
    if "description" in found and columns.wants("merchant") and "description" not in columns.settled:
        found["merchant"] = found.pop("description")
    columns.take_first("date", lambda p: p.is_plainly_dates and not rules_out(p.header, "date"))
    # A column that is plainly named but unreadable is taken too, so that the error can quote it.
    columns.take("date", lambda p: rank(p.header, "date") > rank("day", "date"))
    wordy = max(filter(_could_name_payee, columns.free), key=_letters, default=None)
    if wordy and (wordy.distinct > 2 or not has_header):
        columns.give("merchant", wordy)
    if not {"amount", "debit", "credit"} & found.keys():
        columns.take("amount", lambda p: rank(p.header, "amount") > EXACT)
        guess_money(columns, has_header)
    if not has_header:
        columns.take_first("mcc", _looks_like_mcc)
        columns.take_first("account", _looks_like_accounts)
        _take_status_and_direction(columns)


def _could_name_payee(profile: ColumnProfile) -> bool:
    is_allowed = not rules_out(profile.header, "merchant") or "to" in fold(profile.header).split()
    return is_allowed and profile.is_text and profile.fullness > 0.5


def _is_unnamed_payee(profile: ColumnProfile) -> bool:
    is_named = rank(profile.header, "merchant") or not may_name_party(profile)
    return not is_named and _could_name_payee(profile) and profile.distinct > 2 and profile.share(WORD) > 0.8


def _letters(profile: ColumnProfile) -> int:
    return sum(map(str.isalpha, "".join(set(profile.filled))))


def _looks_like_mcc(profile: ColumnProfile) -> bool:
    return profile.share(r"^\d{4}$") == 1 and profile.share("^[457]") > 0.7 and profile.distinct > 2


def _looks_like_accounts(profile: ColumnProfile) -> bool:
    is_code = profile.share(r"^[-\w*]*\d[-\w*]*$") == 1 and not profile.is_plainly_dates
    return is_code and profile.fullness == 1 and profile.distinct < 0.8 * len(profile.cells)
