"""When a stream's next payment falls due, by the calendar that its latest ones kept. Public holidays are not known."""

import numpy as np

from pipeline.ledger.streams import RHYTHMS, WEEK_DAYS

LONGEST_MONTH_DAYS, WHOLE_WEEKS = 31, 4
TELLING_PAYMENTS = 12  # The latest ones. Enough for some to have fallen due at a weekend.
HALVES, TERMS = 2, 3
# These have uneven gaps, so a payment follows its like in the last month or year.
_PAYMENTS_IN_A_CYCLE = {"twice-monthly": HALVES, "termly": TERMS}


def next_due(days: np.ndarray, rhythm: str) -> int:
    """Days are from 1970, in order. The calendar that fits most wins, and later payments count for more."""
    (every, slip), step = RHYTHMS[rhythm], _PAYMENTS_IN_A_CYCLE.get(rhythm, 1)
    like = days[len(days) % step :: step][-TELLING_PAYMENTS:]
    about = np.clip(like[-1] + step * every, days[-1] + every - slip, days[-1] + every + slip)
    span = like[0], round(about)
    calendars = _days_of_the_week(*span) if every % WEEK_DAYS == 0 else _days_of_the_month(*span)
    fit = (calendars[..., None] == like).any(axis=1) @ np.arange(1, len(like) + 1)
    dates = calendars[fit == fit.max()].ravel()
    dates = dates[dates > days[-1]]
    return int(dates[abs(dates - about).argmin()])


def _days_of_the_week(first: int, last: int) -> np.ndarray:
    """A row of days for each."""
    return np.arange(first, last + WEEK_DAYS, WEEK_DAYS) + np.arange(WEEK_DAYS)[:, None]


def _days_of_the_month(first: int, last: int) -> np.ndarray:
    """A row of days for each rule: a date, kept or moved off a weekend either way, or such as the second Wednesday.

    The last working day is the 31st, moved back.
    """
    since, until = np.array([first, last], "datetime64[D]").astype("datetime64[M]")
    months = np.arange(since - 1, (until + 1) + 1)  # And one on each side.
    starts, ends = months.astype("datetime64[D]"), (months + 1).astype("datetime64[D]") - 1
    dates = np.minimum(starts + np.arange(LONGEST_MONTH_DAYS)[:, None], ends)
    moved = [np.busday_offset(dates, 0, "forward"), np.busday_offset(dates, 0, "backward")]
    weekdays = [
        np.busday_offset(starts, np.arange(WHOLE_WEEKS)[:, None], "forward", weekmask=weekday)
        for weekday in ("Mon", "Tue", "Wed", "Thu", "Fri")
    ]
    return np.concatenate([*moved, dates, *weekdays]).astype(np.int64)
