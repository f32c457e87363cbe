"""Find brands and trade words in a payee's words."""

from bisect import bisect_left
from functools import cache, cached_property
from typing import NamedTuple

from pipeline.core.category_names import Category
from pipeline.parties.spelling import squash
from pipeline.parties.tables import read_lists, read_rows

LONGEST_PHRASE = 5  # Words.
_OPENING = 5  # Letters, which rule out most phrases at once.


class Phrase(NamedTuple):
    kind: str  # The section of brands.toml or words.toml, which explain each.
    category: Category
    name: str


class Hit(NamedTuple):
    start: int
    end: int
    kind: str
    category: Category
    name: str


class Lexicon(dict[str, Phrase]):
    """Entries by their squashed spelling."""

    def scan(self, words: list[str]) -> list[Hit]:
        """Known phrases from left to right, taking the longest at each word."""
        hits, taken, openings = [], 0, self._openings
        for start, first in enumerate(words):
            if start < taken or first[:_OPENING] not in openings:
                continue
            phrase, hit = "", None
            for end, word in enumerate(words[start : start + LONGEST_PHRASE], start + 1):
                phrase += word
                if phrase[:_OPENING] not in openings:
                    break
                if phrase in self:
                    hit = Hit(start, end, *self[phrase])
            if hit:
                hits.append(hit)
                taken = hit.end
        return hits

    def complete(self, beginning: str) -> Phrase | None:
        """The entry that a cut-off spelling begins, unless it could as well begin one of another category."""
        first = bisect_left(self._spellings, beginning)
        last = bisect_left(self._spellings, beginning + "\uffff", first)
        if first == last:
            return None
        nearest = self._spellings[first]
        rivals = (spelling for spelling in self._spellings[first:last] if not spelling.startswith(nearest))
        return (
            self[nearest] if all(self[rival].category is self[nearest].category for rival in rivals) else None
        )

    @cached_property
    def _openings(self) -> set[str]:
        return {spelling[:end] for spelling in self for end in range(1, _OPENING + 1)}

    @cached_property
    def _spellings(self) -> list[str]:
        return sorted(self)


@cache
def brands() -> Lexicon:
    mapped = {
        spelling: Phrase(kind, Category(category), name)
        for spelling, name, category, kind in read_rows("map_brands.csv")
    }
    return Lexicon(mapped | listed_brands())


@cache
def listed_brands() -> Lexicon:
    lexicon = Lexicon()
    for kind, category, spellings in read_lists("brands.toml"):
        name = spellings.partition("=")[0].strip()
        lexicon.update({squash(spelling): Phrase(kind, category, name) for spelling in spellings.split("=")})
    return lexicon


@cache
def trade_words() -> Lexicon:
    words = {
        squash(phrase): Phrase(kind, category, phrase)
        for kind, category, phrase in read_lists("words.toml")
        if kind != "counter"
    }
    plurals = {f"{spelling}S": entry for spelling, entry in words.items() if entry.kind != "banking"}
    return Lexicon(plurals | words)


@cache
def counters() -> Lexicon:
    return Lexicon(
        (squash(phrase), Phrase(kind, category, phrase))
        for kind, category, phrase in read_lists("words.toml")
        if kind == "counter"
    )
