"""The Portfolio tab: what a client or their household holds, how it has done, and the activity behind each figure."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.states import Query
from dashboard.context import open_finances
from dashboard.pages.client.concerns import concerns_card
from dashboard.pages.client.focus import OF_ACTIVITY
from dashboard.pages.client.folds import fold
from dashboard.pages.client.household import household_switch
from dashboard.pages.client.portfolio.activity import activity_panel
from dashboard.pages.client.portfolio.holdings import holdings_panel
from dashboard.pages.client.portfolio.mix import mix_card
from dashboard.pages.client.portfolio.summary import summary_card
from dashboard.pages.client.portfolio.value import value_card
from dashboard.pages.client.portfolio.year import members_card, year_card
from dashboard.pages.client.trading import trading_panel
from pipeline.concerns.continuity import OPEN
from pipeline.core.category_names import TRADING
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances

OF_TRADING = ("day", "contour", "why", "view")  # Parts of a link that only the trading heatmap shows.


def portfolio_tab(client: ClientView, query: Query) -> list[Component | None]:
    finances = open_finances(client, query.get("show") == "household")
    portfolio = finances.portfolio
    summary = summary_card(
        portfolio, household_switch(client, portfolio.others, tab="portfolio"), is_on_tab=True
    )
    value, mix = value_card(portfolio, is_on_tab=True), mix_card(portfolio)
    activity, has_trading = activity_panel(portfolio, query), client.trading and not portfolio.others
    trading_leads = has_trading and _is_about_trading(client, query)
    if trading_leads:
        shown = [
            side_by_side(_trading(finances, query), summary, kind="leading"),
            side_by_side(value, activity),
        ]
    elif value:
        shown = [side_by_side(value, summary, kind="leading"), side_by_side(activity, mix, kind="leading")]
    else:
        shown = [side_by_side(mix or activity, summary, kind="leading"), activity if mix else None]
    folds = {
        _mix: trading_leads and mix,
        _holdings: portfolio.knows_holdings,
        _year: portfolio.gain is not None,
        _members: len(portfolio.holders) > 1,
        _folded_trading: has_trading and not trading_leads,
    }
    if not activity or "security" in query:
        query = query | {"holdings": "open"}
    if any(name in query for name in OF_TRADING):
        query = query | {"trading": "open"}
    return [
        concerns_card(client, "portfolio"),
        *shown,
        html.Div([draw(finances, query) for draw, has in folds.items() if has], className="card folds"),
    ]


def _is_about_trading(client: ClientView, query: Query) -> bool:
    """Whether the link is to the trading score, or there is a concern to see on its heatmap."""
    is_asked_for = query.get("category") == TRADING and "concern" not in query
    return is_asked_for or ((client.concerns.category == TRADING) & (client.concerns.state == OPEN)).any()


def _trading(finances: Finances, query: Query) -> Component | None:
    return trading_panel(
        finances.client, {name: each for name, each in query.items() if name not in OF_ACTIVITY}
    )


_folded_trading = fold("trading", "Trading", "A heatmap of the days with trades")(_trading)


@fold("mix", "The mix", "By class, against the risk profile")
def _mix(finances: Finances, _: Query) -> Component | None:
    return mix_card(finances.portfolio)


@fold("holdings", "Holdings", "Each one’s price, value and share")
def _holdings(finances: Finances, _: Query) -> Component | None:
    return holdings_panel(finances.portfolio)


@fold("year", "The year", "From the opening value to today’s")
def _year(finances: Finances, _: Query) -> Component | None:
    return year_card(finances.portfolio)


@fold("members", "Who holds what", "Each member’s portfolio")
def _members(finances: Finances, _: Query) -> Component | None:
    return members_card(finances.portfolio)


def side_by_side(*cards: Component | None, kind: str = "halves even") -> Component | None:
    shown = [each for each in cards if each is not None]
    return html.Div(shown, className=f"columns {kind}" if len(shown) > 1 else "stack") if shown else None
