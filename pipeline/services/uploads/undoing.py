"""Undo an upload, with the merges that it caused, or bring both back."""

from collections.abc import Set

import pandas as pd
from duckdb import DuckDBPyConnection
from sqlalchemy import select

from pipeline.core.errors import InputError
from pipeline.core.sql import connect
from pipeline.services.uploads.accounts import accounts_by_row, plain_account
from pipeline.services.uploads.client_ids import ClientIds, as_name
from pipeline.services.uploads.moving import Moving
from pipeline.services.uploads.receipts import changing_uploads, restate_receipts, save_receipts
from pipeline.services.uploads.unmerging import (
    repeats_split_by_unmerge,
    save_undoing,
    unmerge_obstacles,
    unmerge_rows,
    without_merges,
)
from pipeline.store import audit
from pipeline.store.book_rows import BookRows
from pipeline.store.checksums import verified
from pipeline.store.client_details import keep_repeated_details
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.managers import noting_table_changes
from pipeline.store.moves import undone_merges
from pipeline.store.records import Book, ClientDetail, Upload, new_id, now
from pipeline.store.roster import insert_rows, unfinished_erasures
from pipeline.store.uploads import book_rows, book_uploads
from pipeline.uploads.files import MEMBERS, all_rows
from pipeline.uploads.moves import Move, survivors, with_moves

Tie = tuple[int, str]  # A client's key, with an account number or a name.


def set_undone(store: Store, book_id: str, upload_id: str, undone: bool, actor: str) -> None:
    """Hide an upload from later runs, or bring it back. Earlier runs are untouched."""
    with changing_uploads(store, book_id), store.scratch() as scratch, connect(scratch) as sql:
        with store.transaction() as session:
            upload = session.scalars(select(Upload).filter_by(id=upload_id, book_id=book_id)).one()
            held, former = book_uploads(session, book_id), undone_merges(session, book_id)
            ids, erasing = ClientIds(session, book_id), unfinished_erasures(session, book_id)
            own = select(ClientDetail.client_key, ClientDetail.field, ClientDetail.value)
            said = session.execute(own.filter_by(upload_id=upload_id)).all()
        if undone == bool(upload.undone_at):
            return
        if not upload.clients and upload.kind != "prices":
            raise InputError("Everything in this upload has been erased.")
        if not undone and any(each.fingerprint == upload.fingerprint for each in held):
            raise InputError(f"The book already has {upload.name}.")
        rows = book_rows(store, book_id)
        changed = {upload.number} & rows.files.keys()
        rows.undone ^= changed
        accounts = {(key, value) for key, field, value in said if field == "account"}
        names = {(key, as_name(value)) for key, field, value in said if field == "name"}
        present = set(ids.stored.values()) - {each.client_key for each in erasing}
        merges = [move for move in (rows.moves if undone else former) if present.issuperset(move[:2])]
        caused = _merges_for(merges, ids, accounts, names)
        moving, parted, kept = Moving(sql, rows, book_id, actor), set(), {}
        if undone:
            kept = _account_links_to_keep(
                store, sql, rows, [each for each in held if each.id != upload.id], accounts, caused
            )
            names -= _names_given_again(store, held, upload, names if caused else set())
            parted = {move.source for move in _merges_for(caused, ids, accounts - kept.keys(), names)}
            while blocked := unmerge_obstacles(sql, rows, parted):
                parted -= blocked.keys()
            changed |= unmerge_rows(rows, parted)
        else:
            for source, target, *_ in caused:
                if source not in ids.merged and source != (target := ids.survivor(target)):
                    moving.merge(source, target)
                    ids.merged[source] = target
            _refuse_if_unmerged(sql, rows, upload, former)
        receipts = restate_receipts(sql, rows, changed | moving.twinned)
        with store.transaction() as session:
            record = session.get_one(Upload, upload_id)
            with noting_table_changes(session, [record], actor, "undone" if undone else "restored"):
                record.undone_by, record.undone_at = (actor, now()) if undone else (None, None)
                if upload.kind == "clients":
                    keep_repeated_details(store, session, book_id)
            ties = (
                {"client_key": key, "field": "account", "value": number, "upload_id": heir}
                for (key, number), heir in kept.items()
            )
            insert_rows(session, ClientDetail, ties)
            save_undoing(session, book_id, parted, actor)
            moving.save(session)
            save_receipts(session, receipts)
            session.get_one(Book, book_id).revision = new_id()
            event = Action.UPLOAD_UNDONE if undone else Action.UPLOAD_RESTORED
            audit.record(session, actor, event, book_id, detail=f"upload {upload.number}")


