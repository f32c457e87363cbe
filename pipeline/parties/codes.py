"""Merchant category codes (ISO 18245)."""

from functools import cache
from typing import NamedTuple

from pipeline.core.category_names import Category
from pipeline.parties.tables import read_rows


class Code(NamedTuple):
    category: Category
    # Other categories that share this code, for the text to choose from: cafes use the one for fast food.
    also: frozenset[Category]


@cache
def codes() -> dict[int, Code]:
    return {
        int(mcc): Code(Category(category), _read_also(also))
        for mcc, category, also, _ in read_rows("codes.csv")
    }


def _read_also(names: str) -> frozenset[Category]:
    return frozenset(Category if names == "any" else map(Category, filter(None, names.split("|"))))
