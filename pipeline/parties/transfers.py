"""Recognise money that was moved to a person or another account, and not spent."""

from pipeline.core.category_names import Category
from pipeline.parties.lexicon import Hit, trade_words
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.people import person_length, surnames
from pipeline.parties.places import is_location
from pipeline.parties.spelling import word_set
from pipeline.parties.vocabulary import vocabulary
from pipeline.parties.wording import BY_CARD, Payee

_DIRECTIONS = word_set("TO FROM SO")  # SO is a standing order.


def find_person(payee: Payee, brand: Hit | None, hits: list[Hit]) -> list[str]:
    """The words of a person's name, if the payment went straight to one."""
    if payee.channel in BY_CARD or not vocabulary().companies.isdisjoint(payee.words[1:]):
        return []
    first = int(payee.words[0] in _DIRECTIONS or (payee.words[0] in vocabulary().honours and payee.is_sent))
    if brand and vocabulary().titles.issuperset(payee.words[brand.start : brand.end]):
        brand = None  # MS ANN LISTER is no M&S.
    if brand and all(len(word) == 1 for word in payee.words[: brand.end]):  # H M ALVAREZ is no H&M.
        brand = None if set(payee.words[brand.end : brand.end + 1]) & surnames() else brand
    if brand and (payee.channel == "debit" or (brand.start == first and brand.kind == "distinct")):
        return []
    words = payee.words[first : payee.name_end]
    length = person_length(words, expected=_is_sent(payee))
    if length == 2 and _names_a_trade(words[1]):  # ROWAN PLUMBING
        return []
    if not length or _is_sent(payee):
        return words[:length]

    after = [hit for hit in hits if hit.start >= length and hit.name != "rent"]
    if words[0] in vocabulary().titles and length > 2:
        return [] if any(hit.kind == "trade" for hit in after) else words[:length]
    # With nothing else to go on, the name must be all there is. A BUTCHER is a shop.
    alone = is_location([word for word in words[length:] if word != "RENT"])
    is_shop = brand or (len(words[0]) == 1 and any(hit.start < length for hit in hits))
    return words[:length] if alone and not is_shop else []


def is_moved(payee: Payee, name: list[str], brand: Hit | None, trade: Hit | None) -> bool:
    """Whether a payment went to a pot, a bank or an account with no sign of a business."""
    if _is_sent(payee) and name[-1] in vocabulary().pots:
        return True
    if payee.channel != "transfer" or (trade and (trade.kind == "trade" or trade.category is Category.BILLS)):
        return False
    if brand:
        return brand.category is Category.FINANCES
    return vocabulary().companies.isdisjoint(payee.words)


def _is_sent(payee: Payee) -> bool:
    return payee.is_sent or payee.words[0] in _DIRECTIONS


def _names_a_trade(word: str) -> bool:
    is_a_trade = any(hit.kind == "trade" for hit in trade_words().scan([word])) or kind_table().worded([word])
    return bool(is_a_trade) and word not in surnames() and word not in vocabulary().purposes
