"""The clients that a viewer may see, as a table that queries can join. It is kept in memory between requests."""

import re
import threading
import unicodedata
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.store.home import Store
from pipeline.store.records import Book
from pipeline.store.roster import load_roster
from pipeline.store.veil import veil_people

_loading = threading.Lock()  # A large book takes a second, which a page's requests should not each spend.


def people_of(store: Store, book: Book, manager: str | None, veiled: bool = False) -> pa.Table:
    """client (the key), client_id, name, manager, label, searchable, and places in two alphabetical orders."""
    with _loading:
        return _people(store, book.id, book.revision, manager and manager.casefold(), veiled)


def searchable(text: str) -> str:
    """Text without case or accents, so that "zoe" finds "Zoë"."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


@lru_cache(maxsize=256)
def _people(store: Store, book_id: str, revision: str, manager: str | None, veiled: bool) -> pa.Table:
    everyone = _everyone(store, book_id, revision, veiled)
    if manager is None:
        return everyone
    managers = _everyone(store, book_id, revision, False)["manager"]
    spellings = [name for name in pc.unique(managers).to_pylist() if name and name.casefold() == manager]
    return everyone.filter(pc.is_in(managers, pa.array(spellings, pa.string())))


@lru_cache(maxsize=8)
def _everyone(store: Store, book_id: str, revision: str, veiled: bool) -> pa.Table:
    people = load_roster(store, book_id).reset_index()
    people = veil_people(people) if veiled else people
    words = (people.name.fillna(people.client_id) + " " + people.client_id).map(searchable).astype("str")
    people = people.assign(
        label=people.name.fillna(people.client_id),
        searchable=words,
        by_name=words.rank(method="first"),
        by_manager=people.manager.str.lower().rank(method="dense"),
    )
    return pa.Table.from_pandas(people)
