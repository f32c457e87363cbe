"""Each product's answer for this client, and what was last decided."""

from dash import dcc, html
from dash.development.base_component import Component

from dashboard import formats
from dashboard.components.controls import badge
from dashboard.components.decisions import ABOUT_THE_CHECK, decision_button, decision_dialog, reasons_list
from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from dashboard.links import decision_link
from pipeline.products import check_product
from pipeline.store.decisions import decisions
from pipeline.store.queries.client import ClientView
from pipeline.store.queries.products import evidence, products_of

COLUMNS = [
    Column("Product"),
    Column("Answer"),
    Column("Why"),
    Column("Last decision", optional=True),
    Column("Action", numeric=True, optional=True),
]


def products_tab(client: ClientView) -> list[Component]:
    view = client.view
    known = evidence(view, [client.key])
    latest = {decision.product["name"]: decision for decision in reversed(decisions(view, client.key))}
    rows = []
    for entry, product in products_of(view).items():
        found = check_product(product, known, formats.in_currency(view.book.currency)).iloc[0]
        last = latest.get(product.name)
        buttons = [
            decision_button(view, client.key, entry, amends)
            for amends in ([last.id, None] if last else [None])
        ]
        rows.append(
            [
                html.Strong(product.name),
                badge(found.answer),
                reasons_list(found.reasons),
                last
                and dcc.Link(
                    f"{last.choice}, {formats.day(last.created_at)}",
                    href=decision_link(last),
                    className="unbroken",
                ),
                html.Span(buttons, className="badges") if buttons[0] is not None else None,
            ]
        )
    return [
        card(
            "Before offering a product",
            table(COLUMNS, rows, "Products"),
            subtitle=ABOUT_THE_CHECK,
        ),
        decision_dialog(),
    ]
