"""Apply what people have said about parties. It outranks all other evidence, so it comes last.

A correction holds an example of a statement's text, and never a party's id. The example is read afresh in each run,
as any transaction is, so a correction outlasts new references and a new way of reading names.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.ledger.tables import CORRECTED, WORDINGS, no_rows
from pipeline.ledger.wordings import Reader, add_wordings, as_uploaded
from pipeline.parties.labels import LABELS, Label

ID_BYTES = 6
# These say nothing about money out.
EARNINGS = (Kind.PAY, Kind.OTHER_INCOME, Kind.PROCEEDS)
# How a wording resembles an example, the closest first.
_SAME_WORDS, _SAME_NAME, _CUT_NAME = "1 same words", "2 same name", "3 cut name"


class Example(NamedTuple):
    text: str
    money_in: bool = False
    file_category: str | None = None  # It can stand for the party where the text names nobody.


class PartyCorrection(NamedTuple):
    example: Example
    client: int | None = None  # None for the whole book.
    label: str | None = None  # One of LABELS.
    name: str | None = None
    into: Example | None = None  # The party that it is merged into.
    splits: bool = False  # Whether it is only for the example's wording, which then leaves its party.


class Corrections:
    """With their examples read. The oldest comes first."""

    def __init__(self, corrections: Sequence[PartyCorrection], reader: Reader) -> None:
        self.in_order = corrections
        self.examples = _read_examples(corrections, reader) if corrections else None

    def matches(self, sql: DuckDBPyConnection, wordings: str) -> str:
        """A query for each of `wordings` that resembles an example, with its correction's `number`."""
        if self.examples is None:
            return f"(SELECT 0 AS number, false AS is_target, '' AS likeness, * FROM {no_rows(WORDINGS)})"
        sql.register("examples", self.examples)
        numbers = "(e.payee_number, e.last_number) IS NOT DISTINCT FROM (w.payee_number, w.last_number)"
        mine, theirs = "upper(e.party)", "upper(w.party)"
        conditions = [
            (
                f"'{_SAME_WORDS}'",
                f"""e.words = w.words AND e.money_in = w.money_in AND (splits OR {numbers})
                AND (e.words != '' OR e.file_category IS NOT DISTINCT FROM w.file_category)""",
            ),
            (f"'{_SAME_NAME}'", "e.payee_number = w.payee_number AND e.payee_number > 0 AND NOT splits"),
            (
                f"if({mine} = {theirs}, '{_SAME_NAME}', '{_CUT_NAME}')",
                f"""e.party_id = w.party_id AND e.party != '' AND NOT splits AND ({mine} = {theirs} OR (
                    w.kind != '{Kind.PERSON}' AND (starts_with({mine}, {theirs}) OR starts_with({theirs}, {mine}))
                ))""",
            ),
        ]
        return "({})".format(
            " UNION ALL ".join(
                f"""SELECT number, is_target, {likeness} AS likeness, w.* FROM examples AS e JOIN {wordings} AS w
                ON {condition} AND coalesce(for_client, w.client) = w.client"""
                for likeness, condition in conditions
            )
        )

    def clients(self, sql: DuckDBPyConnection, wordings: str) -> str:
        """A query for those whom the corrections can reach."""
        return f"(SELECT DISTINCT client FROM {self.matches(sql, wordings)} WHERE NOT is_target)"


def label_of(kind: str, category: str) -> str | None:
    """None for a party of which nothing is known."""
    if kind not in (Kind.BUSINESS, Kind.BILL, Kind.SHOP):
        return kind
    return category if category in LABELS else None


@dataclass
class _Wording:
    """A row of `named`."""

    client: int
    wording: int
    money_in: bool
    rows: int
    party_id: int
    party: str
    kind: str
    category: str
    source: str
    is_split: bool = False
    # By a correction for this client, which none for the book can then replace.
    has_own_label: bool = False
    has_own_name: bool = False


def apply_corrections(sql: DuckDBPyConnection, corrections: Corrections) -> None:
    """Change `named`. Each correction finds the parties as the ones before it left them."""
    if corrections.examples is None:
        return
    matches = f"{corrections.matches(sql, 'wordings')} SEMI JOIN named USING (wording)"
    if not make_table(sql, "matches", f"SELECT client, number, is_target, likeness, wording FROM {matches}"):
        return
    candidates = sql.execute(
        """
        WITH matched AS (FROM named SEMI JOIN matches USING (wording))
        SELECT client, wording, money_in, rows, party_id, party, kind, category, source FROM (
            FROM matched UNION FROM named SEMI JOIN (FROM matched WHERE party != '') USING (client, party_id)
        ) ORDER BY party, wording
        """
    ).fetchall()
    wordings = {row[1]: _Wording(*row) for row in candidates}
    by_client = defaultdict(list)
    for each in wordings.values():
        by_client[each.client].append(each)
    alike: dict[tuple[int, int, bool], dict[str, list[_Wording]]] = defaultdict(lambda: defaultdict(list))
    for client, number, is_target, likeness, wording in sql.execute("FROM matches ORDER BY ALL").fetchall():
        alike[client, number, is_target][likeness].append(wordings[wording])

    for client, number in [(client, number) for client, number, is_target in alike if not is_target]:
        target = _party(alike[client, number, True], by_client[client])
        _correct(corrections.in_order[number], alike[client, number, False], by_client[client], target)

    sql.register("corrected", pa.Table.from_pylist([_as_row(each) for each in wordings.values()]))
    sql.execute(
        """
        UPDATE named SET party_id = corrected.party_id, party = corrected.party, kind = corrected.kind,
            category = corrected.category, source = corrected.source, is_nameless = corrected.party = ''
        FROM corrected WHERE named.wording = corrected.wording::UBIGINT
        """
    )


