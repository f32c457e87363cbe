"""Weigh what is known about each payment, in order of trust."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa

from pipeline.core.category_names import Category
from pipeline.core.flows import PartyKind
from pipeline.parties.bank_categories import NO_SUGGESTION, Suggestion, suggest_category
from pipeline.parties.categorisation import COSTLY, UNKNOWN, Categorisation
from pipeline.parties.cleaning import without_references
from pipeline.parties.codes import Code, codes
from pipeline.parties.fields import NO_BOILERPLATE, Boilerplate
from pipeline.parties.identity import party_called
from pipeline.parties.kind_choice import party_kind
from pipeline.parties.labels import BY_KIND
from pipeline.parties.merchants import Merchant, read_merchant
from pipeline.parties.model import guess
from pipeline.parties.wording import BY_CARD

_COLUMNS = {
    "merchant_key": "str",
    "category": "str",
    "confidence": "float64",
    "source": "str",
    "party_name": "str",
    "party_id": "int64",
    "party_kind": "str",
    "as_written": "str",
}
_VAGUE = (PartyKind.BUSINESS, PartyKind.BILL, PartyKind.SHOP)
_SELDOM_REFUND = {Category.FINANCES, Category.EDUCATION, Category.OTHER, Category.UNCATEGORISED}


Statement = tuple[str | None, bool | None]  # A text, and whether money came in.


def categorise(
    texts: pd.DataFrame, mappings: Mapping[str, Category] = {}, boilerplate: Boilerplate = NO_BOILERPLATE
) -> pd.DataFrame:
    """The category and the party of each row of `texts`, on the same index.

    `texts` has a merchant column, and may have file_category, mcc and money_in. `mappings` are keyed by the
    file's category name.
    """
    given = [None if text is None else str(text) for text in _column(texts, "merchant")]
    statements = without_references(pa.array(given, pa.string())).to_pylist()
    names = _column(texts, "file_category")
    directions = _column(texts, "money_in")
    merchants = _read_merchants(dict.fromkeys(zip(statements, directions, strict=True)), boilerplate)
    suggestions = {name: _suggest(name, mappings) for name in set(names)}
    rows = []
    for text, name, mcc, money_in in zip(statements, names, _column(texts, "mcc"), directions, strict=True):
        merchant, mcc = merchants[text, money_in], None if mcc is None else int(mcc)
        code = None if mcc is None else codes().get(mcc)
        found = _decide(merchant, suggestions[name], code, money_in)
        kind = party_kind(merchant.party, found, merchant.channel, mcc)
        if kind in _VAGUE and mappings.get(name) == Category.TRANSFER:  # The firm has said so itself.
            kind = PartyKind.OWN_ACCOUNT
        party = merchant.party if text else party_called(name or "")
        rows.append(
            (
                merchant.key,
                *_with_category_of_kind(found, kind),
                party.name,
                party.id,
                kind,
                party.as_written if mcc is None else "",
            )
        )
    return pd.DataFrame(rows, index=texts.index, columns=list(_COLUMNS)).astype(_COLUMNS)


def _with_category_of_kind(found: Categorisation, kind: PartyKind) -> Categorisation:
    """A broker is no supermarket, whatever its name resembles."""
    label = BY_KIND[kind]
    is_firm = found.source in ("file", "mcc") or found.category in (
        label.category,
        Category.INCOME,
    )
    is_replaced = (label.sets_category or found is UNKNOWN) and not is_firm
    return Categorisation(label.category, 0.85, "words") if is_replaced else found


def _column(texts: pd.DataFrame, name: str) -> list[Any]:
    if name not in texts:
        return [None] * len(texts)
    return texts[name].astype(object).where(texts[name].notna(), None).tolist()


def _suggest(name: str | None, mappings: Mapping[str, Category]) -> Suggestion:
    if name is None or mappings.get(name) == Category.UNCATEGORISED:
        return NO_SUGGESTION
    return Suggestion(Category(mappings[name]), True) if name in mappings else suggest_category(name)


def _read_merchants(statements: Iterable[Statement], boilerplate: Boilerplate) -> dict[Statement, Merchant]:
    """Each distinct text is read once. The model then guesses, in one batch, at those still unknown."""
    merchants = {
        (text, money_in): read_merchant(text or "", money_in, boilerplate) for text, money_in in statements
    }
    unknown = [text for text, merchant in merchants.items() if merchant.categorisation is UNKNOWN]
    for text, categorisation in zip(unknown, guess([merchants[text].key for text in unknown]), strict=True):
        merchants[text] = merchants[text]._replace(categorisation=categorisation)
    return merchants


def _decide(
    merchant: Merchant,
    named: Suggestion,
    code: Code | None,
    money_in: bool | None,
) -> Categorisation:
    """The most trusted categorisation that fits the money's direction, which may be unknown."""
    fitting = (
        each
        for each in _evidence(merchant, named, code)
        if not (each.category == Category.INCOME and money_in is False)
    )
    found = next(fitting, UNKNOWN)
    return _as_money_in(found, merchant, code) if money_in else found


def _evidence(merchant: Merchant, named: Suggestion, code: Code | None) -> Iterable[Categorisation]:
    # Banks file bets under Entertainment or Leisure.
    is_bet = Category.GAMBLING in (
        code and code.category,
        merchant.categorisation.source == "brand" and merchant.categorisation.category,
    )
    if named.category and named.clear and (named.category is Category.GAMBLING or not is_bet):
        yield Categorisation(named.category, 0.95, "file")
    # A code comes from a till, where a person's name is a shop's.
    if code and (
        merchant.party.is_person
        or merchant.categorisation.category not in code.also
        or merchant.categorisation.category is code.category
    ):
        yield Categorisation(code.category, 0.9, "mcc")
    if merchant.says_income:
        yield Categorisation(Category.INCOME, 0.9, "words")
    if merchant.categorisation is not UNKNOWN:
        yield merchant.categorisation
    if code:
        yield Categorisation(code.category, 0.6, "mcc")
    if named.category:
        yield Categorisation(named.category, 0.5, "file")


def _as_money_in(categorisation: Categorisation, merchant: Merchant, code: Code | None) -> Categorisation:
    """Money back from a shop is a refund. From anyone else, it is income unless it was only moved."""
    if categorisation.category is Category.CASH:
        return categorisation._replace(category=Category.TRANSFER)
    if categorisation.category == Category.INCOME or code or merchant.channel in ("refund", *BY_CARD):
        return categorisation
    if merchant.says_income or (merchant.income_if_in and categorisation.source != "file"):
        return Categorisation(Category.INCOME, 0.9, "words")
    if categorisation.category in {Category.TRANSFER, *COSTLY} or categorisation.source == "file":
        return categorisation
    # Shops refund to the card, so a bank credit from one is pay.
    if (
        categorisation.category in _SELDOM_REFUND
        or categorisation.source == "model"
        or merchant.channel == "debit"
    ):
        return Categorisation(Category.INCOME, 0.5, "words")
    return categorisation
