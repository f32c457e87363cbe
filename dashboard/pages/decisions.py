"""Decisions: everything decided about a product, and what compliance made of it."""

from dash import Input, Output, State, dcc, html

from dashboard.access.permissions import May, callback
from dashboard.components.controls import badge, date_input, download_link, filter_select, search_box
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, heading
from dashboard.components.states import Query, empty_state, run_page
from dashboard.components.tables import Page, filtered_pager, page_number, page_store, table
from dashboard.context import Scope, view_of
from dashboard.links import decision_filter, decision_link, export_link, iso_date
from pipeline.core import formats
from pipeline.store.kinds import OUTCOMES
from pipeline.views.decisions import NOT_REVIEWED, DecisionFilter, chosen_decisions, is_against, outcomes
from pipeline.views.run_view import RunView

COLUMNS = ["When", "Client", "Product", "Answer", "Decision", "By", "Compliance review"]
FILTERS = {name: f"decisions-{name}" for name in ("search", "answer", "review", "from", "to")}
ANSWERS = {"against": "Against the answer", "with": "Not against it"}


@run_page
def layout(view: RunView, query: Query) -> object:
    controls = [
        search_box("decisions-search", view, query, label="Find", placeholder="Client, product or person"),
        filter_select("decisions-answer", "Decision", ANSWERS, query.get("answer")),
        filter_select(
            "decisions-review", "Compliance review", [NOT_REVIEWED, *OUTCOMES], query.get("review")
        ),
        date_input("decisions-from", "From", iso_date(query.get("from"))),
        date_input("decisions-to", "To", iso_date(query.get("to"))),
    ]
    drawn = decision_filter({name: control.value for name, control in zip(FILTERS, controls, strict=True)})
    return [
        html.Div(id="decision-heading"),
        html.Div(controls, className="filters"),
        card(None, id="decision-list", kind="stacking"),
        page_store("decision-page", query.get("page"), drawn),
    ]


@callback(
    May.READ,
    Output("decision-heading", "children"),
    Output("decision-list", "children"),
    inputs={
        "values": {name: Input(id, "value") for name, id in FILTERS.items()},
        "paging": Input("decision-page", "data"),
        "scope": State("scope", "data"),
    },
)
def list_decisions(values: dict, paging: list, scope: Scope) -> tuple:
    view, chosen = view_of(scope), decision_filter(values)
    made, is_narrowed = chosen_decisions(view, chosen), chosen != DecisionFilter()
    page = Page(page_number(paging, chosen), len(made))
    keep_in_link(**values, page=page.current)
    top = heading(
        (formats.count(len(made), "decision") if made else "No decisions")
        + (" under these filters" if is_narrowed else ""),
        "Products offered or withheld. Open a decision to see what was known at the time.",
        download_link("Export", export_link(view, "decisions.xlsx", **values), FILTERS) if made else None,
    )
    if not made:
        advice = "Clear a filter to see more." if is_narrowed else "Record a decision on the Products page."
        return top, empty_state("Nothing here", advice)
    judged = outcomes(view)
    rows = [
        [
            dcc.Link(formats.moment(each.created_at), href=decision_link(each), className="unbroken"),
            each.identity["label"],
            each.product["name"],
            badge(each.answer),
            each.choice
            + (" (amendment)" if each.amends_id else "")
            + (", against the answer" if is_against(each) else ""),
            each.actor,
            badge(judged[each.id]) if each.id in judged else html.Span(NOT_REVIEWED, className="muted"),
        ]
        for each in made[page.slice]
    ]
    return top, [table(COLUMNS, rows, "Decisions"), filtered_pager("decision-page", page, chosen)]
