"""A custodian's book written out as the files that a firm would upload, and the truth about it."""

from collections.abc import Callable
from pathlib import Path

import pyarrow as pa

from pipeline.simulation.files import POUNDS, csv_writer, output_paths, write_frame
from pipeline.simulation.portfolios.custodian import Custodian
from pipeline.simulation.portfolios.printing import ACTIVITY, HOLDINGS
from pipeline.simulation.private_bank.bank import BATCH
from pipeline.simulation.private_bank.files import write_statements

FILES = ("activity", "holdings", "prices", "clients", "truth")
MONEY = ("commission", "amount", "balance", "value")


def write_custodian(
    custodian: Custodian, folder: Path | str, progress: Callable[[int, int], None] | None = None
) -> tuple[Path, ...]:
    """Write the `FILES` as CSV, and the bank's transactions.csv if it is in the book.

    `progress` hears the clients done and in all, for the bank and then for the portfolios.
    """
    has_bank = len(custodian.unbanked) < custodian.bank.clients
    paths = output_paths(folder, "transactions", *FILES) if has_bank else output_paths(folder, *FILES)
    activity, holdings, prices, clients, truth = paths[-len(FILES) :]
    if has_bank:
        write_statements(custodian.bank, paths[0], progress, leave_out=custodian.unbanked)
    with (
        csv_writer(activity, _in_pence(ACTIVITY)) as write_activity,
        csv_writer(holdings, _in_pence(HOLDINGS)) as write_holdings,
    ):
        for number, (rows, positions) in enumerate(custodian.statements(), 1):
            write_activity(rows)
            write_holdings(positions)
            if progress:
                progress(min(number * BATCH, custodian.bank.clients), custodian.bank.clients)
    write_frame(custodian.market.price_table(), prices)
    write_frame(custodian.client_table(), clients)
    write_frame(custodian.truth(), truth)
    return tuple(paths)


def _in_pence(schema: pa.Schema) -> pa.Schema:
    return pa.schema(field.with_type(POUNDS) if field.name in MONEY else field for field in schema)
