"""Survey each part of a book, and from the surveys work out its uploads' coverage and its date."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from pipeline.core.arrays import first_of_each, grouped, numbered, run_ends, run_starts, total
from pipeline.core.window import EPOCH
from pipeline.ledger.coverage import Coverage, Span, looks_posted, weekday_of
from pipeline.ledger.rows import Ledger
from pipeline.uploads.files import LINE_BITS

STRAY_ROWS, STRAY_DAYS = 3, 60
SETS_THE_DATE = 0.02  # The share of clients, and at least two, whose statements must reach the book's date.
RECENT_DAYS = 31
SAME_FEED = 0.4  # The share of its home's daily rows that a short extract must bring.
FEW_CLIENTS = 10


class Survey(NamedTuple):
    """Counts, which add up over parts."""

    days: pd.DataFrame  # upload, day, rows, payments
    homes: pd.DataFrame  # home, upload, clients, rows
    ends: pd.DataFrame  # upload, day, clients: where each client's transactions end


def survey(ledger: Ledger) -> Survey:
    upload = ledger.row >> LINE_BITS
    day, pair = numbered(upload, ledger.day), numbered(ledger.client, upload)
    days, pairs, ends = first_of_each(day), first_of_each(pair), last_rows(ledger)
    home = upload[run_starts(ledger.client)][ledger.client[pairs]]
    counts = {"rows": np.bincount(day), "payments": np.bincount(day, ledger.amount > 0)}
    homes = pd.DataFrame({"home": home, "upload": upload[pairs], "clients": 1, "rows": np.bincount(pair)})
    return Survey(
        pd.DataFrame({"upload": upload[days], "day": ledger.day[days], **counts}),
        _added([homes]),
        _added([pd.DataFrame({"upload": upload[ends], "day": ledger.day[ends], "clients": 1})]),
    )


def last_rows(ledger: Ledger) -> np.ndarray:
    """Each client's last row, passing over a few that lie far beyond the rest, which are typing mistakes."""
    first, last = np.flatnonzero(run_starts(ledger.client)), np.flatnonzero(run_ends(ledger.client))
    found = last
    for back in range(1, STRAY_ROWS + 1):
        earlier = np.maximum(last - back, first)
        usual_gap = (ledger.day[earlier] - ledger.day[first]) / np.maximum(earlier - first, 1)
        gap = ledger.day[np.minimum(earlier + 1, last)] - ledger.day[earlier]
        found = np.where(
            (gap > np.maximum(STRAY_DAYS, 10 * usual_gap)) & (earlier - first > 4 * back), earlier, found
        )
    return found


def coverage_from(surveys: Sequence[Survey]) -> Coverage:
    days, homes, ends = map(_added, zip(*surveys, strict=True))
    numbers, upload = np.unique(days.upload, return_inverse=True)
    dates, rows = days.day.to_numpy().astype("datetime64[D]"), days.rows.to_numpy()
    spans = {
        int(numbers[upload[at[0]]]): Span.of(dates[at], rows[at])
        for at in grouped(np.arange(len(days)), upload)
    }
    by_weekday = total(upload, weekday_of(days.day.to_numpy()), days.payments.to_numpy(), (len(numbers), 7))
    return Coverage(
        spans=spans,
        speak_for=_same_feeds(homes, spans),
        posted=numbers[looks_posted(by_weekday)].tolist(),
        last_date=_book_date(ends, spans),
    )


def _same_feeds(homes: pd.DataFrame, spans: dict[int, Span]) -> dict[int, list[int]]:
    """A card that is missing from one extract of a feed was not used then.

    An upload belongs to a home's feed if it holds most of its clients, or brings their usual rows for its length.
    """
    length = homes.upload.map({number: (span.last - span.first).days + 1 for number, span in spans.items()})
    homes = homes.assign(daily=homes.rows / length)
    own = homes[homes.home == homes.upload].set_index("home").reindex(homes.home).set_axis(homes.index)
    is_as_busy = (homes.daily >= SAME_FEED * own.daily) & (own.clients >= FEW_CLIENTS) & (homes.clients > 1)
    feeds = homes[(homes.clients > own.clients / 2) | is_as_busy].groupby("home").upload.agg(set).to_dict()
    # A client who first appears in a later extract of a feed belongs to all of it.
    largest = own.clients.groupby(homes.home).first().sort_values(kind="stable").index
    feed_of = {upload: home for home in largest for upload in feeds[home]}
    return {home: sorted(feed | feeds[feed_of[home]]) for home, feed in feeds.items()}


def _book_date(ends: pd.DataFrame, spans: dict[int, Span]) -> date:
    """The latest date that enough clients' statements reach, so that no stray date or one client's file moves it."""
    reach = ends.upload.map({number: (span.last - EPOCH).days for number, span in spans.items()})
    reach, clients = reach.clip(upper=ends.day.max()).to_numpy(), ends.clients.to_numpy()
    needed = max(2, SETS_THE_DATE * clients.sum()) if clients.sum() > 2 else 1
    last = ends.day.to_numpy()
    reached = (
        day
        for day in np.unique(reach)[::-1]
        if clients[(reach >= day) & (last >= day - RECENT_DAYS)].sum() >= needed
    )
    return EPOCH + timedelta(int(next(reached, reach.max())))


def _added(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    rows = pd.concat(tables)
    return rows.groupby(list(rows.columns[:2]), as_index=False).sum()
