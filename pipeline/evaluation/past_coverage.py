"""What a book's files covered on any earlier date, from one reading of its transactions."""

from datetime import date
from functools import partial

import pandas as pd

from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import UPLOAD, make_table
from pipeline.core.threads import on_every_core
from pipeline.core.window import Window
from pipeline.ledger.coverage import WEEKDAY_COUNTS, Coverage
from pipeline.ledger.files import LedgerFiles
from pipeline.ledger.survey import Survey, coverage_from

# A survey's counts, by date. A client is counted on their first date in each upload.
_COUNTS = f"""
    WITH presence AS (SELECT client, upload, min(date) AS first FROM transactions GROUP BY ALL),
    homes AS (SELECT client, arg_min(upload, (first, upload)) AS home FROM presence GROUP BY client)
    SELECT home, upload, date, count(DISTINCT client) FILTER (date = first) AS clients, count(*) AS rows,
        {WEEKDAY_COUNTS}
    FROM transactions JOIN presence USING (client, upload) JOIN homes USING (client) GROUP BY ALL
"""


class PastCoverage:
    def __init__(self, files: LedgerFiles) -> None:
        self._counts = pd.concat(on_every_core(partial(_count, files), range(files.buckets)))
        self.first_date: date = self._counts.date.min().date()

    def on(self, day: date) -> Coverage | None:
        """None if the book has nothing in the 40 weeks to that day, when a run is refused."""
        counts = self._counts[self._counts.date <= pd.Timestamp(day)]
        if not (counts.date >= pd.Timestamp(Window(day).start)).any():
            return None
        survey = Survey(
            days=counts.drop(columns=["home", "clients"]),
            homes=counts[["home", "upload", "clients", "rows"]],
            # These only choose the book's date, and here that is given.
            ends=counts.nlargest(1, "date")[["upload", "date", "clients"]],
        )
        return coverage_from([survey])


def _count(files: LedgerFiles, bucket: int) -> pd.DataFrame:
    with connect_for_steps() as sql:
        rows = files.rows("transactions", files.keys(bucket))
        make_table(sql, "transactions", f"SELECT client, {UPLOAD} AS upload, date, amount FROM {rows}")
        return sql.sql(_COUNTS).df()
