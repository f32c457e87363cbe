"""Let a run build on the ledger of the one before, and keep only one copy of it."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy import select

from pipeline.core import sql
from pipeline.run.files import IN_PARTS, part_file, table_files
from pipeline.run.history import HISTORY, news_of
from pipeline.run.inputs import Foundation, RunInputs
from pipeline.run.summary import RunSummary
from pipeline.store.checksums import damaged_files, drop_files, recorded_files
from pipeline.store.home import Store
from pipeline.store.records import CategoryRule, Run, Upload, now
from pipeline.store.runs import HAS_LEDGER, ledger_run
from pipeline.store.uploads import DETAIL, FEATURE
from pipeline.views.run_tables import open_table


def foundation(
    store: Store, book_id: str, uploads: Sequence[Upload], rules: Sequence[CategoryRule], moves: int
) -> Foundation:
    with store.transaction() as session:
        holder = ledger_run(session, book_id)
        runs = list(session.scalars(select(Run.number).filter_by(book_id=book_id)))
        every = session.execute(
            select(Upload.id, Upload.kind).filter_by(book_id=book_id).order_by(Upload.number)
        ).all()
    if holder is None:
        return Foundation()
    if any(damaged_files(store, holder, table) for table in IN_PARTS):
        return Foundation()

    def still_held(kind: str) -> int:
        held = [upload_id for upload_id, own in every if own == kind and upload_id in holder.upload_ids]
        is_extended = [upload.id for upload in uploads if upload.kind == kind][: len(held)] == held
        return len(held) if is_extended and holder.moves == moves else 0

    is_same_method = "categories" not in RunSummary.model_validate(holder.summary).method.moved_on()
    has_same_wordings = is_same_method and holder.rule_ids == [rule.id for rule in rules]
    tables = still_held("clients") if table_files(store.folder(holder), "client_table") else 0
    return Foundation(store.folder(holder), still_held("transactions"), has_same_wordings, tables, runs)


def hand_on(store: Store, run: Run, inputs: RunInputs) -> None:
    """Beside its ledger, leave the next run the merged client table, and what has been found so far."""
    folder = store.folder(run)
    table = inputs.client_table.add_prefix(FEATURE).join(
        inputs.client_details.add_prefix(DETAIL), how="outer"
    )
    table.rename_axis("client").reset_index().to_parquet(
        part_file(folder, "client_table", 0), index=False, compression="zstd"
    )
    with sql.connect() as cursor:
        earlier = open_table(cursor, store, run, "history")
        concerns = sql.read_files(cursor, table_files(folder, "concerns"))
        assert earlier is not None
        history = [
            earlier.to_arrow_table().cast(HISTORY),
            news_of(concerns, run.number, now(), is_first=False),
        ]
    pq.write_table(pa.concat_tables(history), part_file(folder, "history", 0), compression="zstd")


def drop_superseded(store: Store, run: Run) -> None:
    """Once the run is committed. A run with no transactions has no ledger, and leaves the last one where it is."""
    if recorded_files(run, "ledger"):
        holders = {
            path.parent.name for table in IN_PARTS for path in store.folder(run).parent.glob(f"*/{table}")
        }
        others = select(Run).filter_by(book_id=run.book_id).where(Run.id != run.id)
        with store.transaction() as session:
            earlier = list(session.scalars(others.where(HAS_LEDGER | Run.id.in_(holders))))
        for each in earlier:
            drop_files(store, each, IN_PARTS)
