"""Tells one person's several accounts from several clients' accounts, in a file that names no client."""

import re
from collections.abc import Collection

from pipeline.intake.layout.table import Table
from pipeline.intake.values.words import WORDS, fold, pattern, rank

MOST_ACCOUNTS = 20  # That one person has.


def accounts_are_clients(table: Table, columns: dict[str, str], accounts: Collection[str]) -> bool:
    """They are unless each is called after its purpose, in its own column or beside its number."""
    if "client" in columns or len(accounts) < 2:
        return False
    if len(accounts) > MOST_ACCOUNTS or not (header := columns.get("account")):
        return True
    numbers = table.profile(header).cells
    beside = (p for p in table.profiles if rank(p.header, "account_label") and p.header != header)
    namings = [list(accounts)]
    for profile in beside:
        pairs = {pair for pair in zip(numbers, profile.cells, strict=True) if all(pair)}
        if len(pairs) == len(accounts) == len({label for _, label in pairs}):
            namings.append([label for _, label in pairs])
    return not any(map(_are_purposes, namings))


def _are_purposes(labels: list[str]) -> bool:
    """A firm's "Smith IRA" and "Jones Trust" are not, nor are its "Card 1041" and "Card 1042"."""
    everyday, invested = (pattern(WORDS["cells"][kind]) for kind in ("bank_account", "investment_account"))
    words = [re.sub(r"\d+|\b\w\b|x{2,}", "", fold(label)) for label in labels]
    purposes = [tuple(re.findall(f"{everyday}|{invested}", each)) for each in words]
    plain = [each for each in words if each.strip() and not re.sub(rf"{invested}|\baccount\b| ", "", each)]
    is_varied = len(set(filter(None, purposes))) > 1 and 2 * sum(map(bool, purposes)) > len(labels)
    is_personal = any(re.search(everyday, each) for each in words) or 2 * len(plain) > len(labels)
    return is_varied and is_personal and 2 * len({each.strip() for each in words}) > len(labels) + 1
