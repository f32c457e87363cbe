"""Describe the book and each segment, in the features' original units."""

from collections import Counter

import pandas as pd

from pipeline.segments.model import Feature, Profile, Quartiles, Scale
from pipeline.segments.vocabulary import term_for


def describe_features(table: pd.DataFrame, scales: dict[str, Scale]) -> list[Feature]:
    terms = {name: term_for(name) for name in scales}
    uses = Counter(term.label for term in terms.values())
    return [
        Feature(
            name=name,
            label=term.label if uses[term.label] == 1 else f"{term.label} ({name})",
            money=term.money,
            share=term.share and bool(table[name].max() <= 1),
            logged=scales[name].log_unit is not None,
            missing=table[name].isna().sum(),
            quartiles=_quartiles(table[name]),
        )
        for name, term in terms.items()
    ]


def profile(members: pd.DataFrame, differences: pd.Series) -> dict[str, Profile]:
    return {
        name: Profile(
            quartiles=_quartiles(members[name]), clients=members[name].count(), difference=difference
        )
        for name, difference in differences.dropna().items()
    }


def _quartiles(values: pd.Series) -> Quartiles:
    lower, median, upper = values.quantile([0.25, 0.5, 0.75])
    return Quartiles(lower=lower, median=median, upper=upper)
