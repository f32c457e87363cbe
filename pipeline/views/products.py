"""A product's answer for some clients, or for all."""

import pandas as pd

from pipeline.concerns.products import Answer, Evidence, Product, check_product, product_answers
from pipeline.concerns.status import Shortfall, Status
from pipeline.core.errors import InputError
from pipeline.store.catalogue import catalogue
from pipeline.views.per_run import per_run
from pipeline.views.roster import roster_rows
from pipeline.views.run_view import RunView


def products_of(view: RunView) -> dict[int, Product]:
    with view.store.transaction() as session:
        products = catalogue(session, view.book.id)
    return {entry: view.mask.product(each) for entry, each in products.items()}


def find_product(view: RunView, entry_id: int | None) -> Product:
    product = products_of(view).get(entry_id or 0)
    if product is None:
        raise InputError("This product has been changed or retired. Reload the page.")
    return product


def evidence(view: RunView, keys: list[int] | None = None) -> Evidence:
    """On these clients, or on everyone in the run, in order of name."""
    among = "true" if keys is None else f"client IN ({', '.join(f'{key:d}' for key in keys) or 'NULL'})"
    roster = f"FROM roster SEMI JOIN features USING (client) WHERE {among}"
    clients = view.query(
        f"SELECT client, client IN (SELECT client FROM portfolios) AS has_portfolio {roster} ORDER BY by_name"
    ).set_index("client")
    # A run from before there were risk profiles has no such column.
    profiles = (
        view.query(f"FROM profiles WHERE {among}").set_index("client").reindex(columns=["risk_profile"])
    )
    clients, limits = clients.join(profiles), view.summary.policy.portfolios
    if not view.summary.spending:
        nothing = pd.DataFrame(columns=["client", "category", "status", "kind", "family", "state"])
        return Evidence(
            clients.assign(shortfall=Shortfall.NO_TRANSACTIONS.value, gaps=""), nothing, nothing, limits
        )
    assessed = view.query(f"SELECT client, shortfall, gaps FROM clients WHERE {among}").set_index("client")
    return Evidence(
        clients.join(
            assessed.astype("str").reindex(clients.index, fill_value=Shortfall.NO_TRANSACTIONS.value)
        ),
        view.query(
            f"SELECT client, category, payments, spend, status FROM scores WHERE {among} AND status = $habit",
            habit=Status.HABIT.value,
        ),
        view.query(f"FROM concerns WHERE {among}"),
        limits,
    )


_evidence_on_everyone = per_run(evidence)


def book_answers(view: RunView, product: Product) -> pd.Series:
    """By key, the most cautious first."""
    found = product_answers(product, _evidence_on_everyone(view))
    return pd.concat([found[found == answer] for answer in Answer])


def answers(view: RunView, product: Product, keys: list[int] | None = None) -> pd.DataFrame:
    """By key: answer, reasons, client_id, name, label and manager. The most cautious answers come first."""
    found = check_product(product, evidence(view, keys), view.book.currency)
    roster = roster_rows(view.roster, found.index).to_pandas()
    return pd.concat([found[found.answer == answer] for answer in Answer]).join(roster.set_index("client"))
