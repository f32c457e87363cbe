"""The one plain question to ask about an ambiguous file, with its rows under each reading."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pipeline.core import formats
from pipeline.intake.conventions import Conventions
from pipeline.intake.entries import Entries
from pipeline.intake.layout.table import Table
from pipeline.intake.model import EVERY_SHEET, Ambiguous, PossibleAnswer, Question
from pipeline.intake.rows import Findings, Rows
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.dates import to_date
from pipeline.intake.values.numbers import Numbers
from pipeline.intake.values.signs import Signs

SHOWN_ROWS = 5


class Doubt(NamedTuple):
    cause: str
    question: str
    labels: dict[str, str]


DOUBTS = {
    "date_order": Doubt(
        "the dates could start with the day or with the month",
        "Do the dates in {name} start with the day or the month?",
        {"dmy": "Day first", "mdy": "Month first"},
    ),
    "decimal": Doubt(
        "the separator in each amount could mark thousands or decimals",
        "Which mark comes before the decimals in {name}?",
        {"point": "A point, as in 1,234.50", "comma": "A comma, as in 1.234,50"},
    ),
    "spending_sign": Doubt(
        "nothing says which sign is spending",
        "Which amounts in {name} are money going out?",
        {"negative": "The negative ones", "positive": "The positive ones"},
    ),
}


def ambiguous(
    option: str, name: str, example: str, headers: list[str], rows: dict[str, list[list[str]]]
) -> Ambiguous:
    doubt, flag = DOUBTS[option], "--" + option.replace("_", "-")
    remedies = " or ".join(f"{flag} {value} ({label.lower()})" for value, label in doubt.labels.items())
    choices = [
        PossibleAnswer(value=value, label=label, rows=rows[value]) for value, label in doubt.labels.items()
    ]
    return Ambiguous(
        f"In {name}, {doubt.cause}: {example}. Say which is right.",
        Question(option=option, text=doubt.question.format(name=name), headers=headers, choices=choices),
        option=f"Use {remedies}.",
    )


def ask_for_decimal(
    name: str, heading: str, texts: TextColumn, numbers: Numbers, example: Callable[[int], str]
) -> Ambiguous:
    """For one column of numbers. `example` describes a row of it."""
    shown = np.flatnonzero(np.abs(numbers.point - numbers.comma) > 0)[:SHOWN_ROWS]
    readings = {"point": numbers.point, "comma": numbers.comma}
    rows = {mark: [[texts[n], f"{values[n]:g}"] for n in shown] for mark, values in readings.items()}
    return ambiguous("decimal", name, example(shown[0]), ["In the file", heading], rows)


def ask(option: str, entries: Entries, conventions: Conventions, as_rows: type[Rows]) -> Ambiguous:
    changes: dict[str, dict[str, Any]] = {value: {option: value} for value in DOUBTS[option].labels}
    if option == "spending_sign":
        changes = {"negative": {"signs": Signs.of("negative")}, "positive": {"signs": Signs.of("positive")}}
    readings = {
        value: as_rows(entries, replace(conventions, **change), Findings())
        for value, change in changes.items()
    }
    one, other = readings.values()
    differs = (one.days != other.days) | (one.amounts != other.amounts)
    shown = np.lexsort([~differs, ~(one.kept | other.kept)])[:SHOWN_ROWS]
    role = "date" if option == "date_order" else next(iter(entries.money))
    written = [cell.strip() for cell in entries.raw(role).take(shown).to_pylist()]
    example = f'line {entries.batch.lines[shown[0]]} has "{written[0]}" in column "{entries.columns[role]}"'
    rows = {
        value: [[text, *_described(reading, row)] for text, row in zip(written, shown, strict=True)]
        for value, reading in readings.items()
    }
    return ambiguous(option, entries.table.name, example, ["In the file", "Date", "Merchant", "Amount"], rows)


def ask_for_sheet(tables: list[Table]) -> Ambiguous:
    """Sheets with the same columns may be months, clients or copies, so none is picked or merged unasked."""
    name, sheets = tables[0].name, tables[0].grid.sheets
    parts = "files" if tables[0].grid.is_member else "sheets"
    titled = {table.grid.sheet or "": table for table in tables}
    choices = [
        PossibleAnswer(value=title, label=title, rows=titled[title].sample[:SHOWN_ROWS])
        for title in sheets
        if title in titled
    ]
    return Ambiguous(
        f"{name} has several {parts} with the same columns: {', '.join(choice.value for choice in choices)}. "
        "Nothing shows that they belong together. Read one at a time, or all as one.",
        Question(
            option="sheet",
            text=f"Which sheet of {name} should be read?",
            headers=tables[0].headers,
            choices=[*choices, PossibleAnswer(value=EVERY_SHEET, label="All of them, as one")],
        ),
        option=f'Use --sheet NAME, or --sheet "{EVERY_SHEET}".',
    )


def _described(rows: Rows, row: int) -> list[str]:
    if not rows.kept[row]:
        return ["Left out", rows.entries.merchant[row], ""]
    day, amount = to_date(rows.days[row]), rows.amounts[row]
    size = f"{abs(amount):,.3f}".removesuffix("0")
    return [formats.long_day(day), rows.entries.merchant[row], f"{size} {'out' if amount > 0 else 'in'}"]
