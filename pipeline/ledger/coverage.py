"""Which days a client's statements cover, so that "no data" is never read as "no spending"."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from pydantic import BaseModel

from pipeline.core.steps import UPLOAD
from pipeline.core.window import Window, true_span

COVERED_WEEKS = 112  # Two years, and the month in which they begin.
SHORTEST_QUIET_DAYS, LONGEST_QUIET_DAYS = 3, 14
STRAY_ROWS, STRAY_DAYS = (
    3,
    60,
)  # At most so many rows, at least so far beyond a client's others, are typing mistakes,
STRAY_GAPS = 10  # if that is this many of the client's usual gaps too,
ROWS_FOR_A_STRAY = 4  # and there are this many other rows for each.
POSTED_PAYMENTS = 30  # Fewer cannot show that dates are posting days.
WEEKEND_SHARE = 0.01
WEEK_DAYS, MIDWEEK_DAYS = 7, 4
LIGHTEST_MONDAY_DAYS, HEAVIEST_MONDAY_DAYS = 1.5, 8  # A posted Monday's payments, in other weekdays'.

WEEKDAY_COUNTS = f"""
    count(*) FILTER (amount > 0 AND weekday(date) = 1) AS monday,
    count(*) FILTER (amount > 0 AND weekday(date) - 1 BETWEEN 1 AND {MIDWEEK_DAYS}) AS midweek,
    count(*) FILTER (amount > 0) - monday - midweek AS weekend
"""
# Each client's last date, passing over strays. `latest` has their last few, the latest first.
LAST_DATES = f"""(
    SELECT client, latest[1 + coalesce(list_max([
        strays FOR strays IN generate_series(1, {STRAY_ROWS}) IF gaps - strays > {ROWS_FOR_A_STRAY} * strays
            AND latest[strays] - latest[strays + 1]
                > greatest({STRAY_DAYS}, {STRAY_GAPS} * (latest[strays + 1] - first) / (gaps - strays))
    ]), 0)] AS last_date
    FROM (
        SELECT client, count(*) - 1 AS gaps, min(date) AS first, max(date, {STRAY_ROWS + 1}) AS latest
        FROM transactions GROUP BY client
    )
)"""


class Weekdays(NamedTuple):
    """Counts of payments."""

    monday: int
    midweek: int  # Tuesday to Friday.
    weekend: int

    @property
    def have_empty_weekends(self) -> bool:
        return self.weekend <= WEEKEND_SHARE * sum(self)

    @property
    def are_posting_dates(self) -> bool:
        """Whether the dates are posting days rather than days of purchase.

        Weekends are empty and their payments land on Monday. An office's cards also rest at the weekend, but
        their Mondays are ordinary, and someone who pays only on Mondays has a routine.
        """
        other_day = self.midweek / MIDWEEK_DAYS
        is_monday_heavy = LIGHTEST_MONDAY_DAYS * other_day <= self.monday <= HEAVIEST_MONDAY_DAYS * other_day
        return sum(self) >= POSTED_PAYMENTS and self.have_empty_weekends and is_monday_heavy


@dataclass(frozen=True)
class Span:
    """The dates of one upload."""

    first: date
    last: date
    # A statement ends at its last transaction, not on its last day. A gap no longer than the
    # quiet spells inside it is therefore taken as quiet, not as missing.
    quiet_days: int

    @classmethod
    def of(cls, dates: NDArray[np.datetime64], rows: NDArray[np.integer]) -> "Span":
        first, last = true_span(dates, rows)
        days = dates.astype("datetime64[D]")
        inside = days[(days >= np.datetime64(first)) & (days <= np.datetime64(last))]
        longest_gap = int(np.diff(inside).astype(int).max(initial=0))
        return cls(first, last, min(max(longest_gap, SHORTEST_QUIET_DAYS), LONGEST_QUIET_DAYS))


class Coverage(BaseModel):
    """A book's uploads, by number. A client's home is the upload that holds their first transaction."""

    spans: dict[int, Span]
    # By home: the uploads that cover its clients, even those with no row in them.
    speak_for: dict[int, list[int]]
    posted: list[int]  # Uploads whose dates are posting days.
    last_date: date  # The book's date.

    def of_clients(self, sql: DuckDBPyConnection, as_of: date) -> pd.DataFrame:
        """For those in `transactions`, by key: `covered`, for `unpacked`; `posting_days`; and `last_date`."""
        sql.register(
            "spans", pa.table({"upload": list(self.spans), "opens": [s.first for s in self.spans.values()]})
        )
        clients = sql.execute(
            f"""
            WITH presence AS (
                SELECT client, upload, min(date) AS first, min(date) FILTER (date >= opens) AS began, {WEEKDAY_COUNTS}
                FROM (SELECT *, {UPLOAD} AS upload FROM transactions) JOIN spans USING (upload) GROUP BY ALL
            )
            SELECT client, last_date, arg_min(upload, (first, upload)), list(upload), min(began),
                sum(monday), sum(midweek), sum(weekend)
            FROM presence JOIN {LAST_DATES} USING (client) GROUP BY ALL ORDER BY client
            """
        ).fetchall()
        window, rows, posted = Window(as_of, COVERED_WEEKS), [], set(self.posted)
        days_of = cache(lambda uploads: self.days(uploads, window))
        for client, last_date, home, uploads, began, *counts in clients:
            covered = days_of(frozenset([*uploads, *self.speak_for.get(home, [])])).copy()
            covered[: max(window.day_of(began or date.max), 0)] = False
            # One client has too few payments to be sure of, but a whole extract does not.
            weekdays = Weekdays(*counts)
            is_posted = weekdays.are_posting_dates or (
                weekdays.have_empty_weekends and not posted.isdisjoint(uploads)
            )
            rows.append((client, np.packbits(covered).tobytes(), is_posted, last_date))
        return pd.DataFrame(rows, columns=list(COVERED)).astype(COVERED)

    def days(self, uploads: Iterable[int], window: Window) -> NDArray[np.bool_]:
        """True on each day of the window for which no payments means that nothing was spent."""
        spans = sorted((self.spans[each] for each in uploads), key=lambda span: span.first)
        quiet_days, covered = max(span.quiet_days for span in spans), np.zeros(window.days, bool)
        reached = -window.days
        for span in spans:
            first, last = window.day_of(span.first), window.day_of(span.last)
            is_bridged = first - reached - 1 <= quiet_days
            covered[max(reached if is_bridged else first, 0) : max(last + 1, 0)] = True
            reached = max(reached, last)
        if window.last_day - reached <= quiet_days:
            covered[max(reached, 0) :] = True
        covered[window.last_day + 1 :] = False
        return covered


COVERED = {"client": "int64", "covered": object, "posting_days": bool, "last_date": "datetime64[s]"}


def unpacked(covered: Iterable[bytes], weeks: int) -> NDArray[np.bool_]:
    """(clients, days): the last weeks of clients' stored coverage."""
    bits = np.unpackbits(np.frombuffer(b"".join(covered), np.uint8))
    return bits.reshape(-1, WEEK_DAYS * COVERED_WEEKS)[:, -WEEK_DAYS * weeks :].astype(bool)
