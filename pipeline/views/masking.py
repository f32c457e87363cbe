"""Presenter mode: stand-ins for names, ids, and whatever a person has typed.

Views pass all such things through their `mask`. A masked record is a copy, which no session has ever held.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from duckdb import DuckDBPyRelation
from sqlalchemy import inspect

from pipeline.concerns.products import STARTING_CATALOGUE, Product
from pipeline.store.kinds import NoteKind
from pipeline.store.records import Book, Decision, Record
from pipeline.views.viewer import Viewer

AnyRecord = TypeVar("AnyRecord", bound=Record)
Item = TypeVar("Item")

HIDDEN, COLLEAGUE = "[Hidden while presenting]", "A colleague"
_STAND_INS = dict.fromkeys(["actor", "undone_by", "owner"], COLLEAGUE) | dict.fromkeys(
    ["note", "text", "reason", "name"], HIDDEN
)
# By table, the columns to hide: each with its stand-in's word, and the column that its number is made from.
_PARTY, _ACCOUNT = ("Party", "party_id"), ("Account", "account")
_SECURITY = ("Security", "instrument")  # A family's own company can bear its name.
_TEXTS = {
    "transactions": {
        "account": _ACCOUNT,
        "merchant_key": ("Merchant", "merchant_key"),
        "file_category": ("Name", "file_category"),
    }
    | dict.fromkeys(["text", "party"], _PARTY),
    "dealings": dict.fromkeys(["text", "party", "payee"], _PARTY),
    "party_totals": dict.fromkeys(["text", "party", "payee", "spellings"], _PARTY),
    "activity": {"account": _ACCOUNT, "text": ("Entry", "text"), "placed_by": ("Name", "placed_by")}
    | dict.fromkeys(["instrument", "security", "party"], _SECURITY),
    "holdings": {"account": _ACCOUNT} | dict.fromkeys(["instrument", "name"], _SECURITY),
    "accounts": {"account": _ACCOUNT},
    "concerns": {"party": _PARTY, "account": _ACCOUNT},
    "history": {"party": _PARTY, "account": _ACCOUNT},
    "events": {"party": _PARTY},
    "details": {"value": ("Value", "value")},
    "profiles": {"household": ("Household", "household")},
}
_SENTENCES = ("concerns", "history", "events")
# Consonants spell no name, and cannot be taken for another client's number.
_LETTERS = np.array(list("BCDFGHJKLMNPRSTVWXZ"))


class NoMask:
    """Shows everything as it is."""

    is_on = False

    def typed(self, text: str) -> str:
        return text

    def staff(self, name: str) -> str:
        return name

    def withheld(self, items: Iterable[Item]) -> list[Item]:
        """For things that have no useful stand-in."""
        return list(items)

    def records(self, records: Iterable[AnyRecord]) -> list[AnyRecord]:
        return list(records)

    def decision(self, decision: Decision, identity: dict[str, Any]) -> Decision:
        """`identity` is the client's, from this mask's roster."""
        return decision

    def product(self, product: Product) -> Product:
        return product

    def roster(self, roster: pd.DataFrame) -> pd.DataFrame:
        return roster

    def table(self, name: str, rows: DuckDBPyRelation) -> DuckDBPyRelation:
        return rows


class PresenterMask(NoMask):
    is_on = True

    def __init__(self, salt: str) -> None:
        self._salt = salt

    def typed(self, text: str) -> str:
        return text and HIDDEN

    def staff(self, name: str) -> str:
        return COLLEAGUE

    def withheld(self, items: Iterable[Item]) -> list[Item]:
        return []

    def records(self, records: Iterable[AnyRecord]) -> list[AnyRecord]:
        return [copy_of(record, **_stand_ins(record)) for record in records]

    def decision(self, decision: Decision, identity: dict[str, Any]) -> Decision:
        product = self.product(Product(**decision.product)).model_dump()
        return copy_of(decision, **_stand_ins(decision), identity=identity, product=product, reasons=[HIDDEN])

    def product(self, product: Product) -> Product:
        """A firm can name a product after a client."""
        if any(product.name == each.name for each in STARTING_CATALOGUE):
            return product
        return product.model_copy(update={"name": f"Product {product.id[:3].upper()}"})

    def roster(self, roster: pd.DataFrame) -> pd.DataFrame:
        """Codes follow the random keys, so their order says nothing."""
        codes = _codes(roster.client.rank().to_numpy(int) - 1, 3)
        first_key = roster.client.groupby(roster.manager.str.casefold()).transform("min")
        managers = pd.Series(
            "Manager " + _codes(pd.factorize(first_key, sort=True)[0], 1), roster.index, "str"
        )
        return roster.assign(
            client_id=codes, name="Client " + codes, manager=managers.where(roster.manager.notna())
        ).astype({"client_id": "str", "name": "str"})

    def table(self, name: str, rows: DuckDBPyRelation) -> DuckDBPyRelation:
        """Numbers are salted, so that a guess cannot be checked."""
        stand_ins = [
            f"if(coalesce({column}::VARCHAR, '') = '', {column}::VARCHAR, "
            f"'{word} ' || hash({source}, '{self._salt}') % 1000000) AS {column}"
            for column, (word, source) in _TEXTS.get(name, {}).items()
        ]
        if name in _SENTENCES:
            stand_ins.append("regexp_replace(reason, '(?s)“.*”', 'one company') AS reason")
        return rows.select(f"* REPLACE ({', '.join(stand_ins)})") if stand_ins else rows


def mask_for(viewer: Viewer, book: Book) -> NoMask:
    """The demo is simulated, and has nothing to hide."""
    return PresenterMask(book.revision) if viewer.presenting and not book.simulated else NoMask()


def masked_books(viewer: Viewer, books: Sequence[Book]) -> list[Book]:
    hidden = sorted(
        (book for book in books if mask_for(viewer, book).is_on), key=lambda book: book.created_at
    )
    copies = {book.id: copy_of(book, name=f"Book {number}") for number, book in enumerate(hidden, 1)}
    return [copies.get(book.id, book) for book in books]


def _stand_ins(record: Record) -> dict[str, str]:
    is_in_fixed_words = getattr(record, "kind", None) == NoteKind.REPLAY
    return {
        field: stand_in
        for field, stand_in in _STAND_INS.items()
        if getattr(record, field, None) and not (field == "text" and is_in_fixed_words)
    }


def copy_of(record: AnyRecord, **changes: object) -> AnyRecord:
    fields = inspect(type(record)).column_attrs.keys()
    return type(record)(**{field: getattr(record, field) for field in fields} | changes)


def _codes(numbers: np.ndarray, fewest_letters: int) -> np.ndarray:
    width = fewest_letters
    while len(_LETTERS) ** width <= numbers.max(initial=0):
        width += 1
    digits = numbers[:, None] // len(_LETTERS) ** np.arange(width) % len(_LETTERS)
    return _LETTERS[digits].view(f"U{width}").ravel()
