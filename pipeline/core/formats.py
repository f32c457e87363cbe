"""Numbers and dates as people read them, in the locale of the book in hand."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.lists import format_list
from babel.numbers import (
    NumberPattern,
    format_compact_decimal,
    get_currency_precision,
    get_currency_symbol,
    get_decimal_symbol,
    get_group_symbol,
)

from pipeline.core.locales import DEFAULT_LOCALE, LETTER_PAPER, LOCALE

BLANK = "–"
_GROUPED_OR_POINT = re.compile(r"\d+(?:,\d+)+|\.")


class _Conventions(NamedTuple):
    decimal: str
    group: str
    grouping: NumberPattern
    is_month_first: bool


@cache
def _conventions(name: str) -> _Conventions:
    locale = Locale.parse(name)
    is_month_first = str(locale.datetime_skeletons["MMMd"]).startswith("M")
    return _Conventions(
        get_decimal_symbol(locale), get_group_symbol(locale), locale.decimal_formats[None], is_month_first
    )


def digits(value: float | Decimal, spec: str = ",") -> str:
    """As Python formats it, but with the locale's decimal mark and groups."""
    return marked(format(value, spec))


def marked(text: str) -> str:
    """A number that is written as in Britain, rewritten for the locale."""
    own = _conventions(LOCALE.get())

    def mark(found: re.Match[str]) -> str:
        if found[0] == ".":
            return own.decimal
        # Babel would drop the Swiss apostrophe, so it only places the groups.
        return own.grouping.apply(int(found[0].replace(",", "")), DEFAULT_LOCALE).replace(",", own.group)

    return text if LOCALE.get() == DEFAULT_LOCALE else _GROUPED_OR_POINT.sub(mark, text)


def separators() -> str:
    """The decimal mark and then the thousands', as Plotly takes them."""
    own = _conventions(LOCALE.get())
    return own.decimal + own.group


def paper() -> str:
    """By Typst's name for it."""
    return "us-letter" if LOCALE.get() in LETTER_PAPER else "a4"


@cache
def symbol(currency: str | None) -> str:
    if not currency:
        return ""
    sign = get_currency_symbol(currency, "en")
    return f"{sign}\N{NO-BREAK SPACE}" if sign.isalpha() else sign


def money(amount: float | None, currency: str | None, exact: bool = False) -> str:
    """Whole units unless `exact` or small. A book that states no currency shows bare numbers."""
    if amount is None or amount != amount:
        return BLANK
    decimals = get_currency_precision(currency or "") if exact or 0 < abs(amount) < 9.995 else 0
    return f"{'−' if amount < 0 else ''}{symbol(currency)}{digits(abs(amount), f',.{decimals}f')}"


def whole_money(amount: float, currency: str | None) -> str:
    """However small, for a column that has been rounded to add up."""
    return (
        BLANK
        if amount != amount
        else f"{'−' if amount < 0 else ''}{symbol(currency)}{digits(abs(amount), ',.0f')}"
    )


def in_currency(currency: str | None) -> Callable[[float], str]:
    return lambda amount: money(amount, currency)


def compact_money(amount: float, currency: str | None) -> str:
    if not abs(amount) >= 100_000:
        return money(amount, currency)
    short = format_compact_decimal(abs(amount), locale="en_GB", fraction_digits=int(abs(amount) >= 1e6))
    return f"{'−' if amount < 0 else ''}{symbol(currency)}{marked(short)}"


def number(value: float | None) -> str:
    if value is None or value != value:
        return BLANK
    return (digits(value, ",.0f") if abs(value) >= 100 else digits(round(value, 3), ".3g")).replace("-", "−")


def score(value: float | None) -> str:
    return BLANK if value is None or value != value else digits(value, ".3f")


def percent(share: float) -> str:
    """Never rounds to all or nothing."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


def count(how_many: int, thing: str, plural: str | None = None) -> str:
    return f"{digits(how_many)} {thing if how_many == 1 else plural or thing + 's'}"


def date_of(day: int | str, month: str, year: int | str | None = None) -> str:
    """The parts in the locale's order. Babel's own names would make September "Sept" in some."""
    if _conventions(LOCALE.get()).is_month_first:
        return f"{month} {day}, {year}" if year else f"{month} {day}"
    return f"{day} {month} {year}" if year else f"{day} {month}"


def day(when: date, weekday: bool = False) -> str:
    written = date_of(when.day, f"{when:%b}", when.year)
    comma = "," if _conventions(LOCALE.get()).is_month_first else ""
    return f"{when:%a}{comma} {written}" if weekday else written


def long_day(when: date, year: bool = True) -> str:
    return date_of(when.day, f"{when:%B}", when.year if year else None)


def period(first: date, last: date) -> str:
    if first == last:
        return day(first)
    return f"{date_of(first.day, f'{first:%b}') if first.year == last.year else day(first)} to {day(last)}"


def short_period(first: date, last: date) -> str:
    """Such as "3 to 9 Dec", where the year goes without saying."""
    if first.replace(day=1) == last.replace(day=1):
        return date_of(first.day if first == last else f"{first.day} to {last.day}", f"{first:%b}")
    return " to ".join(date_of(each.day, f"{each:%b}") for each in (first, last))


def local_time(utc: datetime) -> datetime:
    # Through a number, since pandas' kind of datetime cannot find the local zone.
    return datetime.fromtimestamp(utc.replace(tzinfo=UTC).timestamp()).astimezone()


def moment(utc: datetime) -> str:
    local = local_time(utc)
    return f"{day(local)}, {local:%H:%M %Z}"


def listing(items: list[str]) -> str:
    return format_list(items, locale="en_GB")


def duration(years: float) -> str:
    """Such as "about two years"."""
    words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    number, unit = (round(years), "year") if years >= 1.5 else (round(12 * years), "month")
    if not number:
        return "under a month"
    return f"about {words[number - 1] if number <= len(words) else number} {unit}{'s' * (number > 1)}"
