"""Books, and the versions of their policies."""

import shutil
from typing import Any

from babel.numbers import is_currency
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from pipeline.errors import InputError
from pipeline.policy import Policy
from pipeline.products import STARTING_CATALOGUE
from pipeline.store import audit
from pipeline.store.drafts import Drafts
from pipeline.store.home import Store
from pipeline.store.jobs import active_jobs
from pipeline.store.notes import held_clients
from pipeline.store.records import Book, CatalogueEntry, PolicyVersion

MAX_NAME_LENGTH = 80


def list_books(store: Store) -> list[Book]:
    """Real books first, the newest at the top."""
    with store.transaction() as session:
        return list(session.scalars(select(Book).order_by(Book.simulated, Book.created_at.desc())))


def find_book(store: Store, name: str) -> Book | None:
    wanted = " ".join(name.split()).casefold()
    return next((book for book in list_books(store) if book.name.casefold() == wanted), None)


def create_book(store: Store, name: str, currency: str | None, actor: str, simulated: bool = False) -> Book:
    book = Book(
        name=_checked_name(store, name), currency=_checked(currency), simulated=simulated, actor=actor
    )
    with store.transaction() as session:
        session.add(book)
        session.flush()
        save_policy(session, book.id, Policy(), "The published defaults", actor)
        session.add_all(
            CatalogueEntry(book_id=book.id, product=product.model_dump(mode="json"), actor=actor)
            for product in STARTING_CATALOGUE
        )
    return book


def edit_book(store: Store, book_id: str, name: str, currency: str | None) -> None:
    """Rename a book, or state its currency. Amounts are never converted, so a stated currency stays."""
    with store.transaction() as session:
        book = session.get_one(Book, book_id)
        book.name = _checked_name(store, name, book_id)
        book.currency = book.currency or _checked(currency)


def delete_book(store: Store, book_id: str, actor: str) -> None:
    if any(job.book_id == book_id for job in active_jobs(store)):
        raise InputError("The book is being worked on. Cancel that, or let it finish, before deleting it.")
    with store.lock(book_id):
        with store.transaction() as session:
            is_real = not session.get_one(Book, book_id).simulated
            if is_real and held_clients(session, book_id):
                raise InputError("A client in this book is on legal hold, so the book cannot be deleted.")
            audit.record(session, actor, audit.Event.BOOK_DELETED, book_id)
            session.execute(delete(Book).where(Book.id == book_id))
        Drafts(store).discard_for_book(book_id)
    if is_real:
        store.clear_leftovers()
    else:  # Resetting the demo is no reason to rewrite the database.
        shutil.rmtree(store.book_folder(book_id), ignore_errors=True)


def policy_versions(session: Session, book_id: str) -> list[PolicyVersion]:
    """The one in force first."""
    versions = select(PolicyVersion).where(PolicyVersion.book_id == book_id)
    return list(session.scalars(versions.order_by(PolicyVersion.version.desc())))


def save_policy(session: Session, book_id: str, policy: Policy, reason: str, actor: str) -> int:
    version = len(policy_versions(session, book_id)) + 1
    settings = policy.model_dump(mode="json")
    session.add(
        PolicyVersion(book_id=book_id, version=version, settings=settings, reason=reason, actor=actor)
    )
    audit.record(session, actor, audit.Event.POLICY_CHANGED, book_id, detail=f"version {version}")
    return version


def current_policy(store: Store, book_id: str) -> Policy:
    with store.transaction() as session:
        return Policy.model_validate(policy_versions(session, book_id)[0].settings)


def change_policy(store: Store, book_id: str, changes: dict[str, Any], reason: str, actor: str) -> None:
    """Save a new version, if anything differs."""
    current = current_policy(store, book_id)
    if (policy := current.revised(changes)) != current:
        with store.transaction() as session:
            save_policy(session, book_id, policy, reason, actor)


def _checked_name(store: Store, name: str, own_id: str | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"Give the book a name of up to {MAX_NAME_LENGTH} characters.")
    if (namesake := find_book(store, name)) and namesake.id != own_id:
        raise InputError(
            f"There is already a book called “{namesake.name}”. Open it, or choose another name."
        )
    return name


def _checked(currency: str | None) -> str | None:
    if currency and not is_currency(currency):
        raise InputError(f"“{currency}” is not a currency code. Use one such as GBP, EUR or USD.")
    return currency or None
