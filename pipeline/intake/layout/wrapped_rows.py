"""Printed-style statements let a payment's text run on over several rows, only one of which has the amount."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from pipeline.intake.formats.grid import TextBatch, as_one_batch
from pipeline.intake.layout.table import Table
from pipeline.intake.proof.stated import is_summary
from pipeline.intake.values.cells import TextColumn, matches
from pipeline.intake.values.payees import SAYS_LITTLE, WORD
from pipeline.intake.values.words import is_word

AMOUNTS = ("amount", "debit", "credit", "fee", "quantity")
TEXTS = ("merchant", "description", "reference")
NOT_ZERO = r"[^\s0.,£$€-]"


class Wrapping:
    def __init__(self, table: Table, columns: dict[str, str]) -> None:
        self.table = table
        self.dates, self.texts, self.amounts, self.balances = (
            [table.headers.index(columns[role]) for role in roles if role in columns]
            for roles in (("date",), TEXTS, AMOUNTS, ("balance",))
        )
        # A column that only the further rows use has no role.
        self.spare = [n for n, header in enumerate(table.headers) if header not in columns.values()]
        self.is_wrapped = self.amount_comes_last = False
        if self.dates and self.amounts and not table.is_statement:
            self._examine_head()

    def _examine_head(self) -> None:
        lines = np.array([line for line, _ in self.table.header.body])
        head = TextBatch(lines, [pa.array(cells) for cells in zip(*self.table.sample, strict=True)])
        has_date, has_money = _filled(head, self.dates), self._has_money(head)
        has_text = _filled(head, self.texts)
        last = max(np.flatnonzero(has_money), default=0)
        runs_on = (
            np.flatnonzero((~has_date & ~has_money & (has_text | _filled(head, self.spare, WORD)))[1:]) + 1
        )
        leads_in = np.flatnonzero((has_date & has_text & ~has_money)[:last] & ~has_date[1 : last + 1])
        wrapped, above = np.r_[runs_on, leads_in], runs_on - 1
        names_nobody = np.all([matches(head.cells[n].take(above), SAYS_LITTLE) for n in self.texts], axis=0)
        # Rows of nothing but text could be remarks. So it takes two, and one with payments below it,
        # or else a payment just above that names nobody.
        self.is_wrapped = bool(
            (len(wrapped) > 1 and wrapped.min() < last)
            or (names_nobody & has_money[above] & (lines[runs_on] == lines[above] + 1)).any()
        )
        self.amount_comes_last = bool(len(leads_in) and (~has_date & has_text & has_money).any())

    def _has_money(self, batch: TextBatch) -> np.ndarray:
        """An amount other than zero, or a balance that is not just that of the payment above."""
        has_money = _filled(batch, self.amounts, NOT_ZERO)
        for place in self.balances:
            balances = TextColumn.of(batch.cells[place])
            is_same = (np.diff(balances.codes) == 0) | (balances.blank() & has_money)[:-1]
            is_own = ~np.r_[False, is_same] | _filled(batch, self.dates)
            for text in self.texts if (~is_own & ~has_money).any() else []:
                is_own |= is_summary(TextColumn.of(batch.cells[text]))
            has_money |= is_own & ~balances.blank()
        return has_money

    def unwrapped(self, batches: Iterator[TextBatch]) -> Iterator[TextBatch]:
        """A payment's last rows may be in the next batch, so they are held back to meet it."""
        if not self.is_wrapped:
            yield from batches
            return
        held: TextBatch | None = None
        for batch in batches:
            if held:
                batch = as_one_batch([held, batch])
            dated = np.flatnonzero(_filled(batch, self.dates))
            cut = dated[-1] if len(dated) and not self.table.is_short else 0
            if cut:
                yield self._joined(batch[:cut])
            held = batch[cut:]
        if held:
            yield self._joined(held)

    def _joined(self, batch: TextBatch) -> TextBatch:
        """Moves each payment's text and date to the row with its amount, and leaves the others blank."""
        has_date, has_money = _filled(batch, self.dates), self._has_money(batch)
        words, figures = self.texts + self.spare, self.amounts + self.balances
        cells = {place: batch.cells[place].to_pylist() for place in self.dates + words + figures}

        def text_in(places: list[int], row: int) -> str:
            return " ".join(filter(None, (cells[place][row].strip() for place in places)))

        more = [""] * len(batch.lines)
        start = None  # the row that a further line of text would belong to
        for row in range(len(batch.lines)):
            text = text_in(self.texts, row)
            if has_date[row] or start is None or (has_money[row] and has_money[start]):
                start = row if text or has_money[row] else None
            elif has_money[row]:
                more[row] = f"{more[start]} {text}"
                for column in (cells[place] for place in self.dates + self.texts):
                    column[row], column[start] = column[start], ""
                start = row
            elif (text := text or text_in(self.spare, row)) and not is_word(text, "total"):
                more[start] += f" {text}"
                for place in self.balances:
                    cells[place][start] = cells[place][start].strip() or cells[place][row]
                for place in words + figures:
                    cells[place][row] = ""
            if has_money[row] and self.amount_comes_last:
                start = None
        moved = [pa.array(cells[n], pa.string()) if n in cells else old for n, old in enumerate(batch.cells)]
        return TextBatch(batch.lines, moved, pa.array(more, pa.string()))


def _filled(batch: TextBatch, places: list[int], pattern: str = r"\S") -> np.ndarray:
    found = [matches(batch.cells[place], pattern) for place in places]
    return np.any([np.zeros(len(batch.lines), bool), *found], axis=0)
