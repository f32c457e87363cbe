"""Guesses what each column of a transactions file is, from its header and then from its cells."""

import numpy as np

from pipeline.intake.columns import Columns, Found
from pipeline.intake.dates import NO_DAY
from pipeline.intake.grid import HEAD_ROWS
from pipeline.intake.model import DatedBy
from pipeline.intake.money_roles import guess_money, is_money, take_money
from pipeline.intake.numbers import IN, OUT
from pipeline.intake.profiles import Profile
from pipeline.intake.signs import direction_of
from pipeline.intake.words import EXACT, cell_pattern, fold, rank, rules_out, says


def dated_by(header: str) -> DatedBy:
    if rank(header, "posting_date") and rank(header, "date") < EXACT:
        return "posting"
    return "purchase" if rank(header, "date") > rank("date", "date") else "unknown"


def guess_by_header(columns: Columns) -> None:
    _take_date(columns)
    columns.take("mcc", lambda p: p.numeric > 0.5 or not p.filled)
    columns.take("balance", is_money)
    take_money(columns)
    columns.take("client", lambda p: p.filled or len(p.cells) > HEAD_ROWS / 2)  # ids may start further down
    columns.take("category", lambda p: p.is_text or not p.filled)
    columns.take("payer", lambda p: p.is_text)
    _take_text(columns, "description")
    _take_text(columns, "merchant")
    columns.take("account", lambda p: _is_own_account(p, columns))
    columns.take("id", lambda p: _identifies_rows(p, columns.found))
    if not {"client", "account"} & columns.found.keys():
        columns.give("account", next((p for p in columns.free if _groups_payments(p, columns.found)), None))
    _take_status_and_direction(columns)


def _take_date(columns: Columns) -> None:
    def merit(profile: Profile) -> tuple[bool, bool, float]:
        is_full = profile.fullness > 0.8
        if dated_by(profile.header) != "posting":
            return is_full, True, rank(profile.header, "date")
        # Of a booking and a value date, the earlier is nearer to the purchase.
        days = profile.dates.readings[profile.dates.column.codes]
        return is_full, False, -np.mean(max((order[order != NO_DAY] for order in days.T), key=len))

    named = columns.named("date") + columns.named("posting_date")
    dated = [p for p in named if p.is_plainly_dates or (p.dated > 0.6 and rank(p.header, "amount") == 0)]
    columns.give("date", max(dated, key=merit, default=None))


def _take_text(columns: Columns, role: str) -> None:
    owner = columns.found.get("client")

    def names_client(profile: Profile) -> bool:
        is_name = owner and rank(profile.header, "name") and owner.distinct < len(owner.cells)
        return bool(
            is_name and owner and len(set(zip(owner.cells, profile.cells, strict=True))) == owner.distinct
        )

    named = columns.named(role, lambda p: not names_client(p) and not p.is_plainly_dates)
    telling = [p for p in named if p.fullness > 0.3 and p.is_text and p.distinct > min(2, len(p.cells) // 4)]
    others = [p for p in named if p.is_text] + ([] if "description" in columns.found else named)
    columns.give(role, next(iter(telling + others), None))


def _is_own_account(profile: Profile, columns: Columns) -> bool:
    """Statements often list the other party's account under a header as plain as "IBAN"."""
    if profile.fullness < 0.7 or profile.share(r"[.,]\d\d$") > 0.5:
        return False
    if profile.share(cell_pattern("products")) > 0.5 and profile.share(r"\d{6}") < 0.5:
        return False  # "Current" and "Savings" are one person's accounts
    payee = columns.found.get("merchant")
    if profile.distinct == 1 or not payee:
        return True
    if "iban" in fold(profile.header) and (
        "payer" in columns.found or any("bic" in fold(p.header) for p in columns.free)
    ):
        return False
    pairs = len(set(zip(profile.cells, payee.cells, strict=True)))
    is_bank_number = profile.share(r"^[A-Z]{2}\d\d[A-Z\d ]{10,}$") > 0.5
    return not (is_bank_number and pairs <= 1.25 * min(profile.distinct, payee.distinct))


def _groups_payments(profile: Profile, found: Found) -> bool:
    """Whether a bare "Name" or "ID" is the client's: few values, each with payments to several merchants."""
    payee = found.get("merchant") or found.get("description")
    if not payee or fold(profile.header) not in ("id", "name") or profile.fullness < 0.9:
        return False
    return 1 < profile.distinct <= len(set(zip(profile.cells, payee.cells, strict=True))) / 2


def _identifies_rows(profile: Profile, found: Found) -> bool:
    """An id may come twice, but not for different payments."""
    others = [found[role].cells for role in ("date", "amount", "debit") if role in found]
    rows = {row for row in zip(profile.cells, *others, strict=True) if row[0]}
    return profile.distinct >= 0.8 * len(rows)


def _take_status_and_direction(columns: Columns) -> None:
    def states(profile: Profile) -> float:
        known = {
            v
            for v in set(profile.filled)
            if any(says(v, topic) for topic in ("completed", "pending", "failed"))
        }
        return sum(cell in known for cell in profile.filled) / max(len(profile.filled), 1)

    def directs(profile: Profile) -> float:
        marks = [direction_of(cell) for cell in profile.filled]
        share = sum(mark in (IN, OUT) for mark in marks) / len(profile.cells)
        if rank(profile.header, "direction"):
            return 2 * share
        if rules_out(profile.header, "direction"):
            return 0
        if (
            rank(profile.header, "kind") and profile.share(r"^.$") < 0.5
        ):  # one letter could be a code for anything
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
    dated = [p for p in columns.free if p.is_plainly_dates and not rules_out(p.header, "date")]
    columns.give("date", next(iter(dated), None))
    columns.take(
        "date", lambda p: rank(p.header, "date") > rank("day", "date")
    )  # unreadable, and reported so
    texts = [
        p for p in columns.free if p.is_text and p.fullness > 0.5 and not rules_out(p.header, "merchant")
    ]
    texts += [p for p in columns.free if p.is_text and "to" in fold(p.header).split()]
    wordy = max(texts, key=lambda p: sum(sum(map(str.isalpha, v)) for v in set(p.filled)), default=None)
    if wordy and (wordy.distinct > 2 or not has_header):
        columns.give("merchant", wordy)
    if not {"amount", "debit", "credit"} & found.keys():
        columns.take("amount", lambda p: rank(p.header, "amount") > EXACT)  # as for the date
        guess_money(columns, has_header)
    if not has_header:
        codes = [
            p for p in columns.free if p.share(r"^\d{4}$") == 1 and p.share("^[457]") > 0.7 and p.distinct > 2
        ]
        columns.give("mcc", next(iter(codes), None))
        ids = [
            p
            for p in columns.free
            if p.fullness == 1 and p.share(r"^[-\w*]*\d[-\w*]*$") == 1 and p not in dated
        ]
        columns.give("account", next((p for p in ids if p.distinct < 0.8 * len(p.cells)), None))
        _take_status_and_direction(columns)