def _as_row(wording: _Wording) -> dict[str, object]:
    """Arrow takes no id above 63 bits for a whole number."""
    return vars(wording) | {"wording": str(wording.wording)}


def _correct(
    correction: PartyCorrection,
    alike: dict[str, list[_Wording]],
    theirs: list[_Wording],
    target: list[_Wording],
) -> None:
    same_words = alike[_SAME_WORDS]
    members = same_words if correction.splits else _party(alike, theirs)
    is_own = correction.client is not None
    if correction.label:
        label, named = LABELS[correction.label], {each.wording for each in same_words}
        for each in members:
            is_reached = each.wording in named or _inherits_label(label, each, correction.example)
            if is_reached and (is_own or not each.has_own_label):
                each.kind, each.category, each.source = label.kind, _category(label, each), CORRECTED
                each.has_own_label = is_own
    _rename(correction, [each for each in members if is_own or not each.has_own_name], target)


def _rename(correction: PartyCorrection, members: list[_Wording], target: list[_Wording]) -> None:
    """Whether that merges them with `target`, splits them off, or only changes what they are called."""
    is_own, name, party_id = correction.client is not None, correction.name, None
    if members and target and target[0].party:
        commonest = max(target, key=lambda each: each.rows)
        if not name or (commonest.has_own_name and not is_own):
            name = commonest.party
        party_id = commonest.party_id
        for each in target:
            each.party = name
    if not name:
        return
    for each in members:
        # A text that named nobody now has a party. Those that are given one name are one party.
        is_new = correction.splits or not each.party
        each.party_id = party_id or (_id_of(name) if is_new else each.party_id)
        each.party, each.has_own_name = name, is_own
        each.is_split |= correction.splits


def _party(alike: dict[str, list[_Wording]], theirs: list[_Wording]) -> list[_Wording]:
    """The wordings of the party that an example stands for. Those that name nobody are no party, and stand alone."""
    found = alike[_SAME_WORDS] or [each for each in alike[_SAME_NAME] if not each.is_split]
    if not found:
        found = [each for each in alike[_CUT_NAME] if not each.is_split]
        if len({each.party_id for each in found}) > 1:  # It could be either.
            return []
    ids = {each.party_id for each in found if each.party}
    return [each for each in theirs if each.party_id in ids] + [each for each in found if not each.party]


def _inherits_label(label: Label, wording: _Wording, example: Example) -> bool:
    """Whether another of a party's wordings takes its label. A shop can also be the employer."""
    if wording.kind in (Kind.RETURNED, Kind.BANK_CHARGE) and wording.source != CORRECTED:
        return False  # These describe one payment, and not the party.
    is_earned = wording.category == Category.INCOME
    if label.kind in EARNINGS:
        return wording.money_in and (is_earned or wording.kind != Kind.SHOP)
    if wording.money_in and not example.money_in:
        return not (wording.kind == Kind.PAY or (is_earned and label.kind in (Kind.SHOP, Kind.BILL)))
    return True


def _category(label: Label, wording: _Wording) -> Category:
    if wording.money_in and label.money_in == Flow.INCOME:
        return Category.INCOME
    # What goes to a person is known, though it is in no category of shopping.
    is_moved = label.category == Category.UNCATEGORISED and label.kind != Kind.BUSINESS
    return Category.TRANSFER if is_moved else label.category


def _id_of(name: str) -> int:
    digest = hashlib.blake2b(name.casefold().encode(errors="replace"), digest_size=ID_BYTES, person=b"split")
    return int.from_bytes(digest.digest())


_EXAMPLES = pa.schema(
    dict.fromkeys(["number", "for_client", "amount", "client", "row"], pa.int64())
    | dict.fromkeys(["is_target", "splits"], pa.bool_())
    | dict.fromkeys(["text", "file_category"], pa.string())
    | {"date": pa.date32()}
)


def _read_examples(corrections: Sequence[PartyCorrection], reader: Reader) -> pa.Table:
    """Each as the wording that a transaction with its text would have."""
    examples = [
        {
            "number": number,
            "is_target": is_target,
            "for_client": correction.client,
            "splits": correction.splits and not is_target,
            "text": example.text,
            "file_category": example.file_category,
            "amount": -1 if example.money_in else 1,
        }
        for number, correction in enumerate(corrections)
        for is_target, example in ((False, correction.example), (True, correction.into))
        if example
    ]
    rows = [each | {"client": 0, "row": row, "date": date.min} for row, each in enumerate(examples)]
    with connect_for_steps() as sql:
        sql.register("given", pa.Table.from_pylist(rows, _EXAMPLES))
        make_table(sql, "wordings", f"FROM {no_rows(WORDINGS)}")
        add_wordings(sql, as_uploaded(sql.table("given")), reader)
        return sql.sql(
            """
            SELECT number, is_target, for_client, splits, wordings.*
            FROM given JOIN new_transactions USING (row) JOIN wordings USING (wording)
            """
        ).to_arrow_table()
