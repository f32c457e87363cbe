"""Gives printed dates their order of day and month, and their year."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from pipeline.intake.formats.pdf.accounts import Unproved
from pipeline.intake.formats.pdf.tokens import Row
from pipeline.intake.model import DateOrder
from pipeline.intake.values.dates import NO_DAY, month_names, read_day, to_date, with_year
from pipeline.intake.values.words import fold

YEAR_DAYS = 366
NEAR_DAYS = 45  # how far a statement's own dates can be from its rows
GRACE_DAYS = 5  # a row can be dated a little after the period
LEAP_YEAR = 2024

Period = tuple[int, int]


def read_days(written: list[str], titles: list[Row]) -> tuple[list[str], Period | None]:
    """As ISO dates, or as written if the order is left to ask about. With the period, if one is stated."""
    written = _years_first(written)
    orders: tuple[DateOrder, ...] = ("dmy", "mdy")
    readings = {order: days for order in orders if NO_DAY not in (days := _days(written, titles, order))}
    if not readings:
        raise Unproved("has dates that cannot be read, or whose year it does not give")
    dates = [token.text for row in titles for token in row.of("date")]

    def fit(order: DateOrder) -> tuple[int, bool, int]:
        days = readings[order]
        readable = sum(read_day(text, order) != NO_DAY for text in dates)
        return readable, bool(_period(days, titles, order)), -((max(days) - min(days)) // 62)

    order = max(readings, key=fit)
    days = readings[order]
    is_tied = any(fit(other) == fit(order) and readings[other] != days for other in readings)
    if is_tied and not all("." in text for text in written):
        years = (to_date(day).year for day in days)
        return list(map(with_year, written, years)), None
    return [to_date(day).isoformat() for day in days], _period(days, titles, order)


def _years_first(written: list[str]) -> list[str]:
    """25-01-14 begins with its year if only its last part varies as days do."""
    if not all(re.fullmatch(r"\d\d([-/.])\d\d\1\d\d", text) for text in written):
        return written
    firsts, lasts = ([int(text[part]) for text in written] for part in (slice(2), slice(6, 8)))
    is_year_first = max(firsts) - min(firsts) <= 1 and max(lasts) - min(lasts) > len(set(firsts)) + 3
    return [f"20{text}" for text in written] if is_year_first else written


def _up_to(text: str, last: int, order: DateOrder) -> int:
    """The latest such day that is not after `last`, if the text has no year."""
    days = [read_day(with_year(text, to_date(last).year - back), order) for back in (0, 1)]
    return days[0] if NO_DAY < days[0] <= last else days[1]


def _periods(titles: list[Row], order: DateOrder) -> Iterable[Period]:
    for row in titles:
        for start, end in pairwise(row.of("date")):
            if (last := read_day(end.text, order)) != NO_DAY:
                first = _up_to(start.text, last, order)
                is_joined = row.tokens.index(end) - row.tokens.index(start) <= 2
                yield from [(first, last)] * (is_joined and NO_DAY < first < last)


def _covers(period: Period, days: list[int]) -> bool:
    first, last = period
    inside = sum(first - GRACE_DAYS <= day <= last + GRACE_DAYS for day in days)
    return inside >= 0.8 * len(days) and last - first <= 2 * (max(days) - min(days) + NEAR_DAYS)


def _period(days: list[int], titles: list[Row], order: DateOrder) -> Period | None:
    return next((period for period in _periods(titles, order) if _covers(period, days)), None)


def _days(written: list[str], titles: list[Row], order: DateOrder) -> list[int]:
    in_one_year = [read_day(with_year(text, LEAP_YEAR), order) for text in written]
    if NO_DAY in in_one_year or all(with_year(text, LEAP_YEAR) == text for text in written):
        return in_one_year
    for first, last in _periods(titles, order):
        grace = min(NEAR_DAYS, (YEAR_DAYS - 1 - (last - first)) // 2)
        days = [_up_to(text, last + grace, order) for text in written]
        if grace >= 0 and _covers((first, last), days):
            return days
    # With no period, the rows end where the year's longest gap begins, in the year that other dates favour.
    ring = sorted(set(in_one_year))
    gap, end = max((b - a, a) for a, b in pairwise([*ring, ring[0] + YEAR_DAYS]))
    votes: Counter[int] = Counter()
    mentioned = [token.text for row in titles for token in row.of("date")]
    for token in (token for row in titles for token in row.of("text")):
        months = re.findall(r"(\w+) (20\d\d)\b", fold(token.text))  # as in "March 2025"
        mentioned += [f"15 {month} {year}" for month, year in months if month in month_names()]
    for day in (day for text in mentioned if (day := read_day(text, order)) != NO_DAY):
        last = _up_to(written[in_one_year.index(end)], day + YEAR_DAYS - gap + NEAR_DAYS, order)
        votes[last] += day <= last + 2 * NEAR_DAYS
    ranked = (+votes).most_common(2)
    if gap < NEAR_DAYS or not ranked or (len(ranked) > 1 and ranked[0][1] == ranked[1][1]):
        return [NO_DAY]
    return [_up_to(text, ranked[0][0], order) for text in written]
