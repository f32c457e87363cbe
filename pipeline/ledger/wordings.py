"""Give each new transaction its wording, and read each distinct text once."""

import threading
from collections.abc import Collection, Mapping

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.core.activity import Activity
from pipeline.core.category_names import Category
from pipeline.core.steps import MONEY, as_money, make_table
from pipeline.ledger.tables import ACTIVITY, READING, TRANSACTIONS, WORDINGS, typed
from pipeline.parties import categorise
from pipeline.parties.cleaning import without_references
from pipeline.parties.fields import NO_BOILERPLATE, Boilerplate

MOST_REMEMBERED = 300_000
_TEXT = "words, file_category, mcc, money_in"
_CALLED = {"party": "party_name", "kind": "party_kind"}  # By `categorise`.
# Seven to fourteen digits could be an account's, and so could four or more at a text's end.
_PAYEE_NUMBER, _LAST_NUMBER = r"(\d{7,14})(?:\D|$)", r"(\d{4,})\D*$"


class Reader:
    """It remembers its answers, since the buckets of a book share most of their merchants."""

    def __init__(
        self, mappings: Mapping[str, Category] = {}, boilerplate: Boilerplate = NO_BOILERPLATE
    ) -> None:
        self._rules = mappings, boilerplate
        self._known: dict[int, tuple] = {}
        self._reading = threading.Lock()

    def read(self, sql: DuckDBPyConnection, texts: str) -> None:
        """Make `readings`, with the text_id and the READING columns of each of these distinct texts."""
        rows = sql.execute(f"SELECT hash({_TEXT}), {_TEXT} FROM {texts}").fetchall()
        with self._reading:
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            if new := [row for row in rows if row[0] not in self._known]:
                given = pd.DataFrame(new, columns=["id", "merchant", "file_category", "mcc", "money_in"])
                found = categorise(given, *self._rules)
                answers = zip(*(found[_CALLED.get(name, name)].tolist() for name in READING), strict=True)
                self._known.update(zip((row[0] for row in new), answers, strict=True))
            known = [self._known[row[0]] for row in rows]
        columns = {name: [each[at] for each in known] for at, name in enumerate(READING)}
        sql.register(
            "answers", pa.table({"text_id": pa.array([row[0] for row in rows], pa.uint64()), **columns})
        )
        make_table(sql, "readings", f"SELECT text_id, {typed(READING)} FROM answers")


def as_uploaded(rows: DuckDBPyRelation) -> pa.Table:
    """The bank's rows and a portfolio's payments, with every column of a transaction but its wording."""
    if "activity" in rows.columns:
        is_bank = f"coalesce(activity, '{Activity.PAYMENT}') = '{Activity.PAYMENT}'"
        rows = rows.filter(is_bank).select("* REPLACE (if(activity IS NULL, balance, NULL) AS balance)")
    return _with_columns(rows, {name: kind for name, kind in TRANSACTIONS.items() if name != "wording"})


def as_activity(rows: DuckDBPyRelation) -> pa.Table:
    return _with_columns(
        rows.filter("activity IS NOT NULL" if "activity" in rows.columns else "false"), ACTIVITY
    )


def _with_columns(rows: DuckDBPyRelation, columns: Mapping[str, str]) -> pa.Table:
    """Those that `rows` lacks are blank."""
    given = {name: name if name in rows.columns else "NULL" for name in columns}
    selected = (
        f"{as_money(value) if columns[name] == MONEY else value}::{columns[name]} AS {name}"
        for name, value in given.items()
    )
    return rows.select(", ".join(selected)).to_arrow_table()


def add_wordings(sql: DuckDBPyConnection, uploaded: pa.Table, reader: Reader) -> None:
    """Make `new_transactions` of the uploaded rows, and `new_wordings` of those that `wordings` gains."""
    words = without_references(uploaded["text"].fill_null("").combine_chunks())
    sql.register("uploaded", uploaded.append_column("words", words))
    rows = f"(SELECT *, amount < 0 AS money_in, hash({_TEXT}) AS text_id FROM uploaded)"
    texts = f"SELECT text_id, any_value(COLUMNS({_TEXT.split(', ')})) FROM {rows} GROUP BY text_id"
    make_table(sql, "texts", texts)
    stored = f"(SELECT hash({_TEXT}) AS text_id, {', '.join(READING)} FROM wordings)"
    make_table(sql, "known", f"SELECT DISTINCT ON (text_id) * FROM {stored} SEMI JOIN texts USING (text_id)")
    reader.read(sql, "texts ANTI JOIN known USING (text_id)")
    sql.execute("INSERT INTO readings FROM known")

    is_nameless = "text_id IN (SELECT text_id FROM readings WHERE party = '')"
    with_wording_ids = f"""(
        SELECT *, hash(client, account, text_id, payee_number, last_number) AS wording FROM (
            SELECT *,
                if(is_nameless, TRY_CAST(regexp_extract(text, '{_PAYEE_NUMBER}', 1) AS BIGINT), NULL) AS payee_number,
                if(is_nameless, nullif(regexp_extract(text, '{_LAST_NUMBER}', 1), ''), NULL) AS last_number
            FROM (SELECT *, {is_nameless} AS is_nameless FROM {rows})
        )
    )"""
    make_table(
        sql,
        "worded",
        f"SELECT {typed(TRANSACTIONS)}, text_id, payee_number, last_number FROM {with_wording_ids}",
    )
    sql.execute(
        f"""
        CREATE OR REPLACE TEMP VIEW new_transactions AS SELECT {", ".join(TRANSACTIONS)} FROM worded;
        CREATE OR REPLACE TEMP TABLE new_wordings AS SELECT {", ".join(WORDINGS)} FROM (
            SELECT wording, first(COLUMNS(['client', 'account', 'text_id', 'payee_number', 'last_number'])),
                arg_min(text, date) AS example
            FROM worded ANTI JOIN wordings USING (wording) GROUP BY wording
        ) JOIN texts USING (text_id) JOIN readings USING (text_id);
        INSERT INTO wordings FROM new_wordings;
        """
    )


def read_again(sql: DuckDBPyConnection, reader: Reader, bank_categories: Collection[str]) -> None:
    """Bring up to date the `wordings` under those of a bank's category names whose mapping has changed."""
    texts = f"SELECT DISTINCT {_TEXT} FROM wordings WHERE file_category IN $names::VARCHAR[]"
    if make_table(sql, "texts", texts, names=list(bank_categories)):
        reader.read(sql, "texts")
        changes = ", ".join(f"{name} = readings.{name}" for name in READING)
        sql.execute(f"UPDATE wordings SET {changes} FROM readings WHERE text_id = hash({_TEXT})")
