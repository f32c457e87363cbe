"""Name each segment by what sets it apart."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pipeline.segments.model import Level, Segment
from pipeline.segments.vocabulary import sentence_case, term_for

NOTABLE = 0.5  # Deviations between a segment and everyone else.
STILL_NOTABLE = 0.35  # Lower, so that a name does not flicker between runs.
WEALTH_WEIGHT = 1.5  # Of two like differences, a manager would rather hear of wealth.
LONGEST = 40
LONGEST_PHRASE = 32


@dataclass(frozen=True)
class Trait:
    feature: str
    level: Level
    strength: float

    @property
    def phrase(self) -> str:
        phrase = term_for(self.feature).phrase(self.level)
        return phrase if len(phrase) <= LONGEST_PHRASE else phrase[: LONGEST_PHRASE - 1].rstrip() + "…"

    @property
    def topic(self) -> str:
        return term_for(self.feature).phrase("high")


def name_segments(
    table: pd.DataFrame, differences: pd.DataFrame, labels: np.ndarray, earlier: dict[int, Segment]
) -> list[tuple[str, dict[str, Level]]]:
    """A distinct name for each label, with the claims it makes. An earlier name is kept while it is true."""
    if len(differences) == 1:
        return [("All clients", {})]
    traits = _traits(table, differences, labels, NOTABLE)
    lenient = _traits(table, differences, labels, STILL_NOTABLE)
    claims = _tell_apart([_headline(own) for own in traits], traits, differences)
    kept = {
        label: (old.name, old.traits)
        for label, old in earlier.items()
        if _still_true(old.traits, traits[label] + lenient[label])
    }
    taken = {name for name, _ in kept.values()}
    for label, own in enumerate(claims):
        if label not in kept:
            numbered = (f"{_name(own)} ({number})" for number in range(2, len(claims) + 2))
            name = next(name for name in (_name(own), *numbered) if name not in taken)
            taken.add(name)
            kept[label] = (name, {trait.feature: trait.level for trait in own})
    return [kept[label] for label in range(len(claims))]


def _traits(
    table: pd.DataFrame, differences: pd.DataFrame, labels: np.ndarray, notable: float
) -> list[list[Trait]]:
    """What can truly be said of each segment, strongest first."""
    # Against everyone else, as a large segment is always close to the book that it dominates.
    contrasts = differences.div(1 - np.bincount(labels) / len(labels), axis="index")
    medians = table.groupby(labels).median()
    zero_shares = table.eq(0).groupby(labels).sum() / table.groupby(labels).count()
    traits = []
    for label, row in contrasts.iterrows():
        others = table[labels != label].median()
        own = []
        for name, contrast in row.dropna().items():
            median = medians.at[label, name]
            level: Level
            if contrast >= notable and median > others[name]:
                level = "high"
            elif contrast <= -notable and median <= others[name]:
                level = "none" if zero_shares.at[label, name] >= 0.99 else "low"
            elif abs(contrast) < 2 * NOTABLE - notable and median != 0:
                level = "middle"
            else:
                continue
            weight = WEALTH_WEIGHT if term_for(name).high == "wealthy" else 1
            own.append(Trait(name, level, abs(contrast) * weight))
            if level == "high" and differences[name].idxmax() == label:
                own.append(Trait(name, "highest", 0))
        traits.append(sorted(own, key=lambda trait: -trait.strength))
    return traits


def _headline(traits: list[Trait]) -> list[Trait]:
    """The two strongest traits that say different things and fit on a label."""
    chosen: list[Trait] = []
    for trait in traits:
        if trait.level in ("none", "low", "high") and len(chosen) < 2 and _adds_to(chosen, trait):
            chosen.append(trait)
    return chosen


def _tell_apart(
    claims: list[list[Trait]], traits: list[list[Trait]], differences: pd.DataFrame
) -> list[list[Trait]]:
    """Where segments would share a name, each adds or sharpens the trait that most parts it from the rest."""
    for name, uses in Counter(map(_name, claims)).items():
        twins = [label for label, own in enumerate(claims) if _name(own) == name]
        for label in twins if uses > 1 else []:
            rest = [twin for twin in twins if twin != label]
            apart = (differences.loc[label] - differences.loc[rest].mean()).abs().fillna(0)
            shared = set.intersection(*({trait.phrase for trait in traits[twin]} for twin in rest))
            for trait in sorted(traits[label], key=lambda trait: -apart[trait.feature]):
                others = [claim for claim in claims[label] if claim.topic != trait.topic]
                if trait.phrase not in shared:
                    while others and not _adds_to(others, trait):
                        others.pop()
                    claims[label] = [*others, trait]
                    break
    return claims


def _adds_to(chosen: list[Trait], trait: Trait) -> bool:
    return all(trait.topic != other.topic for other in chosen) and len(_name([*chosen, trait])) <= LONGEST


def _still_true(claims: dict[str, Level], traits: list[Trait]) -> bool:
    return bool(claims) and set(claims.items()) <= {(trait.feature, trait.level) for trait in traits}


def _name(traits: list[Trait]) -> str:
    # A fixed order, so that two traits of like strength cannot swap places between runs.
    ordered = sorted(traits, key=lambda trait: (not term_for(trait.feature).money, trait.feature))
    return sentence_case(", ".join(trait.phrase for trait in ordered)) or "Near the book’s average"
