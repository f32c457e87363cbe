"""A private bank written out as the two files that it would upload, and the truth about its stories."""

from collections.abc import Callable, Collection
from pathlib import Path

import pyarrow as pa
from pyarrow import compute

from pipeline.simulation.files import POUNDS, csv_writer, output_paths, write_frame
from pipeline.simulation.private_bank.bank import PrivateBank
from pipeline.simulation.private_bank.printing import SCHEMA

COLUMNS = pa.schema(
    field.with_type(POUNDS) if field.type == pa.float64() else field
    for field in SCHEMA
    if field.name not in ("flow", "party")
)


def write_private_bank(
    bank: PrivateBank, folder: Path | str, progress: Callable[[int, int], None] | None = None
) -> tuple[Path, Path, Path]:
    """Write transactions.csv, clients.csv and truth.csv. `progress` hears the clients done and in all."""
    transactions, clients, truth = output_paths(folder, "transactions", "clients", "truth")
    write_statements(bank, transactions, progress)
    write_frame(bank.client_table(), clients)
    write_frame(bank.truth(), truth)
    return transactions, clients, truth


def write_statements(
    bank: PrivateBank,
    path: Path,
    progress: Callable[[int, int], None] | None,
    leave_out: Collection[str] = (),
) -> None:
    done = 0
    with csv_writer(path, COLUMNS) as write:
        for batch in bank.statements():
            write(batch.filter(~compute.field("client_id").isin(pa.array(leave_out, pa.string()))))
            done += compute.count_distinct(batch["client_id"]).as_py()
            if progress:
                progress(done, bank.clients)
