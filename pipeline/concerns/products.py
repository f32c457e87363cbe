"""Check a product against a client's concerns and habits. It never says "suitable": a person decides."""

import secrets
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from pipeline.concerns.checks import NO_STATEMENTS, describe_checks
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.limits import PortfolioLimits
from pipeline.concerns.model import PORTFOLIO_KINDS, Family, Kind
from pipeline.concerns.portfolio.risk_classes import highest_class
from pipeline.concerns.status import Status, portfolio_shortfalls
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
# Where a custodian's files show the same story, it has another name.
_IN_A_PORTFOLIO = {
    Kind.BEYOND_MEANS: Kind.DRAWN_DOWN,
    Kind.DRAWN_DOWN: Kind.BEYOND_MEANS,
    Kind.SENT_ON: Kind.SOLD_AND_SENT,
    Kind.NEW_PAYEE: Kind.SOLD_AND_SENT,
}
_ALWAYS_DISCUSSED = (Family.TO_SOMEONE, *_STRAINED)


class Product(BaseModel, frozen=True):
    id: str = Field(default_factory=lambda: secrets.token_hex(_ID_BYTES))  # It lasts through edits.
    name: str
    categories: tuple[Category, ...] = ()
    kinds: tuple[Kind, ...] = ()  # These concerns count in any category.
    risk_class: int | None = Field(None, ge=1, le=7)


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
    # shortfall, gaps, has_portfolio and risk_profile by client, for all who are to be checked.
    clients: pd.DataFrame
    scores: pd.DataFrame
    concerns: pd.DataFrame
    limits: PortfolioLimits = PortfolioLimits()

    def classes_below(self, product: Product) -> pd.Series:
        """The highest risk class that suits each of the clients for whom the product's is too high."""
        profiles = self.clients.risk_profile.dropna()
        classes = profiles.map({each: highest_class(each, self.limits) for each in profiles.unique()})
        return classes[classes < (product.risk_class or 0)]

    def unknowns(self, product: Product) -> pd.Series:
        """Why nothing can be ruled out, for the clients of whom that is so."""
        clients, why = self.clients, self.clients.shortfall
        if product.categories or set(product.kinds).difference(PORTFOLIO_KINDS):
            why = why.mask(clients.gaps.str.contains(NO_STATEMENTS), "There are no bank statements")
        if set(product.kinds).intersection(PORTFOLIO_KINDS):
            why = why.fillna(
                portfolio_shortfalls(clients.gaps).where(clients.has_portfolio, "There is no portfolio")
            )
        if product.risk_class or Kind.ABOVE_PROFILE in product.kinds:
            why = why.mask(why.isna() & clients.risk_profile.isna(), "There is no risk profile")
        return why.dropna()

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
            | concerns.kind.isin([_IN_A_PORTFOLIO[kind] for kind in product.kinds if kind in _IN_A_PORTFOLIO])
            | concerns.family.isin(families)
        )
        bears_on_any = concerns.family.isin(_ALWAYS_DISCUSSED) | concerns.kind.isin(PORTFOLIO_KINDS)
        return (
            concerns[is_linked],
            concerns[~is_linked & bears_on_any],
            scores[(scores.status == Status.HABIT) & scores.category.isin(product.categories)],
        )


def product_answers(product: Product, evidence: Evidence) -> pd.Series:
    clients = evidence.clients.index
    linked, others, habits = (clients.isin(rows.client) for rows in evidence.linked_to(product))
    is_too_risky = clients.isin(evidence.classes_below(product).index)
    found = [linked, others | habits | is_too_risky, clients.isin(evidence.unknowns(product).index)]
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
            f"in {formats.digits(habit.payments)} payments over {WEEKS} weeks"
        )
    for client, highest in evidence.classes_below(product).items():
        reasons[client].append(
            f"Its risk class is {product.risk_class}, and the risk profile allows {highest}"
        )
    for client, unknown in evidence.unknowns(product).items():
        reasons[client].append(unknown)
    nothing = []
    if links := [*product.categories, *product.kinds]:
        nothing.append(f"No concern or habit linked to it: {', '.join(links)}")
    if product.risk_class:
        nothing.append(f"Its risk class of {product.risk_class} is within the risk profile")
    answers = product_answers(product, evidence).to_frame("answer")
    return answers.assign(
        reasons=[
            found or [*nothing, *describe_checks(client.gaps, client.has_portfolio)]
            for found, client in zip(reasons.values(), evidence.clients.itertuples(), strict=True)
        ]
    )
