"""Name each segment by what sets it apart."""

import numpy as np
import pandas as pd
from babel.numbers import format_compact_decimal

from pipeline.core import formats
from pipeline.segments.model import Level, Segment
from pipeline.segments.traits import NOTABLE, SLACK, Trait, find_traits
from pipeline.segments.vocabulary import holds_years, mid_sentence, sentence_case, singular, term_for

LONGEST = 40
AVERAGE = "Near the book’s average"


def name_segments(
    table: pd.DataFrame, differences: pd.DataFrame, labels: np.ndarray, earlier: dict[int, Segment]
) -> list[tuple[str, dict[str, Level]]]:
    """A distinct name for each label, with the claims it makes. An earlier name is kept while it is true."""
    if len(differences) < 2:
        return [("All clients", {})]
    traits = find_traits(table, differences, labels, NOTABLE)
    lenient = find_traits(table, differences, labels, NOTABLE - SLACK)
    claims = [_headline(own) for own in traits]
    kept = set()
    for label, old in earlier.items():
        true = [trait for trait in lenient[label] if old.traits.get(trait.feature) == trait.level]
        if _name(true) == old.name and (
            true or all(trait.strength < NOTABLE + SLACK for trait in claims[label])
        ):
            claims[label] = true
            kept.add(label)

    # A trait that parts two segments can leave one of them named like a third.
    for _ in range(2):
        for label, twins in _covering_names(claims, kept).items():
            shared = set.intersection(*(_phrases(traits[twin]) for twin in twins))
            apart = _distances(differences, label, twins)
            if options := [trait for trait in traits[label] if not _phrases([trait]) & shared]:
                claims[label] = _adding(claims[label], max(options, key=lambda trait: apart[trait.feature]))
    names = [_name(own) for own in claims]
    for label, twins in _namesakes(names, kept).items():
        names[label] = _by_median(table[labels == label], _distances(differences, label, twins))
    for label, twins in _namesakes(names, kept).items():
        names[label] += f" ({1 + sum(twin < label for twin in twins)})"
    return [
        (name, {trait.feature: trait.level for trait in own}) for name, own in zip(names, claims, strict=True)
    ]


def _headline(traits: list[Trait]) -> list[Trait]:
    """The two strongest traits that say different things and fit on a label."""
    chosen: list[Trait] = []
    for trait in traits:
        if trait.level in ("none", "low", "high") and len(chosen) < 2 and _adds_to(chosen, trait):
            chosen.append(trait)
    return chosen


def _namesakes(names: list[str], kept: set[int]) -> dict[int, list[int]]:
    """For each segment that is free to change its name, the others that share it."""
    sharing = {
        label: [other for other, theirs in enumerate(names) if theirs == name and other != label]
        for label, name in enumerate(names)
    }
    return {label: twins for label, twins in sharing.items() if twins and label not in kept}


def _phrases(traits: list[Trait]) -> set[str]:
    return {trait.term.phrase(trait.level) for trait in traits}


def _covering_names(claims: list[list[Trait]], kept: set[int]) -> dict[int, list[int]]:
    """Likewise, the others whose names say all that its own does: "Wealthy" beside "Wealthy, older"."""
    said = [_phrases(own) for own in claims]
    covering = {
        label: [
            other
            for other, theirs in enumerate(said)
            if other != label and (own <= theirs if own else not theirs)
        ]
        for label, own in enumerate(said)
    }
    return {label: others for label, others in covering.items() if others and label not in kept}


def _distances(differences: pd.DataFrame, label: int, twins: list[int]) -> pd.Series:
    return (differences.loc[twins] - differences.loc[label]).abs().mean().fillna(0)


def _adding(chosen: list[Trait], trait: Trait) -> list[Trait]:
    """Make room for `trait`, dropping any that it repeats and then the weakest."""
    others = [other for other in chosen if not trait.repeats(other)]
    while others and not _adds_to(others, trait):
        others.pop()
    return [*others, trait]


def _by_median(members: pd.DataFrame, apart: pd.Series) -> str:
    """For segments that words cannot part: "Typical income 45K", or "Typically 3 portfolios"."""
    name = apart[members.notna().any()].idxmax()
    term, exact = term_for(name), members[name].quantile(0.5, interpolation="nearest")
    label, median = _shortened(mid_sentence(term.label), LONGEST - 20), float(f"{exact:.2g}")
    if holds_years(name, exact):
        return sentence_case(f"{label} around {exact:.0f}")
    if term.share:
        figure = f"{median:.0%}"
    elif 1e3 <= abs(median) < 1e15:
        figure = formats.marked(format_compact_decimal(median, locale="en_US", fraction_digits=1))
    else:
        figure = formats.digits(median, "g")
    if term.things and not term.money and not 0 < median < 1:
        things = _shortened(term.things, LONGEST - 20)
        return f"Typically {figure} {singular(things) if median == 1 else things}"
    return f"Typical {label}: {figure}"


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def _adds_to(chosen: list[Trait], trait: Trait) -> bool:
    return not any(map(trait.repeats, chosen)) and len(_name([*chosen, trait])) <= LONGEST


def _name(traits: list[Trait]) -> str:
    # A fixed order, so that two traits of like strength cannot swap places between runs.
    ordered = sorted(traits, key=lambda trait: (not trait.term.money, trait.feature))
    return sentence_case(", ".join(_shortened(trait.phrase, LONGEST) for trait in ordered)) or AVERAGE
