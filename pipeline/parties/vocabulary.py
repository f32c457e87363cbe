"""Single words that stand in or around a name, from the packs' [vocabulary]."""

from functools import cache
from typing import NamedTuple

from pipeline.parties.spelling import fold
from pipeline.parties.tables import packs, phrases_of


class Vocabulary(NamedTuple):
    titles: frozenset[str]
    honours: frozenset[str]  # Titles that shops borrow too.
    relatives: frozenset[str]
    particles: frozenset[str]  # Of surnames.
    companies: frozenset[str]
    pots: frozenset[str]  # What people call an account that they save in.
    purposes: frozenset[str]  # What payers write as a reference. Some banks put it before the name.
    banks: frozenset[str]  # Which people write beside their own name.
    before_names: frozenset[str]
    after_names: frozenset[str]
    after_brands: frozenset[str]
    nameless: frozenset[str]  # A name of only these is none.
    streets: frozenset[str]
    endings: frozenset[str]  # Company forms, countries and states.
    joiners: frozenset[str]  # A place after one is part of the name: UNIVERSITY OF LEEDS.
    paying_in: frozenset[str]  # Income when they come in, though they can also be paid out.
    private: frozenset[str]  # They tell of health, belief or private life, whatever the payee's label.


@cache
def vocabulary() -> Vocabulary:
    lists = [pack.get("vocabulary", {}) for pack in packs()]
    return Vocabulary(
        *(
            frozenset(fold(word) for each in lists for word in phrases_of(each.get(name, "")))
            for name in Vocabulary._fields
        )
    )
