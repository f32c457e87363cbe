"""Risk: every client and category's score, with the distribution and the threshold."""

from dataclasses import asdict

import dash_mantine_components as dmc
from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import action_store, attributes
from dashboard.components.controls import download_link, filter_select, grouped_select, search_box
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, heading, note
from dashboard.components.states import Query, empty_state, no_transactions, run_page
from dashboard.components.tables import Page, filtered_pager, page_number, page_store
from dashboard.context import Scope, view_of
from dashboard.links import link, risk_filter, run_link
from dashboard.pages.risk.grid import client_grid
from dashboard.pages.risk.scores import scores_table
from dashboard.pages.risk.thresholds import distribution_cards, threshold_notes
from pipeline.concerns.model import Family
from pipeline.concerns.status import Status
from pipeline.core import formats
from pipeline.core.category_names import SCORED, TRADING, Category
from pipeline.views.client_search import managers
from pipeline.views.details import detail_choices, detail_code
from pipeline.views.late_clients import late_clients_warning
from pipeline.views.results import NOTICE
from pipeline.views.risk import RiskFilter, RiskTable, clients_scored, sources
from pipeline.views.risk_grid import grid_page
from pipeline.views.run_view import RunView

FILTERS = ("search", "category", "status", "manager", "segment", "detail")
OF_PORTFOLIOS = (Family.TOO_RISKY, Family.SOLD_IN_A_FALL)
VIEWS = [{"value": "scores", "label": "By category"}, {"value": "clients", "label": "By client"}]


@run_page
def layout(view: RunView, query: Query) -> object:
    if view.summary.spending is None:
        return no_transactions(view, "scores")
    details = {
        name: {detail_code(name, value): f"{name}: {value}" for value in values}
        for name, values in detail_choices(view).items()
    }
    views = dmc.SegmentedControl(
        id="risk-view",
        data=VIEWS,
        value="clients" if query.get("view") == "clients" else "scores",
        **attributes(aria_label="View"),
    )
    controls = [
        search_box("risk-search", view, query, label="Client", placeholder="Name or id"),
        filter_select("risk-category", "Category", _categories(view), query.get("category")),
        filter_select("risk-status", "Status", Status, query.get("status")),
        filter_select("risk-manager", "Manager", managers(view), query.get("manager")),
        filter_select("risk-segment", "Segment", view.segment_names, query.get("segment")),
        grouped_select("risk-detail", "Client details", details, query.get("detail")),
    ]
    chosen = risk_filter(
        query | {name: control.value for name, control in zip(FILTERS, controls, strict=True)}
    )
    title, scope = _headline(view, chosen, clients_scored(view, chosen))
    exported = {"book": view.book.id, "run": view.run.id, "view": views.value, **asdict(chosen)}
    follows = {name: f"risk-{name}" for name in (*FILTERS, "sort", "view")}
    return [
        heading(
            html.Span(title, id="risk-title"),
            html.Span(scope, id="risk-scope"),
            download_link("Export CSV", link("/export/risk.csv", **exported), follows),
            download_link("Export Excel", link("/export/risk.xlsx", **exported), follows),
        ),
        note(late, kind="warning") if (late := late_clients_warning(view)) else None,
        *threshold_notes(view, chosen),
        note(
            "Only the clients picked on the segments plot. ",
            dcc.Link("Show all", href=run_link(view, "/risk")),
        )
        if chosen.selection
        else None,
        html.Div([views, *controls], className="filters"),
        card(None, id="risk-table"),
        html.Div(id="risk-charts", className="columns halves"),
        html.P(NOTICE, className="small muted"),
        dcc.Store(id="risk-selection", data=chosen.selection),
        dcc.Store(id="risk-sort", data=chosen.sort),
        page_store("risk-page", query.get("page"), (chosen, query.get("view") == "clients")),
        action_store("risk-recalibrate"),
    ]


def _categories(view: RunView) -> list[str]:
    """With the families whose concerns have no category."""
    has = sources(view)
    scored = [*[TRADING] * has.activity, *sorted([*SCORED, Category.UNCATEGORISED]) * has.spending]
    families = [each for each in Family if each not in (Family.SPREES, Family.HEAVY_TRADING)]
    return [*scored, *(each for each in families if has.portfolios or each not in OF_PORTFOLIOS)]


def _nothing_listed(view: RunView, chosen: RiskFilter) -> Component:
    has = sources(view)
    if chosen.is_narrowed or has.spending:
        return empty_state("Nothing matches", "Clear a filter, or search for less of the name.")
    if has.activity:
        return empty_state(
            "Nothing to list", "Nobody has traded in these 40 weeks, and nobody has a concern."
        )
    return empty_state(
        "The holdings raise no concern", "Add the custodian’s activity on the Data page to see trading."
    )


def _headline(view: RunView, chosen: RiskFilter, totals: dict[str, int]) -> tuple[str, str]:
    """Of the clients in the table."""
    has, period = sources(view), formats.period(view.spending.window.start, view.spending.as_of)
    habits = formats.digits(totals["habits"])
    title = f"{formats.count(totals['concerns'], 'client')} with a concern, and {habits} with only habits"
    if not (totals["scored"] or totals["concerns"] or chosen.is_narrowed):
        needed = "categorised spending" if has.spending else "a portfolio’s activity"
        return f"No scores yet: they need 12 weeks of {needed}", f"{period}."
    did = "spent, " * has.spending + "traded or had a concern" if has.portfolios else "spent"
    return title, (
        f"Of {formats.digits(totals['clients'])} who {did} from {period}"
        f"{', and match the filters' * chosen.is_narrowed}. "
        "A score above the threshold is a habit, which need not be harm."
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
        "drawing": Input("risk-view", "value"),
        "held": Input("risk-page", "data"),
        "scope": State("scope", "data"),
    },
)
def show_scores(values: dict, drawing: str, held: list, scope: Scope) -> tuple:
    view, chosen, by_client = view_of(scope), risk_filter(values), drawing == "clients"
    found, totals = RiskTable(view, chosen), clients_scored(view, chosen)
    page = Page(page_number(held, (chosen, by_client)), totals["clients"] if by_client else found.rows)
    keep_in_link(**asdict(chosen), page=page.current, view="clients" if by_client else None)
    if not page.rows:
        listed = _nothing_listed(view, chosen)
    elif by_client:
        listed = client_grid(view, grid_page(view, chosen, page.size, page.offset), chosen.sort)
    else:
        listed = scores_table(view, found.page(page.size, page.offset), chosen.sort)
    return (
        [listed, filtered_pager("risk-page", page, (chosen, by_client))],
        distribution_cards(view, found.distribution),
        *_headline(view, chosen, totals),
    )