def _merges_for(moves: list[Move], ids: ClientIds, accounts: Set[Tie], names: Set[Tie]) -> list[Move]:
    """Those whose duplicate was only one of these accounts, or went by one of these names."""
    accounts, names = ({(ids.survivor(key), value) for key, value in ties} for ties in (accounts, names))
    return [
        move
        for move in moves
        if move.lines is None
        and (
            (ids.survivor(move.target), plain_account(ids.id_of(move.source))) in accounts
            or (ids.survivor(move.target), as_name(ids.id_of(move.source))) in names
        )
    ]


def _names_given_again(store: Store, held: list[Upload], upload: Upload, names: Set[Tie]) -> set[Tie]:
    """Those of clients whom another table in force names too."""
    tables = [each for each in held if names and each.kind == "clients" and each.id != upload.id]
    members = (pd.read_parquet(verified(store, table, MEMBERS)) for table in tables)
    named = {key for each in members for key in each.client[each.gave_name]}
    return {(key, name) for key, name in names if key in named}


def _account_links_to_keep(
    store: Store,
    sql: DuckDBPyConnection,
    rows: BookRows,
    others: list[Upload],
    accounts: Set[Tie],
    caused: list[Move],
) -> dict[Tie, str]:
    """An account is tied by the first upload that has it. It stays tied while another has it too: this gives its id.

    Rows that are the client's only because of a merge that the tie `caused` are no evidence for it.
    """
    if not accounts:
        return {}
    moves = without_merges(rows.moves, {move.source for move in caused})
    merged = survivors(moves)
    ties = {(merged.get(key, key), number): (key, number) for key, number in accounts}
    person = survivors(rows.moves)
    holding = rows.holding({person.get(key, key) for key, _ in ties}, [each.number for each in rows.in_force])
    found = sql.execute(
        f"SELECT client, account, min(upload) FROM {with_moves(sql, all_rows(holding), moves)} GROUP BY ALL"
    )
    heirs = {
        (key, plain_account(account)): rows.records[number].id for key, account, number in found.fetchall()
    }
    for table in reversed(others):
        if "accounts" in table.reading["outline"]["columns"] and ties.keys() - heirs.keys():
            members = pd.read_parquet(verified(store, table, MEMBERS)).set_index("client")
            heirs = {
                (merged.get(key, key), each): table.id for key, each in accounts_by_row(members).items()
            } | heirs
    return {ties[tie]: heirs[tie] for tie in ties.keys() & heirs.keys()}


def _refuse_if_unmerged(sql: DuckDBPyConnection, rows: BookRows, upload: Upload, former: list[Move]) -> None:
    """Its repeats were found once, perhaps while two clients were one."""
    if former and (own := rows.files.get(upload.number)):
        uploads = [own, *(rows.files[number] for number in own.overlap.sources)]
        sources = {move.source for move in rows.moves if move.lines is None}
        as_merged = [*(move for move in former if move.source not in sources), *rows.moves]
        if repeats_split_by_unmerge(sql, uploads, [own], as_merged, rows.moves):
            raise InputError(
                f"{upload.name} was added while two clients were merged, who are now apart. Add the file again."
            )
