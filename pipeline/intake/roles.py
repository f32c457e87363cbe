"""Guesses what each column of a transactions file is, from its header and then from its cells."""

from collections.abc import Callable
from itertools import permutations

import numpy as np

from pipeline.intake.currencies import currency_in, currency_of
from pipeline.intake.dates import NO_DAY
from pipeline.intake.model import DatedBy
from pipeline.intake.numbers import IN, OUT
from pipeline.intake.profiles import Profile
from pipeline.intake.signs import direction_of
from pipeline.intake.words import EXACT, cell_pattern, fold, rank, rules_out, says

Found = dict[str, Profile]


class Columns:
    """Hands out each column to at most one role."""

    def __init__(self, profiles: list[Profile], chosen: dict[str, str]) -> None:
        self.found: Found = {
            role: p for role, header in chosen.items() for p in profiles if p.header == header
        }
        self.free = [profile for profile in profiles if profile.header not in chosen.values()]
        self.settled = set(chosen)

    def wants(self, role: str) -> bool:
        return role not in self.settled and role not in self.found

    def give(self, role: str, profile: Profile | None) -> None:
        if profile and self.wants(role):
            self.found[role] = profile
            self.free.remove(profile)

    def named(self, role: str, fits: Callable[[Profile], object] = lambda _: True) -> list[Profile]:
        """The free columns whose headers suggest the role and whose cells fit it, best first."""
        named = [profile for profile in self.free if rank(profile.header, role) and fits(profile)]
        return sorted(named, key=lambda profile: -rank(profile.header, role))

    def take(self, role: str, fits: Callable[[Profile], object] = lambda _: True) -> None:
        self.give(role, next(iter(self.named(role, fits)), None))


def dated_by(header: str) -> DatedBy:
    if rank(header, "posting_date") and rank(header, "date") < EXACT:
        return "posting"
    return "purchase" if rank(header, "date") > rank("date", "date") else "unknown"


def guess_by_header(columns: Columns) -> None:
    _take_date(columns)
    columns.take("mcc", lambda p: p.numeric > 0.5 or not p.filled)
    columns.take("balance", _is_money)
    _take_money(columns)
    columns.take("client", lambda p: p.filled)
    columns.take("category", lambda p: p.is_text or not p.filled)
    columns.take("payer", lambda p: p.is_text)
    _take_text(columns, "description")
    _take_text(columns, "merchant")
    columns.take("account", lambda p: _is_own_account(p, columns))
    columns.take("id", lambda p: _identifies_rows(p, columns.found))
    _take_status_and_direction(columns)


def _is_money(profile: Profile) -> bool:
    return profile.numeric > 0.3 or not profile.filled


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


def _standing(profile: Profile) -> int:
    """1 for what the account was charged, -1 for the price in another currency, else 0."""
    if rank(profile.header, "foreign"):
        return -1
    return int(bool(rank(profile.header, "billed") or currency_in(profile.header)))


def _take_money(columns: Columns) -> None:
    debits, credits = columns.named("debit", _is_money), columns.named("credit", _is_money)
    sided = [p for p in debits + credits if rank(p.header, "amount") < EXACT]
    amounts = columns.named("amount", lambda p: p.numeric > 0.5 and p not in sided)
    amounts.sort(key=lambda p: (p.fullness < 0.6, -_standing(p)))
    debit, credit = (max(side, key=_standing, default=None) for side in (debits, credits))
    is_pair = (
        debit and credit and debit is not credit and (not amounts or debit.fullness + credit.fullness > 0.6)
    )
    if "amount" not in columns.found and (
        is_pair or not amounts or {"debit", "credit"} & columns.found.keys()
    ):
        columns.give("debit", debit)
        columns.give("credit", credit if "debit" in columns.found and credit is not debit else None)
    if not {"debit", "credit"} & columns.found.keys():
        columns.give("amount", next(iter(amounts), None))
    money = columns.found.get("amount") or columns.found.get("debit")
    if money and not currency_in(money.header):
        _take_currency(columns, money, alone=all(p is money for p in amounts))


def _take_currency(columns: Columns, money: Profile, alone: bool) -> None:
    def holds_codes(profile: Profile) -> bool:
        return 2 * sum(bool(currency_of(cell)) for cell in profile.filled) > len(profile.filled)

    coded = columns.named("currency", holds_codes) or [
        p for p in columns.free if p.share("^[A-Z]{3}$") > 0.9 and holds_codes(p)
    ]
    alike = [p for p in coded if _standing(p) == _standing(money)]
    # Beside a billed amount, a plain "Currency" that varies belongs to the other amount.
    usable = [p for p in coded if _standing(p) >= 0 and (alone or p.distinct == 1)]
    columns.give("currency", next(iter(alike + usable), None))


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
        _guess_money(columns, has_header)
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
        columns.give("account", next((p for p in ids if 1.5 * p.distinct <= len(p.cells)), None))
        _take_status_and_direction(columns)


def _guess_money(columns: Columns, has_header: bool) -> None:
    numeric = [p for p in columns.free if p.numeric > 0.8 and not rules_out(p.header, "amount")]
    money = [p for p in numeric if p.share(r"[.,]\d\d\D*$") > 0.3]
    if has_header:  # unknown words above several columns of numbers could be any table at all
        if not {"merchant", "description"} & columns.found.keys() or len(money) > 2:
            return
    else:
        money = money or [p for p in numeric if not p.is_plainly_dates][-1:]
    for first, second in permutations(money, 2):
        if (
            columns.wants("debit")
            and ((np.nan_to_num(first.values) == 0) != (np.nan_to_num(second.values) == 0)).all()
        ):
            busier, quieter = sorted(
                (first, second), key=lambda p: -np.count_nonzero(np.nan_to_num(p.values))
            )
            columns.give("debit", busier)
            columns.give("credit", quieter)
    sizes = np.abs(np.nan_to_num([p.values for p in money]))
    for balance in (p for p in money if p in columns.free and len(p.cells) > 2):
        steps, others = np.abs(np.diff(balance.values)), sizes[[p is not balance for p in money]]
        if (
            max(np.isclose(steps, moved).any(axis=0).mean() for moved in (others[:, 1:], others[:, :-1]))
            > 0.6
        ):
            columns.give("balance", balance)
    left = [p for p in money if p in columns.free]
    if "debit" not in columns.found and len(left) == 1:
        columns.give("amount", left[0])
    if "amount" in columns.found:
        _take_currency(columns, columns.found["amount"], alone=True)
