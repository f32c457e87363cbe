"""Decide which client each uploaded row belongs to. A file's name is never evidence."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

import pandas as pd
from sqlalchemy.orm import Session

from pipeline.core.errors import InputError
from pipeline.services.uploads.accounts import (
    account_number,
    accounts_by_row,
    as_listed,
    listed_in_book,
    plain_account,
)
from pipeline.services.uploads.choices import ask_about_account, ask_about_similar_ids, ask_whose_accounts
from pipeline.services.uploads.client_ids import OTHER_ID, ClientIds, as_name
from pipeline.services.uploads.moving import Moving
from pipeline.services.uploads.read_files import ReadFile
from pipeline.services.uploads.several_accounts import could_be_one_persons
from pipeline.store.client_details import FROM_TABLES, last_stated
from pipeline.store.home import Store
from pipeline.store.managers import client_managers, manager_key
from pipeline.store.records import Client, ClientDetail
from pipeline.store.roster import details, insert_rows


class Enrolment:
    """The clients and details that some uploads bring, gathered to be saved with them.

    `with_uploads` says which of some keys have an upload in force.
    """

    def __init__(
        self,
        store: Store,
        book_id: str,
        manager: str | None,
        moving: Moving,
        with_uploads: Callable[[set[int]], set[int]],
    ) -> None:
        self._store, self._book_id, self._manager = store, book_id, manager
        self._moving, self._with_uploads = moving, with_uploads
        self._details: list[dict[str, object]] = []
        self._holders: dict[str, list[int]] = defaultdict(list)
        with store.transaction() as session:
            self.ids = ClientIds(session, book_id)
            for key, number in details(session, book_id, "account"):
                self._holders[number].append(key)
            self._listed = listed_in_book(session, book_id)
            managers = {} if manager is None else client_managers(session, book_id)
        self._not_theirs: set[int] = set()
        if manager is not None:
            theirs = {
                key for key, name in managers.items() if manager_key(name or "") == manager_key(manager)
            }
            self._not_theirs = set(self.ids.stored.values()) - theirs

    def knows(self, owner: str) -> bool:
        """Whether it is the id, or an account, of one of the book's clients."""
        return bool(self.ids.find(owner) or self._holders.get(plain_account(owner)))

    def is_held(self, number: str) -> bool:
        """Whether a plain account says whose its rows are."""
        return bool(as_listed(number, self._listed) or self._holders.get(account_number(number)))

    def enrol_table(self, file: ReadFile, table: pd.DataFrame, upload_id: str) -> list[int]:
        self._settle_lookalikes(file, self.ids.lookalikes(table.client_id.tolist()), upload_id)
        keys = [self.ids.key(client_id) for client_id in table.client_id.tolist()]
        self._refuse_others(keys)
        if (
            self._manager is not None
            and (table.manager.dropna().map(manager_key) != manager_key(self._manager)).any()
        ):
            raise InputError("The table gives a client to another manager, which only an admin may do.")
        self._merge_namesakes(file, self.one_row_each(table, keys)["name"].dropna(), set(keys))
        for field in FROM_TABLES if self._manager is None else ("name",):
            stated = self._stated[field]
            for key, value in self.one_row_each(table, keys)[field].dropna().items():
                if stated.get(key) != value:
                    stated[key] = value
                    self._note(key, field, value, upload_id)
        padded = {number.lstrip("0"): number for number in self._holders if number.isdigit()}
        for number, listers in _by_account(accounts_by_row(table.set_axis(keys))).items():
            in_full = number if number in self._holders else padded.get(number, number)
            self._enrol_listed(file, in_full, listers, upload_id)
        return keys

    def one_row_each(self, table: pd.DataFrame, keys: list[int]) -> pd.DataFrame:
        """The table by key. Where it lists a merged client too, the row under the id that was kept counts."""
        rows = table.set_axis(keys)
        if rows.index.is_unique:
            return rows
        is_own = rows.client_id.to_numpy() == [self.ids.id_of(key) for key in keys]
        rows = rows.iloc[(~is_own).argsort(kind="stable")]
        return rows[~rows.index.duplicated()]

    def enrol_accounts(self, file: ReadFile, upload_id: str) -> pd.DataFrame:
        """The file's pairs of client id and account, each with its key."""
        pairs = file.client_accounts
        self._settle_accounts(file)
        named = set(pairs.client_id.dropna().tolist())
        stated = file.client_id if pairs.client_id.isna().any() else None
        alike = self.ids.lookalikes(sorted(named | ({stated} if stated else set())))
        self._settle_lookalikes(file, (self._namesakes(stated) if stated else {}) | alike, upload_id)
        keys, owner = [], self._owner(file)
        for client_id, account in zip(
            pairs.client_id.fillna("").tolist(), pairs.account.tolist(), strict=True
        ):
            listed = as_listed(plain_account(account), self._listed)
            # Where accounts stand in for clients, an account that is known goes to its holder.
            stands_in = (client_id or stated) in (None, account) or (
                file.is_labelled and not client_id and listed
            )
            # A short one is tied to the client that it stands in for, in case a table lists it later.
            number = plain_account(account) if client_id == account else account_number(account)
            number = listed if stands_in and listed and not self._holders.get(number) else number
            holders = self._holders_of(number)
            self._refuse_others(holders)
            if holders and stands_in:
                key = own if (own := self.ids.find(account)) in holders else holders[-1]
            else:
                key = (not client_id and owner) or self.ids.key(client_id or stated or account)
            self._refuse_others([key])
            if number and key not in holders:
                others = [holder for holder in holders if self.ids.id_of(holder) not in named]
                self._link_account(file, number, key, others, is_stated=not client_id)
                self._holders[number].append(own := self._as_given(key, client_id or stated or account, ""))
                self._note(own, "account", number, upload_id)
            keys.append(self._as_given(key, client_id or stated or account, number))
        return pairs.assign(client=pd.array(keys, "int64"))

    def save(self, session: Session) -> None:
        new = self.ids.new.items()
        insert_rows(
            session, Client, ({"book_id": self._book_id, "client_id": id_, "key": key} for id_, key in new)
        )
        if self._manager is not None:
            for _, key in new:
                self._note(key, "manager", self._manager, None)  # They stay theirs if the upload is undone.
        insert_rows(session, ClientDetail, self._details)

    @cached_property
    def _stated(self) -> dict[str, dict[int, str]]:
        with self._store.transaction() as session:
            return {field: last_stated(session, self._book_id, field) for field in FROM_TABLES}

    def _as_given(self, key: int, client_id: str, number: str) -> int:
        """The key that an id or account had before any merge. Rows are stored under it, so that one can be undone."""
        given = self.ids.before_merges(client_id), *reversed(self._holders.get(number, ()))
        return next((each for each in given if each and self.ids.survivor(each) == key), key)

    def _settle_accounts(self, file: ReadFile) -> None:
        """A few accounts become clients unasked only if the book has them all, or has some as different clients."""
        pairs = file.client_accounts
        if file.choices.accounts_of or not could_be_one_persons(file.reading, pairs):
            return
        accounts = pairs.account.tolist()
        numbers = [as_listed(each, self._listed) or each for each in map(plain_account, accounts)]
        holders = [holders[-1] for holders in map(self._holders_of, numbers) if holders]
        are_clients = len(set(holders)) > 1 or any(map(self.ids.find, accounts))
        if not are_clients and len(holders) < len(accounts):
            raise ask_whose_accounts(file.name, accounts)

    def _holders_of(self, number: str) -> list[int]:
        """The last has the rows of a file that names no client."""
        return [self.ids.survivor(key) for key in self._holders.get(number, ())]

    def _owner(self, file: ReadFile) -> int | None:
        """Of one person's accounts, where any of them is known to be somebody's and nobody was stated."""
        if not file.is_one_persons or (file.client_id and not file.is_labelled):
            return None
        pairs = file.client_accounts
        numbers = [plain_account(each) for each in pairs.account[pairs.client_id.isna()]]
        held = [as_listed(each, self._listed) for each in numbers]
        held += [] if file.is_labelled else map(account_number, numbers)
        return next((holders[-1] for holders in map(self._holders_of, held) if holders), None)

    def _enrol_listed(self, file: ReadFile, number: str, listers: list[int], upload_id: str) -> None:
        """A joint account's rows stay with whoever has them, or else go to the first who is listed."""
        self._listed.add(number)
        holders = self._holders_of(number)
        if not (new := [key for key in listers if key not in holders]):
            return
        self._refuse_others(holders)
        for holder in dict.fromkeys(key for key in holders if key not in listers):
            if self._is_placeholder(holder, number):
                self._moving.merge_account(number, holder, new[0])
                self.ids.merged[holder] = new[0]
            elif self._moving.lines_of(number, holder):
                self._link_account(file, number, new[0], [holder], is_stated=len(new) == len(listers))
        for key in [*reversed(new), *(key for key in holders[-1:] if key in listers)]:
            self._holders[number].append(key)
            self._note(key, "account", number, upload_id)

    def _is_placeholder(self, key: int, number: str) -> bool:
        """Whether a client is only an account that stood in for one."""
        return plain_account(self.ids.id_of(key)) == number and key not in self._stated["name"]

    def _namesakes(self, stated: str) -> dict[str, list[int]]:
        """A name given in place of an id would make the client a second time."""
        if self.ids.find(stated):
            return {}
        wanted = as_name(stated)
        keys = [key for key, name in self._stated["name"].items() if as_name(name) == wanted]
        keys = list(set(map(self.ids.survivor, keys)) - self._not_theirs)
        return {stated: keys} if keys else {}

    def _merge_namesakes(self, file: ReadFile, names: pd.Series, listed: set[int]) -> None:
        """Statements may have come first, with a name for an id. It is asked once, when a table first gives it."""
        stated, others = self._stated["name"], self._not_theirs | listed | self.ids.merged.keys()
        nameless = {
            key: client_id
            for client_id, key in (self.ids.stored | self.ids.new).items()
            if key not in others and key not in stated
        }
        if not nameless or file.is_labelled or file.choices.similar_ids == "different":
            return
        bearers = defaultdict(list)
        for key, name in names.items():
            if stated.get(key) != name:
                bearers[as_name(name)].append(key)
        alike = {key: found for key, id_ in nameless.items() if (found := bearers.get(as_name(id_) or "?"))}
        # Where several have the name, only a person can say which is meant, by merging them.
        pairs = [
            (key, alike[key][0]) for key in sorted(self._with_uploads(set(alike))) if len(alike[key]) == 1
        ]
        if pairs and not file.choices.similar_ids:
            raise ask_about_similar_ids(
                file.name,
                sorted((self.ids.id_of(named), nameless[key]) for key, named in pairs),
                by_name=True,
            )
        for key, named in pairs:
            self._moving.merge(key, named)
            self.ids.merged[key] = named

    def _settle_lookalikes(self, file: ReadFile, alike: dict[str, list[int]], upload_id: str) -> None:
        """Clients whose uploads are all undone take no part, so that undoing a mistake gives a fresh start."""
        if not alike or file.choices.similar_ids == "different":
            return
        own = {client_id: self.ids.find(client_id) for client_id in alike}
        live = self._with_uploads(
            {*filter(None, own.values()), *(key for keys in alike.values() for key in keys)}
        )
        alike = {
            id_: found
            for id_, keys in alike.items()
            if own[id_] not in live and (found := sorted(live & set(keys)))
        }
        self._refuse_others(key for keys in alike.values() for key in keys)
        if alike and not file.choices.similar_ids:
            pairs = [(id_, " or ".join(sorted(map(self.ids.id_of, keys)))) for id_, keys in alike.items()]
            raise ask_about_similar_ids(file.name, pairs)
        for client_id, (key, *others) in alike.items():
            if others:
                raise InputError(
                    f"In {file.name}, “{client_id}” could be any of several clients. Correct the id."
                )
            self.ids.other_ids[client_id] = key
            self._note(key, OTHER_ID, client_id, upload_id)

    def _link_account(
        self, file: ReadFile, number: str, key: int, holders: list[int], is_stated: bool
    ) -> None:
        """An account has turned up under a client who did not have it. A file's own column may list joint holders."""
        for holder in dict.fromkeys(holders):
            if self._is_placeholder(holder, number):
                self._moving.merge(holder, key)
                self.ids.merged[holder] = key
            elif is_stated and file.choices.held_account != "joint":
                may_move = self._manager is None
                if not (file.choices.held_account and may_move):
                    raise ask_about_account(file.name, self.ids.id_of(holder), self.ids.id_of(key), may_move)
                self._moving.move_account(number, holder, key)
                self._holders[number] = [
                    each for each in self._holders[number] if self.ids.survivor(each) != holder
                ]

    def _refuse_others(self, keys: Iterable[int]) -> None:
        if not self._not_theirs.isdisjoint(keys):
            raise InputError(
                "A file holds a client who is not yours, so nothing was added. Ask an admin to add it."
            )

    def _note(self, key: int, field: str, value: str, upload_id: str | None) -> None:
        self._details.append({"client_key": key, "field": field, "value": value, "upload_id": upload_id})


def _by_account(listed: pd.Series) -> dict[str, list[int]]:
    found: dict[str, dict[int, None]] = defaultdict(dict)
    for key, number in zip(listed.index.tolist(), listed.tolist(), strict=True):
        found[number][key] = None
    return {number: list(keys) for number, keys in found.items()}
