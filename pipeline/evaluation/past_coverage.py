"""What a book's files covered on any earlier date, from one reading of its transactions."""

from datetime import date
from functools import partial
from typing import NamedTuple

import pandas as pd

from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import UPLOAD, make_table
from pipeline.core.threads import on_every_core
from pipeline.core.window import Window
from pipeline.ledger.coverage import WEEKDAY_COUNTS, Coverage
from pipeline.ledger.files import LedgerFiles
from pipeline.ledger.row_counts import RowCounts, coverage_from
from pipeline.run.buckets import COUNTED_TABLES

# The RowCounts, by date. A client is counted on their first date in each upload.
_COUNTS = f"""
    WITH presence AS (SELECT client, upload, min(date) AS first FROM transactions GROUP BY ALL),
    homes AS (SELECT client, arg_min(upload, (first, upload)) AS home FROM presence GROUP BY client)
    SELECT home, upload, date, count(DISTINCT client) FILTER (date = first) AS clients, count(*) AS rows,
        {WEEKDAY_COUNTS}
    FROM transactions JOIN presence USING (client, upload) JOIN homes USING (client) GROUP BY ALL
"""


class Feeds(NamedTuple):
    """Each is None if the book has no such files."""

    bank: Coverage | None
    portfolios: Coverage | None


class PastCoverage:
    def __init__(self, files: LedgerFiles) -> None:
        self._bank, activity = (
            pd.concat(on_every_core(partial(_count, files, table), range(files.buckets)))
            for table in COUNTED_TABLES
        )
        self._dates = pd.concat([self._bank.date, activity.date]).drop_duplicates()
        self.first_date: date = self._dates.min().date()
        # A portfolio can go weeks without a row, so its files' later rows are what show that they covered a day.
        self._portfolios = _coverage(activity)

    def on(self, day: date) -> Feeds | None:
        """None if the book has nothing in the 40 weeks to that day, when a run is refused."""
        if not self._dates.between(pd.Timestamp(Window(day).start), pd.Timestamp(day)).any():
            return None
        return Feeds(_coverage(self._bank[self._bank.date <= pd.Timestamp(day)]), self._portfolios)


def _coverage(counts: pd.DataFrame) -> Coverage | None:
    if counts.empty:
        return None
    counted = RowCounts(
        days=counts.drop(columns=["home", "clients"]),
        homes=counts[["home", "upload", "clients", "rows"]],
        # These only choose the book's date, and here that is given.
        ends=counts.nlargest(1, "date")[["upload", "date", "clients"]],
    )
    return coverage_from([counted])


def _count(files: LedgerFiles, table: str, bucket: int) -> pd.DataFrame:
    with connect_for_steps() as sql:
        rows = files.rows(table, files.keys(bucket))
        make_table(sql, "transactions", f"SELECT client, {UPLOAD} AS upload, date, amount FROM {rows}")
        return sql.sql(_COUNTS).df()
