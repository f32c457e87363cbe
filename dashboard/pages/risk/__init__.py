"""Risk: the concerns and large habits, or every client and category's score."""

from dataclasses import asdict, replace

from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import action_store
from dashboard.components.controls import (
    detail_select,
    download_link,
    filter_select,
    search_box,
    segmented,
)
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, disclosure, heading, note
from dashboard.components.states import Query, empty_state, no_transactions, run_page
from dashboard.components.tables import Page, filtered_pager, page_number, page_store
from dashboard.context import Scope, view_of
from dashboard.links import export_link, risk_filter, run_link
from dashboard.pages.risk.grid import client_grid
from dashboard.pages.risk.scores import scores_table
from dashboard.pages.risk.thresholds import distribution_cards, provisional_note, threshold_notes
from pipeline.concerns.model import Family
from pipeline.concerns.status import Status
from pipeline.core import formats
from pipeline.core.category_names import SCORED, TRADING, Category
from pipeline.views.client_search import managers
from pipeline.views.late_clients import late_clients_warning
from pipeline.views.results import NOTICE
from pipeline.views.risk import RiskFilter, RiskTable, clients_scored, sources
from pipeline.views.risk_grid import grid_page
from pipeline.views.run_view import RunView

FILTERS = ("search", "category", "status", "manager", "segment", "detail")
OF_PORTFOLIOS = (Family.TOO_RISKY, Family.SOLD_IN_A_FALL)
STANDING_OUT, SCORES, CLIENTS = "standing-out", "scores", "clients"
VIEWS = {STANDING_OUT: "What stands out", SCORES: "Every score", CLIENTS: "By client"}
METHOD = (
    "A heatmap has a square for each day, darker for more money. Days that touch form a contour. The habit score, "
    "from 0 to 1, says how large and lasting the contours are, and a score past the threshold’s tick is a habit. "
    "A concern comes from its own evidence, so a sudden loss can have a low score. A habit stands out when it is no "
    "necessity, and takes a tenth of the client’s spending or trades half of their portfolio."
)


@run_page
def layout(view: RunView, query: Query) -> object:
    if view.summary.spending is None:
        return no_transactions(view, "scores")

    views = segmented(
        "risk-view", "View", VIEWS, query["view"] if query.get("view") in VIEWS else STANDING_OUT
    )
    controls = [
        search_box("risk-search", view, query, label="Client", placeholder="Name or id"),
        filter_select("risk-category", "Category", _categories(view), query.get("category")),
        filter_select("risk-status", "Status", Status, query.get("status")),
        filter_select("risk-manager", "Manager", managers(view), query.get("manager")),
        filter_select("risk-segment", "Segment", view.segment_names, query.get("segment")),
        detail_select("risk-detail", view, query.get("detail")),
    ]
    chosen = risk_filter(
        query | {name: control.value for name, control in zip(FILTERS, controls, strict=True)}
    )
    title, scope = _headline(view, chosen)

    follows = {name: f"risk-{name}" for name in (*FILTERS, "sort", "view")}
    return [
        heading(
            html.Span(title, id="risk-title"),
            html.Span(scope, id="risk-scope"),
            *(
                download_link(
                    f"Export {name}",
                    export_link(view, f"risk.{extension}", view=views.value, **_in_link(chosen)),
                    follows,
                    title="Every score that matches the filters",
                )
                for name, extension in (("CSV", "csv"), ("Excel", "xlsx"))
            ),
        ),
        note(late, kind="warning") if (late := late_clients_warning(view)) else None,
        *threshold_notes(view, chosen),
        note(
            "Only the clients picked on the segments plot. ",
            dcc.Link("Show all", href=run_link(view, "/risk")),
        )
        if chosen.selection
        else None,
        html.Div([views, *controls], className="filters of-list"),
        card(None, id="risk-table"),
        disclosure(
            "Method",
            html.P(METHOD),
            provisional_note(view),
            html.Div(id="risk-charts", className="columns halves"),
        ),
        html.P(NOTICE, className="small muted"),
        dcc.Store(id="risk-selection", data=chosen.selection),
        dcc.Store(id="risk-sort", data=chosen.sort),
        page_store("risk-page", query.get("page"), (chosen, views.value)),
        action_store("risk-recalibrate"),
    ]


