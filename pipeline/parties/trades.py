"""Read a payee's trade from general words."""

from pipeline.core.category_names import Category
from pipeline.parties.categorisation import COSTLY
from pipeline.parties.lexicon import Hit, trade_words
from pipeline.parties.places import is_location, without_places
from pipeline.parties.spelling import word_set
from pipeline.parties.vocabulary import vocabulary
from pipeline.parties.wording import Payee

_SHOPS = word_set("SHOP STORE STORES CENTRE CENTER COMPANY SERVICES SUPPLIES BILL PAYMENT")
# Hints that sit naturally beside a bet or a loan: LOTTERY TICKETS, CASH PAWN.
_AT_HOME_WITH_COSTLY = {
    Category.ENTERTAINMENT,
    Category.SPORTS_SHOP,
    Category.FINANCES,
    Category.CASH,
    Category.TRANSFER,
}
# Words that other businesses borrow for their names.
_BORROWED = word_set("casino bingo lotto pawn bookie bets slots poker")
_SHORTEST_BEGINNING = 4  # Letters of a cut-off word.


def find_words(payee: Payee, name: list[str]) -> list[Hit]:
    """The general words in a payee's `name` and after it, without those that are part of an address: SCHOOL LANE."""
    hits = trade_words().scan(name)
    if payee.maybe_cut and len(name) == payee.name_end and not (hits and hits[-1].end == len(name)):
        hits += _completed(name)
    hits = [hit for hit in hits if _counts(hit, name)]
    if payee.name_end < len(payee.words):
        words = without_places(payee.words)
        later = [hit for hit in trade_words().scan(words) if hit.end > payee.name_end]
        hits += [hit for hit in later if _counts(hit, words)]
    return hits


def _completed(name: list[str]) -> list[Hit]:
    """The trade that a cut-off last word begins: RESTAU."""
    entry = trade_words().complete(name[-1]) if len(name[-1]) >= _SHORTEST_BEGINNING else None
    if entry and entry.kind == "trade" and " " not in entry.name and entry.category not in COSTLY:
        return [Hit(len(name) - 1, len(name), "hint", entry.category, entry.name)]
    return []


def _counts(hit: Hit, words: list[str]) -> bool:
    if hit.kind == "ending":
        return _SHOPS.issuperset(words[hit.end :])
    return hit.category is not Category.UNCATEGORISED and not _is_street(hit, words)


def _is_street(hit: Hit, words: list[str]) -> bool:
    following = words[hit.end : hit.end + 2]
    if following[:1] == ["ST"]:  # Unless it is a saint, as in CAFE ST ALBANS.
        return len(following) == 1 or hit.category in COSTLY
    return bool(following) and following[0] in vocabulary().streets


def choose_trade(hits: list[Hit], payee: Payee) -> Hit | None:
    """The last trade in the name, or else its last hint. In the address or reference, only a trade counts."""
    named = [hit for hit in hits if hit.start < payee.name_end]
    plain = [hit for hit in named if hit.category not in COSTLY]
    trades = [hit for hit in plain if hit.kind == "trade"]
    later = [hit for hit in hits[len(named) :] if hit.kind == "trade" and hit.category not in COSTLY]
    costly = []
    if payee.channel != "stall" and all(hit.category in _AT_HOME_WITH_COSTLY for hit in plain):
        costly = [hit for hit in named if hit.category in COSTLY and _trade_applies(hit, payee)]
    candidates = trades or costly or plain or later
    return candidates[-1] if candidates else None


def _trade_applies(hit: Hit, payee: Payee) -> bool:
    """True of RIVERSIDE CASINO LEEDS, but not of the supermarket CASINO LYON."""
    if hit.name not in _BORROWED:
        return True
    if payee.words[: hit.start] in ([], ["THE"]):
        return len(payee.words) == 1 and not payee.channel
    return is_location(payee.words[hit.end : payee.name_end])
