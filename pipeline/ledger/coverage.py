"""Which days a client's statements cover, so that "no data" is never read as "no spending"."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel

from pipeline.core.arrays import run_starts, total
from pipeline.core.window import EPOCH, Window, true_span
from pipeline.ledger.rows import Ledger
from pipeline.uploads.files import LINE_BITS

COVERED_WEEKS = 112  # Two years, and the month in which they begin.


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
        return cls(first, last, int(np.clip(np.diff(inside).astype(int).max(initial=0), 3, 14)))


class Coverage(BaseModel):
    """A book's uploads, by number. A client's home is the upload that holds their first transaction."""

    spans: dict[int, Span]
    speak_for: dict[
        int, list[int]
    ]  # By home: the uploads that cover its clients, even those with no row in them.
    posted: list[int]  # Uploads whose dates are posting days.
    last_date: date  # The book's date.

    def days(self, ledger: Ledger, window: Window) -> NDArray[np.bool_]:
        """(clients, window.days): True where a day without payments means that nothing was spent."""
        numbers, day = pd.Index(list(self.spans)), np.arange(window.days)
        first, last, quiet = np.array(
            [
                (window.day_of(span.first), window.day_of(span.last), span.quiet_days)
                for span in self.spans.values()
            ]
        ).T
        upload, dated = numbers.get_indexer(ledger.row >> LINE_BITS), ledger.day + window.day_of(EPOCH)
        starts = np.flatnonzero(run_starts(ledger.client))
        homes, home = np.unique(numbers[upload[starts]], return_inverse=True)
        covers = np.array([numbers.isin(self.speak_for.get(each, [])) for each in homes], np.float32)[home]
        covers[ledger.client, upload] = 1
        covered = covers @ ((day >= first[:, None]) & (day <= last[:, None])).astype(np.float32) > 0

        before = np.maximum.accumulate(np.where(covered, day, -window.days), axis=1)
        after = np.minimum.accumulate(np.where(covered, day, window.last_day + 1)[:, ::-1], axis=1)[:, ::-1]
        bridged = after - before - 1 <= (covers * quiet).max(axis=1)[:, None]
        began = np.minimum.reduceat(np.where(dated >= first[upload], dated, window.days), starts)
        return (covered | bridged) & (day >= began[:, None]) & (day <= window.last_day)

    def posting_days(self, ledger: Ledger) -> NDArray[np.bool_]:
        """True for clients whose bank gives only the days on which it posted payments."""
        by_weekday = total(
            ledger.client, weekday_of(ledger.day), ledger.amount > 0, (ledger.client[-1] + 1, 7)
        )
        # One client has too few payments to be sure of, but a whole extract does not.
        in_posted_upload = np.bincount(ledger.client, np.isin(ledger.row >> LINE_BITS, self.posted)) > 0
        return looks_posted(by_weekday) | (in_posted_upload & has_empty_weekends(by_weekday))


def unpacked(covered: Iterable[bytes], weeks: int) -> NDArray[np.bool_]:
    """The last weeks of clients' stored coverage. The first release kept fewer."""
    bits = np.unpackbits(np.array([np.frombuffer(each, np.uint8) for each in covered]), axis=1)
    days = bits[:, : bits.shape[1] // 7 * 7].astype(bool)
    return np.pad(days, ((0, 0), (7 * weeks, 0)))[:, -7 * weeks :]


def weekday_of(day: np.ndarray) -> np.ndarray:
    return (day + EPOCH.weekday()) % 7


def looks_posted(by_weekday: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Whether (..., 7) counts of payments, Monday first, are posting days rather than days of purchase.

    Weekends are empty and their payments land on Monday. An office's cards also rest at the weekend, but
    their Mondays are ordinary, and someone who pays only on Mondays has a routine.
    """
    total = by_weekday.sum(axis=-1)
    monday, others = by_weekday[..., 0], by_weekday[..., 1:5].mean(axis=-1)
    heavy_mondays = (1.5 * others <= monday) & (monday <= 8 * others)
    return (total >= 30) & has_empty_weekends(by_weekday) & heavy_mondays


def has_empty_weekends(by_weekday: NDArray[np.integer]) -> NDArray[np.bool_]:
    return by_weekday[..., 5:].sum(axis=-1) <= 0.01 * by_weekday.sum(axis=-1)
