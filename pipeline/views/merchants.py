"""Merchants and banks' category names, by the money behind them."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.category_names import Category
from pipeline.ledger.tables import FROM_FLOW
from pipeline.parties import categorise
from pipeline.store.kinds import Subject
from pipeline.store.records import CategoryRule
from pipeline.store.rules import corrections, mappings
from pipeline.views.per_run import per_run
from pipeline.views.roster import searchable
from pipeline.views.run_view import RunView

_PAID = "FROM (FROM merchants WHERE NOT money_in)"
_COLUMN: dict[str, str] = {"merchant": "merchant_key", "bank_category": "file_category"}


def merchants(
    view: RunView, search: str, category: str | None, limit: int, offset: int
) -> tuple[list[dict[str, Any]], int]:
    """A page of merchants, uncategorised first and then by money, and how many there are in all."""
    rows = _every_merchant(view)
    wanted = pc.match_substring(rows["searchable"], searchable(search.strip()))
    if category:
        wanted = pc.and_(wanted, pc.equal(rows["category"], category))
    found = np.flatnonzero(wanted.to_numpy())
    return rows.take(found[offset : offset + limit]).to_pylist(), len(found)


@per_run
def _every_merchant(view: RunView) -> pa.Table:
    rows = view.query(
        f"""
        SELECT merchant_key, category, arg_max(source, spend) AS source, arg_max(text, spend) AS example,
            sum(payments)::BIGINT AS payments, sum(spend) AS spend
        {_PAID} WHERE merchant_key != ''
        GROUP BY merchant_key, category
        ORDER BY category != $uncategorised, sum(spend) DESC, merchant_key, category
        """,
        uncategorised=Category.UNCATEGORISED.value,
    )
    words = pa.array(map(searchable, rows.merchant_key + " " + rows.example), pa.string())
    return pa.Table.from_pandas(rows).append_column("searchable", words).combine_chunks()


def bank_categories(view: RunView, limit: int = 100) -> list[dict[str, Any]]:
    if not view.records("SELECT 1 FROM merchants WHERE file_category IS NOT NULL LIMIT 1"):
        return []
    names = view.records(
        f"""
        SELECT file_category AS name, sum(payments)::BIGINT AS payments, sum(spend) AS spend
        {_PAID} WHERE file_category IS NOT NULL GROUP BY 1 ORDER BY spend DESC, name LIMIT $limit
        """,
        limit=limit,
    )
    return view.mask.withheld(names)


def find_text(view: RunView, subject: Subject, name: str) -> dict[str, Any] | None:
    """The commonest wording and category of a merchant or a bank's category, if the viewer's clients have it."""
    found = view.records(
        f"SELECT text AS merchant, category {_PAID} WHERE {_COLUMN[subject]} = $name "
        "GROUP BY ALL ORDER BY sum(payments) DESC, 1 LIMIT 1",
        name=name,
    )
    return next(iter(found), None)


def would_move(view: RunView, rule: CategoryRule) -> dict[str, Any]:
    """The transactions, clients and money that a rule would move, found by categorising with it and without it."""
    rules = view.of_book.rules
    rows = view.query(
        f"SELECT *, text AS merchant FROM merchants WHERE {_COLUMN[rule.applies_to]} = $name", name=rule.text
    )

    def categories(rules: list[CategoryRule]) -> pd.Series:
        found = categorise(rows, corrections(rules), mappings(rules))
        return found.category.mask(
            (rows.source == FROM_FLOW) & (found.source != "correction"), Category.TRANSFER
        )

    moved = rows[categories([*rules]) != categories([*rules, rule])]
    return {
        "payments": int(moved.payments.sum()),
        "clients": moved.client.nunique(),
        "spend": moved.spend.sum(),
    }
