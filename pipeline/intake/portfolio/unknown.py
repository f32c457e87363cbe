"""Finds the kinds of activity that no word explains, and asks about all of them at once."""

import re

import numpy as np

from pipeline.core import formats
from pipeline.intake.model import ACTIVITY_ANSWERS, Ambiguous, PossibleAnswer, Question
from pipeline.intake.portfolio.entries import TEXT_ROLES, PortfolioEntries
from pipeline.intake.portfolio.meanings import BLANK, Kind, meaning_of, names_both_ends
from pipeline.intake.portfolio.signs import CashSigns
from pipeline.intake.proof.stated import is_summary

MOST_ASKED, SHOWN_ROWS, OPENING_WORDS = 20, 3, 4
EITHER_WAY = (Kind.CASH, Kind.TRANSFER, Kind.CONVERSION, Kind.TRADE)
HEADERS = ["Line", "Date", "Text", "Quantity", "Amount"]
Examples = dict[str, list[list[str]]]


class UnknownActivity:
    def __init__(self) -> None:
        self.unknown: Examples = {}
        # To be asked about only if the file proves to have no signs.
        self.undirected: dict[Kind, Examples] = {kind: {} for kind in EITHER_WAY}
        # Securities that moved with no word for the way, and those of them that only a signed quantity can settle.
        self.moved: Examples = {}
        self.doubtful: Examples = {}

    def add(self, entries: PortfolioEntries, amounts: np.ndarray, quantities: np.ndarray) -> None:
        has_cash, has_quantity = np.abs(amounts) > 0, np.abs(quantities) > 0
        is_unknown = entries.is_kind(Kind.VAGUE, Kind.UNKNOWN) & (has_cash | has_quantity)
        if is_unknown.any():
            _note(self.unknown, entries, is_unknown & ~is_summary(entries.merchant_with_keyword))
        for kind, examples in self.undirected.items():
            is_open = (
                has_quantity if kind == Kind.TRADE else has_cash & ~has_quantity & (entries.kinds.way == 0)
            )
            _note(examples, entries, entries.is_kind(kind) & is_open)
        is_moved = entries.is_kind(Kind.TRANSFER, Kind.CASH) & (entries.kinds.way == 0)
        is_moved &= (quantities > 0) & (quantities != np.abs(amounts))
        if is_moved.any():
            both_ends = [
                entries.text(role).within(is_moved).each(names_both_ends, bool) for role in TEXT_ROLES
            ]
            _note(self.moved, entries, is_moved)
            _note(self.doubtful, entries, is_moved & np.any([amounts < 0, *both_ends], axis=0))

    def question(self, name: str, signs: CashSigns, has_cash: bool) -> Ambiguous | None:
        texts = dict(self.unknown)
        for kind, examples in self.undirected.items():
            is_signed = signs.by_kind[kind] and has_cash
            if not is_signed and not (kind == Kind.TRADE and signs.sales_are_negative):
                texts |= examples
        if not signs.quantities_are_signed:
            texts |= (
                self.doubtful if has_cash and any(signs.by_kind[kind] for kind in EITHER_WAY) else self.moved
            )
        if not texts:
            return None
        asked = [PossibleAnswer(value=text, label=text, rows=rows) for text, rows in texts.items()][
            :MOST_ASKED
        ]
        listed = ", ".join(f'"{each.value}" (line {each.rows[0][0]})' for each in asked)
        return Ambiguous(
            f"{name} has {formats.count(len(asked), 'kind')} of activity that cannot be told from the file: "
            f"{listed}. Say what {'it' if len(asked) == 1 else 'each'} is: {', '.join(ACTIVITY_ANSWERS)}.",
            Question(
                option="activities",
                text=f"What kind of activity is {'this' if len(asked) == 1 else 'each of these'}, in {name}?",
                headers=HEADERS,
                choices=[PossibleAnswer(value=answer, label=answer) for answer in ACTIVITY_ANSWERS],
                texts=asked,
            ),
            option="Use " + " ".join(f'--activity "{each.value}=KIND"' for each in asked) + ".",
        )


def _note(examples: Examples, entries: PortfolioEntries, chosen: np.ndarray) -> None:
    if not chosen.any() or len(examples) >= MOST_ASKED:
        return
    columns = [entries.text(role) for role in TEXT_ROLES if role in entries.columns]
    rows = np.flatnonzero(chosen)
    firsts = np.concatenate(
        [rows[:1], *(rows[np.unique(c.codes[rows], return_index=True)[1]] for c in columns)]
    )
    for row in np.union1d(firsts[: 20 * MOST_ASKED], rows[: 5 * SHOWN_ROWS]).tolist():
        shown = examples.setdefault(_opening([column[row] for column in columns]), [])
        if len(shown) < SHOWN_ROWS:
            amount = next(filter(None, (entries.text(role)[row] for role in entries.money)), "")
            cells = [entries.text("date")[row], entries.merchant[row], entries.text("quantity")[row]]
            shown.append([str(entries.batch.lines[row]), *cells, amount * entries.has_cash])


def _opening(texts: list[str]) -> str:
    """The first words of the text that should have said what happened, up to any date, sum or reference."""
    telling = (text for text in texts if meaning_of(text, True).kind != Kind.VAGUE)
    text = next(telling, next(filter(None, texts), BLANK))
    return " ".join(re.sub(r"(?<=\w\w)\W+\S*\d[\d.,/-]{3}.*", "", text).split()[:OPENING_WORDS])
