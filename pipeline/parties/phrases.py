"""Find a bank's own wording in a text, by the phrases of the packs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from pipeline.parties.lexicon import brands
from pipeline.parties.numbers import is_only_numbers
from pipeline.parties.spelling import fold
from pipeline.parties.tables import packs, phrases_of


class Role(StrEnum):
    """The keys of a pack's [wording]. data/README.md says what each means."""

    CASH = "cash"
    REFUND = "refund"
    STALL = "stall"
    ONLINE = "online"
    CARD = "card"
    DEBIT = "debit"
    TRANSFER = "transfer"
    SENT = "sent"
    FILLER = "filler"
    TELLING = "telling"
    KEPT = "kept"
    NAME = "name"
    PAYER = "payer"
    PAYEE = "payee"
    PURPOSE = "purpose"
    IGNORED = "ignored"
    MANNER = "manner"
    MOVEMENT = "movement"
    DIRECTION = "direction"
    LINK = "link"
    COMPANY = "company"
    TITLE = "title"


PROCESSORS = (Role.STALL, Role.ONLINE)
BEFORE_A_NAME = (Role.NAME, Role.PAYER, Role.PAYEE)
_MARKERS = (*BEFORE_A_NAME, Role.PURPOSE, Role.IGNORED)
# These are no wording by themselves.
_DEPENDENT = (Role.MANNER, Role.MOVEMENT, Role.DIRECTION, Role.LINK, Role.COMPANY, Role.TITLE)
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[:/=*(]|$")
_ANY_WORDS = "..."
_OPTIONAL = ("*", "(")  # A phrase that lacks one still matches across it.

Phrase = tuple[str, ...]


class Wording(NamedTuple):
    role: Role
    start: int
    end: int
    packs: frozenset[int]  # Those that list it.


@dataclass
class Node:
    """Of a tree of phrases, with a branch for each token."""

    next: dict[str, "Node"] = field(default_factory=lambda: defaultdict(Node))
    role: Role | None = None
    packs: frozenset[int] = frozenset()


def wording_in(text: str) -> Iterator[Wording]:
    """The longest phrase at each word of a folded text, with the links that follow it."""
    anywhere, _, first_words = _trees()
    tokens = _tokens(text)
    if first_words.isdisjoint(tokens):
        return
    spans = [each.span() for each in _TOKEN.finditer(text)]
    at, taken, has_name = 0, 0, False
    while at < len(tokens):
        node, end = _longest(anywhere, tokens, at)
        if not has_name and tokens[at] in first_words and is_only_numbers(text[taken : spans[at][0]]):
            node, end = max(_opening(tokens, at), (node, end), key=lambda each: each[1])
        if node.role is None or node.role is Role.KEPT or _begins_a_brand(tokens, at, end):
            at += 1
            continue
        while link := max((_link_end(tokens, end, pack) for pack in node.packs), default=0):
            end = link
        has_name = has_name or node.role in _MARKERS or not is_only_numbers(text[taken : spans[at][0]])
        at, start, taken = end, spans[at][0], spans[end - 1][1]
        yield Wording(node.role, start, taken, node.packs)


@cache
def listed(role: Role, pack: int | None = None) -> frozenset[Phrase]:
    """By one pack, or by any."""
    lists = [each["wording"].get(role, "") for number, each in enumerate(packs()) if pack in (number, None)]
    return frozenset(map(_path, phrases_of(",".join(lists))))


def _longest(node: Node, tokens: Phrase, start: int) -> tuple[Node, int]:
    found, end = (node, start), start
    while end < len(tokens):
        if gap := node.next.get(_ANY_WORDS):
            node, end = gap, next((at for at in range(end, len(tokens)) if tokens[at] in gap.next), end)
        if tokens[end] in node.next:
            node = node.next[tokens[end]]
            found = (node, end + 1) if node.role else found
        elif tokens[end] not in _OPTIONAL or end == start:
            break
        end += 1
    return found


def _opening(tokens: Phrase, start: int) -> tuple[Node, int]:
    """Each bank also joins some words in its own way: BANK CREDIT, PAY CHAPS, TRANSFER INTO ACCOUNT."""
    opening = _trees().opening
    (node, end), at = _longest(opening, tokens, start), start
    while (word := tokens[at : at + 1]) in listed(Role.MANNER) or word in listed(Role.MOVEMENT):
        if _longest(opening, tokens, at)[0].role is Role.KEPT:
            break
        at += 1
        is_joined = word in listed(Role.MOVEMENT) and at > start + 1
        end = max(end, at if is_joined else 0, _phrase_end(tokens, at, listed(Role.DIRECTION)))
    if node.role or end == start:
        return node, end
    return Node(role=Role.DEBIT if "CREDIT" in tokens[start:end] else Role.TRANSFER), end


def _link_end(tokens: Phrase, start: int, pack: int) -> int:
    return _phrase_end(tokens, start, listed(Role.LINK, pack))


def _phrase_end(tokens: Phrase, start: int, phrases: frozenset[Phrase]) -> int:
    """Of the longest of them at `start`, or 0."""
    return next((end for end in range(start + 4, start, -1) if tokens[start:end] in phrases), 0)


def _begins_a_brand(tokens: Phrase, start: int, end: int) -> bool:
    """SO ENERGY is no standing order."""
    return any(
        name in brands()
        for name in list(accumulate(tokens[start : end + 2]))[end - start :]
        if tokens[end:-1]
    )


def _tokens(text: str) -> Phrase:
    """Words, a few marks, 0 for any number, and an empty one for the end."""
    return tuple("0" if token.isdigit() else token for token in _TOKEN.findall(text))


def _path(phrase: str) -> Phrase:
    before, gap, after = fold(phrase).partition(_ANY_WORDS)
    tokens = (*_tokens(before)[:-1], gap, *_tokens(after)) if gap else _tokens(before)
    return tokens if phrase.endswith("$") else tokens[:-1]


class Trees(NamedTuple):
    anywhere: Node
    opening: Node
    first_words: frozenset[str]


@cache
def _trees() -> Trees:
    anywhere, opening = Node(), Node()
    for number, pack in enumerate(packs()):
        for role, phrases in pack["wording"].items():
            for phrase in phrases_of(phrases) if role not in _DEPENDENT else []:
                node = opening if phrase.startswith("^") else anywhere
                for token in _path(phrase):
                    node = node.next[token]
                node.role, node.packs = Role(role), node.packs | {number}
    joined = (word for role in (Role.MANNER, Role.MOVEMENT) for word, *_ in listed(role))
    return Trees(anywhere, opening, frozenset([*anywhere.next, *opening.next, *joined]))
