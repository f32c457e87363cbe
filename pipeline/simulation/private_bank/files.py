"""A private bank written out as the two files that it would upload, and the truth about its stories."""

from collections.abc import Callable, Collection
from pathlib import Path

import pyarrow as pa
from pyarrow import compute, csv

from pipeline.core.files import replacing
from pipeline.simulation.files import UNQUOTED, protect_real_data
from pipeline.simulation.private_bank.bank import PrivateBank
from pipeline.simulation.private_bank.printing import SCHEMA

NO_STORIES = b"client_id,group,story,family,start,end\n"
POUNDS = pa.decimal128(14, 2)  # So that £3.50 is not written as 3.5.
COLUMNS = pa.schema(
    field.with_type(POUNDS) if field.type == pa.float64() else field
    for field in SCHEMA
    if field.name not in ("flow", "party")
)


def write_private_bank(
    bank: PrivateBank, folder: Path | str, progress: Callable[[int, int], None] | None = None
) -> tuple[Path, Path, Path]:
    """Write transactions.csv, clients.csv and truth.csv. `progress` hears the clients done and in all."""
    transactions, clients, truth = (
        Path(folder, f"{name}.csv") for name in ("transactions", "clients", "truth")
    )
    for path in (transactions, clients, truth):
        protect_real_data(path, harmless=NO_STORIES)
    Path(folder).mkdir(parents=True, exist_ok=True)

    write_statements(bank, transactions, progress)
    bank.client_table().to_csv(clients, index=False, lineterminator="\n")
    bank.truth().to_csv(truth, index=False, lineterminator="\n")
    return transactions, clients, truth


def write_statements(
    bank: PrivateBank,
    path: Path,
    progress: Callable[[int, int], None] | None,
    leave_out: Collection[str] = (),
) -> None:
    # An interrupted run must not leave half a bank that looks whole.
    done = 0
    with (
        replacing(path) as unfinished,
        csv.CSVWriter(unfinished, COLUMNS, write_options=UNQUOTED) as writer,
    ):
        for batch in bank.statements():
            kept = batch.filter(~compute.field("client_id").isin(pa.array(leave_out, pa.string())))
            writer.write(kept.select(COLUMNS.names).cast(COLUMNS))
            done += compute.count_distinct(batch["client_id"]).as_py()
            if progress:
                progress(done, bank.clients)
