"""Suggest one of our categories for a bank's own category name."""

import re
from functools import cache
from typing import NamedTuple

from pipeline.core.category_names import Category
from pipeline.parties.categorisation import COSTLY
from pipeline.parties.spelling import split_words, squash
from pipeline.parties.tables import read_lists

# Between a parent and its child, as in "Expenses:Food" or "Merchandise & Supplies-Groceries".
_LEVELS = re.compile(r"[:>|]| - |(?<=[a-z]{5})-(?=[A-Z][a-z]{2})")
_LIST = re.compile(r"[&+,/]| and ", re.IGNORECASE)


class Suggestion(NamedTuple):
    """A clear suggestion outranks the merchant. Any other is a last resort."""

    category: Category | None
    clear: bool


NO_SUGGESTION = Suggestion(None, False)


def suggest_category(name: str) -> Suggestion:
    """The best home for a category name such as "Eating out" or "FOOD_AND_DRINK_COFFEE"."""
    if whole := _look_up(squash(name)):
        return whole
    for level in reversed(_LEVELS.split(name)):
        if found := _find_phrases(split_words(level)):
            return _combine(found, is_list=bool(_LIST.search(level)))
    return NO_SUGGESTION


def _combine(found: list[Suggestion], is_list: bool) -> Suggestion:
    """All parts of a list must agree. In any other name, the end may narrow a broad start."""
    clear = [suggestion.category for suggestion in found if suggestion.clear]
    if not clear:
        return found[-1]
    deciding = found if is_list else found[-1:]
    if len({*clear, *(suggestion.category for suggestion in deciding)}) == 1:
        return Suggestion(clear[0], True)
    # "Lottery & hobbies" must not turn every hobby into gambling.
    return next((Suggestion(s.category, False) for s in found if s.category not in COSTLY), NO_SUGGESTION)


def _find_phrases(words: list[str]) -> list[Suggestion]:
    """Known phrases from left to right, taking the longest at each word."""
    found = []
    start = 0
    while start < len(words):
        for end in range(min(start + 6, len(words)), start, -1):
            if suggestion := _look_up("".join(words[start:end])):
                if suggestion.category:
                    found.append(suggestion)
                break
        start = end
    return found


def _look_up(phrase: str) -> Suggestion | None:
    return _phrases().get(phrase) or _phrases().get(phrase.removesuffix("S"))


@cache
def _phrases() -> dict[str, Suggestion]:
    phrases = {squash(category): Suggestion(category, True) for category in Category}
    for section, category, phrase in read_lists("bank_categories.toml"):
        meaningless = category is Category.UNCATEGORISED
        phrases[squash(phrase)] = NO_SUGGESTION if meaningless else Suggestion(category, section == "clear")
    return phrases
