"""Products: one product checked over the whole book, and the catalogue."""

from dash import Input, Output, State, dcc, html

from dashboard.access.permissions import May, callback
from dashboard.components.controls import download_link, filter_select, select
from dashboard.components.decisions import ABOUT_THE_CHECK, ANSWER_COLUMNS, answer_cells, decision_dialog
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, facts, heading
from dashboard.components.states import Query, empty_state, note_missing, old_data_note, run_page
from dashboard.components.tables import Page, filtered_pager, page_number, page_store, table
from dashboard.context import Scope, view_of
from dashboard.links import client_link, export_link, run_link, whole_number
from dashboard.pages.products.catalogue import catalogue_card
from pipeline.concerns.products import Answer
from pipeline.core import formats
from pipeline.views.decisions import decisions
from pipeline.views.products import answers, book_answers, find_product, products_of
from pipeline.views.run_view import RunView


@run_page
def layout(view: RunView, query: Query) -> object:
    products = products_of(view)
    names = {entry: product.name for entry, product in products.items()}
    chosen = query["product"] if whole_number(query.get("product")) in names else str(next(iter(names), ""))
    if query.get("product", chosen) != chosen:
        note_missing("product")
    chooser = filter_select("check-answer", "Answer", Answer, query.get("answer"))
    export = export_link(view, "product.xlsx", product=chosen, answer=chooser.value)
    check = [
        html.Div(
            [
                select("check-product", "Product", names, chosen),
                chooser,
                html.Div(id="check-totals", className="wide"),
            ],
            className="filters",
        ),
        card(None, id="check-table", kind="stacking"),
        page_store("check-page", query.get("page"), (chosen, chooser.value)),
    ]
    return [
        heading(
            "Check a product before it is promoted",
            ABOUT_THE_CHECK,
            dcc.Link("Decisions", href=run_link(view, "/decisions"), className="button"),
            download_link("Export Excel", export, {"product": "check-product", "answer": "check-answer"})
            if names
            else None,
        ),
        old_data_note(view),
        *(check if names else []),
        catalogue_card(products),
        decision_dialog(),
    ]


@callback(
    May.READ,
    Output("check-table", "children"),
    Output("check-totals", "children"),
    Input("check-product", "value"),
    Input("check-answer", "value"),
    Input("check-page", "data"),
    State("scope", "data"),
)
def check_book(entry: str, answer: str | None, paging: list, scope: Scope) -> tuple:
    view = view_of(scope)
    product = find_product(view, int(entry))
    found = book_answers(view, product)
    totals = facts({name: formats.digits((found == name).sum()) for name in Answer})
    found = found[found == answer] if answer else found
    page = Page(page_number(paging, (entry, answer)), len(found), size=10)
    keep_in_link(product=entry, answer=answer, page=page.current)
    keys = found.index[page.slice].tolist()

    latest = {each.client_key: each for each in reversed(decisions(view)) if each.product["id"] == product.id}
    rows = [
        [
            dcc.Link(row.label, href=client_link(view, row.Index, tab="products")),
            *answer_cells(view, row, int(entry), latest.get(row.Index), False),
        ]
        for row in answers(view, product, keys).itertuples()
    ]
    shown = [
        table(["Client", *ANSWER_COLUMNS], rows, "Answers"),
        filtered_pager("check-page", page, (entry, answer)),
    ]
    return shown if rows else empty_state("No client has this answer", "Clear the filter."), totals
