"""Finds the kinds of row that have an amount and leave the balance alone: holds, authorisations and totals."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.balance_roles import MONEY_ROLES, Steps
from pipeline.intake.layout.columns import Found
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.numbers import IN, OUT
from pipeline.intake.values.signs import direction_of
from pipeline.intake.values.words import cell_pattern, is_word


@dataclass(frozen=True)
class Memos:
    values: dict[int, set[str]] = field(default_factory=dict)  # by the column's place
    lines: list[int] = field(default_factory=list)
    copies: list[int] = field(default_factory=list)  # those of the lines that repeat the row above or below

    def within(self, batch: TextBatch) -> np.ndarray:
        found = np.isin(batch.lines, self.lines)
        for place, values in self.values.items():
            found |= TextColumn.of(batch.cells[place]).each(values.__contains__, bool)
        return found


def find_memos(table: Table, columns: dict[str, str]) -> Memos:
    """Only if the other rows explain every step of the balance.

    A real row also seems to move nothing if the row that cancels it was lost. So it takes more: a value that
    only such rows have, or the same payment again close by, moving the balance.
    """
    if table.is_statement:
        return Memos()
    if "balance" not in columns:
        return Memos({n: marks for n, p in enumerate(table.profiles) if (marks := _third_markers(p))})
    found = table.profiles_of(columns)
    steps = Steps.of(found)
    earlier, later, explained = steps.links
    stays = steps.balances[earlier] == steps.balances[later]
    if not explained.any() or not (explained | stays).all():
        return Memos()
    is_idle, moves = np.zeros((2, len(steps.balances)), bool)
    is_idle[later[stays]], moves[later[explained]] = True, True
    rows, ends = np.arange(len(is_idle)), np.r_[earlier, later]
    is_idle |= np.isnan(steps.balances) & (rows > ends.min()) & (rows < ends.max())
    is_idle &= steps.sizes[0] > 0
    if not is_idle.any():
        return Memos()
    values = {
        place: of_memos
        for place, profile in enumerate(table.profiles)
        if (of_memos := _memo_values(profile, is_idle, moves, profile is found.get("merchant")))
    }
    lines, cells = list(table.records), list(table.records.values())
    twins = [row for row in np.flatnonzero(is_idle).tolist() if _has_twin(row, found, moves)]
    copies = [row for row in twins if cells[row] in cells[row - 1 : row] + cells[row + 1 : row + 2]]
    return Memos(values, [lines[row] for row in twins], [lines[row] for row in copies])


def _third_markers(profile: ColumnProfile) -> set[str]:
    """ "Memo", in a column that otherwise says only "Debit" or "Credit"."""
    if profile.distinct > 3:
        return set()
    others = {cell for cell in set(profile.filled) if direction_of(cell) not in (IN, OUT)}
    are_memos = len(others) < profile.distinct and all(is_word(cell, "memo") for cell in others)
    return others if are_memos else set()


def _memo_values(profile: ColumnProfile, is_idle: np.ndarray, moves: np.ndarray, is_payee: bool) -> set[str]:
    cells = np.array(profile.cells)
    is_kind = profile.distinct <= max(4, len(cells) / 3) and not is_payee and not profile.dated
    moving = set(cells[moves].tolist())
    return {
        value
        for value, count in Counter(cells[is_idle].tolist()).items()
        if value not in moving
        and re.search(r"[^\W\d]", value)
        and (re.search(cell_pattern("memo"), value) or (count > 1 and is_kind))
    }


def _has_twin(row: int, found: Found, moves: np.ndarray) -> bool:
    if "merchant" not in found or not (payees := found["merchant"].cells)[row]:
        return False
    alike = [payees, *(found[role].cells for role in MONEY_ROLES if role in found)]
    near = range(max(row - 2, 0), min(row + 3, len(moves)))
    return any(moves[other] and all(cells[other] == cells[row] for cells in alike) for other in near)
