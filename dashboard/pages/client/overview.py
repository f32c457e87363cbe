"""The Overview: a client's whole picture, or their household's."""

from urllib.parse import urlencode

import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, Output, State, clientside_callback, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import attributes
from dashboard.components.layout import note
from dashboard.components.states import Query
from dashboard.context import Scope, open_client, open_finances, open_portfolio
from dashboard.pages.client.cash import cash_card
from dashboard.pages.client.concerns import concerns_card
from dashboard.pages.client.details import details_card
from dashboard.pages.client.events import checks_note, events_card
from dashboard.pages.client.explorer import Setting, explorer
from dashboard.pages.client.flows import flows_card
from dashboard.pages.client.focus import Focus
from dashboard.pages.client.household import household_switch
from dashboard.pages.client.months import months_card
from dashboard.pages.client.parties import parties_card, regular_card
from dashboard.pages.client.peers import peers_card
from dashboard.pages.client.portfolio import side_by_side
from dashboard.pages.client.portfolio.mix import mix_card
from dashboard.pages.client.portfolio.summary import caveats_note
from dashboard.pages.client.portfolio.summary import summary_card as portfolio_summary
from dashboard.pages.client.portfolio.value import value_card
from dashboard.pages.client.summary import summary_card
from pipeline.concerns.continuity import OPEN
from pipeline.core.flows import FLOWS, Flow
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.portfolio import Portfolio

MOST_CHOICES = 300
NO_TRANSACTIONS = (
    "The book has no transactions for this client. Add their statements or portfolio on the Data page."
)


def overview_tab(client: ClientView, query: Query) -> list[Component | None]:
    """It leads with whatever the book has."""
    finances = open_finances(client, query.get("show") == "household")
    if client.history and finances.banked:
        return _with_statements(finances, query)
    portfolio = finances.portfolio
    if not portfolio.holders:
        return [
            note(NO_TRANSACTIONS),
            concerns_card(client, "overview"),
            details_card(client),
            peers_card(client),
        ]
    has_concerns = bool(client.history) and (client.concerns.state == OPEN).any()
    checks = checks_note(client, is_named=bool(finances.others)) if client.history else None
    return [
        concerns_card(client, "overview"),
        None if has_concerns else checks,
        portfolio_summary(portfolio, household_switch(client, finances.others), is_on_tab=False),
        caveats_note(portfolio),
        _value_and_mix(portfolio),
        events_card(client),
        checks if has_concerns else None,
        details_card(client),
        peers_card(client),
    ]


def _value_and_mix(portfolio: Portfolio) -> Component | None:
    """A place for them, so that the rest need not wait."""
    if not portfolio.holders or not portfolio.knows_holdings:
        return None
    store = dcc.Store(id="value-household", data=bool(portfolio.others))
    return html.Div([html.Div(id="value-and-mix"), store])


@callback(
    May.READ,
    Output("value-and-mix", "children"),
    Input("value-household", "data"),
    State("client", "data"),
    State("scope", "data"),
)
def show_value_and_mix(is_household: bool, key: int, scope: Scope) -> list[Component | None]:
    portfolio = open_portfolio(open_client(scope, key), is_household)
    if not portfolio.holders:
        return []
    return [side_by_side(value_card(portfolio, is_on_tab=False), mix_card(portfolio), kind="chart-and-rows")]


def _with_statements(finances: Finances, query: Query) -> list[Component | None]:
    client = finances.client
    pressing = list(client.concerns[client.concerns.state == OPEN].itertuples())
    at_the_bank = [each for each in pressing if not client.is_about_portfolio(each)]
    focus = Focus.parse(query)
    if focus.whole() == Focus():
        focus = Focus.on_finding(at_the_bank[0]) if at_the_bank else Focus(flow=Flow.SPENDING)
    drawn = explorer(
        focus, {"tab": "overview", "is_household": bool(finances.others)}, query, _chooser(finances)
    )
    heatmap = html.Div(drawn, id="explorer", className="columns heatmap-and-rows")
    has_balances = finances.cash.notna().any()
    trends = html.Div(
        [months_card(finances), cash_card(finances)],
        className="columns halves even" if has_balances else "stack",
    )
    # The heatmap leads where there is something to see on it.
    is_wanted = at_the_bank or focus.concern or focus.event
    invested = _value_and_mix(finances.portfolio)
    return [
        concerns_card(client, "overview"),
        None if pressing else checks_note(client, is_named=bool(finances.others)),
        summary_card(finances, household_switch(client, finances.others)),
        *((heatmap, invested, trends) if is_wanted else (invested, trends, heatmap)),
        html.Div(id="overview-rest", className="stack"),
    ]


@callback(
    May.READ,
    Output("overview-rest", "children"),
    Input("overview-rest", "id"),
    State("explorer-setting", "data"),
    State("client", "data"),
    State("scope", "data"),
)
def show_the_rest(_: str, setting: Setting, key: int, scope: Scope) -> list[Component | None]:
    """What lies below the first two screens, so that they need not wait for it."""
    client = open_client(scope, key)
    finances = open_finances(client, setting["is_household"])
    return [
        flows_card(finances),
        html.Div([regular_card(finances), parties_card(finances)], className="columns halves even"),
        events_card(client),
        checks_note(client, is_named=bool(finances.others))
        if (client.concerns.state == OPEN).any()
        else None,
        details_card(client),
    ]


def _chooser(finances: Finances) -> Component:
    rows = finances.transactions
    largest = rows.amount.abs().groupby(rows.party_id).sum().nlargest(MOST_CHOICES).index
    flows = set(rows.flow.unique())
    groups = {
        "Money in and out": [(flow, Focus(flow=flow)) for flow in FLOWS if flow in flows],
        "Categories": [(name, Focus(name)) for name in sorted(rows.category[rows.amount > 0].unique())],
        "Payees and payers": [(finances.party_names[party], Focus.on_party(party)) for party in largest],
    }
    return dmc.Select(
        id="explorer-choice",
        data=[
            {
                "group": name,
                "items": [{"label": label, "value": urlencode(to.as_query())} for label, to in items],
            }
            for name, items in groups.items()
        ],
        placeholder="Show a payee or category",
        searchable=True,
        size="xs",
        maxDropdownHeight=320,
        **attributes(aria_label="Show a payee or category"),
    )


clientside_callback(ClientsideFunction("clientlens", "openFocus"), Input("explorer-choice", "value"))
for _chart in ("months-chart", "cash-chart", "flows-chart"):
    clientside_callback(ClientsideFunction("clientlens", "openFocus"), Input(_chart, "clickData"))
