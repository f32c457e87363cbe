"""Tells one person's several accounts from several clients' accounts, in a file that names no client."""

import re
from collections.abc import Collection

from pipeline.intake.layout.table import Table
from pipeline.intake.values.words import WORDS, fold, pattern, rank

MOST_ACCOUNTS = 20  # That one person has.
REMARK = re.compile(r"[a-z]{2} [A-Za-z]{2}")  # A foot's sentences stand in the first column.


def accounts_are_clients(table: Table, columns: dict[str, str], accounts: Collection[str]) -> bool:
    """They are unless each is called after its purpose, in its own column or beside its number."""
    if "client" in columns or len(accounts) < 2:
        return False
    if len(accounts) > MOST_ACCOUNTS:
        return True
    namings, header = [list(accounts)], columns.get("account", "")
    beside = (p for p in table.profiles if header and rank(p.header, "account_label") and p.header != header)
    numbered = sum(not REMARK.search(account) for account in accounts)
    for profile in beside:
        labels = map(fold, profile.cells)
        pairs = {pair for pair in zip(table.profile(header).cells, labels, strict=True) if all(pair)}
        if max(numbered, 2) <= len(pairs) == len(dict(pairs)) == len({label for _, label in pairs}):
            namings.append([label for _, label in pairs])
    return not any(map(_are_purposes, namings))


def _are_purposes(labels: list[str]) -> bool:
    """A firm's "Smith IRA" and "Jones Trust" are not, nor are its "Card 1041" and "Card 1042"."""
    everyday, invested = (pattern(WORDS["cells"][kind]) for kind in ("bank_account", "investment_account"))
    numberless = (re.sub(r"\b(40[13] [kb]|529)\b", "retirement", fold(label)) for label in labels)
    words = [re.sub(r"\d+|\b\w\b|x{2,}", "", label) for label in numberless]
    # A word that all of them have, such as the firm's name or the family's, sets none apart.
    shared = set.intersection(*(set(each.split()) for each in words))
    unnamed = pattern(
        ",".join([WORDS["cells"]["investment_account"], WORDS["cells"]["of_accounts"], *shared])
    )
    purposes = [tuple(re.findall(f"{everyday}|{invested}", each)) for each in words]
    plain = [each for each in words if each.strip() and not re.sub(f"{unnamed}| ", "", each)]
    is_varied = len(set(filter(None, purposes))) > 1 and 2 * sum(map(bool, purposes)) > len(labels)
    is_personal = any(re.search(everyday, each) for each in words) or 3 * len(plain) >= len(labels)
    return is_varied and is_personal and 2 * len({each.strip() for each in words}) > len(labels) + 1
