"""The Overview: a client's whole picture, or their household's."""

from urllib.parse import urlencode

import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, Output, State, clientside_callback, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import attributes
from dashboard.components.controls import page_link
from dashboard.components.layout import note
from dashboard.components.states import Query
from dashboard.context import Scope, open_client, open_finances
from dashboard.links import client_link
from dashboard.pages.client.cash import cash_card
from dashboard.pages.client.concerns import concerns_card
from dashboard.pages.client.details import details_card
from dashboard.pages.client.events import checks_note, events_card
from dashboard.pages.client.explorer import Setting, explorer
from dashboard.pages.client.flows import flows_card
from dashboard.pages.client.focus import Focus
from dashboard.pages.client.months import months_card
from dashboard.pages.client.parties import parties_card, regular_card
from dashboard.pages.client.peers import peers_card
from dashboard.pages.client.summary import summary_card
from pipeline.concerns.continuity import OPEN
from pipeline.core import formats
from pipeline.core.flows import FLOWS, Flow
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.household import rest_of_household

MOST_CHOICES = 300
NO_TRANSACTIONS = "The book has no transactions for this client. Add their statements on the Data page."


def overview_tab(client: ClientView, query: Query) -> list[Component | None]:
    if not client.history or client.transactions.empty:
        return [note(NO_TRANSACTIONS), concerns_card(client), details_card(client), peers_card(client)]
    finances = open_finances(client, query.get("show") == "household")
    pressing = client.concerns[client.concerns.state == OPEN]
    focus = Focus.parse(query)
    if focus.whole() == Focus():
        focus = Focus.on_finding(next(pressing.itertuples())) if len(pressing) else Focus(flow=Flow.SPENDING)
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
    is_wanted = len(pressing) or focus.concern or focus.event
    return [
        concerns_card(client),
        None if len(pressing) else checks_note(client, is_named=bool(finances.others)),
        summary_card(finances, _household_switch(finances)),
        *((heatmap, trends) if is_wanted else (trends, heatmap)),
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


def _household_switch(finances: Finances) -> Component | None:
    client, view = finances.client, finances.client.view
    others = finances.others or rest_of_household(client)
    if not others:
        return None
    choices = [
        page_link("This client", client_link(view, client.key), not finances.others),
        page_link("Household", client_link(view, client.key, show="household"), bool(finances.others)),
    ]
    members = [
        html.Span(
            [
                dcc.Link(each.identity["label"], href=client_link(view, each.key)),
                _remark(each) if finances.others else None,
            ],
            className="part",
        )
        for each in others
    ]
    return html.Div(
        [
            html.Nav(choices, className="switch", **attributes(aria_label="Whose money")),
            html.P(["With ", *members], className="small muted"),
        ],
        className="household",
    )


def _remark(member: ClientView) -> str | None:
    if not member.history:
        return ", who has no statements here"
    concerns = int((member.concerns.state == OPEN).sum())
    return f", who has {formats.count(concerns, 'open concern')}" if concerns else None


def _chooser(finances: Finances) -> Component:
    rows = finances.transactions
    largest = rows.amount.abs().groupby(rows.party_id).sum().nlargest(MOST_CHOICES).index
    flows = set(rows.flow.unique())
    groups = {
        "Flows": [(flow, Focus(flow=flow)) for flow in FLOWS if flow in flows],
        "Categories": [(name, Focus(name)) for name in sorted(rows.category[rows.amount > 0].unique())],
        "Parties": [(finances.party_names[party], Focus.on_party(party)) for party in largest],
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
        placeholder="Draw a party or flow",
        searchable=True,
        size="xs",
        maxDropdownHeight=320,
        **attributes(aria_label="Draw a party or flow"),
    )


clientside_callback(ClientsideFunction("clientlens", "openFocus"), Input("explorer-choice", "value"))
for _chart in ("months-chart", "cash-chart", "flows-chart"):
    clientside_callback(ClientsideFunction("clientlens", "openFocus"), Input(_chart, "clickData"))
