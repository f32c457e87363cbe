"""Which credit in other uploads a reversal takes back."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from pipeline.core.recalls import PREFIX, Recalled

RECALL_DAYS = 400  # A SEPA transfer can be recalled for thirteen months.
UNNAMED_DAYS = 35  # Where only the sum says which credit is meant.


class Recall(NamedTuple):
    upload: int
    client: int
    account: str | None
    day: date
    credit: Recalled


class Credit(NamedTuple):
    day: date
    upload: int
    line: int
    text: str
    seen_in: list[int]


def recalled_rows(sql: DuckDBPyConnection, correcting: str, occurrences: str) -> list[tuple[int, int, int]]:
    """The upload and line of each credit that is taken back, and the upload that does it. Each is taken once."""
    if not (recalls := _recalls(sql, correcting)):
        return []
    credits = defaultdict(list)
    for client, account, sums, *fields in sql.execute(
        f"""
        SELECT client, any_value(account), any_value([round(-amount, 3), round(abs(original_amount), 3)]) AS sums,
            min(date), min(upload), arg_min(line, upload), coalesce(string_agg(merchant), ''), list(upload)
        FROM {occurrences} WHERE amount < 0 AND activity IS NULL
        GROUP BY client, payment HAVING list_has_any(sums, $amounts)
        """,
        {"amounts": [each.credit.amount for each in recalls]},
    ).fetchall():
        for amount in set(sums):
            credits[client, amount].append((account, Credit(*fields)))
    taken: dict[tuple[int, int], int] = {}
    for recall in recalls:
        alike = [
            credit
            for account, credit in credits[recall.client, recall.credit.amount]
            if (account == recall.account or None in (account, recall.account))
            and (credit.upload, credit.line) not in taken
            and recall.upload not in credit.seen_in  # A file has settled its own rows.
        ]
        if credit := max(_meant(recall, alike), default=None):
            taken[credit.upload, credit.line] = recall.upload
    return [(*row, by_upload) for row, by_upload in taken.items()]


def _recalls(sql: DuckDBPyConnection, correcting: str) -> list[Recall]:
    """Each once, though overlapping files have it. Those whose own file has the credit come first."""
    rows = sql.execute(
        f"SELECT upload, client, account, date, corrects FROM {correcting} "
        "WHERE txn_id IS NULL AND starts_with(corrects, ?) ORDER BY date, upload, line",
        [PREFIX],
    ).fetchall()
    found = [Recall._make([*whose, credit]) for *whose, named in rows if (credit := Recalled.named_in(named))]
    turns: Counter[tuple] = Counter()
    distinct: dict[tuple, Recall] = {}
    for each in sorted(found, key=lambda each: (not each.credit.day, each.credit.day)):
        same = each.client, each.account, each.day, each.credit.amount
        turns[each.upload, same] += 1
        distinct.setdefault((same, turns[each.upload, same]), each)
    return list(distinct.values())


def _meant(recall: Recall, alike: list[Credit]) -> list[Credit]:
    """As within a file: the payer's own, or else one that nothing speaks against."""
    if recall.credit.day:
        alike = [each for each in alike if str(each.day) == recall.credit.day]
    else:
        alike = [each for each in alike if 0 <= (recall.day - each.day).days <= RECALL_DAYS]
    payer = _letters(recall.credit.payer)
    if same_payer := [each for each in alike if payer and payer in _letters(each.text)]:
        return same_payer
    recent = [each for each in alike if recall.credit.day or (recall.day - each.day).days <= UNNAMED_DAYS]
    return [each for each in recent if len(recent) == 1 or not (payer and each.text)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
