"""A book's products. An edit retires the old entry and adds a new one, so a decision's never changes."""

from pipeline.concerns.products import Product
from pipeline.core.errors import InputError
from pipeline.store import audit
from pipeline.store.catalogue import catalogue
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.records import CatalogueEntry, now

MAX_NAME_LENGTH = 60


def change_catalogue(store: Store, book_id: str, old_id: int | None, new: Product | None, actor: str) -> None:
    """Add, replace or retire a product."""
    with store.transaction() as session:
        products = catalogue(session, book_id)
        if old_id is not None:
            if products.pop(old_id, None) is None:
                raise InputError("Someone has just changed this product. Reload the page.")
            old = session.get_one(CatalogueEntry, old_id)
            old.undone_by, old.undone_at = actor, now()
            new = new and new.model_copy(update={"id": old.product["id"]})
        if new:
            _check(new, products)
            session.add(CatalogueEntry(book_id=book_id, product=new.model_dump(mode="json"), actor=actor))
        change = "added" if old_id is None else f"{old_id} {'replaced' if new else 'retired'}"
        audit.record(session, actor, Action.CATALOGUE_CHANGED, book_id, detail=f"product {change}")


def _check(product: Product, others: dict[int, Product]) -> None:
    if not 0 < len(product.name) <= MAX_NAME_LENGTH:
        raise InputError(f"Give the product a name of up to {MAX_NAME_LENGTH} characters.", field="name")
    if any(other.name.casefold() == product.name.casefold() for other in others.values()):
        raise InputError(f"There is already a product called “{product.name}”.", field="name")
    if not (product.categories or product.kinds or product.risk_class):
        raise InputError(
            "Link the product to at least one category or kind of concern, or give it a risk class.",
            field="categories",
        )
