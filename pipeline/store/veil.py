"""Presenter mode: stand-ins for names, ids, and whatever a person has typed."""

from typing import TypeVar

import numpy as np
import pandas as pd

from pipeline.products import STARTING_CATALOGUE, Product
from pipeline.store.notes import NoteKind
from pipeline.store.records import Book, Record

AnyRecord = TypeVar("AnyRecord", bound=Record)
HIDDEN, COLLEAGUE = "[Hidden while presenting]", "A colleague"
STAND_INS = dict.fromkeys(["actor", "undone_by"], COLLEAGUE) | dict.fromkeys(
    ["note", "text", "reason", "name"], HIDDEN
)
# Salted, so that a guess at a merchant cannot be checked.
TEXTS = """
* REPLACE (
    if(merchant_key = '', '', 'Merchant ' || hash(merchant_key, '{salt}') % 1000000) AS merchant_key,
    if(merchant_key = '', '', 'Merchant ' || hash(merchant_key, '{salt}') % 1000000) AS merchant,
    if(file_category IS NULL, NULL, 'Name ' || hash(file_category, '{salt}') % 10000) AS file_category
)
"""
# Consonants spell no name, and cannot be taken for another client's number.
_LETTERS = np.array(list("BCDFGHJKLMNPRSTVWXZ"))


def veil_people(people: pd.DataFrame) -> pd.DataFrame:
    """Codes follow the random keys, so their order says nothing."""
    codes = _codes(people.client.rank().to_numpy(int) - 1, 3)
    first_key = people.client.groupby(people.manager.str.casefold()).transform("min")
    managers = pd.Series("Manager " + _codes(pd.factorize(first_key, sort=True)[0], 1), people.index, "str")
    return people.assign(
        client_id=codes, name="Client " + codes, manager=managers.where(people.manager.notna())
    ).astype({"client_id": "str", "name": "str"})


def veil_books(books: list[Book]) -> list[Book]:
    real = sorted((book for book in books if not book.simulated), key=lambda book: book.created_at)
    for number, book in enumerate(real, 1):
        book.name = f"Book {number}"
    return books


def veil_record(record: AnyRecord) -> AnyRecord:
    """Changes a record that has left its session, and so will never be saved."""
    for field, stand_in in STAND_INS.items():
        is_verdict = field == "text" and getattr(record, "kind", None) == NoteKind.REPLAY  # In fixed words.
        if getattr(record, field, None) and not is_verdict:
            setattr(record, field, stand_in)
    return record


def veil_product(product: Product) -> Product:
    """A firm can name a product after a client."""
    is_built_in = any(product.name == each.name for each in STARTING_CATALOGUE)
    return (
        product if is_built_in else product.model_copy(update={"name": f"Product {product.id[:3].upper()}"})
    )


def _codes(numbers: np.ndarray, fewest_letters: int) -> np.ndarray:
    width = fewest_letters
    while len(_LETTERS) ** width <= numbers.max(initial=0):
        width += 1
    digits = numbers[:, None] // len(_LETTERS) ** np.arange(width) % len(_LETTERS)
    return _LETTERS[digits].view(f"U{width}").ravel()
