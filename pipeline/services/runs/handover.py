"""Let a run build on the work of the one before, and keep only one copy of the ledger."""

from collections.abc import Sequence
from itertools import takewhile

import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy import select

from pipeline.concerns.history import HISTORY, new_events, new_history_rows
from pipeline.core import sql
from pipeline.core.errors import Damaged
from pipeline.core.files import is_throwaway
from pipeline.ledger.files import LedgerFiles
from pipeline.run.dealings import save_dealings
from pipeline.run.files import CARRIED_FORWARD, RESULTS, carried_forward_file, result_file
from pipeline.run.inputs import EarlierRun, RunInputs
from pipeline.run.summary import RunSummary
from pipeline.store.checksums import damaged_files, drop_files, recorded_files
from pipeline.store.corrections import run_corrections
from pipeline.store.home import Store
from pipeline.store.records import Run, Upload, now
from pipeline.store.runs import HAS_LEDGER, ledger_run
from pipeline.store.uploads import DETAIL, FEATURE, book_rows
from pipeline.uploads.corrections import first_changed
from pipeline.views.run_tables import book_history


def earlier_run(
    store: Store, book_id: str, uploads: Sequence[Upload], moves: int, erasures: int
) -> EarlierRun | None:
    """None if the book has no sound ledger."""
    with store.transaction() as session:
        if (holder := ledger_run(session, book_id)) is None:
            return None
        runs = list(session.scalars(select(Run.number).filter_by(book_id=book_id)))
        every = session.execute(
            select(Upload.id, Upload.kind).filter_by(book_id=book_id).order_by(Upload.number)
        ).all()
        corrections, mappings = run_corrections(session, holder)
    if damaged_files(store, holder, "ledger"):
        return None

    def then_and_now(kind: str) -> tuple[list[str], list[str]]:
        held = set(holder.upload_ids)
        then = [upload_id for upload_id, own in every if own == kind and upload_id in held]
        return then, [upload.id for upload in uploads if upload.kind == kind]

    summary, has_same_moves = RunSummary.model_validate(holder.summary), holder.moves == moves
    assert summary.spending
    statements_then, statements = then_and_now("transactions")
    tables_then, tables = then_and_now("clients")
    in_common = takewhile(lambda pair: pair[0] == pair[1], zip(statements_then, statements, strict=False))
    kept = len(list(in_common)) if has_same_moves and summary.method.gives_same_ledger else 0
    if kept and statements_then != statements:
        kept = _before_corrections(store, book_id, statements_then, statements, kept, moves)
    merged = (
        [] if damaged_files(store, holder, "client_table") else list(recorded_files(holder, "client_table"))
    )
    is_extended = bool(merged) and has_same_moves and tables[: len(tables_then)] == tables_then
    return EarlierRun(
        folder=store.folder(holder),
        summary=summary,
        hashes=recorded_files(holder, "ledger"),
        runs=runs,
        uploads=kept,
        has_other_uploads=kept < len(statements_then),
        client_tables=len(tables_then) if is_extended else 0,
        merged_tables=[store.folder(holder) / name for name in merged if is_extended],
        has_same_clients=has_same_moves and tables == tables_then and summary.spending.erasures == erasures,
        has_sound_results=not any(damaged_files(store, holder, f"{name}.parquet") for name in RESULTS),
        as_of=holder.as_of,
        corrections=corrections,
        mappings=mappings,
    )


def _before_corrections(
    store: Store, book_id: str, then: list[str], ids: list[str], kept: int, moves: int
) -> int:
    """How many of the `kept` uploads come before any that a correction has since reached, or been taken back from."""
    rows = book_rows(store, book_id)
    files = {upload.id: rows.files[number] for number, upload in rows.records.items()}
    if not any(each.has_corrections for each in files.values()):
        return kept
    before, after = ([files[each] for each in listed] for listed in (then, ids))
    with sql.connect_for_steps() as cursor:
        try:
            first = first_changed(cursor, before, after, rows.moves[:moves])
        except Damaged:  # Undoing a damaged upload lets work go on without it.
            return 0
    return kept if first is None else sum(each.number < first for each in after[:kept])


def linked_hashes(store: Store, run: Run, earlier: EarlierRun | None) -> dict[str, str]:
    """Of the files that the run shares with the one before."""
    if earlier is None:
        return {}
    own = {name: path for name in earlier.hashes if (path := store.folder(run) / name).exists()}
    return {name: earlier.hashes[name] for name, path in own.items() if path.samefile(earlier.folder / name)}


def save_for_next_run(store: Store, run: Run, inputs: RunInputs) -> None:
    """Beside its ledger: the dealings with each party, the merged client table, and what has been found so far."""
    folder = store.folder(run)
    if not is_throwaway(folder):  # No page will read them.
        files = LedgerFiles(folder, run.summary["spending"]["buckets"])
        save_dealings(files, run.as_of, inputs.earlier)
    tables, history = (carried_forward_file(folder, name) for name in ("client_table", "history"))
    for path in (tables, history):
        path.parent.mkdir()
    table = inputs.client_table.add_prefix(FEATURE).join(
        inputs.client_details.add_prefix(DETAIL), how="outer"
    )
    table.rename_axis("client").reset_index().to_parquet(tables, index=False, compression="zstd")
    with sql.connect_for_steps() as cursor:
        earlier = book_history(cursor, store, run.book_id)
        concerns, events = (
            sql.read_files(cursor, [result_file(folder, name)]) for name in ("concerns", "events")
        )
        news = [new_history_rows(rows, run.number, now()) for rows in (concerns, new_events(events, earlier))]
        pq.write_table(
            pa.concat_tables([earlier.to_arrow_table().cast(HISTORY), *news]), history, compression="zstd"
        )


def drop_superseded(store: Store, run: Run) -> None:
    """Once the run is committed. A run with no transactions has no ledger, and leaves the last one where it is."""
    if recorded_files(run, "ledger"):
        holders = {
            path.parent.name
            for table in CARRIED_FORWARD
            for path in store.folder(run).parent.glob(f"*/{table}")
        }
        others = select(Run).filter_by(book_id=run.book_id).where(Run.id != run.id)
        with store.transaction() as session:
            earlier = list(session.scalars(others.where(HAS_LEDGER | Run.id.in_(holders))))
        for each in earlier:
            drop_files(store, each, CARRIED_FORWARD)
