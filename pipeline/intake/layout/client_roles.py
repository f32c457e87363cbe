"""Tells a client table from transactions, and guesses its columns."""

import re

from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.groups import UNLABELLED
from pipeline.intake.layout.listed_accounts import lists_accounts
from pipeline.intake.layout.meanings import guess_meanings
from pipeline.intake.layout.price_roles import ISIN
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.values.cells import restore_ids
from pipeline.intake.values.words import EXACT, fold, rank

_PERSON = r"^\p{Lu}[\pL.'’-]*,?( [\pL.'’-]+){0,2} \p{Lu}[\pL'’-]+$"


def is_about_clients(profiles: list[ColumnProfile]) -> bool:
    return any(
        rank(p.header, role) for p in profiles for role in ("client", "manager", "birth", "about_clients")
    )


def is_transactions(found: Found, profiles: list[ColumnProfile]) -> bool:
    """Judged by the headers, so that a file with a column missing is still known for what it is."""
    has_date, has_money = "date" in found, bool({"amount", "debit"} & found.keys())
    payee = found.get("merchant")
    has_payee = "mcc" in found or bool(payee and not rank(payee.header, "name"))
    owner = found.get("client") or found.get("account")
    repeats = bool(owner and owner.distinct < 0.8 * len(owner.filled))
    figures = [p for p in profiles if p.numeric > 0.8 and p not in found.values() and not is_label(p)]
    has_manager = any(rank(p.header, "manager") for p in profiles)
    describes_people = any(rank(p.header, "about_clients") for p in figures) or bool(owner and has_manager)
    has_text = "description" in found or "category" in found
    if has_payee or not is_about_clients(profiles):
        return True
    if _lists_clients(found, profiles):
        return False
    if has_money and owner and owner.distinct == len(owner.filled) and _is_holding(found, profiles):
        return False
    if has_date and has_money:
        return repeats or not describes_people or "description" in found
    if has_date or has_money:
        return (
            repeats
            or not (figures or describes_people or "balance" in found)
            or (has_text and not describes_people)
        )
    return repeats and has_text and not figures


def _lists_clients(found: Found, profiles: list[ColumnProfile]) -> bool:
    """Though a client may have several rows: one for each account, or for each change of risk profile."""
    if "client" not in found or "description" in found or any(map(_is_about_securities, profiles)):
        return False
    if any(rank(p.header, "risk_profile") for p in profiles) and not {"amount", "debit"} & found.keys():
        return True
    has_own_account = any(lists_accounts(p) and p.distinct > 0.8 * len(p.filled) for p in profiles)
    day, money = found.get("date"), found.get("amount") or found.get("debit")
    return has_own_account and not (day and money) and not (day and rank(day.header, "date") > EXACT)


def _is_about_securities(profile: ColumnProfile) -> bool:
    is_named = max(rank(profile.header, "quoted_isin"), rank(profile.header, "quoted_symbol")) > EXACT
    return is_named or profile.share(f"^{ISIN}$") > 0.8


def lists_securities(profiles: list[ColumnProfile]) -> bool:
    """A row for each security, and nothing about who holds it or how much."""
    roles = ("client", "account", "position", "amount", "debit")
    is_owned = any(rank(p.header, role) for p in profiles for role in roles)
    return not is_owned and any(_is_about_securities(p) and p.distinct > 0.5 * len(p.cells) for p in profiles)


def _is_holding(found: Found, profiles: list[ColumnProfile]) -> bool:
    """Whether the money is what a client has, as in "Start date" and "Amount invested", and not a payment."""
    money, day = found.get("amount") or found["debit"], found.get("date")
    others = [p for p in profiles if p is not found.get("client")]
    is_named = any(rank(p.header, "name") or rank(p.header, "last_name") for p in others)
    has_text = "description" in found or "category" in found
    for_clients = is_named + (is_named and not has_text) + bool(rank(money.header, "about_clients"))
    has_plain_date = bool(day and max(rank(day.header, "date"), rank(day.header, "posting_date")) > EXACT)
    has_plain_amount = max(rank(money.header, "amount"), rank(money.header, "debit")) > EXACT
    return for_clients > has_plain_date + has_plain_amount


def is_label(profile: ColumnProfile) -> bool:
    """Numbers that name something, such as phone numbers and postcodes."""
    words = fold(profile.header).split()
    numbered = words[-1:] in (["no"], ["nr"], ["number"]) and profile.share(r"^\d{5,}$") > 0.9
    is_row_count = profile.header.startswith("Column ") and profile.cells[:3] in (list("012"), list("123"))
    return bool(
        rank(profile.header, "label")
        or rank(profile.header, "client") > EXACT
        or numbered
        or is_row_count
        or profile.share(r"^(0|\+)\d[\d ]{3,}$") > 0.2
    )


def guess_client_columns(columns: Columns) -> None:
    def is_key(profile: ColumnProfile) -> bool:
        return profile.fullness > 0.8 and profile.distinct >= 0.5 * len(profile.filled)

    def is_code(profile: ColumnProfile) -> bool:
        codes = profile.column.changed(restore_ids).matches(r"^[^ .,]*\d[^ .,]*$")
        return is_key(profile) and not profile.is_plainly_dates and codes.mean() > 0.9

    def counts_up(profile: ColumnProfile) -> bool:
        steps = profile.values[1:] - profile.values[:-1]
        return len(steps) > 2 and (steps == 1).mean() > 0.7

    def is_called_id(header: str) -> bool:
        return bool(re.search(r"\b(id|ref|key|code)$", header) and not re.search("zip|post|sort", header))

    def is_unnamed_id(profile: ColumnProfile) -> bool:
        if not is_code(profile) or rank(profile.header, "about_clients"):
            return False
        is_unique = profile.distinct > 0.9 * len(profile.filled)
        return counts_up(profile) or (profile.numeric < 0.5 and is_unique and not is_label(profile))

    def is_name(profile: ColumnProfile) -> bool:
        return profile.is_text and profile.share(r"\d") < 0.5

    def is_shared(profile: ColumnProfile) -> bool:
        return is_name(profile) and profile.distinct < 0.7 * len(profile.filled)

    columns.take("manager", lambda p: p.share(r"[.,]\d") < 0.5)
    # To a CRM an account's owner is its manager, but to a custodian it is the client.
    columns.take("manager", is_shared, "record_owner")
    columns.take_first("manager", lambda p: p.header.startswith(UNLABELLED) and p.share(_PERSON) > 0.5)
    columns.take("client", lambda p: rank(p.header, "client") > EXACT and not is_name(p))
    columns.take("client", is_code)
    columns.take_first("client", lambda p: is_called_id(fold(p.header)) and is_key(p))
    columns.take("client", is_code, "account")
    columns.take_first("client", is_unnamed_id)
    if not name_parts(columns.free):
        columns.take("name", lambda p: p.is_text)
    columns.take_first("accounts", lists_accounts)
    guess_meanings(columns)


def name_parts(profiles: list[ColumnProfile]) -> list[str]:
    """The headers of a first name and a last name, if there are both."""
    parts = []
    for role in ("first_name", "last_name"):
        ranks = {p.header: rank(p.header, role) for p in profiles}
        if not any(ranks.values()):
            return []
        parts.append(max(ranks, key=ranks.__getitem__))
    return parts
