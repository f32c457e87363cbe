"""A product's answer for one client, or for all."""

from collections.abc import Callable

import pandas as pd

from pipeline.errors import InputError
from pipeline.products import Answer, Product, check_product
from pipeline.status import Shortfall
from pipeline.store.catalogue import catalogue
from pipeline.store.view import RunView

Money = Callable[[float], str]


def find_product(view: RunView, entry_id: int | None) -> Product:
    with view.store.transaction() as session:
        product = catalogue(session, view.book.id).get(entry_id or 0)
    if product is None:
        raise InputError("This product has been changed or retired. Reload the page.")
    return product


def answers(view: RunView, product: Product, money: Money, key: int | None = None) -> pd.DataFrame:
    """By key: answer, reasons, client_id, name, label and manager. The most cautious answers come first."""

    def rows(table: str, condition: str = "true") -> pd.DataFrame:
        return view.query(f"FROM {table} WHERE {condition} AND client = coalesce($key, client)", key=key)

    people = rows("people SEMI JOIN features USING (client)").sort_values("searchable").set_index("client")
    if view.summary.spending:
        shortfalls = rows("clients").set_index("client").shortfall.astype("str")
        shortfalls = shortfalls.reindex(people.index, fill_value=Shortfall.NO_TRANSACTIONS.value)
        found = check_product(product, shortfalls, rows("scores", "above_threshold"), rows("concerns"), money)
    else:
        reasons = [[Shortfall.NO_TRANSACTIONS.value]] * len(people)
        found = pd.DataFrame(
            {"answer": Answer.NOT_ENOUGH_INFORMATION.value, "reasons": reasons}, people.index
        )
    caution = {answer: rank for rank, answer in enumerate(Answer)}
    return found.join(people).sort_values("answer", key=lambda answer: answer.map(caution), kind="stable")
