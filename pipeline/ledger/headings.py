"""What spending was for, in a manager's words: the kind of party where that says more than the category."""

import re
from collections.abc import Sequence
from statistics import mode

import pandas as pd

from pipeline.core.category_names import CATEGORIES, Category
from pipeline.core.flows import PartyKind as Kind
from pipeline.ledger.regular import Regular
from pipeline.parties.labels import BY_KIND
from pipeline.parties.spelling import fold
from pipeline.parties.vocabulary import vocabulary

_BY_KIND: dict[str, str] = {kind: str(label.heading) for kind, label in BY_KIND.items() if label.heading}
HEADINGS = frozenset([*_BY_KIND.values(), *CATEGORIES])

# Each plain heading of a document for the client, and the kinds of party and the categories that it takes in.
_PLAIN: dict[str, list[str]] = {
    Category.PERSONAL_CARE: [Kind.CARE, Category.PERSONAL_CARE],  # Health.
    _BY_KIND[Kind.PROFESSIONAL]: [Kind.PROFESSIONAL, Kind.FAMILY_LAW, Kind.FUNERAL],  # The law, and a death.
    _BY_KIND[Kind.CHARITY]: [Kind.CHARITY],  # Religion, politics and other causes.
    Category.OTHER: [
        *(Kind.DEBT_COLLECTOR, Kind.SHORT_TERM_LENDER, Kind.BANK_CHARGE, Category.SHORT_TERM_CREDIT),  # Debt.
        *(Kind.GAMBLING, Kind.TRADING, Category.GAMBLING),  # Betting.
        Kind.BABY,
    ],
    # A payee whose trade is unknown could be any of those.
    Category.UNCATEGORISED: [],
    Category.TRANSFER: [],
}
_FILED_UNDER = {str(label): str(heading) for heading, labels in _PLAIN.items() for label in labels}
WITHHELD = frozenset(map(str, _PLAIN))  # Under these, no payee is named and no change is remarked on.


def headings_of(transactions: pd.DataFrame, regular: Sequence[Regular] = ()) -> pd.Series:
    """A stream has one heading, though its text can change or be cut."""
    by_kind = _one_heading_per_stream(transactions.kind.map(_BY_KIND), regular)
    return by_kind.fillna(_one_heading_per_stream(transactions.category, regular))


def discreet_headings(transactions: pd.DataFrame, regular: Sequence[Regular]) -> pd.Series:
    """For a document that is handed to the client, and that others may see."""
    plain = transactions.kind.map(_FILED_UNDER).astype("str").fillna(transactions.category.map(_FILED_UNDER))
    wording = transactions.party.fillna("") + " " + transactions.text.fillna("")
    is_private = wording.isin([each for each in wording.unique() if _is_private(each)])
    # A label can hide it: a health insurer's is Finances, like any insurer's.
    plain = plain.mask(plain.isna() & is_private, str(Category.OTHER))
    return _one_heading_per_stream(plain, regular).fillna(headings_of(transactions, regular))


def _is_private(wording: str) -> bool:
    return not vocabulary().private.isdisjoint(re.findall(r"\w+", fold(wording)))


def _one_heading_per_stream(headings: pd.Series, regular: Sequence[Regular]) -> pd.Series:
    """Each stream's commonest heading goes on all its rows, even those that have none."""
    spread = headings.to_numpy(object, copy=True)
    for each in regular:
        if known := [heading for heading in spread[each.rows] if isinstance(heading, str)]:
            spread[each.rows] = mode(known)
    return pd.Series(spread, headings.index, dtype="str")