def _categories(view: RunView) -> list[str]:
    """With the families whose concerns have no category."""
    has = sources(view)
    scored = [*[TRADING] * has.activity, *sorted([*SCORED, Category.UNCATEGORISED]) * has.spending]
    families = [each for each in Family if each not in (Family.SPREES, Family.HEAVY_TRADING)]
    return [*scored, *(each for each in families if has.portfolios or each not in OF_PORTFOLIOS)]


def _in_link(chosen: RiskFilter) -> dict[str, object]:
    return asdict(chosen) | {"standing_out": None}


def _nothing_listed(view: RunView, chosen: RiskFilter) -> Component:
    has = sources(view)
    if RiskTable(view, chosen).rows:
        return empty_state(
            "Nothing stands out", "No concern or large habit was found. Every score shows the rest."
        )
    if chosen.is_narrowed or has.spending:
        return empty_state("Nothing matches", "Clear a filter, or search for less of the name.")
    if has.activity:
        return empty_state(
            "Nothing to list", "Nobody has traded in these 40 weeks, and nobody has a concern."
        )
    return empty_state(
        "The holdings raise no concern", "Add the custodian’s activity on the Data page to see trading."
    )


def _headline(view: RunView, chosen: RiskFilter) -> tuple[str, str]:
    """Of the clients who match the filters."""
    has, period = sources(view), formats.period(view.spending.window.start, view.spending.as_of)
    totals = clients_scored(view, chosen)
    large = clients_scored(view, replace(chosen, standing_out=True))["habits"]
    if not (totals["scored"] or totals["concerns"] or chosen.is_narrowed):
        needed = "categorised spending" if has.spending else "a portfolio’s activity"
        return f"No scores yet: they need 12 weeks of {needed}", f"{period}."
    title = f"{formats.count(totals['concerns'], 'client')} with a concern"
    return title + f", and {formats.digits(large)} more with a large habit" * bool(large), (
        f"Of {formats.digits(totals['active'])} active {'under these filters ' * chosen.is_narrowed}from {period}. "
        "A concern is a sign of harm, and stays here when its case is closed. A habit may be harmless."
    )


@callback(
    May.READ,
    Output("risk-table", "children"),
    Output("risk-charts", "children"),
    Output("risk-title", "children"),
    Output("risk-scope", "children"),
    inputs={
        "values": {name: Input(f"risk-{name}", "value") for name in FILTERS}
        | {name: Input(f"risk-{name}", "data") for name in ("sort", "selection")},
        "layout_name": Input("risk-view", "value"),
        "paging": Input("risk-page", "data"),
        "scope": State("scope", "data"),
    },
)
def show_scores(values: dict, layout_name: str, paging: list, scope: Scope) -> tuple:
    view, chosen, by_client = view_of(scope), risk_filter(values), layout_name == CLIENTS
    # Someone who asks for a client, a category or a status means all of its rows.
    is_asked_for = chosen.search or chosen.category or chosen.status
    shown = replace(chosen, standing_out=layout_name == STANDING_OUT and not is_asked_for)
    found = RiskTable(view, shown)
    rows = clients_scored(view, chosen)["clients"] if by_client else found.rows
    page = Page(page_number(paging, (chosen, layout_name)), rows)
    keep_in_link(
        **_in_link(chosen), page=page.current, view=None if layout_name == STANDING_OUT else layout_name
    )
    if not page.rows:
        listed = _nothing_listed(view, chosen)
    elif by_client:
        listed = client_grid(view, grid_page(view, chosen, page.size, page.offset), chosen.sort)
    else:
        listed = scores_table(view, found.page(page.size, page.offset), chosen.sort)
    return (
        [listed, filtered_pager("risk-page", page, (chosen, layout_name))],
        distribution_cards(view, RiskTable(view, chosen).distribution),
        *_headline(view, chosen),
    )
