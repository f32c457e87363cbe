"""Take one client out of a book's uploads and runs."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.core.files import replacing
from pipeline.core.sql import connect
from pipeline.core.steps import LINE_BITS
from pipeline.ledger.files import read_table
from pipeline.run.dealings import DEALINGS
from pipeline.run.summary import RunSummary
from pipeline.store.checksums import damaged_files, drop_files, recorded_files, rewriting, settle_hashes
from pipeline.store.client_mentions import ERASED, ClientMentions
from pipeline.store.home import Store
from pipeline.store.moves import book_moves, undone_merges
from pipeline.store.records import Run, Upload, new_id, now
from pipeline.store.uploads import book_rows, row_owners, upload_clients
from pipeline.uploads.files import all_rows

Rewrite = Callable[[Path], AbstractContextManager[Path]]
# By table, the columns that tie a row to transactions, each with the ledger's own. What the search for them reads
# comes last, so that an erasure that was interrupted still knows what to look for.
_TRACES = {
    "concerns.parquet": {"rows": "row", "account": "account"},
    "events.parquet": {"rows": "row"},
    "holdings.parquet": {"account": "account"},
    "history": {"party_id": "party_id", "account": "account"},
    "ledger/merchants": {"text": "text"},  # Until an earlier release's ledger is next analysed.
    "ledger/pairs": {"row": "row", "party": "party"},
    "ledger/wordings": {"wording": "wording"},
    "ledger/parties": {"wording": "wording"},
    "ledger/activity": {"row": "row"},
    "ledger/transactions": {"row": "row"},
}


def erase_from_files(
    store: Store,
    book_id: str,
    key: int,
    uploads: list[Upload],
    runs: list[Run],
    moved: dict[tuple[int, int], int],
    mentions: ClientMentions,
) -> None:
    """`moved` says who now has each upload's line that went to another client with its account."""
    for run in runs:
        _remove_untrusted_files(store, run)
        drop_files(store, run, [DEALINGS])  # Pages work them out until the next run.
    holders = _earlier_holders(store, book_id, {row for row, owner in moved.items() if owner == key})
    if holders := holders + _once_merged_into(store, book_id, key, moved):
        _erase_from_earlier_holders(store, runs, holders)
    for upload in reversed(uploads):  # An upload's repeats are stored in earlier ones.
        own = {line: owner for (number, line), owner in moved.items() if number == upload.number}
        _erase_from_upload(store, upload, key, mentions, own)
    for run in runs:
        _erase_from_run(store, run, key)
    records: list[Upload | Run] = [*uploads, *runs]
    for record in records:
        settle_hashes(store, record)

    # Files that no record names are never deleted, but they too must lose the client.
    recorded = set(map(store.folder, records))
    for folder in set(store.book_folder(book_id).glob("*/*/")) - recorded:
        for path in folder.rglob("*.parquet"):
            with suppress(pa.ArrowInvalid):  # Half written, or not by client.
                _drop_client(replacing, path, key)


def _erase_from_upload(
    store: Store, upload: Upload, key: int, mentions: ClientMentions, moved: dict[int, int]
) -> None:
    """`moved` says who now has each line that went to another client with its account."""
    folder, keys = store.folder(upload), row_owners(store, upload, moved)
    is_all_theirs, rewrite = keys == {key}, partial(rewriting, store, upload)
    _keep(
        rewrite,
        folder / "rejected.parquet",
        lambda rows: pc.invert(pc.or_(mentions.in_rows(upload, rows), is_all_theirs)),
    )
    if key not in keys and not (moved and key in upload_clients(store, upload)):
        return

    def scrubbed(name: str) -> str:
        return ERASED if is_all_theirs or mentions.in_name(name) else name

    with store.transaction() as session:
        record, reading = session.get_one(Upload, upload.id), upload.reading
        outline = reading["outline"]
        sheets = {
            "sheet": outline["sheet"] and scrubbed(outline["sheet"]),
            "sheets": list(map(scrubbed, outline["sheets"])),
        }
        changes: dict[str, Any] = {
            "outline": outline | sheets,
            "notes": [note for note in reading["notes"] if not mentions.in_name(note)],
            "warnings": [] if is_all_theirs else reading.get("warnings", []),
        }
        proof = reading.get("proof", {})
        if proof.get("status") == "fails" and scrubbed(proof["sentence"]) == ERASED:
            changes["proof"] = proof | {"sentence": "Did not add up to the bank's balances."}
        if is_all_theirs:
            changes |= {"receipt": {"rows_in": 0, "kept": 0}, "notes": [], "first": None, "last": None}
            record.fingerprint, record.undone_by, record.undone_at = new_id(), "erasure", now()
        record.name = scrubbed(upload.name)
        record.clients = len(keys - {key})
        record.reading = reading | changes
    if moved:
        _keep(rewrite, folder / "rows.parquet", lambda rows: pc.not_equal(_owners(rows, moved), key))
    for name in ("members",) if moved else ("rows", "members"):
        _drop_client(rewrite, folder / f"{name}.parquet", key)


def _owners(rows: pa.RecordBatch, moved: dict[int, int]) -> pa.Array:
    holders = pa.array(moved.values(), pa.int64()).take(
        pc.index_in(rows["line"], pa.array(moved.keys(), pa.int64()))
    )
    return pc.coalesce(holders, rows["client"])


def _remove_untrusted_files(store: Store, run: Run) -> None:
    """Those that are damaged, or that killed work left unrecorded, could still hold the client."""
    folder = store.folder(run)
    found = {path for path in folder.rglob("*") if path.is_file()}
    for path in (
        *damaged_files(store, run, afresh=True),
        *found - {folder / name for name in recorded_files(run)},
    ):
        path.unlink(missing_ok=True)


