"""Check a product against a client's concerns and habits. It never says "suitable": a person decides."""

import secrets
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from pipeline.concerns.checks import describe_checks
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.model import Family, Kind
from pipeline.concerns.status import Status
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.core.category_names import Category
from pipeline.core.window import WEEKS

_ID_BYTES = 6
# A product that is linked to one sign is linked to its like.
_STRAINED = (Family.STRAIN, Family.BEYOND_MEANS)
_FAMILIES = {
    Category.GAMBLING: (Family.CHASING,),
    Category.SHORT_TERM_CREDIT: _STRAINED,
    Kind.CREDIT: _STRAINED,
}
_ALWAYS_DISCUSSED = (Family.TO_SOMEONE, *_STRAINED)


class Product(BaseModel, frozen=True):
    id: str = Field(default_factory=lambda: secrets.token_hex(_ID_BYTES))  # It lasts through edits.
    name: str
    categories: tuple[Category, ...] = ()
    kinds: tuple[Kind, ...] = ()  # These concerns count in any category.


class Answer(StrEnum):
    """Most cautious first."""

    DO_NOT_PROMOTE = "Do not promote"
    DISCUSS_FIRST = "Discuss first"
    NOT_ENOUGH_INFORMATION = "Not enough information"
    NO_CONCERN_FOUND = "No concern found"


class Choice(StrEnum):
    OFFERED = "Offered"
    WITHHELD = "Withheld"
    DEFERRED = "Deferred"


STARTING_CATALOGUE = (
    Product(
        name="Credit line", categories=(Category.GAMBLING, Category.SHORT_TERM_CREDIT), kinds=(Kind.PAY_DAY,)
    ),
    Product(name="Dining cashback card", categories=(Category.RESTAURANT, Category.TAKEAWAY)),
    Product(name="Leveraged trading account", categories=(Category.GAMBLING,), kinds=(Kind.CREDIT,)),
    Product(name="Shopping rewards card", categories=(Category.ONLINE_SHOP, Category.CLOTHING_SHOP)),
)


def goes_against(choice: Choice, answer: Answer) -> bool:
    nothing_found = answer == Answer.NO_CONCERN_FOUND
    return choice == (Choice.WITHHELD if nothing_found else Choice.OFFERED)


class Evidence(NamedTuple):
    clients: pd.DataFrame  # shortfall and gaps by client, for all who are to be checked.
    scores: pd.DataFrame
    concerns: pd.DataFrame

    def linked_to(self, product: Product) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        """The open concerns that bear on it, the other open ones that bear on any product, and the habits."""
        concerns, scores = self.concerns[self.concerns.state == OPEN], self.scores
        families = [
            family
            for link, own in _FAMILIES.items()
            if link in (*product.categories, *product.kinds)
            for family in own
        ]
        is_linked = (
            concerns.category.isin(product.categories)
            | concerns.kind.isin(product.kinds)
            | concerns.family.isin(families)
        )
        return (
            concerns[is_linked],
            concerns[~is_linked & concerns.family.isin(_ALWAYS_DISCUSSED)],
            scores[(scores.status == Status.HABIT) & scores.category.isin(product.categories)],
        )


def product_answers(product: Product, evidence: Evidence) -> pd.Series:
    clients = evidence.clients.index
    linked, others, habits = (clients.isin(rows.client) for rows in evidence.linked_to(product))
    found = [linked, others | habits, evidence.clients.shortfall.notna()]
    return pd.Series(
        pd.array(list(map(str, Answer)), "str").take(np.select(found, range(len(found)), len(found))), clients
    )


def check_product(product: Product, evidence: Evidence, currency: str | None) -> pd.DataFrame:
    """An `answer` and its `reasons` for each client."""
    *concerns, habits = evidence.linked_to(product)
    reasons: dict[int, list[str]] = {client: [] for client in evidence.clients.index}
    for concern in pd.concat(concerns).itertuples():
        reasons[concern.client].append(describe_concern(concern))
    for habit in habits.itertuples():
        reasons[habit.client].append(
            f"{habit.category} is a habit: {formats.money(habit.spend, currency)} "
            f"in {habit.payments:,} payments over {WEEKS} weeks"
        )
    for client, shortfall in evidence.clients.shortfall.dropna().items():
        reasons[client].append(shortfall)
    nothing = f"No concern or habit linked to it: {', '.join([*product.categories, *product.kinds])}"
    answers = product_answers(product, evidence).to_frame("answer")
    return answers.assign(
        reasons=[
            found or [nothing, *describe_checks(gaps)]
            for found, gaps in zip(reasons.values(), evidence.clients.gaps, strict=True)
        ]
    )
