"""Whether the accounts in a file with no client column are one person's, where their names do not say."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.sparse.csgraph import connected_components

from pipeline.core.files import replacing
from pipeline.intake import Reading
from pipeline.intake.layout.own_accounts import MOST_ACCOUNTS
from pipeline.intake.notes import EACH_A_CLIENT, ONE_CLIENT
from pipeline.intake.rows import rows_writer
from pipeline.ledger.own_transfers import CLEARING_DAYS
from pipeline.uploads.files import ROWS

FEWEST_TRANSFERS = 2  # Between two accounts, to show that they have one holder.
TRANSFERS_SHARE = 0.25  # Of the sums that the one is paid. Among many rows, a few match by chance.


def could_be_one_persons(reading: Reading, pairs: pd.DataFrame) -> bool:
    """Whether each of a few accounts was taken for a client. `pairs` is the file's `client_accounts`."""
    return (
        "client" not in reading.outline.columns
        and 1 < len(pairs) <= MOST_ACCOUNTS
        and bool((pairs.client_id == pairs.account).all())
    )


def pay_each_other(folder: Path, accounts: Collection[str]) -> bool:
    """Whether transfers link all the accounts."""
    rows = pd.read_parquet(folder / ROWS, columns=["account", "date", "amount"])
    rows["date"] = pd.to_datetime(rows.date)
    received = rows.assign(amount=-rows.amount).query("amount > 0").sort_values("date")
    paid = rows[rows.amount > 0].rename(columns={"account": "payer"}).sort_values("date")
    legs = pd.merge_asof(received, paid, on="date", by="amount", tolerance=pd.Timedelta(days=CLEARING_DAYS))
    transfers = pd.crosstab(legs.account, legs.payer).reindex(index=accounts, columns=accounts, fill_value=0)
    needed = (TRANSFERS_SHARE * received.account.value_counts()).reindex(accounts, fill_value=0)
    is_linked = transfers.ge(needed.clip(lower=FEWEST_TRANSFERS), axis="index")
    return connected_components(is_linked.to_numpy(), directed=False)[0] == 1


def make_one_persons(folder: Path, reading: Reading) -> None:
    rows = pq.read_table(folder / ROWS)
    at = rows.column_names.index("client_id")
    rows = rows.set_column(at, "client_id", pa.nulls(len(rows), rows.schema.field(at).type))
    with replacing(folder / ROWS) as unfinished, rows_writer(unfinished, rows.schema) as writer:
        writer.write_table(rows)
    taken = EACH_A_CLIENT.format(reading.outline.columns.get("account"))
    reading.notes = [ONE_CLIENT if note == taken else note for note in reading.notes]
