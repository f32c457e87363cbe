"""A custodian's book written out as the files that a firm would upload, and the truth about it."""

from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from pipeline.core.files import replacing
from pipeline.simulation.files import UNQUOTED, protect_real_data
from pipeline.simulation.portfolios.custodian import Custodian
from pipeline.simulation.portfolios.printing import ACTIVITY, HOLDINGS
from pipeline.simulation.private_bank.bank import BATCH
from pipeline.simulation.private_bank.files import NO_STORIES, POUNDS, write_statements

FILES = ("activity", "holdings", "prices", "clients", "truth")
MONEY = ("commission", "amount", "balance", "value")


def write_custodian(
    custodian: Custodian, folder: Path | str, progress: Callable[[int, int], None] | None = None
) -> tuple[Path, ...]:
    """Write the `FILES` as CSV, and the bank's transactions.csv if it is in the book.

    `progress` hears the clients done and in all, for the bank and then for the portfolios.
    """
    activity, holdings, prices, clients, truth = paths = [Path(folder, f"{name}.csv") for name in FILES]
    transactions, has_bank = (
        Path(folder, "transactions.csv"),
        len(custodian.unbanked) < custodian.bank.clients,
    )
    if has_bank:
        paths.insert(0, transactions)
    for path in paths:
        protect_real_data(path, harmless=NO_STORIES)
    Path(folder).mkdir(parents=True, exist_ok=True)
    if has_bank:
        write_statements(custodian.bank, transactions, progress, leave_out=custodian.unbanked)

    # An interrupted run must not leave half a book that looks whole.
    with (
        replacing(activity) as new_activity,
        replacing(holdings) as new_holdings,
        csv.CSVWriter(new_activity, _in_pence(ACTIVITY), write_options=UNQUOTED) as activity_writer,
        csv.CSVWriter(new_holdings, _in_pence(HOLDINGS), write_options=UNQUOTED) as holdings_writer,
    ):
        for number, (rows, positions) in enumerate(custodian.statements(), 1):
            activity_writer.write(rows.cast(_in_pence(ACTIVITY)))
            holdings_writer.write(positions.cast(_in_pence(HOLDINGS)))
            if progress:
                progress(min(number * BATCH, custodian.bank.clients), custodian.bank.clients)
    tables = {
        prices: custodian.market.price_table(),
        clients: custodian.client_table(),
        truth: custodian.truth(),
    }
    for path, table in tables.items():
        table.to_csv(path, index=False, lineterminator="\n")
    return tuple(paths)


def _in_pence(schema: pa.Schema) -> pa.Schema:
    return pa.schema(field.with_type(POUNDS) if field.name in MONEY else field for field in schema)
