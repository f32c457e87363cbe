"""The account numbers that a client table lists for its clients."""

import re
from collections import Counter

import pandas as pd

from pipeline.intake.layout.profiles import IBAN, ColumnProfile, is_missing
from pipeline.intake.values.cells import TextColumn, restore_ids
from pipeline.intake.values.words import rank

LISTED_ACCOUNTS = "listed_accounts"  # The column of rows.parquet, where the table has any.
_BETWEEN = r"(?i)[;|,&+]| (?:and|und|et) "
_LABEL = r"\([^)]*\)|\b[^\W\d][\w ]*:"  # As in "ISA: 7701" and "7701 (ISA)".
# Enough to stand alone beside a space or a slash, which a sort code or a sub-account's ending is not.
_WHOLE = r"(\d\W?){7,}|[A-Za-z]+-?\d{3}\S*|\d+[A-Za-z]\w{3,}"


def lists_accounts(profile: ColumnProfile) -> bool:
    """Ids under a header about accounts, and not their balances, their kinds or how many there are."""
    if not (rank(profile.header, "listed_accounts") and profile.filled) or profile.is_plainly_dates:
        return False
    if profile.distinct < 0.4 * len(profile.filled):
        return False
    if rank(profile.header, "numbered"):
        return True
    ids = [
        each for cell in profile.column.changed(restore_ids).values.to_pylist() for each in accounts_in(cell)
    ]
    if not ids or profile.share(r"\d") < 0.9 or profile.share(r"[£$€]|\.\d[1-9]?$|^\d{1,3}(,\d{3})+$") > 0.5:
        return False
    if profile.numeric < 0.5 or (profile.numeric < 1 and len(ids) > profile.distinct):
        return True
    ((length, alike),) = Counter(map(len, ids)).most_common(1)
    is_round = sum(each.endswith("00") for each in ids) > 0.3 * len(ids)
    return length >= 6 and alike > 0.9 * len(ids) and not is_round


def accounts_in(cell: str) -> list[str]:
    found = []
    for part in map(str.strip, re.split(_BETWEEN, re.sub(_LABEL, ";", cell))):
        pieces = re.split("[ /]+", part)
        numbered = [piece for piece in pieces if re.search(r"\d", piece)]
        if numbered and not re.match(IBAN, part) and all(re.fullmatch(_WHOLE, each) for each in numbered):
            found += numbered
        elif not is_missing(part):
            found.append(part)
    return found


def listed_accounts(columns: list[TextColumn], ids: pd.Series) -> dict[str, list[str]]:
    """By client id. `ids` has those of the rows that count, under their numbers."""
    found: dict[str, dict[str, None]] = {}
    for column in columns:
        column = column.changed(restore_ids)
        lists = [accounts_in(cell) for cell in column.values.to_pylist()]
        for client_id, code in zip(ids.tolist(), column.codes[ids.index], strict=True):
            found.setdefault(client_id, {}).update(dict.fromkeys(lists[code]))
    return {client_id: list(accounts) for client_id, accounts in found.items()}
