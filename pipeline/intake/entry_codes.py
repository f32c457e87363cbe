"""What the short codes on a row mean: its status, its merchant category and the marker on its balance."""

import re

import numpy as np

from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.values.numbers import IN, OUT, UNMARKED
from pipeline.intake.values.words import says


def outcome_of_status(text: str) -> int:
    outcomes = {
        "recalled": RowOutcome.RECALLED,
        "failed": RowOutcome.FAILED,
        "pending": RowOutcome.PENDING,
        "revalued": RowOutcome.VALUATION,
    }
    return next((outcome for topic, outcome in outcomes.items() if says(text, topic)), RowOutcome.KEPT)


def read_mcc(text: str) -> int:
    """0 where there is no code."""
    try:
        code = float(re.sub(r"^(\d)[,. ](\d{3})$", r"\1\2", text).partition(" ")[0].replace(",", "."))
    except ValueError:
        return 0
    return int(code) if 0 < code < 10_000 else 0


def negative_mark(values: np.ndarray, marks: np.ndarray) -> int:
    """A card writes what is owed bare, and marks only a balance in credit."""
    is_card = not (marks == OUT).any() and not (values < 0).any() and (values[marks == UNMARKED] > 0).any()
    return IN if is_card else OUT
