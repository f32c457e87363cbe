"""The firm's own word on categories: merchants corrected, and banks' category names mapped to ours."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.categories.names import Category
from pipeline.store.home import Store
from pipeline.store.records import CategoryRule, now

Subject = Literal["merchant", "bank_category"]


def book_rules(session: Session, book_id: str) -> list[CategoryRule]:
    """Those not undone, oldest first."""
    rules = select(CategoryRule).filter_by(book_id=book_id, undone_at=None)
    return list(session.scalars(rules.order_by(CategoryRule.id)))


def in_force(rules: Iterable[CategoryRule], subject: Subject) -> dict[str, Category]:
    return {rule.text: Category(rule.category) for rule in rules if rule.applies_to == subject}


def add_rule(store: Store, book_id: str, subject: Subject, text: str, category: Category, actor: str) -> None:
    with store.transaction() as session:
        session.add(
            CategoryRule(book_id=book_id, applies_to=subject, text=text, category=category, actor=actor)
        )


def undo_rule(store: Store, book_id: str, rule_id: int, actor: str) -> None:
    with store.transaction() as session:
        rule = session.scalars(select(CategoryRule).filter_by(id=rule_id, book_id=book_id)).one()
        rule.undone_by, rule.undone_at = actor, now()
