"""Count each bucket's rows, and from the counts work out its uploads' coverage and its date."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core.steps import UPLOAD, make_table
from pipeline.ledger.coverage import LAST_DATES, WEEKDAY_COUNTS, Coverage, Span, Weekdays

DATE_CLIENTS_SHARE, DATE_CLIENTS = 0.02, 2  # So many clients' statements must reach the book's date.
RECENT_DAYS = 31
SAME_CLIENTS_SHARE = 0.5  # Of its home's clients, that an extract of the same feed holds,
SAME_ROWS_SHARE = 0.4  # or of its home's daily rows, that a short one brings.
FEW_CLIENTS = 10


class RowCounts(NamedTuple):
    """Counts, which add up over buckets. A client's home is the upload that holds their first transaction."""

    days: pd.DataFrame  # upload, date, rows, and the payments on each of the Weekdays
    homes: pd.DataFrame  # home, upload, clients, rows
    ends: pd.DataFrame  # upload, date, clients: where each client's transactions end


def count_rows(sql: DuckDBPyConnection) -> RowCounts:
    """Of the table `transactions`."""
    make_table(
        sql,
        "presence",
        f"""
        SELECT client, {UPLOAD} AS upload, count(*) AS rows, min(date) AS first, max(date) AS last
        FROM transactions GROUP BY ALL
        """,
    )
    homes = "SELECT client, arg_min(upload, (first, upload)) AS home FROM presence GROUP BY client"
    ends = f"""
        SELECT last_date AS date, max(upload) AS upload FROM presence JOIN {LAST_DATES} USING (client)
        WHERE last_date BETWEEN first AND last GROUP BY client, last_date
    """
    queries = (
        f"SELECT {UPLOAD} AS upload, date, count(*) AS rows, {WEEKDAY_COUNTS} FROM transactions GROUP BY ALL",
        f"""
        SELECT home, upload, count(*) AS clients, sum(rows)::BIGINT AS rows
        FROM presence JOIN ({homes}) USING (client) GROUP BY ALL
        """,
        f"SELECT upload, date, count(*) AS clients FROM ({ends}) GROUP BY ALL",
    )
    return RowCounts(*(sql.sql(query).df() for query in queries))


def coverage_from(counted: Sequence[RowCounts]) -> Coverage:
    days, homes, ends = map(_added, zip(*counted, strict=True))
    by_upload = days.groupby("upload")
    spans = {upload: Span.of(own.date.to_numpy(), own.rows.to_numpy()) for upload, own in by_upload}
    payments = by_upload[list(Weekdays._fields)].sum()
    return Coverage(
        spans=spans,
        speak_for=_same_feeds(homes, spans),
        posted=[upload for upload, *counts in payments.itertuples() if Weekdays(*counts).are_posting_dates],
        last_date=_book_date(ends, spans),
    )


def book_date(counted: Sequence[RowCounts], feeds: Sequence[Coverage]) -> date:
    """Of a book with both bank and portfolio files. An upload can be in both."""
    spans = sorted((item for each in feeds for item in each.spans.items()), key=lambda item: item[1].last)
    return _book_date(_added([each.ends for each in counted]), dict(spans))


def _same_feeds(homes: pd.DataFrame, spans: dict[int, Span]) -> dict[int, list[int]]:
    """A card that is missing from one extract of a feed was not used then.

    An upload belongs to a home's feed if it holds most of its clients, or brings their usual rows for its length.
    """
    length = homes.upload.map({number: (span.last - span.first).days + 1 for number, span in spans.items()})
    homes = homes.assign(daily=homes.rows / length)
    own = homes[homes.home == homes.upload].set_index("home").reindex(homes.home).set_axis(homes.index)
    has_most_clients = homes.clients > SAME_CLIENTS_SHARE * own.clients
    is_as_busy = (
        (homes.daily >= SAME_ROWS_SHARE * own.daily) & (own.clients >= FEW_CLIENTS) & (homes.clients > 1)
    )
    feeds = homes[has_most_clients | is_as_busy].groupby("home").upload.agg(set).to_dict()

    # A client who first appears in a later extract of a feed belongs to all of it.
    largest = own.clients.groupby(homes.home).first().sort_values(kind="stable").index
    feed_of = {upload: home for home in largest for upload in feeds[home]}
    return {home: sorted(feed | feeds[feed_of[home]]) for home, feed in feeds.items()}


def _book_date(ends: pd.DataFrame, spans: dict[int, Span]) -> date:
    """The latest date that enough clients' statements reach, so that no stray date or one client's file moves it."""
    reach = pd.to_datetime(ends.upload.map({number: span.last for number, span in spans.items()}))
    reach, clients = reach.clip(upper=ends.date.max()), ends.clients.sum()
    needed = max(DATE_CLIENTS, DATE_CLIENTS_SHARE * clients) if clients > DATE_CLIENTS else 1
    reached = (
        day
        for day in sorted(set(reach), reverse=True)
        if ends.clients[(reach >= day) & (ends.date >= day - pd.Timedelta(days=RECENT_DAYS))].sum() >= needed
    )
    return next(reached, reach.max()).date()


def _added(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    rows = pd.concat(tables)
    first, second, *_ = rows.columns
    return rows.groupby([first, second], as_index=False).sum()
