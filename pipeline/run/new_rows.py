"""The uploaded rows that the ledger does not hold yet, a bucket at a time."""

from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.core.sql import connect, literal, read_files
from pipeline.ledger.files import among
from pipeline.run.inputs import RunInputs
from pipeline.run.plan import Plan
from pipeline.uploads.counted import counted_rows
from pipeline.uploads.files import Uploaded

MOST_READ_IN_PLACE = 8  # Uploads.
_GATHERED = "work/new-rows.parquet"


def prepare_new_rows(inputs: RunInputs, plan: Plan, folder: Path) -> None:
    """Uploads are stored by client, so each bucket reads its own rows from them.

    Where that takes work (many files, moves, corrections or repeats of undone uploads), it is done once for all.
    """
    redone, in_force = inputs.uploads[plan.kept_uploads :], {each.number for each in inputs.uploads}
    with connect(folder / "work") as sql:
        rows = counted_rows(
            sql, inputs.uploads, plan.kept_uploads, inputs.moves
        )  # This checks their files too.
        repeats_undone = any(each.overlap.sources.keys() - in_force for each in redone)
        is_corrected = any(each.has_corrections for each in inputs.uploads)
        if inputs.moves or repeats_undone or is_corrected or len(redone) > MOST_READ_IN_PLACE:
            rows.create_view("counted")
            sql.execute(
                f"COPY (FROM counted ORDER BY client) TO {literal(folder / _GATHERED)} (ROW_GROUP_SIZE 30000)"
            )


def new_rows(sql: DuckDBPyConnection, plan: Plan, folder: Path, keys: range) -> DuckDBPyRelation:
    if (folder / _GATHERED).exists():
        return read_files(sql, [folder / _GATHERED]).filter(among(keys))
    uploads = [Uploaded(number, folder / path) for number, path in plan.uploads.items()]
    return counted_rows(sql, uploads, plan.kept_uploads).filter(among(keys))
