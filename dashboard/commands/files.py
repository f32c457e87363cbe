"""Commands that read files: inspect one, or categorise lines of text."""

import io
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from dashboard.commands import options
from pipeline.intake.model import ReadOptions


@options.with_reading_options(without="accept_unproved")
def inspect(
    read_with: ReadOptions,
    file: options.ExistingFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with totals for each client.")] = False,
) -> None:
    """Say how a file would be read. Nothing is stored."""
    from dashboard.reports.receipts import describe_reading
    from pipeline import intake
    from pipeline.services.uploads.read_files import stem

    with TemporaryDirectory(prefix="clientlens-") as scratch:
        try:
            reading = intake.read_file(file, Path(scratch), read_with, file.name)
        except intake.NoRows as empty:
            nothing = {
                "receipt": intake.Receipt(rows_in=0, kept=0).model_dump(),
                "proof": "none",
                "clients": {},
            }
            print(json.dumps(nothing | {"notes": [empty.plain]}, indent=2) if as_json else empty.plain)
            return
        is_table = reading.outline.kind != "transactions"
        clients = {} if is_table else intake.totals_by_client(Path(scratch, "rows.parquet"), stem(file))
    if as_json:
        described = reading.model_dump(mode="json", exclude={"outline": {"sample"}, "read_with": True})
        described |= {"proof": reading.proof.status, "proof_sentence": reading.proof.sentence}
        print(json.dumps(described.pop("outline") | described | {"clients": clients}, indent=2, default=str))
    else:
        print(describe_reading(reading, reading.receipt.kept if is_table else len(clients)))


def categorise(file: options.ExistingFile) -> None:
    """Categorise statement text, one a line. Prints CSV, in the same order."""
    import pandas as pd

    from dashboard.reports.spreadsheets import Sheet, write_csv
    from pipeline import parties
    from pipeline.intake.formats.contents import Source

    text = io.StringIO(file.read_bytes().decode(Source(file, file.name).encoding, "replace"), newline=None)
    lines = pd.Series([line.removesuffix("\n") for line in text], dtype="str", name="descriptor")
    position, distinct = pd.factorize(lines)
    verdicts = parties.categorise(pd.DataFrame({"merchant": distinct}))[["category", "confidence", "source"]]
    table = lines.to_frame().join(verdicts.iloc[position].reset_index(drop=True))
    write_csv(Sheet("Categories", [table.round(2)]), sys.stdout.buffer)
