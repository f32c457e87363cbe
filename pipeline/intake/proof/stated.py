"""Opening balances, closing balances and totals that a file states in words, above or among its rows."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from pipeline.intake.model import DecimalMark
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.dates import month_names
from pipeline.intake.values.numbers import read_numbers
from pipeline.intake.values.words import cell_pattern

OPENS, CLOSES = cell_pattern("opening"), cell_pattern("closing")
BALANCE_LINE = rf"^(?:{OPENS}|{CLOSES}|{cell_pattern('balance')})(\W*$| (as|at|on|am|au|per|for)\b|\W+\d)"
SAYS_SUM = cell_pattern("sum")
FIGURE_AT_END = r"[-+(]?[£$€]?\d[\d,.' \xa0]*[.,]\d\d\)?(?: ?[A-Za-z£$€]{1,3})?$"


def is_summary(texts: TextColumn) -> np.ndarray:
    """Whether each states a balance or a total."""
    # The months' names take a tenth of a second to load, and most files have no totals.
    has_sums = texts.matches(f"{SAYS_SUM}|{cell_pattern('plain_sum')}").any()
    return texts.matches(f"{BALANCE_LINE}|{_sum_line()}" if has_sums else BALANCE_LINE)


@cache
def _sum_line() -> str:
    """As in "Total debits for March". "Total" alone is not one, being also a chain of petrol stations."""
    word = rf"(?:{cell_pattern('sum_of')}|\b(?i:{'|'.join(sorted(month_names()))})\b|\d+\b)"
    gap = r"[ -/:-@]"
    before, after = rf"{cell_pattern('before_sum')}{gap}+", rf"(?:{gap}+{word})*{gap}*$"
    return rf"^(?:{before}{SAYS_SUM}|{SAYS_SUM}{gap}+{cell_pattern('sum_of')}|{cell_pattern('plain_sum')}){after}"


class Figure(NamedTuple):
    label: str  # "opening", "closing" or "sum"
    value: float


def figures_in(rows: list[list[str]], decimal: DecimalMark) -> list[list[Figure]]:
    """For each row, the labels that have a number after them, in their own cell or a later one."""
    labelled = [[(_label(cell), _figure(cell)) for cell in cells if cell] for cells in rows]
    written = [text for cells in labelled for _, text in cells]
    if not any(label for cells in labelled for label, _ in cells):
        return [[] for _ in rows]
    values = iter(read_numbers(TextColumn.of(written)).signed(decimal))
    found: list[list[Figure]] = []
    for cells in labelled:
        found.append([])
        waiting = ""
        for label, _ in cells:
            waiting, value = label or waiting, next(values)
            if waiting and np.isfinite(value):
                found[-1].append(Figure(waiting, float(value)))
                waiting = ""
    return found


def _label(cell: str) -> str:
    if re.match(OPENS, cell):
        return "opening"
    if re.match(CLOSES, cell):
        return "closing"
    if re.search(cell_pattern("total"), cell):
        is_flow = re.match(rf"{SAYS_SUM} {cell_pattern('flows')}\W*($|\d)", cell)
        return "sum" if is_flow else "other"
    return "other" if cell.endswith(":") else ""


def _figure(cell: str) -> str:
    """Only with decimals, since a whole number beside a label may be a count, a page or a year."""
    found = re.search(rf"(?<![\d/.]){FIGURE_AT_END}", cell[-60:])
    return found[0] if found else ""
