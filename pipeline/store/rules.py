"""The firm's own word on categories: merchants corrected, and banks' category names mapped to ours."""

from collections.abc import Iterable
from typing import Literal

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.categories import categorise
from pipeline.categories.names import Category
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.records import CategoryRule, now

Subject = Literal["merchant", "bank_category"]


def book_rules(session: Session, book_id: str) -> list[CategoryRule]:
    """Those not undone, oldest first."""
    rules = select(CategoryRule).filter_by(book_id=book_id, undone_at=None)
    return list(session.scalars(rules.order_by(CategoryRule.id)))


def corrections(rules: Iterable[CategoryRule]) -> dict[str, Category]:
    """By merchant key. Keys are made afresh from statement text, since a release's brand table can change them."""
    own = [rule for rule in rules if rule.applies_to == "merchant"]
    keys = categorise(pd.DataFrame({"merchant": [rule.example for rule in own]})).merchant_key if own else []
    return {key: Category(rule.category) for key, rule in zip(keys, own, strict=True)}


def mappings(rules: Iterable[CategoryRule]) -> dict[str, Category]:
    return {rule.text: Category(rule.category) for rule in rules if rule.applies_to == "bank_category"}


def add_rule(store: Store, rule: CategoryRule) -> None:
    with store.transaction() as session:
        session.add(rule)
        session.flush()
        audit.record(
            session, rule.actor, audit.Event.CATEGORY_CORRECTED, rule.book_id, detail=f"correction {rule.id}"
        )


def undo_rule(store: Store, book_id: str, rule_id: int, actor: str) -> None:
    with store.transaction() as session:
        rule = session.scalars(select(CategoryRule).filter_by(id=rule_id, book_id=book_id)).one()
        rule.undone_by, rule.undone_at = actor, now()
        audit.record(session, actor, audit.Event.CORRECTION_UNDONE, book_id, detail=f"correction {rule.id}")
