"""Find a book's client from an id in a file, and notice ids that a spreadsheet or a typist has changed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from sqlalchemy.orm import Session

from pipeline.store.moves import merged_clients
from pipeline.store.roster import client_keys, details, new_key
from pipeline.views.roster import searchable

OTHER_ID = "other id"
_NOISE = re.compile(r"\.0+$|[\W_]|(?<!\d)0+(?=\d)")


class ClientIds:
    def __init__(self, session: Session, book_id: str) -> None:
        self.stored = client_keys(session, book_id)
        self.new: dict[str, int] = {}
        self.merged = merged_clients(session, book_id)
        self.other_ids = {other: key for key, other in details(session, book_id, OTHER_ID)}
        self._ids = {key: client_id for client_id, key in self.stored.items()}

    def find(self, client_id: str) -> int | None:
        key = self.before_merges(client_id)
        return key and self.survivor(key)

    def before_merges(self, client_id: str) -> int | None:
        return self.other_ids.get(client_id) or self.stored.get(client_id) or self.new.get(client_id)

    def key(self, client_id: str) -> int:
        """A new one, if need be."""
        if key := self.find(client_id):
            return key
        self.new[client_id] = key = new_key()
        self._ids[key] = client_id
        if "_by_bare_id" in self.__dict__:
            self._by_bare_id[_bare(client_id)].append(client_id)
        return key

    def id_of(self, key: int) -> str:
        return self._ids[key]

    def survivor(self, key: int) -> int:
        while key in self.merged:
            key = self.merged[key]
        return key

    def lookalikes(self, ids: Iterable[str]) -> dict[str, list[int]]:
        """For each of a file's ids that has any, the book's other clients that it might mean.

        A file that has both 0417 and 417 tells them apart itself.
        """
        given = {client_id: self.find(client_id) for client_id in ids}
        in_file = set(given.values())
        alike = {
            client_id: [key for other in others if (key := self.key(other)) not in in_file]
            for client_id in given
            if (others := self._by_bare_id.get(_bare(client_id))) and others != [client_id]
        }
        return {
            client_id: keys for client_id, keys in alike.items() if keys and client_id not in self.other_ids
        }

    @cached_property
    def _by_bare_id(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for client_id in self._ids.values():
            found[_bare(client_id)].append(client_id)
        return found


def as_name(text: str) -> str:
    """The same for "Zoë Smith", "zoe_smith" and "SMITH, Zoe"."""
    return " ".join(sorted(re.findall(r"[^\W_]+", searchable(text))))


def _bare(client_id: str) -> str:
    """Without letter case, punctuation, leading zeros, or the .0 that a spreadsheet gives a number."""
    return _NOISE.sub("", client_id.casefold())
