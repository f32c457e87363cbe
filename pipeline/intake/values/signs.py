"""Decides which rows are money going out."""

from dataclasses import dataclass

import numpy as np

from pipeline.intake.model import SpendingSign
from pipeline.intake.values.numbers import IN, OTHER, OUT, UNMARKED
from pipeline.intake.values.words import is_word, says

NEGATIVE, POSITIVE = range(2)
ENOUGH_BALANCES = 2_000
NEARLY_ALL = 0.8


def direction_of(marker: str) -> int:
    if not marker:
        return UNMARKED
    if marker in ("-", "−") or is_word(marker, "money_out"):
        return OUT
    if (
        marker == "+"
        or is_word(marker, "money_in")
        or (says(marker, "kind_in") and not says(marker, "not_kind_in"))
    ):
        return IN
    return OUT if says(marker, "kind_out") else OTHER


@dataclass(frozen=True)
class Signs:
    """What to multiply an amount by, for each kind of marker, so that money out is positive."""

    factors: tuple[int, ...]
    note: str
    from_balance: bool = False  # amounts have no sign, and the balance tells in from out
    from_markers: bool = False  # the file says which way each row goes, whatever its sign

    @classmethod
    def of(cls, spending: SpendingSign) -> "Signs":
        return cls((-1 if spending == "negative" else 1,) * 4, f"Spending is {spending}.")


class SignEvidence:
    def __init__(self) -> None:
        self.counts = np.zeros((4, 2), np.int64)  # by marker and sign
        self.income = np.zeros(2, np.int64)  # rows whose text reads like money in, by sign
        self.coded = np.zeros(2, np.int64)  # rows with a merchant category code, by sign
        self.balance = np.zeros((2, 2), np.int64)  # oldest or newest first; moving against or with the amount
        self.income_moves = np.zeros((2, 2), np.int64)  # likewise, for rows that read like money in

    def add(self, values: np.ndarray, marks: np.ndarray, is_income: np.ndarray, has_code: np.ndarray) -> None:
        for sign, rows in enumerate((values < 0, values > 0)):
            self.counts[:, sign] += np.bincount(marks[rows], minlength=4)
            self.income[sign] += np.count_nonzero(is_income & rows)
            self.coded[sign] += np.count_nonzero(has_code & rows)

    def add_balances(
        self, values: np.ndarray, balances: np.ndarray, owners: np.ndarray, is_income: np.ndarray
    ) -> None:
        if self.balance.sum() >= ENOUGH_BALANCES:
            return
        order = np.argsort(owners, kind="stable")
        values, steps = values[order], np.where(np.diff(owners[order]) == 0, np.diff(balances[order]), np.nan)
        for way, moved in enumerate((values[1:], -values[:-1])):
            fits = [(np.abs(steps - side * moved) < 0.011) & (moved != 0) for side in (-1, 1)]
            says_income = is_income[order][:-1] if way else is_income[order][1:]
            self.balance[way] += [rows.sum() for rows in fits]
            self.income_moves[way] += [(rows & says_income).sum() for rows in fits]

    @property
    def balance_is_owed(self) -> bool:
        """For amounts with no sign: whether pay and repayments bring the balance down."""
        against, along = self.income_moves[int(self.newest_first)]
        return bool(self.counts[:, POSITIVE].any() and against > along)

    @property
    def newest_first(self) -> bool:
        return bool(self.balance.sum(axis=1).argmax())

    def choose(self, answer: SpendingSign | None, in_two_columns: bool) -> Signs | None:
        """None if nothing settles it."""
        usual = np.where(self.counts[:, NEGATIVE] > self.counts[:, POSITIVE], -1, 1).tolist()
        if in_two_columns:  # an unusual sign in either is a reversal
            return Signs(
                (1, usual[OUT], -usual[IN], 1),
                "Money out and money in have a column each.",
                from_markers=True,
            )
        if marked := self._by_markers(usual):
            return marked
        if answer:
            return Signs.of(answer)
        negatives, positives = self.counts.sum(axis=0)
        against, along = self.balance[int(self.newest_first)]
        if not negatives or not positives:
            factors = (-1 if negatives else 1,) * 4
            if against and along:
                return Signs(
                    factors, "Amounts have no sign, so the balance tells money out from money in.", True
                )
            if along and positives:  # savings that only grow, or a card on which the debt does
                return None
            if self.income.sum() >= NEARLY_ALL * (negatives + positives) > 0:
                return None
            return Signs(factors, "Every amount has the same sign, so all of it is spending.")
        # Above zero, the evidence says that spending is positive.
        share = positives / (negatives + positives)
        by_share = 2 if share >= 0.8 else 1 if share > 0.6 else -2 if share <= 1 / 3 else -int(share < 0.45)
        out, into = self.counts[OUT], self.counts[IN]
        weight = (
            by_share
            + 3 * _lean(self.income[NEGATIVE], self.income[POSITIVE])
            + 3 * _lean(out[POSITIVE] + into[NEGATIVE], out[NEGATIVE] + into[POSITIVE])
            + 2 * _lean(self.coded[POSITIVE] / positives, self.coded[NEGATIVE] / negatives)
            + 2 * _lean(against, along)
        )
        return Signs.of("positive" if weight > 0 else "negative") if abs(weight) >= 2 else None

    def _by_markers(self, usual: list[int]) -> Signs | None:
        """The markers decide if the signs do not tell the marked rows apart."""
        rows = self.counts.sum(axis=1)
        signs = {usual[mark] for mark in np.flatnonzero(rows)}
        if not rows[[OUT, IN]].any() or len(signs) > 1 or self.counts[[UNMARKED, OTHER]].min(axis=1).any():
            return None
        sign = signs.pop()
        unmarked = -sign if not rows[IN] and not rows[OTHER] else sign
        return Signs(
            (unmarked, sign, -sign, sign),
            "A marker on each row tells money out from money in.",
            from_markers=True,
        )


def _lean(for_positive: float, for_negative: float) -> int:
    """1 or -1 if one side has at least four fifths of the evidence, else 0."""
    return int(for_positive >= 4 * for_negative) - int(for_negative >= 4 * for_positive)
