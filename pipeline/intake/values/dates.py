"""Dates in any usual spelling, read under each order of day, month and year."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

import numpy as np

from pipeline.intake.model import DateOrder
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.words import fold

ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
NO_DAY = np.iinfo(np.int32).min
LANGUAGES = ("en", "de", "de_AT", "fr", "nl", "es", "it", "pt", "sv", "da", "nb", "fi")
EPOCH = date(1970, 1, 1).toordinal()
SERIAL_OF_EPOCH = 25_569
# The time and its zone are dropped, not applied: the day that counts is the one where the client stood.
TIME = (
    r"(?i)(?:T|^|[ ,:_]+)\d{1,2}[:h]\d\d(?::\d\d(?:[.,:]\d+)?)?(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:Z|UTC|GMT|[A-Z]{1,3}T)\b)?(?: ?[-+]\d\d(?::?\d\d)?\b)?(?:\[.*\])?"
    r"|[ T]\d\d\.\d\d\.\d\d(?:\.\d+)?$|T\d{6}Z?$"
)

Readings = tuple[int, int, int]  # days since 1970 under each of ORDERS


@cache
def month_names() -> dict[str, int]:
    from babel.dates import get_month_names

    months = {"sept": 9, "mrz": 3, "maerz": 3}
    for language in reversed(LANGUAGES):
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                months |= {fold(name): n for n, name in get_month_names(width, context, language).items()}
    return months


def _day(year: str, month: str | int, day: str) -> int:
    if len(year) not in (2, 4) or len(day) > 2:
        return NO_DAY
    full_year = int(year) if len(year) == 4 else int(year) + (2000 if int(year) < 69 else 1900)
    try:
        return to_day(date(full_year, int(month), int(day))) if 1900 < full_year < 2100 else NO_DAY
    except (ValueError, OverflowError):
        return NO_DAY


def _from_parts(a: str, b: str, c: str) -> Readings:
    if len(a) == 4:
        return (_day(a, b, c),) * 3
    return _day(c, b, a), _day(c, a, b), _day(a, b, c)


def _from_number(digits: str) -> Readings:
    """Digits with no separators: 20250131, 310125, a spreadsheet's serial number or Unix time."""
    if len(digits) in (8, 12, 14) and (day := _day(digits[:4], digits[4:6], digits[6:8])) != NO_DAY:
        return (day,) * 3
    if len(digits) in (6, 7, 8):
        digits = digits.zfill(8) if len(digits) == 7 else digits
        return _from_parts(digits[:2], digits[2:4], digits[4:])
    if len(digits) == 5 and 10_000 < int(digits) < 73_000:
        return (int(digits) - SERIAL_OF_EPOCH,) * 3
    if len(digits) in (10, 13) and digits[0] in "12":
        return (int(digits[:10]) // 86_400,) * 3
    return (NO_DAY,) * 3


@lru_cache(maxsize=65_536)
def _read(text: str) -> Readings:
    text = unicodedata.normalize("NFKC", text).strip(" ,'\"")
    if number := re.fullmatch(r"(\d+)(?:[.,]\d+)?", text):
        return _from_number(number[1])
    if parts := re.fullmatch(
        r"(?:[^\W\d]+\.?,? )?(\d+) ?([-/. 年]) ?(\d+) ?(?:\2|['月]) ?(\d+)[.日]?(?:[-+]\d\d:\d\d|Z)?", text
    ):
        return _from_parts(parts[1], parts[3], parts[4])
    numbers = re.findall(r"\d+", text)
    if len(numbers) != 2 or len(words := fold(text).split()) > 6:
        return (NO_DAY,) * 3
    # The last such word, since a weekday can spell a month: "mar. 4 févr. 2025".
    month = next((month_names()[word] for word in reversed(words) if word in month_names()), 0)
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return (_day(year, month, day),) * 3


@dataclass(frozen=True)
class Dates:
    column: TextColumn  # without times
    readings: np.ndarray  # (distinct texts, ORDERS)

    def days(self, order: DateOrder) -> np.ndarray:
        return self.readings[:, ORDERS.index(order)][self.column.codes]

    def readable(self) -> np.ndarray:
        return (self.readings != NO_DAY).any(axis=1)[self.column.codes]


def read_dates(column: TextColumn) -> Dates:
    column = column.sub(TIME, "")
    readings = np.array([_read(text) for text in column.values.to_pylist()], np.int32)
    return Dates(column, readings.reshape(-1, len(ORDERS)))


def read_day(text: str, order: DateOrder) -> int:
    return _read(text)[ORDERS.index(order)]


def with_year(text: str, year: int) -> str:
    """For a date such as 16/12 or 16 Dec. One that has a year keeps it."""
    if numeric := re.fullmatch(r"(\d+([-/.])\d+)\.?", text):
        return f"{numeric[1]}{numeric[2]}{year}"
    return f"{text} {year}" if len(re.findall(r"\d+", text)) == 1 else text


def looks_like_period(digits: str) -> bool:
    """As 31-01-2025 and 2024-2025 do, which a title can have where another has its account's number."""
    parts = re.split("[- ]+", digits)
    return any(len(part) == 4 for part in parts) and all(
        re.fullmatch(r"[0-3]?\d|20[0-3]\d", part) for part in parts
    )


def to_day(when: date) -> int:
    return when.toordinal() - EPOCH


def to_date(day: int) -> date:
    return date.fromordinal(EPOCH + int(day))
