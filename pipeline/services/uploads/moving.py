"""Merge two clients who are one person, or move an account with all its rows. Finished runs stay as they were."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from duckdb import DuckDBPyConnection
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from pipeline.core.errors import InputError
from pipeline.core.sql import connect
from pipeline.services.admin.erasing import finish_erasures
from pipeline.services.uploads.accounts import plain_account
from pipeline.services.uploads.client_ids import ClientIds
from pipeline.services.uploads.merged_accounts import merged_accounts
from pipeline.services.uploads.receipts import changing_uploads, restate_receipts, save_receipts
from pipeline.store import audit
from pipeline.store.book_rows import BookRows
from pipeline.store.home import Store
from pipeline.store.kinds import Action, NoteKind
from pipeline.store.moves import merged_clients
from pipeline.store.notes import held_clients
from pipeline.store.records import Book, ClientDetail, ClientMove, ClientNote, Record, new_id
from pipeline.store.roster import details
from pipeline.store.uploads import book_rows
from pipeline.uploads.moves import Move
from pipeline.uploads.overlaps import client_accounts, with_twins


def merge_clients(store: Store, book_id: str, duplicate: str, kept: str, actor: str) -> None:
    """Give everything of one client id to another, which later files under either id then reach."""
    with _moving(store, book_id, actor) as (moving, ids):
        source, target = _key(ids, duplicate), _key(ids, kept)
        if source == target:
            raise InputError("Those are already one client.")
        moving.merge(source, target)


def move_account(store: Store, book_id: str, account: str, client_id: str, actor: str) -> None:
    """Make an account this client's alone."""
    with _moving(store, book_id, actor) as (moving, ids):
        number, target = plain_account(account), _key(ids, client_id)
        with store.transaction() as session:
            holders = {
                ids.survivor(key) for key, each in details(session, book_id, "account") if each == number
            }
        if not holders:
            raise InputError("The book has no account with that number. Give it in full, as its files do.")
        if holders == {target}:
            raise InputError("That account is already this client’s.")
        for holder in holders - {target}:
            if plain_account(ids.id_of(holder)) == number:
                moving.merge(holder, target)
            else:
                moving.move_account(number, holder, target)


