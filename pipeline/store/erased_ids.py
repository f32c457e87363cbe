"""Know an erased client's id or account number when it comes again, without keeping it.

The records hold keyed hashes. The keys are files in the data folder, so a copy of the database alone tests no guess.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import func, select

from pipeline.core.errors import Damaged, InputError
from pipeline.core.files import replacing, sync
from pipeline.store.checksums import matches_hash_in_name
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.records import AuditRow, Erasure

KEYS_FOLDER = "erasure-keys"
KEY_NAME_LENGTH = 16
# What a spreadsheet or a typist changes in an id. Stored hashes depend on this, so it must stay as it is.
_NOISE = re.compile(r"\.0+$|[\W_]|(?<!\d)0+(?=\d)")


def digests_of(store: Store, book_id: str, identifiers: Iterable[str]) -> list[str]:
    with store.lock("erasure-key"):
        if not _keys(store):
            (store.home / KEYS_FOLDER).mkdir(exist_ok=True)
            key = secrets.token_bytes(32)
            name = hashlib.sha256(key).hexdigest()[:KEY_NAME_LENGTH]
            with replacing(store.home / KEYS_FOLDER / f"{name}.key") as unfinished:
                unfinished.write_bytes(key)
            sync(store.home)
    key = _keys(store)[0]
    return sorted({_digest(key, book_id, each) for each in identifiers})


class ErasedIds:
    """False if the book keeps nobody out."""

    def __init__(self, store: Store, book_id: str) -> None:
        with store.transaction() as session:
            erasures = session.scalars(select(Erasure).filter_by(book_id=book_id))
            self._clients = {digest: each.client_key for each in erasures for digest in each.digests or ()}
            let_in = select(func.max(AuditRow.created_at)).filter_by(event=Action.READMITTED)
            own = select(Erasure.client_key).filter_by(book_id=book_id)
            self._last_let_in = session.scalar(let_in.where(AuditRow.client_key.in_(own)))
        self._book_id, self._keys = book_id, _keys(store)
        if self._clients and not self._keys:
            raise InputError(
                f"The data folder has lost its {KEYS_FOLDER} folder, so erased clients could not be kept out. "
                "Copy it back from a backup."
            )

    def __bool__(self) -> bool:
        return bool(self._clients)

    def any_readmitted_since(self, when: datetime) -> bool:
        """If so, a file that was added then may have rows that the book lacks."""
        return self._last_let_in is not None and self._last_let_in > when

    def find(self, identifier: str) -> int | None:
        """The key that the erased client had."""
        digests = (_digest(key, self._book_id, identifier) for key in self._keys)
        return next(filter(None, map(self._clients.get, digests)), None)


def _keys(store: Store) -> list[bytes]:
    """There can be several once a backup from elsewhere has been restored."""
    paths = sorted(store.home.glob(f"{KEYS_FOLDER}/*.key"))
    if not all(map(matches_hash_in_name, paths)):
        raise Damaged(
            f"A key in the data folder's {KEYS_FOLDER} is damaged, so erased clients could not be kept out. "
            "Copy it back from a backup."
        )
    return [path.read_bytes() for path in paths]


def _digest(key: bytes, book_id: str, identifier: str) -> str:
    bare = _NOISE.sub("", identifier.strip().casefold()) or identifier
    return hmac.digest(key, f"{book_id} {bare}".encode(), "sha256").hex()
