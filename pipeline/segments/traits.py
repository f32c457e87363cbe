"""What can truly be said of each segment."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pipeline.segments.model import Level
from pipeline.segments.settings import SAMPLE
from pipeline.segments.vocabulary import Term, earlier_or_later, holds_years, term_for, yes_or_no

NOTABLE = 0.5  # Deviations between a segment and everyone else.
SLACK = 0.15  # So that a name does not flicker between runs.
WEALTH_WEIGHT = 1.5  # Of two like differences, a manager would rather hear of wealth.
MONEY_GAP = 0.2  # Between two medians, as a share of the larger.
OTHER_GAP = 0.25  # Between two medians, as a share of the book's interquartile range.
MOST_MEMBERS = 0.75  # Must lie beyond everyone else's median, on the side that the name claims.
SAME_THING = 0.7  # Rank correlation within segments.


@dataclass(frozen=True)
class Trait:
    feature: str
    term: Term
    level: Level
    strength: float
    correlated: frozenset[str]  # Features that measure much the same thing.
    has_exceptions: bool = False

    @property
    def phrase(self) -> str:
        return ("mostly " if self.has_exceptions else "") + self.term.phrase(self.level)

    def repeats(self, other: "Trait") -> bool:
        return other.feature in self.correlated or self.term.phrase("high") == other.term.phrase("high")


def find_traits(
    table: pd.DataFrame, differences: pd.DataFrame, labels: np.ndarray, notable: float
) -> list[list[Trait]]:
    """Each segment's traits, strongest first."""
    # Against everyone else, as a large segment is always close to the book that it dominates.
    contrasts = differences.div(1 - np.bincount(labels) / len(labels), axis="index")
    medians = table.groupby(labels).median()
    book = table.quantile([0, 0.25, 0.5, 0.75, 1])
    zero_shares = table.eq(0).groupby(labels).sum() / table.groupby(labels).count()
    terms = {name: term_for(name) for name in table}
    terms |= {name: yes_or_no(terms[name]) for name in table if table[name].dropna().isin([0, 1]).all()}
    terms |= {name: earlier_or_later(terms[name]) for name in table if holds_years(name, *book[name])}
    correlated = _correlated(table[:SAMPLE], labels[:SAMPLE])
    wealth = [name for name in table if terms[name].high == "wealthy"]
    traits, most_members = [], MOST_MEMBERS - (NOTABLE - notable) / 3
    for label, row in contrasts.iterrows():
        members, others = table[labels == label], table[labels != label].median()
        # Readers take wealth literally, so one member on the wrong side of the book is an exception.
        rich = any(members[name].max() > np.fmax(others[name], book.at[0.5, name]) for name in wealth)
        poor = any(members[name].min() < np.fmin(others[name], book.at[0.5, name]) for name in wealth)
        exceptions = {"none": rich, "low": rich, "high": poor, "highest": poor}
        own = []
        for name, contrast in row.dropna().items():
            median = medians.at[label, name]
            side = _side(median, others[name], book[name], terms[name].money, notable / NOTABLE)
            if side and _share_beyond(members[name], others[name], side) < most_members:
                side = 0
            levels: list[Level] = []
            if contrast >= notable and side > 0:
                levels += ["high", "highest"] if differences[name].idxmax() == label else ["high"]
            if contrast <= -notable and zero_shares.at[label, name] >= 0.99:
                levels.append("none")
            elif contrast <= -notable and side < 0:
                levels.append("low")
            if abs(contrast) < 2 * NOTABLE - notable and book.at[0, name] < median < book.at[1, name]:
                levels.append("middle")
            strength = abs(contrast) * (WEALTH_WEIGHT if name in wealth else 1)
            for level in levels:
                has_exceptions = name in wealth and exceptions.get(level, False)
                own.append(Trait(name, terms[name], level, strength, correlated[name], has_exceptions))
        traits.append(sorted(own, key=lambda trait: -trait.strength))
    return traits


def _share_beyond(values: pd.Series, rest: float, side: int) -> float:
    return float(((values.dropna().to_numpy() - rest) * side > 0).mean())


def _side(median: float, rest: float, book: pd.Series, money: bool, strictness: float) -> int:
    """1 or -1 if a reader would see that the median is above or below the rest's and the book's, else 0."""
    lowest, lower, middle, upper, highest = book

    def side_of(other: float, gap: float) -> int:
        least = strictness * (MONEY_GAP * max(abs(median), abs(other)) if money else gap)
        return int(median - other > least) - int(other - median > least)

    side = side_of(rest, OTHER_GAP * (upper - lower))
    # Where most of the book is at zero, say, no segment's median can be lower.
    at_limit = median == (highest if side > 0 else lowest)
    return side if at_limit or side_of(middle, 0) == side else 0


def _correlated(table: pd.DataFrame, labels: np.ndarray) -> dict[str, frozenset[str]]:
    """Judged within segments, since any two features that part the same segments go together in the book."""
    ranks = table.rank()
    alike = (ranks - ranks.groupby(labels).transform("mean")).corr().abs() >= SAME_THING
    return {name: frozenset(alike.index[alike[name]]) for name in table}
