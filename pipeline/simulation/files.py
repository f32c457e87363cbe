"""A town written out as the two files that a bank would upload."""

from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.simulation.town import BATCH, Town

COLUMNS = pa.schema(
    {
        "client_id": pa.string(),
        "date": pa.date32(),
        "amount": pa.decimal128(12, 2),  # So that £3.50 is not written as 3.5.
        "currency": pa.string(),
        "merchant": pa.string(),
        "mcc": pa.int32(),
    }
)
SIMULATED_ISIN = "00SIM"  # Follows the country. It marks a file of prices, which names no client.
UNQUOTED = csv.WriteOptions(quoting_style="none", quoting_header="none")


def write_town(
    town: Town, folder: Path | str, progress: Callable[[int, int], None] | None = None
) -> tuple[Path, Path]:
    """Write transactions.csv and clients.csv. `progress` hears the clients done and the clients in all."""
    transactions, clients = Path(folder, "transactions.csv"), Path(folder, "clients.csv")
    for path in (transactions, clients):
        protect_real_data(path)
    Path(folder).mkdir(parents=True, exist_ok=True)

    # An interrupted run must not leave half a town that looks whole.
    with (
        replacing(transactions) as unfinished,
        csv.CSVWriter(unfinished, COLUMNS, write_options=UNQUOTED) as writer,
    ):
        for number, batch in enumerate(town.statements(), 1):
            writer.write(batch.select(COLUMNS.names).cast(COLUMNS))
            if progress:
                progress(min(number * BATCH, town.clients), town.clients)
    town.client_table().to_csv(clients, index=False, lineterminator="\n")
    return transactions, clients


def protect_real_data(path: Path, harmless: bytes | None = None) -> None:
    """Refuse to replace a file unless it is simulated, or holds just `harmless`."""
    if path.exists():
        with path.open("rb") as file:
            start = file.read(200)
            if b"\nSIM-" not in start and SIMULATED_ISIN.encode() not in start and start != harmless:
                raise InputError(f"{path} exists and is not simulated. Move it, or choose another folder.")
