"""Which way a column's values send the money, where the table of words does not know them."""

import re
from collections import Counter
from dataclasses import dataclass, field

from pipeline.intake.layout.balance_roles import Steps
from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Ambiguous, PossibleAnswer, Question
from pipeline.intake.values.numbers import IN, OUT
from pipeline.intake.values.signs import direction_of
from pipeline.intake.values.words import is_word, rank, rules_out, says

ALL_OUT = "all"


@dataclass(frozen=True)
class Markers:
    directions: dict[str, int] = field(default_factory=dict)  # by the direction column's value
    is_strict: bool = False  # whether that column says nothing else, so that any other value means neither


def take_unknown_marker(columns: Columns) -> None:
    """Amounts with no sign, beside a column of two values that may well be "in" and "out"."""
    found = columns.found
    if not columns.wants("direction") or "amount" not in found or not _is_unsigned(found["amount"]):
        return
    few = [
        p for p in columns.free if 2 <= p.distinct <= 3 and p.fullness > 0.8 and max(map(len, p.filled)) < 20
    ]
    if "balance" in found and Steps.of(found).convinces():
        columns.give("direction", next((p for p in few if _by_balance(p, found)), None))
    else:
        columns.give("direction", next((p for p in few if _may_be_marker(p, found)), None))


def _is_unsigned(amount: ColumnProfile) -> bool:
    return not (amount.values < 0).any() and not amount.numbers.marks().any()


def _may_be_marker(profile: ColumnProfile, found: Found) -> bool:
    if rules_out(profile.header, "direction") or any(is_word(cell, "yes_no") for cell in set(profile.filled)):
        return False
    sides = [side.strip().casefold() for side in re.split(r"[/|]", profile.header)]
    values = {cell.casefold() for cell in profile.filled}
    names_both = len(sides) == 2 and all(any(v[:1] == side[:1] for v in values) for side in sides)
    if names_both or rank(profile.header, "direction"):
        return True
    if profile.distinct > 2 or "merchant" not in found:
        return False
    # Or pay has the rarer value to itself, or the words are in a script that nothing here can read.
    paid_in = {
        cell
        for cell, text in zip(profile.cells, found["merchant"].cells, strict=True)
        if says(text, "income")
    }
    is_foreign = not any(re.search("[a-z0-9]", value) for value in values)
    return is_foreign or paid_in == {Counter(profile.filled).most_common()[-1][0]}


def _by_balance(profile: ColumnProfile, found: Found) -> dict[str, int]:
    """Empty unless each value always moves the balance one way, and both ways are seen."""
    steps = Steps.of(found)
    earlier, later, explained = steps.links
    rises = (steps.balances[later] > steps.balances[earlier])[explained]
    seen = {
        (profile.cells[row], IN if rise else OUT) for row, rise in zip(later[explained], rises, strict=True)
    }
    return dict(seen) if len(dict(seen)) == len(seen) and len(set(dict(seen).values())) == 2 else {}


def read_markers(table: Table, columns: dict[str, str], money_out: str | None) -> Markers:
    if table.is_statement:
        return Markers()
    found = table.profiles_of(columns)
    if "direction" not in found or "amount" not in found or not _is_unsigned(found["amount"]):
        return Markers()
    marker = found["direction"]
    values = [value for value, _ in Counter(marker.filled).most_common()]
    known = {value: side for value in values if (side := direction_of(value)) in (IN, OUT)}
    is_strict = bool(rank(marker.header, "direction"))
    if len(values) == 2 and len(known) == 1 and is_strict:
        known = dict.fromkeys(values, IN + OUT - sum(known.values())) | known
    if known or len(values) < 2 or money_out == ALL_OUT:
        return Markers(known, is_strict and len(set(known.values())) == 2)
    if chosen := [value for value in values if value.casefold() == (money_out or "").casefold()]:
        money_in = next(value for value in values if value not in chosen)
        return Markers({chosen[0]: OUT, money_in: IN}, True)
    if "balance" in found and (learned := _by_balance(marker, found)):
        return Markers(learned)
    raise _ask(table, found, values)


def _ask(table: Table, found: Found, values: list[str]) -> Ambiguous:
    shown = [found[role] for role in ("direction", "date", "merchant", "amount") if role in found]
    rows = [list(row) for row in zip(*(profile.cells for profile in shown), strict=True)]
    choices = [
        PossibleAnswer(value=value, label=value, rows=[row for row in rows if row[0] == value][:5])
        for value in values[:5]
    ]
    header = shown[0].header
    return Ambiguous(
        f'In {table.name}, the amounts have no sign, and column "{header}" may give their direction with '
        f"{' and '.join(choice.value for choice in choices)}. Say which marks money going out.",
        Question(
            option="money_out",
            text=f"Which value of “{header}” in {table.name} marks money going out?",
            headers=[profile.header for profile in shown],
            choices=[*choices, PossibleAnswer(value=ALL_OUT, label="All of it is spending", rows=rows[:5])],
        ),
        option=f"Use --money-out VALUE, or --money-out {ALL_OUT} if every row is spending.",
    )
