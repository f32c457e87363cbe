"""Decides which of a client table's columns hold what the analysis uses. Nothing later looks at a header for it."""

import re

import numpy as np

from pipeline.intake.layout.columns import Columns, Fits
from pipeline.intake.layout.profiles import ColumnProfile, holds_dates
from pipeline.intake.values.multiples import header_scale
from pipeline.intake.values.numbers import read_numbers
from pipeline.intake.values.words import EXACT, rank, rules_out

SMALLEST_WEALTH = 100  # Under a vague header, a column that stays below this is a count or a rate.
OLDEST_YEARS = 120


def guess_meanings(columns: Columns) -> None:
    def take(role: str, fits: Fits) -> None:
        # A word in brackets counts here, as in "AUM (last year)".
        columns.take(role, lambda p: not rules_out(p.header.replace("(", " "), role) and fits(p))

    for role in ("net_worth", "assets"):
        columns.give(role, _wealth(columns, role))
    take("age", lambda p: 0 < _typical(p) <= OLDEST_YEARS)
    for role in ("birth", "last_review", "next_review", "last_contact"):
        take(role, lambda p: holds_dates(p) or p.dated > max(p.share(r"\d") / 2, 2 * p.numeric))
    take("vulnerable", lambda p: not p.is_plainly_dates)
    take("household", lambda p: not p.is_plainly_dates)
    # Words come first, as they need no scale.
    take("risk", lambda p: p.is_text)
    take("risk", lambda p: p.filled and not p.is_plainly_dates)


def _wealth(columns: Columns, role: str) -> ColumnProfile | None:
    """Of those named equally well, the latest year's, and then the largest: a total and not one of its parts."""

    def is_money(profile: ColumnProfile) -> bool:
        if "%" in profile.header or profile.share("%") > 0.5 or holds_dates(profile):
            return False
        if rules_out(profile.header.replace("(", " "), role):
            return False
        return _typical(profile) >= (
            0 if rank(profile.header, role) > EXACT else SMALLEST_WEALTH / header_scale(profile.header)
        )

    def merit(profile: ColumnProfile) -> tuple[int, list[str], float]:
        return rank(profile.header, role), re.findall(r"20\d\d", profile.header), _typical(profile)

    return max(columns.named(role, is_money), key=merit, default=None)


def _typical(profile: ColumnProfile) -> float:
    """The size of its larger numbers. NaN for words, and for bands such as "18-24"."""
    numbers = read_numbers(profile.column, with_units=True)
    sizes = np.abs(np.fmin(numbers.point, numbers.comma))
    if 2 * np.isfinite(sizes).sum() <= profile.column.matches(r"\d").sum():
        return np.nan
    return float(np.nanquantile(sizes, 0.75))
