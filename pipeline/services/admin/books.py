"""Create, rename and delete books."""

from collections.abc import Sequence

from babel.numbers import is_currency
from sqlalchemy import delete

from pipeline.concerns.products import STARTING_CATALOGUE, Product
from pipeline.core.errors import InputError
from pipeline.core.locales import checked_locale
from pipeline.run.policy import Policy
from pipeline.services.jobs import active_jobs
from pipeline.services.uploads.drafts import Drafts
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.notes import held_clients
from pipeline.store.policies import save_policy
from pipeline.store.records import Book, CatalogueEntry
from pipeline.store.uploads import book_uploads
from pipeline.views.books import find_book

MAX_NAME_LENGTH = 80


def create_book(
    store: Store,
    name: str,
    currency: str | None,
    actor: str,
    simulated: bool = False,
    products: Sequence[Product] = STARTING_CATALOGUE,
    locale: str | None = None,
) -> Book:
    book = Book(
        name=_checked_name(store, name),
        currency=_checked(currency),
        chosen_locale=checked_locale(locale),
        simulated=simulated,
        actor=actor,
    )
    with store.transaction() as session:
        session.add(book)
        session.flush()
        save_policy(session, book.id, Policy().model_dump(mode="json"), "The published defaults", actor)
        session.add_all(
            CatalogueEntry(book_id=book.id, product=product.model_dump(mode="json"), actor=actor)
            for product in products
        )
    return book


def edit_book(store: Store, book_id: str, name: str, currency: str | None) -> None:
    """Rename a book, or state its currency. Amounts are never converted, so a stated currency stays."""
    with store.transaction() as session:
        book = session.get_one(Book, book_id)
        book.name = _checked_name(store, name, book_id)
        book.currency = book.currency or _checked(currency)


def set_locale(store: Store, book_id: str, locale: str | None) -> None:
    """With None, the book follows its currency."""
    with store.transaction() as session:
        session.get_one(Book, book_id).chosen_locale = checked_locale(locale)


def delete_book(store: Store, book_id: str, actor: str) -> None:
    if any(job.book_id == book_id for job in active_jobs(store)):
        raise InputError("The book is being worked on. Cancel that, or let it finish, before deleting it.")
    with store.writing(book_id):
        store.provisional(store.book_folder(book_id))
        with store.transaction() as session:
            is_real = not session.get_one(Book, book_id).simulated
            had_files = bool(book_uploads(session, book_id, undone_too=True))
            if held := sorted(held_clients(session, book_id) if is_real else ()):
                why = "legal hold, when deleting the book"
                audit.record_each(session, actor, Action.ERASURE_REFUSED, book_id, held, why)
            else:
                audit.record(session, actor, Action.BOOK_DELETED, book_id)
                session.execute(delete(Book).where(Book.id == book_id))
        if held:
            raise InputError("A client in this book is on legal hold, so the book cannot be deleted.")
        Drafts(store).discard_for_book(book_id)
    if is_real and had_files:  # Neither the demo nor a first import that failed leaves anything to clear.
        store.clear_leftovers()


def _checked_name(store: Store, name: str, own_id: str | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"Give the book a name of up to {MAX_NAME_LENGTH} characters.", field="name")
    if (namesake := find_book(store, name)) and namesake.id != own_id:
        raise InputError(
            f"There is already a book called “{namesake.name}”. Open it, or choose another name.",
            field="name",
        )
    return name


def _checked(currency: str | None) -> str | None:
    if currency and not is_currency(currency):
        raise InputError(f"“{currency}” is not a currency code. Use one such as GBP, EUR or USD.")
    return currency or None
