"""Account numbers, and whose accounts a file holds."""

import re
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

# Banks print only the last few digits of many cards and accounts, and two people can share those.
IDENTIFYING_DIGITS = 6
_WHOSE = ["client_id", "account"]
PAIRS = pa.schema(
    {
        "client_id": pa.string(),
        "account": pa.string(),
        "rows": pa.int64(),
        "first": pa.date32(),
        "last": pa.date32(),
    }
)
TOTALS = [("rows", "sum"), ("first", "min"), ("last", "max")]


def account_number(account: object) -> str:
    """The account without its spacing, or "" if it does not identify anyone."""
    number = re.sub(r"[\W_]", "", account).upper() if isinstance(account, str) else ""
    return number if sum(map(str.isdigit, number)) >= IDENTIFYING_DIGITS else ""


def client_accounts(folder: Path) -> pd.DataFrame:
    """Each pair of client_id and account in what intake wrote, with its `rows` and its `first` and `last` date."""

    def grouped(rows: pa.Table, totals: list[tuple[str, str]]) -> pa.Table:
        pairs = rows.group_by(_WHOSE, use_threads=False).aggregate(totals)
        return pairs.rename_columns(PAIRS.names).cast(PAIRS)

    found = [PAIRS.empty_table()]
    with pq.ParquetFile(folder / "rows.parquet", read_dictionary=_WHOSE) as file:
        for rows in file.iter_batches(500_000, columns=[*_WHOSE, "date"], use_threads=False):
            found.append(grouped(pa.table(rows), [("date", "count"), ("date", "min"), ("date", "max")]))
    return (
        grouped(pa.concat_tables(found), TOTALS).sort_by([(name, "ascending") for name in _WHOSE]).to_pandas()
    )


def needs_client(pairs: pd.DataFrame) -> bool:
    return not all(account_number(account) for account in pairs.account[pairs.client_id.isna()])