class Moving:
    """Moves, gathered to be saved together. Each takes effect in `rows` at once."""

    def __init__(self, sql: DuckDBPyConnection, rows: BookRows, book_id: str, actor: str) -> None:
        self._sql, self._rows, self._book_id, self._actor = sql, rows, book_id, actor
        self.made: list[tuple[Move, str | None]] = []  # Each with its account number.
        self._merged_accounts: dict[int, list[str]] = defaultdict(list)

    def merge(self, source: int, target: int) -> None:
        accounts = merged_accounts(self._sql, self._rows, source, target)
        self._make(Move(source, target, accounts=accounts or None), None)

    def merge_account(self, number: str, source: int, target: int) -> None:
        """Merge a client who is only an account. Thousands can come at once, and the search for twins is slow.

        It is not needed for a target whose rows are all in other accounts that came this way.
        """
        bare, others = number.lstrip("0"), self._merged_accounts[target]
        if target in self._had_rows or any(bare in other or other in bare for other in others):
            self.merge(source, target)
        else:
            self._rows.moves.append(move := Move(source, target))
            self.made.append((move, None))
        others.append(bare)

    @cached_property
    def _had_rows(self) -> set[int]:
        stored = (self._rows.members(each.number).tolist() for each in self._rows.in_force)
        return {move.target for move in self._rows.moves}.union(*stored)

    def move_account(self, number: str, source: int, target: int) -> None:
        self._make(Move(source, target, self.lines_of(number, source)), number)

    def lines_of(self, number: str, source: int) -> dict[int, list[int]]:
        """By upload, a client's lines in an account."""
        lines: dict[int, list[int]] = defaultdict(list)
        for account, upload, own in client_accounts(
            self._sql, self._rows.holding({source}), self._rows.moves, source
        ):
            if plain_account(account) == number:
                lines[upload] += own
        return dict(lines)

    @property
    def twinned(self) -> set[int]:
        """The uploads whose receipts may have changed."""
        return {upload for move, _ in self.made for pair in move.twins for upload, _ in pair}

    def save(self, session: Session) -> None:
        for move, number in self.made:
            held, records = held_clients(session, self._book_id), {}
            if number is None:
                records = self._hand_over_records(session, move, is_held=not held.isdisjoint(move[:2]))
            elif move.source in held:
                raise InputError("The account’s holder is on legal hold, so its rows cannot be moved.")
            else:
                self._hand_over_account(session, move, number)
            session.add(
                ClientMove(book_id=self._book_id, actor=self._actor, records=records, **move._asdict())
            )
            event = Action.ACCOUNT_MOVED if number else Action.MERGED
            audit.record(session, self._actor, event, self._book_id, move.source, f"to client {move.target}")
            audit.record(
                session, self._actor, event, self._book_id, move.target, f"from client {move.source}"
            )

    def _make(self, move: Move, number: str | None) -> None:
        if self._rows.holding({move.target}):
            move = with_twins(
                self._sql, self._rows.holding({move.source, move.target}), self._rows.moves, move
            )
        self._rows.moves.append(move)
        self.made.append((move, number))

    def _hand_over_records(self, session: Session, move: Move, is_held: bool) -> dict[str, list]:
        """All but their details, which earlier runs show. Returns their ids, by table."""
        records = {}
        for table in Record.metadata.sorted_tables:
            is_about_clients = "client_key" in {key.parent.name for key in table.foreign_keys}
            if is_about_clients and table is not ClientDetail.__table__:
                handing = update(table).filter_by(client_key=move.source).values(client_key=move.target)
                records[table.name] = list(session.scalars(handing.returning(table.c.id)))
        self._note(
            session, move.target, NoteKind.MERGED, "Another record of this client was merged into this one."
        )
        # One's hold may be older than the lifting of the other's.
        if is_held and move.target not in held_clients(session, self._book_id):
            self._note(
                session, move.target, NoteKind.HOLD_PLACED, "Carried over when two records were merged."
            )
        return records

    def _hand_over_account(self, session: Session, move: Move, number: str) -> None:
        merged = merged_clients(session, self._book_id)
        keys = [move.source, *(key for key, survivor in merged.items() if survivor == move.source)]
        ties = (
            select(ClientDetail)
            .filter_by(field="account", value=number)
            .where(ClientDetail.client_key.in_(keys))
        )
        for tie in session.scalars(ties):
            tie.client_key = move.target
        for key, way in ((move.source, "went to"), (move.target, "came from")):
            self._note(
                session, key, NoteKind.ACCOUNT_MOVED, f"An account {way} another client, with its rows."
            )

    def _note(self, session: Session, key: int, kind: NoteKind, text: str) -> None:
        session.add(
            ClientNote(book_id=self._book_id, client_key=key, kind=kind, text=text, actor=self._actor)
        )


@contextmanager
def changing_moves(store: Store, book_id: str) -> Iterator[tuple[DuckDBPyConnection, BookRows, ClientIds]]:
    with store.lock(book_id, wait=False) as is_free:
        if not is_free:
            raise InputError("The book is being worked on. Try again when that has finished.")
        finish_erasures(store, book_id)
        with changing_uploads(store, book_id), store.scratch() as scratch, connect(scratch) as sql:
            with store.transaction() as session:
                ids = ClientIds(session, book_id)
            yield sql, book_rows(store, book_id), ids


@contextmanager
def _moving(store: Store, book_id: str, actor: str) -> Iterator[tuple[Moving, ClientIds]]:
    with changing_moves(store, book_id) as (sql, rows, ids):
        yield (moving := Moving(sql, rows, book_id, actor)), ids

        receipts = restate_receipts(sql, rows, moving.twinned)
        with store.transaction() as session:
            moving.save(session)
            save_receipts(session, receipts)
            session.get_one(Book, book_id).revision = new_id()


def _key(ids: ClientIds, client_id: str) -> int:
    if (key := ids.find(client_id)) is None:
        raise InputError(f"The book has no client with the id “{client_id}”.")
    return key