def _erase_from_run(store: Store, run: Run, key: int) -> None:
    placed = _files(store, run, "segments.parquet")
    members = pd.read_parquet(placed[0], columns=["segment"]).segment if placed else pd.Series()
    if key in members.index:
        summary = RunSummary.model_validate(run.summary).without_small_groups(
            members.drop(key).value_counts().to_dict()
        )
        with store.transaction() as session:
            session.get_one(Run, run.id).summary = summary.model_dump(mode="json")
    for path in _files(store, run):
        _drop_client(partial(rewriting, store, run), path, key)


def _files(store: Store, run: Run, name: str = "") -> list[Path]:
    """Those that are there. Every table of a run is by client."""
    return [path for each in recorded_files(run, name) if (path := store.folder(run) / each).exists()]


def _earlier_holders(store: Store, book_id: str, moved: set[tuple[int, int]]) -> list[dict[str, int]]:
    """Each of these uploads' lines as a ledger's row, with each client whom it was moved from."""
    with store.transaction() as session:
        moves = book_moves(session, book_id)
    return [
        {"client": move.source, "row": upload << LINE_BITS | line}
        for move in moves
        for upload, lines in (move.lines or {}).items()
        for line in lines
        if (upload, line) in moved
    ]


def _once_merged_into(
    store: Store, book_id: str, key: int, moved: dict[tuple[int, int], int]
) -> list[dict[str, int]]:
    """Each of a client's rows, with each client who had it in the runs before a merge was undone."""
    with store.transaction() as session:
        undone, moves = undone_merges(session, book_id), book_moves(session, book_id)
    merges, holders = [*undone, *(move for move in moves if move.lines is None)], {key}
    while further := {move.target for move in merges if move.source in holders} - holders:
        holders |= further
    if not any(move.source in holders for move in undone):
        return []
    rows = book_rows(store, book_id)
    with connect() as sql:
        stored = sql.execute(
            f"SELECT upload, line FROM {all_rows(rows.holding({key}))} WHERE client = ?", [key]
        ).fetchall()
    own = [row for row in {*stored, *moved} if moved.get(row, key) == key]
    return [
        {"client": each, "row": upload << LINE_BITS | line}
        for each in holders - {key}
        for upload, line in own
    ]


def _erase_from_earlier_holders(store: Store, runs: list[Run], holders: list[dict[str, int]]) -> None:
    """Earlier runs hold a moved account's rows, and what was found in them, under the client who had it then.

    The ledger knows who that was before a merge, but not once it has been made afresh. A wording or a party's name
    stays if the holder's other rows have it too.
    """
    transactions, parties, activity = (
        read_table(table, [path for run in runs for path in _files(store, run, f"ledger/{table}")])
        for table in ("transactions", "parties", "activity")
    )
    with connect() as sql:
        sql.register("moved", pa.Table.from_pylist(holders))
        gone = (
            sql.sql(
                f"""
            WITH theirs AS (
                FROM (FROM {transactions} UNION ALL BY NAME FROM {activity}) SEMI JOIN moved USING (row)
            ),
            holders AS (SELECT client, row FROM moved UNION SELECT client, row FROM theirs),
            traces AS (
                SELECT DISTINCT row, nullif(account, '') AS account, text, wording, party_id, party
                FROM theirs LEFT JOIN {parties} USING (client, wording)
            ),
            others AS (
                SELECT DISTINCT client, wording, party
                FROM (FROM {transactions} SEMI JOIN holders USING (client) ANTI JOIN moved USING (row))
                    JOIN {parties} USING (client, wording)
            )
            SELECT client, row, account, text, party_id,
                if(EXISTS (FROM others WHERE client = holders.client AND wording = traces.wording), NULL, wording)
                    AS wording,
                if(EXISTS (FROM others WHERE client = holders.client AND party = traces.party), NULL, party) AS party
            FROM holders LEFT JOIN traces USING (row)
            """
            )
            .to_arrow_table()
            .to_pandas(types_mapper=pd.ArrowDtype)
        )

    for table, columns in _TRACES.items():
        for run in runs:
            for path in _files(store, run, table):
                _keep(partial(rewriting, store, run), path, partial(_has_no_trace, gone, columns))


def _has_no_trace(gone: pd.DataFrame, columns: dict[str, str], batch: pa.RecordBatch) -> pa.Array:
    rows, traced = batch.to_pandas(types_mapper=pd.ArrowDtype), set()
    for column in columns:
        values = rows[["client", column]].explode(column).dropna()
        is_gone = pd.MultiIndex.from_frame(values).isin(
            pd.MultiIndex.from_frame(gone[["client", columns[column]]].dropna())
        )
        traced.update(values.index[is_gone])
    return pa.array(~rows.index.isin(traced))


def _drop_client(rewrite: Rewrite, path: Path, key: int) -> None:
    if not path.exists() or "client" not in pq.read_schema(path).names:  # Prices are nobody's.
        return
    if len(pq.read_table(path, columns=["client"], filters=[("client", "=", key)])):
        _keep(rewrite, path, lambda rows: pc.not_equal(rows["client"], key))


def _keep(rewrite: Rewrite, path: Path, wanted: Callable[[pa.RecordBatch], pa.Array]) -> None:
    with (
        rewrite(path) as unfinished,
        pq.ParquetFile(path) as file,
        pq.ParquetWriter(
            unfinished, file.schema_arrow, compression="zstd", store_decimal_as_integer=True
        ) as writer,
    ):
        for group in range(file.num_row_groups):  # Readers skip them by key, so they stay apart.
            for rows in file.iter_batches(row_groups=[group]):
                writer.write_batch(rows.filter(wanted(rows)))
