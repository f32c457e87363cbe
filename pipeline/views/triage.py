"""How soon a concern or an event needs a call: by what the call could still prevent, and who it would protect."""

from datetime import date
from enum import StrEnum

from pipeline.concerns.model import LEVELS, EventKind, Family
from pipeline.concerns.periods import WEEK_DAYS
from pipeline.concerns.rates import RATE_DAYS
from pipeline.concerns.signs.watched import ON_THE_LIST
from pipeline.views.findings import Finding

GOING_ON_DAYS = 35  # Since it was last seen. A monthly payment comes round within this.
HALF_LIFE_DAYS = 28  # Of the chance that what has paused will go on.
VULNERABLE_WEIGHT = 4
PRESSING_POINTS = 13  # Of severity. A quarter's means come to as much.
FRESH_EVENT_DAYS = 91
_FAST_HARMS = (Family.CHASING, Family.STRAIN)
_ROUTINE = (EventKind.REVIEW, EventKind.NO_CONTACT)


class Band(StrEnum):
    TODAY = "Today"
    THIS_WEEK = "This week"
    NEXT_REVIEW = "At the next review"


def is_going_on(finding: Finding, as_of: date) -> bool:
    return (as_of - finding.now.end).days <= GOING_ON_DAYS


def is_going_to_someone(finding: Finding, as_of: date) -> bool:
    return finding.is_concern and finding.row.family == Family.TO_SOMEONE and is_going_on(finding, as_of)


def is_routine(finding: Finding) -> bool:
    return finding.now.kind in _ROUTINE


def preventable(finding: Finding, as_of: date, is_vulnerable: bool) -> float:
    """The points of severity that four more weeks would add, at its latest pace. An event has none."""
    if not finding.is_concern:
        return 0
    now = finding.now
    if now.amount and now.rate and now.kind not in LEVELS:
        latest_share = abs(now.rate / now.amount) * RATE_DAYS / WEEK_DAYS
    else:
        latest_share = RATE_DAYS / ((now.end - now.start).days + 1)
    chance = 0.5 ** (max((as_of - now.end).days, 0) / HALF_LIFE_DAYS)
    return finding.row.severity * min(latest_share, 1) * chance * (VULNERABLE_WEIGHT if is_vulnerable else 1)


def band_of(finding: Finding, as_of: date, is_vulnerable: bool) -> Band:
    """By the evidence alone, whatever people have done about it."""
    if finding.now.kind == EventKind.FOLLOW_UP:
        return Band.TODAY
    if is_routine(finding):
        is_for_this_week = is_vulnerable
    elif not finding.is_concern:
        is_for_this_week = is_vulnerable or (as_of - finding.now.end).days <= FRESH_EVENT_DAYS
    else:
        is_pressing = preventable(finding, as_of, is_vulnerable) >= PRESSING_POINTS
        is_known_harm = finding.row.reason.endswith(ON_THE_LIST)  # The first payment is often small.
        if (is_pressing or is_known_harm) and is_going_to_someone(finding, as_of):
            return Band.TODAY
        cannot_wait = is_going_on(finding, as_of) and (is_vulnerable or finding.row.family in _FAST_HARMS)
        is_for_this_week = is_pressing or cannot_wait or finding.row.family == Family.TO_SOMEONE
    return Band.THIS_WEEK if is_for_this_week else Band.NEXT_REVIEW
