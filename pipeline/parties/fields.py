"""Split a text into the other side's name, its purpose and the bank's own wording."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pipeline.parties.numbers import after_numbers
from pipeline.parties.people import given_names
from pipeline.parties.phrases import BEFORE_A_NAME, PROCESSORS, Role, Wording, listed, wording_in
from pipeline.parties.spelling import digest

# The first that a text has decides.
CHANNELS = (Role.CASH, Role.REFUND, Role.STALL, Role.ONLINE, Role.CARD, Role.DEBIT, Role.TRANSFER)
_SURNAME_FIRST = re.compile(r"([A-Z][A-Z -]+), ?([A-Z]+)\b")
_FIRST_WORD = re.compile(r"[^\W\d_]+\b")
LONGEST_OPENING = 8  # Words.

# Learned openings, and whether each says that a card was used. They are kept as digests, since one could be a name.
Boilerplate = Mapping[int, bool]
NO_BOILERPLATE: Boilerplate = {}


class Fields(NamedTuple):
    name: str  # Empty if the text names nobody.
    purpose: str = ""
    wording: str = ""  # What came before the name.
    channel: str = ""
    is_sent: bool = False  # By transfer, on the word of any part of the text.
    prefix: int = 0  # The length of a card processor's, which uses up the name's own room.


def split_fields(text: str, money_in: bool | None, boilerplate: Boilerplate = NO_BOILERPLATE) -> Fields:
    """Of a folded text."""
    found = list(wording_in(text))
    fields = _split(text, found, money_in)
    if not fields.name:  # A card processor that names nobody else was paid itself.
        fields = _split(text, [each for each in found if each.role not in PROCESSORS], money_in)
    if not boilerplate:
        return fields

    learned = [(words, rest) for words, rest in openings_of(fields.name) if digest(words) in boilerplate]
    if not learned:
        return fields
    words, name = learned[-1]
    rest = split_fields(name, money_in)  # A card processor's prefix can follow.
    return rest._replace(
        purpose=f"{rest.purpose},{fields.purpose}",
        wording=f"{fields.wording} {words} {rest.wording}",
        channel=fields.channel or rest.channel or (Role.CARD if boilerplate[digest(words)] else ""),
        is_sent=fields.is_sent or rest.is_sent,
    )


def openings_of(name: str) -> Iterator[tuple[str, str]]:
    """Its first word, its first two and so on, without numbers, each with the rest of it."""
    words: list[str] = []
    while len(words) < LONGEST_OPENING and (word := _FIRST_WORD.match(name)):
        name = after_numbers(name[word.end() :])
        words.append(word[0])
        yield " ".join(words), name


def _split(text: str, found: list[Wording], money_in: bool | None) -> Fields:
    if not found:
        return Fields(after_numbers(text))
    the_client = {True: Role.PAYEE, False: Role.PAYER, None: None}[money_in]
    marked: list[str] = []
    purposes: list[str] = []
    field = unmarked = [text[: found[0].start]]
    for wording, until in zip(found, [*(each.start for each in found[1:]), None], strict=True):
        if wording.role in (Role.IGNORED, the_client):
            field = []
        elif wording.role in BEFORE_A_NAME:
            field = marked
        elif wording.role is Role.PURPOSE:
            field = purposes
        elif wording.role is Role.TELLING:
            purposes.append(text[wording.start : wording.end])
        field.append(text[wording.end : until])

    name, *others = [rest.strip() for each in marked + unmarked if (rest := after_numbers(each))] or [""]
    start = text.find(name) if name else len(text)
    roles = {each.role for each in found}
    channel = next((str(role) for role in CHANNELS if role in roles), "")
    before = [each for each in found if each.end <= start]
    prefixes = [each.start for each in before if each.role in PROCESSORS]
    return Fields(
        _as_in_english(name, frozenset().union(*(each.packs for each in found))),
        ",".join([*purposes, *others]),
        " ".join(text[each.start : each.end] for each in before if each.role is not Role.IGNORED),
        channel,
        channel == Role.TRANSFER or Role.SENT in roles,
        start - min(prefixes, default=start),
    )


def _as_in_english(name: str, packs: frozenset[int]) -> str:
    """The forename comes first, a title is MR, and a company's form is LTD and comes last."""
    if (match := _SURNAME_FIRST.match(name)) and match[2] in given_names():
        return f"{match[2]} {match[1]},{name[match.end() :]}"
    words = re.split(r"([^A-Z\d]+)", name)
    if any((words[0],) in listed(Role.TITLE, pack) for pack in packs):
        words[0] = "MR"
    for at, word in enumerate(words):
        if any((word,) in listed(Role.COMPANY, pack) for pack in packs):
            before, after = "".join(words[:at]), "".join(words[at + 1 :])
            return f"{before} LTD,{after}" if before else f"{after.strip()} LTD"
    return "".join(words)
