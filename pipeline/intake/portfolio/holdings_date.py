"""The day for which a table lists holdings: in a column, in its titles or its name, or as answered."""

import re
from datetime import date

from pipeline.core import formats
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.layout.years import FULL_DATE
from pipeline.intake.model import Ambiguous, DateOrder, PossibleAnswer, Question, ReadOptions
from pipeline.intake.portfolio.tables import HOLDINGS_DATE, with_column
from pipeline.intake.values.dates import NO_DAY, ORDERS, read_day, to_date, to_day
from pipeline.intake.values.words import rank

DAYS_LATE = 10  # by which one holding may be valued before another in the same list
DATE = re.compile(
    rf"{FULL_DATE.pattern}|\d\d? de \w+ de \d{{4}}|[^\W\d_]{{3}}-\d\d?-\d{{4}}|(?<!\d)20\d\d[01]\d[0-3]\d(?!\d)"
)


def dated(
    table: Table, columns: dict[str, str], options: ReadOptions, last_activity: date | None
) -> tuple[Table, str, list[str]]:
    """The table with a column that gives every holding its date, that column's header, and any note."""
    if "date" in columns and not _are_price_dates(table, columns):
        return table, columns["date"], []
    possible = [options.holdings_date] if options.holdings_date else _stated(table, columns, options)
    if not possible and last_activity:
        possible = [last_activity]
    if len(possible) != 1:
        raise _ask(table, possible)
    note = f"The holdings are taken to be those of {formats.day(possible[0])}."
    return with_column(table, HOLDINGS_DATE, possible[0].isoformat()), HOLDINGS_DATE, [note]


def _are_price_dates(table: Table, columns: dict[str, str]) -> bool:
    """Whether one list of holdings has several dates, or none on some rows, as when funds are priced a day late."""
    dates = table.profile(columns["date"])
    keys = [table.profile(columns[role]).cells for role in ("client", "account") if role in columns]
    names = [table.profile(columns[role]).cells for role in ("isin", "symbol", "security") if role in columns]
    rows = set(zip(dates.cells, *keys, *names, strict=True))
    is_one_list = len({row[1:] for row in rows}) == len(rows)
    differs = len({row[: len(keys) + 1] for row in rows}) > len({row[1 : len(keys) + 1] for row in rows})
    is_of_prices = rank(columns["date"], "price_date") or not rank(columns["date"], "holdings_date")
    readings = ([read_day(text, order) for text in set(dates.filled)] for order in ORDERS[:2])
    are_near = any(days and NO_DAY not in days and max(days) - min(days) <= DAYS_LATE for days in readings)
    return bool(table.is_short and is_one_list and differs and (is_of_prices or are_near) and dates.filled)


def _stated(table: Table, columns: dict[str, str], options: ReadOptions) -> list[date]:
    """The latest date in the likeliest place, under each order of day and month that could be meant."""
    titles = [" ".join(cells) for cells in table.header.titles]
    remarks = [max(cells) for cells in table.sample if sum(map(bool, cells)) == 1]
    places = [table.profile(columns["date"]).filled] if "date" in columns else []
    places += [titles, remarks, table.headers, [table.grid.sheet or ""], [table.name.replace("_", " ")]]
    texts = next(
        filter(None, ([found for text in place for found in DATE.findall(text)] for place in places)), []
    )
    readings = {
        order: max(days)
        for order in ([options.date_order] if options.date_order else ORDERS[:2])
        if (days := [read_day(text, order) for text in texts]) and NO_DAY not in days
    }
    if len(set(readings.values())) > 1:
        readings = {order: day for order, day in readings.items() if day <= to_day(date.today())}
    if len(set(readings.values())) > 1 and (order := _customary_order(table.profiles, texts)):
        readings = {order: readings[order]}
    return sorted({to_date(day) for day in readings.values()})


def _ask(table: Table, possible: list[date]) -> Ambiguous:
    return Ambiguous(
        f"{table.name} lists holdings, and does not say {'plainly ' * bool(possible)}for which day. Give the date.",
        Question(
            option="holdings_date",
            text=f"For which day does {table.name} list the holdings?",
            choices=[PossibleAnswer(value=day.isoformat(), label=formats.day(day)) for day in possible],
        ),
        option="Use --holdings-date YYYY-MM-DD.",
    )


def _customary_order(profiles: list[ColumnProfile], texts: list[str]) -> DateOrder | None:
    written = " ".join(cell for profile in profiles for cell in (profile.header, *profile.cells[:20]))
    if all("." in text for text in texts) or re.search(r"[£€]|\b(GBP|EUR|CHF)\b", written):
        return "dmy"
    return "mdy" if re.search(r"\bUSD\b|(?i:cusip)", written) else None
