"""Tell the payments that will not come again, so that no pace is worked out from them."""

import numpy as np
import pandas as pd

ONE_OFF_DAYS = 42  # One outlay can be paid in parts.
ONE_OFF_MONTHS = 0.5  # Of the client's ordinary month. Smaller ones come often enough to be part of it.
ONE_OFF_MULTIPLE = 3  # Of the most that the party had in as long at any other time.


def is_one_off(rows: pd.DataFrame, ordinary_month: float) -> pd.Series:
    """Of rows with a date, a party_id and a positive net: those in a party's costliest weeks, if these stand alone."""
    least, found = ONE_OFF_MONTHS * ordinary_month, pd.Series(False, rows.index)
    large = rows[rows.groupby("party_id").net.transform("sum") >= least]
    for _, own in large.sort_values("date").groupby("party_id"):
        dates, net = own.date.to_numpy("datetime64[D]"), own.net.to_numpy()
        inside = _costliest_weeks(dates, net)
        rest = np.where(inside, 0, net)
        if net[inside].sum() >= max(least, ONE_OFF_MULTIPLE * rest[_costliest_weeks(dates, rest)].sum()):
            found[own.index[inside]] = True
    return found


def _costliest_weeks(dates: np.ndarray, net: np.ndarray) -> np.ndarray:
    ends, so_far = dates + ONE_OFF_DAYS, np.append(0, net.cumsum())
    first = (so_far[dates.searchsorted(ends)] - so_far[:-1]).argmax()
    return (dates >= dates[first]) & (dates < ends[first])
