"""Learn a bank's own wording from its feed, where no pack knows it: words that stand before many different names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from pipeline.core.category_names import Category
from pipeline.parties.fields import split_fields
from pipeline.parties.lexicon import brands, trade_words
from pipeline.parties.numbers import REFERENCE
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.people import given_names, surnames
from pipeline.parties.places import is_location
from pipeline.parties.spelling import digest, fold
from pipeline.parties.vocabulary import vocabulary
from pipeline.parties.wording import LONGEST

CLIENTS = 3  # Who have the word, unless the feed has fewer.
NAMES = 8  # That it stands before,
NAMES_OF_ONE_CLIENT = (
    3  # and so many for one client, since a firm can put each customer's name after its own.
)
# A word says that a card was used if one client has many names after it, often a known shop's, and seldom a payer's.
CARD_NAMES, CARD_SHOPS_SHARE, CARD_MONEY_IN_SHARE = 15, 0.25, 0.03

_WORD = re.compile(rf"\b(?:{REFERENCE})|([^\W\d_]{{2,}})")
_NO_SHOPS = {Category.BILLS, Category.FINANCES, Category.TRANSFER}


class Text(NamedTuple):
    client: int
    words: str  # Without its references.
    money_in: bool
    rows: int


class Use(NamedTuple):
    text: Text
    name: list[str]


def learn_boilerplate(texts: Iterable[Text]) -> dict[int, bool]:
    """As `split_fields` takes it."""
    named = [(text, _words_of_name(text)) for text in texts]
    clients, spellings, rows = defaultdict(set), defaultdict(set), Counter[tuple[int, str]]()
    for text, words in named:
        for word in words:
            clients[word].add(text.client)
            spellings[word].add(text.words)
            rows[text.client, word] += text.rows
    needed = min(CLIENTS, len({text.client for text, _ in named}))
    common = {
        word
        for word in clients
        if len(clients[word]) >= needed and len(spellings[word]) >= NAMES and not _is_known(word)
    }

    uses = defaultdict(list)
    for text, words in named:
        lead = list(takewhile(common.__contains__, words))
        name = words[len(lead) :]
        if lead and name and _is_a_name(name[0], rows[text.client, name[0]]):
            for word in set(lead):
                uses[word].append(Use(text, name))
    return {digest(word): _is_by_card(each) for word, each in uses.items() if _has_many_names(each)}


def _is_a_name(word: str, rows: int) -> bool:
    """A reference made of letters comes only once. A place or a trade only ends the name before it."""
    return (rows > 1 or _is_known(word)) and not is_location([word]) and not _is_a_trade(word)


def _has_many_names(uses: list[Use]) -> bool:
    return len({use.name[0] for use in uses}) >= NAMES and _most_of_one_client(uses) >= NAMES_OF_ONE_CLIENT


def _is_by_card(uses: list[Use]) -> bool:
    rows = sum(use.text.rows for use in uses)
    return (
        _most_of_one_client(uses) >= CARD_NAMES
        and sum(use.text.rows for use in uses if _is_a_shop(use.name)) >= CARD_SHOPS_SHARE * rows
        and sum(use.text.rows for use in uses if use.text.money_in) <= CARD_MONEY_IN_SHARE * rows
    )


def _most_of_one_client(uses: list[Use]) -> int:
    return max(Counter(client for client, _ in {(use.text.client, use.name[0]) for use in uses}).values())


def _words_of_name(text: Text) -> list[str]:
    fields = split_fields(fold(text.words[:LONGEST]), text.money_in)
    return list(filter(None, _WORD.findall(fields.name)))


def _is_known(word: str) -> bool:
    words, kinds = vocabulary(), kind_table()
    lists = (brands(), given_names(), surnames(), kinds.names, kinds.hints)
    return (
        is_location([word])
        or _is_a_trade(word)
        or any(word in each for each in (*lists, words.titles, words.particles, words.joiners))
    )


def _is_a_trade(word: str) -> bool:
    return word in trade_words() or word in kind_table().words


def _is_a_shop(name: list[str]) -> bool:
    return any(hit.start == 0 and hit.category not in _NO_SHOPS for hit in brands().scan(name))
