"""The Overview: a client's whole picture, or their household's."""

from urllib.parse import urlencode

import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, clientside_callback, html
from dash.development.base_component import Component

from dashboard.components.actions import attributes
from dashboard.components.layout import note
from dashboard.components.states import Query
from dashboard.context import open_finances
from dashboard.links import seals
from dashboard.pages.client.cash import cash_card
from dashboard.pages.client.concerns import concerns_card
from dashboard.pages.client.events import checks_fold, checks_note, events_fold
from dashboard.pages.client.explorer import Setting, explorer
from dashboard.pages.client.flows import flows_card
from dashboard.pages.client.focus import Focus
from dashboard.pages.client.folds import fold
from dashboard.pages.client.household import household_switch
from dashboard.pages.client.months import months_card
from dashboard.pages.client.parties import parties_card, regular_card
from dashboard.pages.client.portfolio import side_by_side
from dashboard.pages.client.portfolio.mix import mix_card
from dashboard.pages.client.portfolio.summary import summary_card as portfolio_summary
from dashboard.pages.client.portfolio.value import value_card
from dashboard.pages.client.profile import profile_tab
from dashboard.pages.client.spending import first_focus
from dashboard.pages.client.summary import summary_card
from pipeline.core.category_names import TRADING
from pipeline.core.flows import FLOWS, Flow
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.results import NOTICE
from pipeline.views.worklist import client_items

MOST_CHOICES = 300
NO_TRANSACTIONS = (
    "Nothing could be checked: the book has no transactions for this client. "
    "Add their statements or portfolio on the Data page."
)


def overview_tab(client: ClientView, query: Query) -> list[Component | None]:
    """First whether anything is wrong, then a picture beside how they stand. The rest is folded."""
    finances, items = open_finances(client, query.get("show") == "household"), client_items(client)
    concerns, has_statements = concerns_card(client, "overview", items), client.history and finances.banked
    if not (has_statements or finances.portfolio.holders):
        return [concerns, note(NO_TRANSACTIONS), *profile_tab(client)]
    pressing = [
        each.finding.row
        for each in items
        if each.finding and each.finding.is_concern and each.finding.is_live
    ]
    switch, portfolio = household_switch(client, finances.others), finances.portfolio
    lead: Component | None
    if has_statements:
        lead = _heatmap(finances, query, pressing, summary_card(finances, switch))
        folds = [draw(finances, query) for draw in (_months, _flows, _payees)]
    else:
        summary = portfolio_summary(portfolio, switch, is_on_tab=False)
        if any(each.category == TRADING for each in pressing[:1]):
            lead = _heatmap(finances, query, pressing, summary)
        else:
            value = value_card(portfolio, is_on_tab=False) or mix_card(portfolio)
            lead = side_by_side(value, summary, kind="leading")
        folds = []
    if client.history:
        folds = [events_fold(client), *folds, checks_fold(client) if pressing else None]
    return [
        checks_note(client, is_named=bool(finances.others)) if client.history and not pressing else None,
        concerns,
        lead,
        html.Div([each for each in folds if each is not None], className="card folds"),
        html.P(NOTICE, className="small muted") if client.history else None,
    ]


def _heatmap(finances: Finances, query: Query, pressing: list, summary: Component) -> Component:
    """Of what the link names, or else of the most pressing concern that has one, or else as under Spending."""
    focus = Focus.parse(query)
    if focus.whole() == Focus():
        drawable = (
            Focus(TRADING) if each.category == TRADING else Focus.on_finding(each)
            for each in pressing
            if each.category == TRADING or not finances.client.is_about_portfolio(each)
        )
        focus = next(drawable, None) or (
            Focus(flow=Flow.SPENDING) if finances.others else first_focus(finances.client)
        )
    setting: Setting = {"tab": "overview", "is_household": bool(finances.others)}
    chart, *rest = explorer(focus, setting, query, *([_chooser(finances)] if finances.banked else []))
    return html.Div([chart, summary, *rest], id="explorer", className="columns leading")


@fold("months", "Month by month", "Income, spending, cash and accounts")
def _months(finances: Finances, _: Query) -> Component | None:
    has_cash = finances.cash.notna().any() or len(finances.accounts) > 1
    return side_by_side(months_card(finances), cash_card(finances) if has_cash else None)


@fold("flows", "Where the money goes", "The year’s sources and outgoings")
def _flows(finances: Finances, _: Query) -> Component | None:
    return flows_card(finances)


@fold("payees", "Who is paid", "Regular payments, and the newest and largest payees")
def _payees(finances: Finances, _: Query) -> Component | None:
    return side_by_side(regular_card(finances), parties_card(finances))


def _chooser(finances: Finances) -> Component:
    rows = finances.transactions
    largest = rows.amount.abs().groupby(rows.party_id).sum().nlargest(MOST_CHOICES).index
    flows = set(rows.flow.unique())
    groups = {
        "Money in and out": [(flow, Focus(flow=flow)) for flow in FLOWS if flow in flows],
        "Categories": [(name, Focus(name)) for name in sorted(rows.category[rows.amount > 0].unique())],
        "Payees and payers": [
            (finances.party_names[party], Focus(party=seal))
            for party, seal in zip(largest, seals(largest), strict=True)
        ],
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
