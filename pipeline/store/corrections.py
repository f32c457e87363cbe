"""What people have said about parties, and about banks' own category names."""

from collections.abc import Iterable, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.core.category_names import Category
from pipeline.ledger.corrections import Example, PartyCorrection
from pipeline.store.kinds import Corrects
from pipeline.store.moves import keys_in_run
from pipeline.store.records import Correction, Run


def book_corrections(session: Session, book_id: str) -> list[Correction]:
    """Those not undone, oldest first."""
    found = select(Correction).filter_by(book_id=book_id, undone_at=None)
    return list(session.scalars(found.order_by(Correction.id)))


def run_corrections(session: Session, run: Run) -> tuple[list[PartyCorrection], dict[str, Category]]:
    """Those that a run took in, for its clients as it knew them, and its mappings."""
    found = select(Correction).where(Correction.id.in_(run.rule_ids)).order_by(Correction.id)
    records = list(session.scalars(found))
    return of_parties(records, keys_in_run(session, run, Correction)), mappings(records)


def of_parties(records: Iterable[Correction], keys: Mapping[int, int] = {}) -> list[PartyCorrection]:
    """`keys` is from `keys_in_run`, for clients who have since been merged."""
    return [
        PartyCorrection(
            Example(each.text, each.money_in, each.file_category),
            keys.get(each.id, each.client_key),
            each.label,
            each.name,
            Example(**each.merged_into) if each.merged_into else None,
            each.applies_to == Corrects.WORDING,
        )
        for each in records
        if each.applies_to != Corrects.BANK_CATEGORY
    ]


def mappings(records: Iterable[Correction]) -> dict[str, Category]:
    return {
        each.text: Category(each.label or Category.UNCATEGORISED)
        for each in records
        if each.applies_to == Corrects.BANK_CATEGORY
    }
