"""What the cells in the head of a file look like."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Literal

import numpy as np

from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.dates import Dates, read_dates
from pipeline.intake.values.numbers import Numbers, likelier_decimal, read_numbers
from pipeline.intake.values.words import is_word, rank, rules_out

Shape = Literal["blank", "date", "number", "text"]
DIGIT = re.compile(r"\d")
IBAN = r"^[A-Z]{2}\d\d[A-Z\d ]{10,}$"
WORDY = r"([A-Za-z\x{c0}-\x{1fff}\x{3040}-\x{d7ff}].*){2}"  # two letters; \pL is slow to compile
SPREADSHEET_ERROR = r"^(#[¡¿]?[A-ZÀ-Ü/0_.]+[!?]|#N/?[ABDV]|#{3,}|Err:\d{3})$"  # in any language


def is_missing(text: str) -> bool:
    if not text.strip("-–—.?*") or re.match(SPREADSHEET_ERROR, text):
        return True
    return not DIGIT.search(text) and is_word(text, "missing")


@dataclass(eq=False)
class ColumnProfile:
    """One column of the head."""

    header: str
    cells: list[str]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_missing(cell)]

    @cached_property
    def column(self) -> TextColumn:
        return TextColumn.of(self.filled)

    @cached_property
    def dates(self) -> Dates:
        return read_dates(self.column)

    @cached_property
    def numbers(self) -> Numbers:
        return read_numbers(TextColumn.of(self.cells))

    @cached_property
    def values(self) -> np.ndarray:
        """Every cell as a number, or NaN."""
        return self.numbers.values(likelier_decimal(self.numbers.votes))

    @cached_property
    def signed_values(self) -> np.ndarray:
        return self.numbers.signed(likelier_decimal(self.numbers.votes))

    @property
    def sizes(self) -> np.ndarray:
        """Without signs, and 0 where there is no number."""
        return np.abs(np.nan_to_num(self.values))

    @property
    def has_money(self) -> np.ndarray:
        return self.sizes > 0

    @property
    def has_both_signs(self) -> bool:
        return bool((self.signed_values < 0).any() and (self.signed_values > 0).any())

    @property
    def distinct(self) -> int:
        return len(self.column.values)

    @property
    def fullness(self) -> float:
        return len(self.filled) / max(len(self.cells), 1)

    @cached_property
    def numeric(self) -> float:
        return float(np.isfinite(self.values).sum() / max(len(self.filled), 1))

    @cached_property
    def dated(self) -> float:
        return float(self.dates.readable().sum() / max(len(self.filled), 1))

    @cached_property
    def is_plainly_dates(self) -> bool:
        """Dates that could not be mistaken for plain numbers."""
        return (self.numeric < 0.5 or self.share(r"^20\d\d[01]\d[0-3]\d$") > 0.6) and self.dated > 0.6

    @cached_property
    def is_text(self) -> bool:
        return self.numeric < 0.7 and self.share(WORDY) - self.share(IBAN) > 0.3 and not self.is_plainly_dates

    @property
    def is_annotation(self) -> bool:
        """A person's notes, which skip rows or repeat a few words, as a bank's text does not."""
        if not (rank(self.header, "annotation") and self.is_text):
            return False
        return self.fullness < 0.8 or self.distinct <= min(5, len(self.cells) / 2)

    @cached_property
    def is_figures(self) -> bool:
        """Sums or percentages, which identify nobody even under a header such as "% of account"."""
        return "%" in self.header or self.share(r"^[-+\d.,]+ ?%$|^-?[£$€]\d|[.,]\d\d$") > 0.5

    def pairs_with(self, other: "ColumnProfile") -> int:
        """How many different pairs of values the two columns have."""
        return len(set(zip(self.cells, other.cells, strict=True)))

    def share(self, pattern: str) -> float:
        """Of the cells that hold something, the share that matches."""
        return float(self.column.matches(pattern).mean()) if self.filled else 0.0


def holds_dates(profile: ColumnProfile) -> bool:
    """Written out, or as a spreadsheet's serial numbers under a header that says so."""
    is_named_date = rank(profile.header, "date") or rules_out(profile.header, "date")
    return profile.is_plainly_dates or bool(is_named_date and profile.share(r"^[1-4]\d{4}(\.|$)") > 0.95)


def shapes(rows: list[list[str]]) -> list[list[Shape]]:
    column = TextColumn.of(list(chain.from_iterable(rows)))
    is_number = np.isfinite(read_numbers(column).point)
    is_date = ~is_number | column.matches(r"^20\d{6}$")
    is_date[is_date] = read_dates(TextColumn.of(column.values.take(column.codes[is_date]))).readable()
    found = iter(
        np.select([column.blank(), is_date, is_number], ["blank", "date", "number"], "text").tolist()
    )
    return [list(islice(found, len(row))) for row in rows]
