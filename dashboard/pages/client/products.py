"""Each product's answer for this client, and what was last decided."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.decisions import ABOUT_THE_CHECK, ANSWER_COLUMNS, answer_cells, decision_dialog
from dashboard.components.layout import card
from dashboard.components.states import old_data_note
from dashboard.components.tables import table
from pipeline.concerns.products import check_product
from pipeline.views.client import ClientView
from pipeline.views.decisions import decisions
from pipeline.views.products import evidence, products_of


def products_tab(client: ClientView) -> list[Component | None]:
    view, rows = client.view, []
    known = evidence(view, [client.key])
    latest = {decision.product["id"]: decision for decision in reversed(decisions(view, client.key))}
    for entry, product in products_of(view).items():
        (found,) = check_product(product, known, view.book.currency).itertuples()
        rows.append(
            [html.Strong(product.name), *answer_cells(view, found, entry, latest.get(product.id), True)]
        )
    answers = html.Div(table(["Product", *ANSWER_COLUMNS], rows, "Products"), className="stacking")
    return [
        old_data_note(view),
        card("Before offering a product", answers, subtitle=ABOUT_THE_CHECK),
        decision_dialog(),
    ]
