"""The Portfolio tab: what a client or their household holds, how it has done, and the activity behind each figure."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.states import Query
from dashboard.context import open_portfolio
from dashboard.pages.client.concerns import concerns_card
from dashboard.pages.client.focus import OF_ACTIVITY
from dashboard.pages.client.household import household_switch
from dashboard.pages.client.portfolio.activity import activity_panel
from dashboard.pages.client.portfolio.holdings import holdings_panel
from dashboard.pages.client.portfolio.mix import mix_card
from dashboard.pages.client.portfolio.summary import caveats_note, summary_card
from dashboard.pages.client.portfolio.value import value_card
from dashboard.pages.client.portfolio.year import members_card, year_card
from dashboard.pages.client.trading import trading_panel
from pipeline.concerns.continuity import OPEN
from pipeline.core.category_names import TRADING
from pipeline.views.client import ClientView


def portfolio_tab(client: ClientView, query: Query) -> list[Component | None]:
    portfolio = open_portfolio(client, query.get("show") == "household")
    switch = household_switch(client, portfolio.others, tab="portfolio")
    trading = (
        None
        if portfolio.others
        else trading_panel(client, {name: value for name, value in query.items() if name not in OF_ACTIVITY})
    )
    # The heatmap leads if the link is to its score, and otherwise comes early where there is something to see on it.
    is_asked_for = query.get("category") == TRADING and "concern" not in query
    is_pressing = (
        not is_asked_for and ((client.concerns.category == TRADING) & (client.concerns.state == OPEN)).any()
    )
    return [
        concerns_card(client, "portfolio"),
        summary_card(portfolio, switch, is_on_tab=True),
        caveats_note(portfolio),
        trading if is_asked_for else None,
        side_by_side(
            value_card(portfolio, is_on_tab=True), activity_panel(portfolio, query), kind="chart-and-rows"
        ),
        trading if is_pressing else None,
        side_by_side(mix_card(portfolio), year_card(portfolio)),
        members_card(portfolio),
        holdings_panel(portfolio),
        None if is_asked_for or is_pressing else trading,
    ]


def side_by_side(*cards: Component | None, kind: str = "halves even") -> Component | None:
    shown = [each for each in cards if each is not None]
    return html.Div(shown, className=f"columns {kind}" if len(shown) > 1 else "stack") if shown else None
