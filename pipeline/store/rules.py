"""The firm's own word on categories: merchants corrected, and banks' category names mapped to ours."""

from collections.abc import Iterable

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.category_names import Category
from pipeline.parties import categorise
from pipeline.store.records import CategoryRule


def book_rules(session: Session, book_id: str) -> list[CategoryRule]:
    """Those not undone, oldest first."""
    rules = select(CategoryRule).filter_by(book_id=book_id, undone_at=None)
    return list(session.scalars(rules.order_by(CategoryRule.id)))


def corrections(rules: Iterable[CategoryRule]) -> dict[str, Category]:
    """By merchant key. Keys are made afresh from statement text, since a release's brand table can change them."""
    if not (own := [rule for rule in rules if rule.applies_to == "merchant"]):
        return {}
    # A wire names both sides, so its key depends on its direction.
    examples = pd.DataFrame({"merchant": [rule.example for rule in own]})
    paid, received = (categorise(examples.assign(money_in=way)).merchant_key for way in (False, True))
    return {
        key_in if key_in == rule.text else key_out: Category(rule.category)
        for rule, key_out, key_in in zip(own, paid, received, strict=True)
    }


def mappings(rules: Iterable[CategoryRule]) -> dict[str, Category]:
    return {rule.text: Category(rule.category) for rule in rules if rule.applies_to == "bank_category"}
