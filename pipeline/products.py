"""Check a product against a client's concerns and habits. It never says "suitable": a person decides."""

from collections.abc import Callable
from enum import StrEnum

import numpy as np
import pandas as pd
from pydantic import BaseModel

from pipeline.categories.names import Category
from pipeline.concerns.model import Kind
from pipeline.concerns.wording import describe_concern
from pipeline.continuity import OPEN
from pipeline.status import Status


class Product(BaseModel, frozen=True):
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


def check_product(
    product: Product,
    shortfalls: pd.Series,
    scores: pd.DataFrame,
    concerns: pd.DataFrame,
    money: Callable[[float], str],
) -> pd.DataFrame:
    """An `answer` and its `reasons` for each client in `shortfalls`, which is missing where there is none."""
    linked = concerns[
        (concerns.state == OPEN)
        & (concerns.category.isin(product.categories) | concerns.kind.isin(product.kinds))
    ]
    habits = scores[(scores.status == Status.HABIT) & scores.category.isin(product.categories)]
    reasons: dict[int, list[str]] = {client: [] for client in shortfalls.index}
    for concern in linked.itertuples():
        reasons[concern.client].append(describe_concern(concern, money))
    for habit in habits.itertuples():
        reasons[habit.client].append(
            f"{habit.category} is a habit: {money(habit.spend)} in {habit.payments:,} payments over 40 weeks"
        )
    for client, shortfall in shortfalls.dropna().items():
        reasons[client].append(shortfall)

    clients = shortfalls.index
    answers = np.select(
        [clients.isin(linked.client), clients.isin(habits.client), shortfalls.notna()],
        list(Answer)[:3],
        Answer.NO_CONCERN_FOUND,
    )
    nothing = [f"No concern or habit linked to it: {', '.join([*product.categories, *product.kinds])}"]
    return pd.DataFrame(
        {"answer": answers, "reasons": [found or nothing for found in reasons.values()]}, clients
    )
