"""The kind of party that a text's words, its name or its merchant code point to."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

from pipeline.core.flows import PartyKind
from pipeline.parties.spelling import split_words, squash
from pipeline.parties.tables import DATA, packs, phrases_of, read_toml

_SHORTEST_CUT = 5  # Letters of a phrase that has lost its end with the end of its field.
_UNMISTAKABLE = 7  # Letters of a beginning that counts anywhere, such as STOCKBR.


@dataclass
class KindTable:
    precedence: list[PartyKind] = field(default_factory=list)
    hints: dict[str, PartyKind] = field(default_factory=dict)
    codes: dict[int, PartyKind] = field(default_factory=dict)
    words: dict[str, PartyKind] = field(default_factory=dict)  # By squashed spelling, as are the next two.
    names: dict[str, PartyKind] = field(default_factory=dict)
    parts: dict[str, PartyKind] = field(default_factory=dict)
    # With their spaces, since CO INC is no COINCORNER. None where kinds share one.
    beginnings: dict[str, PartyKind | None] = field(default_factory=dict)
    of_words: set[str] = field(default_factory=set)  # Every start of a general word's spelling.
    openings: set[str] = field(default_factory=set)  # Every start of a spelling.

    def named(self, words: list[str]) -> tuple[PartyKind | None, list[str]]:
        """By a well-known name at the start, with that name's words."""
        for phrase, end in self._phrases(words, 0):
            if phrase in self.names:
                return self.names[phrase], words[:end]
        return None, []

    def hinted(self, words: list[str]) -> list[PartyKind]:
        pairs = map("".join, pairwise(words))
        return [self.hints[each] for each in (*words, *pairs) if each in self.hints]

    def _phrases(self, words: list[str], start: int) -> list[tuple[str, int]]:
        """The squashed phrases that begin at a word and could be known, longest first, each with its end."""
        phrase, end = "", start
        found: list[tuple[str, int]] = []
        while end < len(words) and (phrase := phrase + words[end]) in self.openings:
            end += 1
            found.insert(0, (phrase, end))
        return found

    def worded(self, words: list[str], cuts: Container[int] = (), lead: int = 0) -> list[PartyKind]:
        """By general words, the longest phrase first. A word that ends at one of `cuts` may have lost its end.

        The first `lead` words are the bank's own, and tell nothing by themselves.
        """
        found, taken = [], 0
        for start, word in enumerate(words):
            if start < taken or word not in self.openings:
                continue
            for phrase, end in self._phrases(words, start):
                could_be_cut = end in cuts or (len(phrase) >= _UNMISTAKABLE and phrase in self.of_words)
                as_cut = could_be_cut and self.beginnings.get(" ".join(words[start:end]))
                if end > lead and (kind := self.words.get(phrase) or as_cut):
                    found.append(kind)
                    taken = end
                    break
        return found or [self.parts[part] for part in self._any_part.findall(" ".join(words[lead:]))]

    @cached_property
    def _any_part(self) -> re.Pattern[str]:
        """German joins its words, as in FESTHYPOTHEKARZINS."""
        return re.compile("|".join(sorted(self.parts, key=len, reverse=True)) or "(?!)")


def _sections() -> dict[str, dict[str, Any]]:
    """Of parties.toml, each with the packs' phrases added to its lists."""
    sections = read_toml(DATA / "parties.toml")
    for label, section in sections.items():
        # Not the packs', since the start of a foreign word is too often a whole one elsewhere.
        section["may_be_cut"] = phrases_of(f"{section.get('words', '')},{section.get('names', '')}")
        sources = [section, *(pack.get("parties", {}).get(label, {}) for pack in packs())]
        for part in ("words", "names", "hints", "parts"):
            section[part] = [phrase for each in sources for phrase in phrases_of(each.get(part, ""))]
    return sections


@cache
def kind_table() -> KindTable:
    table, sections = KindTable(), _sections()
    # ACCOUNT is no ACCOUNTANT that was cut, nor FINAN a FINANZAMT, since both begin words that tell nothing alone.
    listed = [phrase for section in sections.values() for phrase in section["words"]]
    whole_words, alone = set(split_words(" ".join(listed))), set(map(squash, listed))
    whole_words |= {word[:length] for word in whole_words - alone for length in range(len(word))}
    for label, section in sections.items():
        table.precedence.append(kind := PartyKind(label))
        table.codes |= dict.fromkeys(section.get("codes", []), kind)
        words, names = section["words"], section["names"]
        table.words |= {squash(phrase) + plural: kind for phrase in words for plural in ("S", "")}
        table.hints |= dict.fromkeys(map(squash, section["hints"]), kind)
        table.parts |= dict.fromkeys(map(squash, section["parts"]), kind)
        table.names |= dict.fromkeys(map(squash, names), kind)
        for phrase in section["may_be_cut"]:
            *leading, last = split_words(phrase)
            for beginning in (" ".join([*leading, last[:length]]) for length in range(2, len(last))):
                if len(beginning) - len(leading) >= _SHORTEST_CUT and beginning not in whole_words:
                    table.beginnings[beginning] = (
                        kind if table.beginnings.get(beginning, kind) is kind else None
                    )
    table.of_words, of_names = (
        {each[: end + 1] for each in spellings for end in range(len(each))}
        for spellings in (table.words, table.names)
    )
    table.openings = table.of_words | of_names
    return table
