"""Split a text into the other side's name, its purpose and the bank's own wording, by the phrases of the packs."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from pipeline.parties.people import given_names
from pipeline.parties.spelling import fold
from pipeline.parties.tables import packs, phrases_of


class Role(StrEnum):
    """The keys of a pack's [wording]. docs/categories.md says what each means."""

    CASH = "cash"
    REFUND = "refund"
    CARD = "card"
    DEBIT = "debit"
    TRANSFER = "transfer"
    FILLER = "filler"
    TELLING = "telling"
    LINK = "link"
    NAME = "name"
    PAYER = "payer"
    PAYEE = "payee"
    PURPOSE = "purpose"
    IGNORED = "ignored"
    COMPANY = "company"
    TITLE = "title"


CHANNELS = (
    Role.CASH,
    Role.REFUND,
    Role.CARD,
    Role.DEBIT,
    Role.TRANSFER,
)  # The first that a text has decides.
_TOKEN = re.compile(r"^|[^\W\d_]+|\d+|[:/=]")
# Dates, references and account numbers, before a name.
_NUMBERS = re.compile(r"(?:\W|\b[A-Z]{0,2}\d\w*|\bX+\b)*")
_SURNAME_FIRST = re.compile(r"([A-Z][A-Z -]+), ?([A-Z]+)\b")

Phrase = tuple[str, ...]


class Fields(NamedTuple):
    name: str  # Empty if the text names nobody.
    purpose: str
    wording: str
    channel: str


def split_fields(text: str, money_in: bool | None) -> Fields | None:
    """Of a folded text. None if no pack knows any of its wording."""
    if not (found := list(_wording_in(text))):
        return None
    the_client = {True: Role.PAYEE, False: Role.PAYER, None: None}[money_in]
    marked: list[str] = []
    purposes: list[str] = []
    field = unmarked = [text[: found[0][1]]]
    for (role, start, end), until in zip(found, [*(start for _, start, _ in found[1:]), None], strict=True):
        if role in (Role.IGNORED, the_client):
            field = []
        elif role in (Role.NAME, Role.PAYER, Role.PAYEE):
            field = marked
        elif role is Role.PURPOSE:
            field = purposes
        elif role is Role.TELLING:
            purposes.append(text[start:end])
        field.append(text[end:until])

    name, *others = list(filter(None, map(_from_its_first_word, marked + unmarked))) or [""]
    roles = {role for role, _, _ in found}
    return Fields(
        _as_in_english(name),
        ",".join([*purposes, *others]),
        text[found[0][1] : found[0][2]],
        next((str(role) for role in CHANNELS if role in roles), ""),
    )


def _wording_in(text: str) -> Iterator[tuple[Role, int, int]]:
    """The longest phrase at each word, with where it starts and ends. It takes in the links that follow it."""
    roles, openings = _phrases()
    tokens, at = _tokens(text), 0
    spans: list[tuple[int, int]] = []

    def longest(start: int) -> tuple[Role | None, int]:
        role, end, length = None, start + 1, 1
        while start + length <= len(tokens) and (phrase := tokens[start : start + length]) in openings:
            if phrase in roles:
                role, end = roles[phrase], start + length
            length += 1
        return role, end

    while at < len(tokens):
        role, end = longest(at) if (tokens[at],) in openings else (None, at)
        is_outdone = at == 0 and longest(1)[1] > end  # By a longer phrase that has no ^.
        if role is None or role in (Role.LINK, Role.COMPANY, Role.TITLE) or is_outdone:
            at += 1
            continue
        while (following := longest(end))[0] is Role.LINK:
            end = following[1]
        spans = spans or [each.span() for each in _TOKEN.finditer(text)]
        yield role, spans[at][0], spans[end - 1][1]
        at = end


def _from_its_first_word(field: str) -> str:
    return _NUMBERS.sub("", field, count=1).strip()


def _as_in_english(name: str) -> str:
    """The forename comes first, a title is MR, and a company's form is LTD and comes last."""
    if (match := _SURNAME_FIRST.match(name)) and match[2] in given_names():
        return f"{match[2]} {match[1]},{name[match.end() :]}"
    words, (roles, _) = re.split(r"([^A-Z]+)", name), _phrases()
    if roles.get((words[0],)) is Role.TITLE:
        words[0] = "MR"
    for at, word in enumerate(words):
        if roles.get((word,)) is Role.COMPANY:
            before, after = "".join(words[:at]), "".join(words[at + 1 :])
            return f"{before} LTD,{after}" if before else f"{after.strip()} LTD"
    return "".join(words)


def _tokens(text: str) -> Phrase:
    """Words, a few marks, 0 for any number, and an empty one for the start."""
    return tuple("0" if token.isdigit() else token for token in _TOKEN.findall(text))


@cache
def _phrases() -> tuple[dict[Phrase, Role], set[Phrase]]:
    """Each phrase's role, and every start of a phrase. One with ^ before it counts only at a text's start."""
    roles = {
        _tokens(fold(phrase))[0 if phrase.startswith("^") else 1 :]: Role(role)
        for pack in packs()
        for role, listed in pack["wording"].items()
        for phrase in phrases_of(listed)
    }
    return roles, {phrase[: end + 1] for phrase in roles for end in range(len(phrase))}
