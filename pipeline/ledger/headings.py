"""What spending was for, in a manager's words: the kind of party where that says more than the category."""

import pandas as pd

from pipeline.core.category_names import CATEGORIES, Category
from pipeline.core.flows import PartyKind as Kind
from pipeline.parties.labels import BY_KIND

_BY_KIND: dict[str, str] = {kind: str(label.heading) for kind, label in BY_KIND.items() if label.heading}
HEADINGS = frozenset([*_BY_KIND.values(), *CATEGORIES])
# Headings that name a life event, and the plainer ones that a document for the client files them under.
DISCREET = {
    str(Kind.CARE): str(Category.PERSONAL_CARE),
    str(Kind.BABY): str(Category.FAMILY),
    str(Kind.FAMILY_LAW): _BY_KIND[Kind.PROFESSIONAL],
    str(Kind.FUNERAL): _BY_KIND[Kind.PROFESSIONAL],
}


def headings_of(transactions: pd.DataFrame) -> pd.Series:
    return transactions.kind.map(_BY_KIND).astype("str").fillna(transactions.category)
