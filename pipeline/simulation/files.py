"""Write simulated books as CSV files: the town, and the steps that every simulator shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.simulation.town import BATCH, Town

POUNDS = pa.decimal128(14, 2)  # So that £3.50 is not written as 3.5.
COLUMNS = pa.schema(
    {
        "client_id": pa.string(),
        "date": pa.date32(),
        "amount": POUNDS,
        "currency": pa.string(),
        "merchant": pa.string(),
        "mcc": pa.int32(),
    }
)
SIMULATED_ISIN = "00SIM"  # Follows the country. It marks a file of prices, which names no client.
NO_STORIES = b"client_id,group,story,family,start,end\n"  # A truth.csv that names no client.


def write_town(
    town: Town, folder: Path | str, progress: Callable[[int, int], None] | None = None
) -> tuple[Path, Path]:
    """Write transactions.csv and clients.csv. `progress` hears the clients done and the clients in all."""
    transactions, clients = output_paths(folder, "transactions", "clients")
    with csv_writer(transactions, COLUMNS) as write:
        for number, batch in enumerate(town.statements(), 1):
            write(batch)
            if progress:
                progress(min(number * BATCH, town.clients), town.clients)
    write_frame(town.client_table(), clients)
    return transactions, clients


def output_paths(folder: Path | str, *names: str) -> list[Path]:
    """Where to write each CSV file. Refuses to replace one that is not simulated."""
    paths = [Path(folder, f"{name}.csv") for name in names]
    for path in filter(Path.exists, paths):
        with path.open("rb") as file:
            start = file.read(200)
        if b"\nSIM-" not in start and SIMULATED_ISIN.encode() not in start and start != NO_STORIES:
            raise InputError(f"{path} exists and is not simulated. Move it, or choose another folder.")
    Path(folder).mkdir(parents=True, exist_ok=True)
    return paths


@contextmanager
def csv_writer(path: Path, columns: pa.Schema) -> Iterator[Callable[[pa.Table], None]]:
    """The file appears only when it is whole, so an interrupted run leaves no half of a book."""
    unquoted = csv.WriteOptions(quoting_style="none", quoting_header="none")
    with replacing(path) as unfinished, csv.CSVWriter(unfinished, columns, write_options=unquoted) as writer:
        yield lambda batch: writer.write(batch.select(columns.names).cast(columns))


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    frame.to_csv(path, index=False, lineterminator="\n")
