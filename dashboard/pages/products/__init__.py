"""Products: one product checked over the whole book, the catalogue, and the decisions made."""

from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard import formats
from dashboard.access.permissions import May, callback
from dashboard.components.controls import badge, download_link, filter_select, select
from dashboard.components.decisions import ABOUT_THE_CHECK, ANSWER_COLUMNS, answer_cells, decision_dialog
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, facts, heading
from dashboard.components.states import Query, empty_state, run_page
from dashboard.components.tables import Page, filtered_pager, page_number, page_store, pager, table
from dashboard.context import Scope, view_of
from dashboard.links import client_link, decision_link, link, whole_number
from dashboard.pages.products.catalogue import catalogue_card
from pipeline.products import Answer, Choice, goes_against
from pipeline.store.decisions import decisions
from pipeline.store.queries.products import answers, book_answers, find_product, products_of
from pipeline.store.view import RunView


@run_page
def layout(view: RunView, query: Query) -> object:
    products = products_of(view)
    names = {entry: product.name for entry, product in products.items()}
    chosen = query["product"] if whole_number(query.get("product")) in names else str(next(iter(names), ""))
    answer = query.get("answer") if query.get("answer") in list(Answer) else None
    check = [
        html.Div(
            [
                select("check-product", "Product", names, chosen),
                filter_select("check-answer", "Answer", Answer, answer),
                html.Div(id="check-totals", className="wide"),
            ],
            className="filters",
        ),
        card(None, id="check-table"),
        page_store("check-page", query.get("page"), (chosen, answer)),
    ]
    return [
        heading(
            "Check a product before it is promoted",
            ABOUT_THE_CHECK,
            download_link("Export Excel", id="check-export") if names else None,
        ),
        *(check if names else []),
        card(
            "Decisions",
            html.Div(id="decision-list"),
            subtitle="Open one to see the client’s page as it was then.",
        ),
        dcc.Store(id="decision-page", data=1),
        catalogue_card(products),
        decision_dialog(),
    ]


@callback(
    May.READ,
    Output("check-table", "children"),
    Output("check-totals", "children"),
    Output("check-export", "href"),
    Input("check-product", "value"),
    Input("check-answer", "value"),
    Input("check-page", "data"),
    State("scope", "data"),
)
def check_book(entry: str, answer: str | None, held: list, scope: Scope) -> tuple:
    view = view_of(scope)
    product = find_product(view, int(entry))
    found = book_answers(view, product)
    totals = facts({name: f"{(found == name).sum():,}" for name in Answer})
    found = found[found == answer] if answer else found
    page = Page(page_number(held, (entry, answer)), len(found), size=10)
    keep_in_link(product=entry, answer=answer, page=page.current)
    keys = found.index[page.offset : page.offset + page.size].tolist()

    latest = {each.client_key: each for each in reversed(decisions(view)) if each.product["id"] == product.id}
    rows = [
        [
            dcc.Link(row.label, href=client_link(view, row.Index, tab="products")),
            *answer_cells(view, row, int(entry), latest.get(row.Index), False),
        ]
        for row in answers(view, product, formats.in_currency(view.book.currency), keys).itertuples()
    ]
    shown = [
        table(["Client", *ANSWER_COLUMNS], rows, "Answers"),
        filtered_pager("check-page", page, (entry, answer)),
    ]
    return (
        shown if rows else empty_state("No client has this answer", "Clear the filter."),
        totals,
        link("/export/product.xlsx", **scope, product=entry, answer=answer),
    )


@callback(
    May.READ, Output("decision-list", "children"), Input("decision-page", "data"), State("scope", "data")
)
def list_decisions(number: int, scope: Scope) -> list | Component:
    made = decisions(view_of(scope))
    if not made:
        return html.P(
            "None yet. Record one from the table above, or from a client’s Products tab.", className="muted"
        )
    page = Page(number, len(made), size=10)
    rows = [
        [
            dcc.Link(formats.moment(each.created_at), href=decision_link(each), className="unbroken"),
            each.person["label"],
            each.product["name"],
            badge(each.answer),
            each.choice
            + (" (amendment)" if each.amends_id else "")
            + (", against the answer" if goes_against(Choice(each.choice), Answer(each.answer)) else ""),
            each.actor,
        ]
        for each in made[page.offset : page.offset + page.size]
    ]
    return [
        table(["When", "Client", "Product", "Answer", "Decision", "By"], rows, "Decisions"),
        pager("decision-page", page),
    ]
