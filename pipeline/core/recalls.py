"""How a removal names a credit that the bank took back. A reversal has no id for it, only its sum and its payer."""

import re
from typing import NamedTuple, Self

PREFIX = "Credit of "


class Recalled(NamedTuple):
    amount: float
    day: str  # Of the credit, if the reversal's own file has it.
    payer: str

    def __str__(self) -> str:
        return f"{PREFIX}{self.amount:.3f} on [{self.day}] from [{self.payer}]"

    @classmethod
    def named_in(cls, corrects: str) -> Self | None:
        found = re.fullmatch(rf"(?s){PREFIX}(\d+\.\d+) on \[(.*?)\] from \[(.*)\]", corrects)
        return cls(float(found[1]), found[2], found[3]) if found else None
