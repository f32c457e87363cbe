"""Learn a bank's own wording from its feed, where no pack knows it: openings that stand before many different names."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pipeline.core.category_names import Category
from pipeline.parties.fields import openings_of, split_fields
from pipeline.parties.lexicon import brands, trade_words
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.people import given_names, surnames
from pipeline.parties.places import is_location
from pipeline.parties.spelling import digest, fold, split_words
from pipeline.parties.vocabulary import vocabulary
from pipeline.parties.wording import LONGEST

CLIENTS = 3  # Who must have an opening, unless the feed has fewer.
NAMES = 8  # That an opening must stand before.
NAMES_OF_ONE_CLIENT = 3  # The same for one client, since a firm can put each customer's name after its own.
WORDING_LETTER_SHARE = 0.5  # A letter that follows wording less often than this is a name's initial.
# A card was used if one client has many names after the opening, often a known shop's, and seldom a payer's.
CARD_NAMES, CARD_SHOPS_SHARE, CARD_MONEY_IN_SHARE = 15, 0.25, 0.03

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
    uses, rows, clients = defaultdict(list), Counter[tuple[int, str]](), set()
    for text in texts:
        clients.add(text.client)
        name = split_fields(fold(text.words[:LONGEST]), text.money_in).name
        if name and not _begins_a_name(split_words(name)):
            for words, rest in openings_of(name):
                if following := [word for word in split_words(rest) if len(word) > 1][:2]:
                    uses[words].append(Use(text, following))
                    rows[text.client, following[0]] += text.rows

    learned = {}
    for words, every in uses.items():
        before, _, last = words.rpartition(" ")
        is_an_initial = len(last) == 1 and len(every) < WORDING_LETTER_SHARE * len(uses.get(before, every))
        if len(every) < NAMES or _is_known(words) or is_an_initial:
            continue
        each = [use for use in every if _is_a_name(use.name[0], rows[use.text.client, use.name[0]])]
        if len({use.text.client for use in each}) >= min(CLIENTS, len(clients)) and _has_many_names(each):
            learned[digest(words)] = _is_by_card(each)
    return learned


def _begins_a_name(words: list[str]) -> bool:
    is_a_brand = any(hit.start == 0 for hit in brands().scan(words))
    return is_a_brand or bool(kind_table().named(words)[0]) or not given_names().isdisjoint(words[:1])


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


def _is_known(word: str) -> bool:
    words, kinds = vocabulary(), kind_table()
    lists = (brands(), given_names(), surnames(), kinds.names, kinds.hints)
    return (
        len(word) == 1
        or is_location([word])
        or _is_a_trade(word)
        or any(word in each for each in (*lists, words.titles, words.honours, words.particles, words.joiners))
    )


def _is_a_trade(word: str) -> bool:
    return word in trade_words() or word in kind_table().words


def _is_a_shop(name: list[str]) -> bool:
    return any(hit.start == 0 and hit.category not in _NO_SHOPS for hit in brands().scan(name))
