"""Choose a party's kind from its words, its name, its category and how it was paid."""

from pipeline.core.category_names import Category
from pipeline.core.flows import PartyKind
from pipeline.parties.categorisation import Categorisation
from pipeline.parties.identity import Party
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.wording import BY_CARD

_BY_CATEGORY = {
    Category.GAMBLING: PartyKind.GAMBLING,
    Category.SHORT_TERM_CREDIT: PartyKind.SHORT_TERM_LENDER,
    Category.CASH: PartyKind.CASH,
}
# A shop's name can hold any word, but these say what was bought.
_AT_SHOPS_TOO = {PartyKind.GIFT_CARD, PartyKind.RETURNED, PartyKind.BABY, PartyKind.FUNERAL, PartyKind.CRYPTO}
# A reference to a person can say anything. These few are what people are regularly paid for.
_OF_PEOPLE = {
    PartyKind.PAY,
    PartyKind.STAFF,
    PartyKind.TRADE,
    PartyKind.RENT,
    PartyKind.FAMILY_LAW,
    PartyKind.FUNERAL,
    PartyKind.RETURNED,
    PartyKind.PROCEEDS,
}
_BILLS = {Category.BILLS, Category.FINANCES}
_NOT_SHOPS = {*_BILLS, Category.TRANSFER, Category.UNCATEGORISED, Category.OTHER, Category.INCOME}


def party_kind(party: Party, found: Categorisation, channel: str, mcc: int | None) -> PartyKind:
    table = kind_table()
    if found.category in _BY_CATEGORY and not party.named:
        return _BY_CATEGORY[found.category]
    is_shop = found.category not in _NOT_SHOPS
    is_at_a_till = (
        mcc is not None
        or channel in BY_CARD
        or (is_shop and found.source in ("brand", "file") and channel != "transfer")
    )
    worded = [kind for kind in party.worded if not (is_shop and is_at_a_till) or kind in _AT_SHOPS_TOO]
    if party.is_person:
        worded = [kind for kind in worded if kind in _OF_PEOPLE]
    if kinds := [*worded, *filter(None, [party.named])]:
        return min(kinds, key=table.precedence.index)
    if mcc in table.codes:
        return table.codes[mcc]
    if party.is_person and not is_at_a_till and channel != "refund":
        return PartyKind.PERSON
    # THE POT STILL and CURRENT ENERGY are nobody's account.
    names_a_trade = found.source in ("words", "brand") and (is_shop or found.category is Category.BILLS)
    if party.hinted and not (is_at_a_till or names_a_trade):
        return min(party.hinted, key=table.precedence.index)
    if found.category in _BILLS and (found.source != "model" or channel == "debit"):
        return PartyKind.BILL
    if is_at_a_till or channel == "refund" or (is_shop and channel != "transfer" and found.source != "model"):
        return PartyKind.SHOP
    return PartyKind.BILL if channel == "debit" else PartyKind.BUSINESS
