"""The clients that a viewer may see, as a table that queries can join. It is kept in memory between requests."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.store.home import Store
from pipeline.store.managers import manager_key
from pipeline.store.moves import count_moves
from pipeline.store.records import Book, Run
from pipeline.store.roster import load_roster, table_ids
from pipeline.views.masking import NoMask

BOOKS_KEPT, EARLIER_KEPT = 8, 3
# Unicode does not see these as accented.
_PLAIN = str.maketrans("øłđðħı", "olddhi", "'’ʼ") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})


def roster_of(
    store: Store, book: Book, manager: str | None, mask: NoMask, run: Run | None = None
) -> pa.Table:
    """client (the key), client_id, name, manager, label, searchable, and places in two alphabetical orders.

    With `run`, names and managers are from its own client tables. Who may see a client is always as it now stands.
    """
    cache = _cache_of(store, book.id)
    everyone = cache.table(book.revision, mask, run)
    if manager is None:
        return everyone
    managers = cache.table(book.revision, NoMask()).select(["client", "manager"])
    spellings = [
        name
        for name in pc.unique(managers["manager"]).to_pylist()
        if name and manager_key(name) == manager_key(manager)
    ]
    theirs = managers.filter(pc.is_in(managers["manager"], pa.array(spellings, pa.string())))["client"]
    return everyone.filter(pc.is_in(everyone["client"], theirs))


def roster_rows(roster: pa.Table, keys: Iterable[int]) -> pa.Table:
    """Its rows for whichever of these clients it has."""
    return roster.filter(pc.is_in(roster["client"], pa.array(keys, pa.int64())))


def searchable(text: str) -> str:
    """Text without case, accents or apostrophes, so that "soren odonnell" finds "Søren O’Donnell"."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)


class _RosterCache:
    """One revision of one book. A large one takes a second to load, which a page's requests should share."""

    def __init__(self, store: Store, book_id: str) -> None:
        self._store, self._book_id, self._loading = store, book_id, threading.Lock()
        self._revision = ""
        self._tables: dict[bool, pa.Table] = {}
        # For runs whose tables or merges differ from today's.
        self._earlier: dict[tuple[bool, str], pa.Table] = {}
        self._is_current: dict[str, bool] = {}

    def table(self, revision: str, mask: NoMask, run: Run | None = None) -> pa.Table:
        with self._loading:
            if revision != self._revision:
                self._revision, self._tables, self._earlier, self._is_current = revision, {}, {}, {}
            if run and not self._has_todays_details(run):
                if (mask.is_on, run.id) not in self._earlier:
                    self._earlier = dict(list(self._earlier.items())[1 - EARLIER_KEPT :])
                    self._earlier[mask.is_on, run.id] = self._load(mask, run)
                return self._earlier[mask.is_on, run.id]
            if mask.is_on not in self._tables:
                self._tables[mask.is_on] = self._load(mask)
            return self._tables[mask.is_on]

    def _has_todays_details(self, run: Run) -> bool:
        if run.id not in self._is_current:
            with self._store.transaction() as session:
                today = table_ids(session, self._book_id), count_moves(session, self._book_id)
                self._is_current[run.id] = today == (table_ids(session, self._book_id, run), run.moves)
        return self._is_current[run.id]

    def _load(self, mask: NoMask, run: Run | None = None) -> pa.Table:
        roster = mask.roster(load_roster(self._store, self._book_id, run).reset_index())
        label = roster.name.fillna(roster.client_id)
        words = (label + " " + roster.client_id).map(searchable).astype("str")
        by_manager = roster.manager.str.lower().rank(method="dense")
        return pa.Table.from_pandas(
            roster.assign(
                label=label, searchable=words, by_name=words.rank(method="first"), by_manager=by_manager
            )
        )


_cache_of = lru_cache(BOOKS_KEPT)(_RosterCache)
