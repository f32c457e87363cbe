"""A file that the book already has may have been read better this time, or differently."""

from enum import Enum, auto
from pathlib import Path

import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core import formats
from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.core.sql import literal, parquet
from pipeline.intake import Reading
from pipeline.services.uploads.accounts import stored_name
from pipeline.services.uploads.read_files import ReadFile
from pipeline.store.records import Upload
from pipeline.store.uploads import ALREADY_IN_BOOK, CORRECTED, DETAIL, FEATURE
from pipeline.uploads.files import ROWS, Uploaded, all_rows, with_every_column

_OTHER_CELLS = "merchant, file_category, mcc, balance IS NULL, original_amount, " + ", ".join(
    PORTFOLIO_COLUMNS
)
_COMPARED = """
WITH earlier AS (FROM {earlier}), new AS (FROM {new})
SELECT EXISTS (SELECT date, {money} FROM earlier EXCEPT ALL SELECT date, {money} FROM new),
    (SELECT count(*) FROM new) > $rows OR EXISTS (
        SELECT date, {money}, {others} FROM earlier EXCEPT ALL SELECT date, {money}, {others} FROM new
    )
"""


class Change(Enum):
    NONE = auto()
    FULLER = (
        auto()
    )  # The same payments with more to them, such as balances that an older release did not keep.
    DIFFERENT = auto()


def compare_rows(sql: DuckDBPyConnection, earlier: Upload, stored: Uploaded, file: ReadFile) -> Change:
    # A rate that the book has since been given is no correction, but one given with this file is.
    is_converted_as_asked = file.options.rates or file.options.dated_rates
    ((has_originals,),) = sql.execute(
        f"SELECT count(original_amount) > 0 FROM {all_rows([stored])}"
    ).fetchall()
    new, others = with_every_column(parquet([file.folder / ROWS])), f"{_OTHER_CELLS}, account"
    if name := stored_name(file.choices.account):
        new = f"(SELECT * REPLACE (coalesce(account, {literal(name)}) AS account) FROM {new})"
    elif not file.choices.account and file.client_accounts.account.isna().any():
        others = _OTHER_CELLS  # Its rows keep the account that they were given.
    money = "coalesce(original_amount, amount)" if has_originals and not is_converted_as_asked else "amount"
    query = _COMPARED.format(earlier=all_rows([stored]), new=new, money=money, others=others)
    ((is_different, is_fuller),) = sql.execute(query, {"rows": _rows_read(earlier)}).fetchall()
    return Change.DIFFERENT if is_different else Change.FULLER if is_fuller else Change.NONE


def compare_tables(earlier: Upload, folder: Path, file: ReadFile) -> Change:
    if earlier.reading["outline"]["columns"] != file.reading.outline.columns:
        return Change.DIFFERENT
    before = pd.read_parquet(folder / ROWS).drop(columns="client")
    now = table_columns(pd.read_parquet(file.folder / ROWS), file.reading)
    if list(before) != list(now):
        return Change.FULLER
    # Rows may have been erased or merged since.
    stored, read = (
        set(pd.util.hash_pandas_object(rows, index=False)) if rows.size else set() for rows in (before, now)
    )
    return Change.NONE if stored <= read else Change.FULLER


def table_columns(table: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A client table's numbers and texts, as a book stores them."""
    return pd.concat(
        [table[reading.features].add_prefix(FEATURE), table[reading.details].add_prefix(DETAIL)], axis=1
    )


def in_brief(reading: Reading) -> str:
    if reading.outline.kind != "transactions":
        return ", ".join(f"{role} from “{header}”" for role, header in reading.outline.columns.items())
    receipt = reading.receipt
    out, received = (
        formats.money(total, reading.currency, exact=True) for total in (receipt.money_out, receipt.money_in)
    )
    return f"{out} out and {received} in" + (
        f", {formats.period(reading.first, reading.last)}" if reading.first and reading.last else ""
    )


def _rows_read(upload: Upload) -> int:
    """Those that it kept, or would have but for other uploads."""
    receipt = Reading(**upload.reading).receipt
    return receipt.kept + sum(part.rows for part in receipt.left_out_for(ALREADY_IN_BOOK, CORRECTED))
