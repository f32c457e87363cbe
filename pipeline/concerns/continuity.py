"""Follow a concern from run to run. Its dates shift as data arrives, so it is known by overlap, not by an id.

This is a concern's history. Whether it is news to anyone depends on the cases, and is for `views.findings`.
"""

from datetime import date, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

import pandas as pd

from pipeline.concerns.model import Kind

OPEN, LAPSED, RESOLVED = "open", "lapsed", "resolved"
RESOLVED_KEPT_WEEKS = 13
OF_A_PARTY = "Party "  # How such a subject starts.
# A concern can take this long to show after its last payment, without anything else having changed.
SETTLING_WEEKS = 4


class Change(StrEnum):
    NEW = "New"
    WORSE = "Worse"
    RESOLVED = "Resolved"  # It is no longer found.
    LAPSED = "Lapsed"  # It has only grown old, or its payee has left the watch list.


class Previous(NamedTuple):
    concerns: pd.DataFrame
    as_of: date


def overlapping(concerns: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    """Pairs for one client and subject whose dates meet.

    `row` and `row_then` are their index labels, and other columns that both have end in "_then" for `earlier`.
    """
    pairs = concerns.reset_index(names="row").merge(
        earlier.reset_index(names="row"), on=["client", "subject"], suffixes=("", "_then")
    )
    return pairs[(pairs.start <= pairs.end_then) & (pairs.start_then <= pairs.end)]


def first_occurrences(occurrences: pd.DataFrame) -> pd.DataFrame:
    """Of the rows of many runs, oldest run first, the first of each concern."""
    rows = occurrences.reset_index(drop=True).sort_values(["client", "subject", "start"])
    same = [rows.client, rows.subject]
    reached = rows.end.groupby(same).cummax().groupby(same).shift()
    concern = (~(rows.start <= reached)).cumsum()
    return rows.sort_index().loc[~concern.sort_index().duplicated()]


def with_earlier_subjects(concerns: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    """A party's id changes when names are read anew. A concern about the same payments keeps its subject."""
    now, then = (
        each.loc[each.subject.str.startswith(OF_A_PARTY), ["client", "subject", "rows"]]
        .explode("rows")
        .dropna()
        for each in (concerns.drop(overlapping(concerns, earlier).row), earlier)
    )
    same = now.reset_index(names="row").merge(then, on=["client", "rows"], suffixes=("", "_then"))
    subjects = same.groupby("row").subject_then.first()
    return concerns.assign(subject=subjects.reindex(concerns.index).fillna(concerns.subject).astype("str"))


def is_worse(rate: Any, rate_then: Any, worse_by: float) -> Any:
    return rate > rate_then * (1 + worse_by)


def mark_changes(
    concerns: pd.DataFrame, as_of: date, earlier_run: Previous | None, worse_by: float, lapse_weeks: int
) -> pd.DataFrame:
    """Give each concern a `state`, and add those that have lately gone, as resolved.

    `change` is what became of it, and `carried` says that an earlier run found that. `changed_on` is the as-of date
    of that run, and `marked_rate` the rate then. `in_hindsight` says that it had long ended when it was first found.
    """
    today = pd.Timestamp(as_of)
    concerns = concerns.drop(columns="lapsed").assign(
        state=concerns.lapsed.map({False: OPEN, True: LAPSED}).astype("str"),
        change=pd.Series(Change.NEW.value, concerns.index, "str").mask(concerns.lapsed),
        carried=False,
        changed_on=today,
        marked_rate=concerns.rate,
        in_hindsight=False,
    )
    if earlier_run is None:
        return concerns

    previous, then = earlier_run.concerns, pd.Timestamp(earlier_run.as_of)
    concerns = with_earlier_subjects(concerns, previous)
    current, before = concerns[concerns.state == OPEN], previous[previous.state == OPEN]
    pairs = overlapping(current, before)
    earlier = pairs.groupby("row").agg(rate=("marked_rate_then", "max"), late=("in_hindsight_then", "all"))
    is_late = earlier.late.reindex(current.index, fill_value=True) & (
        current.end < then - timedelta(weeks=SETTLING_WEEKS)
    )
    concerns.loc[current.index[is_late], "in_hindsight"] = True
    worse = is_worse(current.rate[earlier.index], earlier.rate, worse_by)
    concerns.loc[earlier.index[worse], "change"] = Change.WORSE.value
    concerns.loc[earlier.index[~worse], "change"] = None
    concerns.loc[earlier.index[~worse], "marked_rate"] = earlier.rate[~worse]

    gone = before.drop(pairs.row_then).assign(
        state=RESOLVED, change=Change.RESOLVED.value, carried=False, changed_on=today
    )
    gone.loc[gone.end < today - timedelta(weeks=lapse_weeks), "change"] = Change.LAPSED.value
    gone.loc[overlapping(gone, concerns[concerns.state == LAPSED]).row, "change"] = Change.LAPSED.value
    gone.loc[gone.kind == Kind.WATCHED, "change"] = Change.LAPSED.value  # Its payments were still made.
    lately = previous[
        (previous.state == RESOLVED) & (previous.changed_on >= today - timedelta(weeks=RESOLVED_KEPT_WEEKS))
    ]
    lately = lately.drop(overlapping(lately, current).row).assign(carried=True)
    everything = pd.concat([concerns, gone, lately], ignore_index=True)[concerns.columns]
    return everything.sort_values(["client", "subject", "start"])
