"""Notice a feed that is late, thin or missing accounts, which would otherwise pass for a wave of clients' news."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import pandas as pd

from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.periods import WEEK_DAYS
from pipeline.core import formats

# These rest on transactions that are not there.
ABSENCES = (Kind.INCOME_STOPPED, Kind.MORTGAGE, EventKind.SILENT)
FEWEST_CLIENTS = 10
WAVE_SHARE = 0.1  # Of the book's clients.
COMPARED_WEEKS = 8
FEWEST_ROWS = 100
THIN_SHARE = 0.6  # Of the usual rows,
QUIETEST_MULTIPLE = 1.2  # which are taken as no more than this multiple of the quietest period's.
STEADY_EXTRACTS = 6
LATE_MULTIPLE = 2  # Of the longest gap between extracts.
LATE_DAYS = 3


def thin_feed(days: pd.DataFrame, as_of: date, clients: int) -> str | None:
    """`days` has the book's rows by `date`. The latest day and week are each set against the eight weeks before."""
    ago = (pd.Timestamp(as_of) - days.date).dt.days.to_numpy()
    span_days = (COMPARED_WEEKS + 1) * WEEK_DAYS
    recent = (ago >= 0) & (ago < span_days)
    weeks = np.bincount(ago[recent], days.rows[recent], span_days).reshape(-1, WEEK_DAYS)
    for period, rows in (("week", weeks.sum(axis=1)), ("day", weeks[:, 0])):
        # A small count halves by chance, and a quiet day in the past shows that this feed has them.
        if (
            clients >= FEWEST_CLIENTS
            and rows[1:].min() >= FEWEST_ROWS
            and rows[0] < THIN_SHARE * min(np.median(rows[1:]), QUIETEST_MULTIPLE * rows[1:].min())
        ):
            return (
                f"The feed looks incomplete: its last {period} has {formats.digits(rows[0], ',.0f')} rows, "
                f"against a usual {formats.digits(np.median(rows[1:]), ',.0f')}."
            )
    return None


def describe_missing_accounts(found: Sequence[pd.DataFrame], clients: int) -> str | None:
    affected = pd.concat(each.client[each.kind.isin(ABSENCES)] for each in found).nunique()
    if affected >= max(FEWEST_CLIENTS, WAVE_SHARE * clients):
        return (
            f"The feed seems to be missing accounts: income or payments have stopped "
            f"for {formats.digits(affected)} of {formats.digits(clients)} clients at once."
        )
    return None


def late_feed(ends: Sequence[date], today: date) -> str | None:
    """For a book whose last six extracts, which ended on these dates, came at a steady pace."""
    if len(ends) < STEADY_EXTRACTS:
        return None
    longest_gap = max(later - earlier for earlier, later in pairwise(ends))
    if today - ends[-1] > LATE_MULTIPLE * longest_gap + timedelta(LATE_DAYS):
        return f"The feed is late: it has brought nothing dated after {formats.day(ends[-1])}."
    return None
