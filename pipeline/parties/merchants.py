"""What one statement text says by itself: who was paid, and for what."""

import re
from typing import NamedTuple

from pipeline.core.category_names import Category
from pipeline.parties.brands import find_brand
from pipeline.parties.categorisation import UNKNOWN, Categorisation
from pipeline.parties.fields import NO_BOILERPLATE, Boilerplate
from pipeline.parties.identity import Party, find_party, party_called
from pipeline.parties.lexicon import Hit
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.people import person_length
from pipeline.parties.places import without_places
from pipeline.parties.trades import choose_trade, find_words
from pipeline.parties.transfers import find_person, is_moved
from pipeline.parties.vocabulary import vocabulary
from pipeline.parties.wording import CUTS, Payee, find_payee

CONFIDENCE = {
    "banking": 0.95,
    "distinct": 0.95,
    "leading": 0.9,
    "ordinary": 0.85,
    "trade": 0.9,
    "hint": 0.7,
    "ending": 0.7,
}
TRANSFER = Categorisation(Category.TRANSFER, 0.8, "words")
WEB_SHOP = Categorisation(Category.ONLINE_SHOP, 0.7, "words")


class Merchant(NamedTuple):
    key: str
    categorisation: Categorisation  # Never Income, which also depends on the money's direction.
    party: Party
    channel: str = ""
    says_income: bool = False
    income_if_in: bool = False  # A pension or interest, which can also be paid out.


def read_merchant(
    text: str, money_in: bool | None = None, boilerplate: Boilerplate = NO_BOILERPLATE
) -> Merchant:
    if not any(map(str.isalpha, text)):  # An account number, or nothing.
        found = TRANSFER if any(map(str.isdigit, text)) else UNKNOWN
        return Merchant(text.strip(), found, party_called(text.strip()))
    payee = find_payee(text, money_in, boilerplate)
    if _starts_with_a_code(payee):
        payee = find_payee(re.sub(payee.words[0], "TFR", text.upper(), count=1), money_in, boilerplate)
    if not payee.words:
        return Merchant(text.strip(), UNKNOWN, party_called(text.strip()))

    name = without_places(payee.words[: payee.name_end])
    hits = find_words(payee, name)
    if payee.maybe_cut:
        name = without_places(payee.words[: payee.name_end], maybe_cut=True)
    says_income = any(hit.category is Category.INCOME for hit in hits)
    hits = [hit for hit in hits if hit.category is not Category.INCOME]
    brand = None if payee.is_nameless else find_brand(payee, hits)
    person = [] if payee.is_nameless else find_person(payee, brand, hits)
    key, categorisation = _identify(payee, name, hits, brand, person)
    is_known = categorisation.source == "brand" or categorisation.category is Category.CASH
    party = find_party(payee, name, key if is_known else None, person, len(text) >= min(CUTS))
    if says_income or not key:  # TESCO SALARY must not follow a correction made to Tesco.
        key = " ".join(name).title()
    return Merchant(
        key,
        categorisation,
        party,
        "transfer" if payee.is_sent else payee.channel,
        says_income,
        not vocabulary().paying_in.isdisjoint(payee.words),
    )


def _starts_with_a_code(payee: Payee) -> bool:
    """BP and DR also stand for a bill payment and a debit. They do if a payee of another kind follows."""
    if payee.channel or len(payee.words) < 2 or payee.words[0] not in ("BP", "DR"):
        return False
    rest, table = payee.words[1:], kind_table()
    is_a_firm = (
        table.named(rest)[0]
        or table.worded(rest, [len(rest)])
        or not vocabulary().companies.isdisjoint(rest[2:])
    )
    if payee.words[0] == "DR":
        return bool(is_a_firm) or rest[0] == "X"  # A reference's stand-in.
    return bool(
        is_a_firm
        or person_length(rest, expected=False)
        or any(len(word) > 2 and word in vocabulary().purposes for word in rest[1:])
    )


def _identify(
    payee: Payee, name: list[str], hits: list[Hit], brand: Hit | None, person: list[str]
) -> tuple[str, Categorisation]:
    """The merchant's key, or "" if that is simply its name, and the categorisation."""
    banking = [hit for hit in hits if hit.kind == "banking" and not (brand and _within(hit, brand))]
    if banking:
        return "Cash" if banking[-1].category is Category.CASH else "", _categorisation(banking[-1])
    if person:
        rent = [hit for hit in hits if hit.name == "rent"]
        return " ".join(person).title(), _categorisation(rent[0]) if rent else TRANSFER
    trade = choose_trade(hits, payee)
    if is_moved(payee, name, brand, trade):
        return "", TRANSFER
    if brand:
        return brand.name, Categorisation(brand.category, CONFIDENCE[brand.kind], "brand")
    if trade:
        return "", _categorisation(trade)
    return "", WEB_SHOP if payee.channel == "online" and name[-1] in ("SHOP", "STORE") else UNKNOWN


def _within(inner: Hit, outer: Hit) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _categorisation(hit: Hit) -> Categorisation:
    return Categorisation(hit.category, CONFIDENCE[hit.kind], "words")
