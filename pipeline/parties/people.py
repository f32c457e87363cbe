"""Recognise a payee who is a person."""

from functools import cache

from pipeline.parties.spelling import squash
from pipeline.parties.tables import packs, phrases_of, read_rows
from pipeline.parties.vocabulary import vocabulary


def person_length(words: list[str], expected: bool) -> int:
    """How many words at the start are a person's name, or 0.

    Shops are named after people too, so both names must be known unless a person is `expected`.
    """
    if words and words[0] in vocabulary().relatives:
        return 1
    titles = _run_length(words, 0, vocabulary().titles)
    end = titles
    while end < len(words) - 1 and _is_forename(words[end]):
        end += 1
    if end == 0:
        surname_first = (
            len(words) == 2 and _is_forename(words[1]) and (words[0] in surnames() or len(words[1]) > 1)
        )
        return 2 if surname_first and expected else 0
    surname = end + _run_length(words[:-1], end, vocabulary().particles)
    if surname < len(words) and words[surname] in surnames():
        return surname + 1
    if end == titles and expected:  # After a title, names that no list has.
        return min(end + 2, len(words))
    if end > titles + 1 and words[end - 1] in surnames():  # JOHN JAMES, then a reference.
        return end
    is_a_name = not any(map(str.isdigit, words[surname : surname + 1]))  # A1 ROOFING
    return surname + 1 if end > titles and (expected or titles) and is_a_name else 0


def forename_first(name: list[str]) -> list[str]:
    """ROCHAT LUCIE is LUCIE ROCHAT."""
    is_reversed = (
        len(name) == 2
        and not _is_forename(name[0])
        and name[1] in given_names()
        and name[1] not in surnames()
    )
    return name[::-1] if is_reversed else name


def _is_forename(word: str) -> bool:
    return (len(word) == 1 and word.isalpha()) or word in given_names()


def _run_length(words: list[str], start: int, allowed: frozenset[str]) -> int:
    return next((n for n, word in enumerate(words[start:]) if word not in allowed), len(words) - start)


@cache
def given_names() -> frozenset[str]:
    listed = (squash(name) for pack in packs() for name in phrases_of(pack.get("given_names", "")))
    return frozenset(name for name, kind in read_rows("people.csv") if kind == "given").union(listed)


@cache
def surnames() -> frozenset[str]:
    return frozenset(name for name, kind in read_rows("people.csv") if kind == "family")
