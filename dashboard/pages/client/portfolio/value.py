"""The value against the money put in, with trades and concerns on the line."""

from datetime import date
from urllib.parse import urlencode

import pandas as pd
from dash import ClientsideFunction, Input, clientside_callback, html
from dash.development.base_component import Component

from dashboard.components.graph import graph
from dashboard.components.layout import card
from dashboard.figures.money import Mark
from dashboard.figures.portfolio import MARKED_SHARE, TRADE_MARKS, traded_by_week, value_figure
from dashboard.pages.client.focus import Focus, tab_link
from dashboard.reports.portfolio_wording import describe_history
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.wording import describe_concern
from pipeline.views.portfolio import Portfolio


def value_card(portfolio: Portfolio, is_on_tab: bool) -> Component | None:
    if not portfolio.has_history:
        return None
    client, figures, currency = portfolio.client, portfolio.figures, portfolio.client.view.book.currency
    value, put_in = portfolio.valuations.value, portfolio.put_in

    def address(focus: Focus) -> str:
        return urlencode(focus.as_query()) if is_on_tab else tab_link(portfolio, focus)

    def of_week(first: date, last: date) -> str:
        return address(Focus(first=first, last=last))

    marks = [
        Mark(
            describe_concern(each),
            each.start,
            each.end,
            pd.DatetimeIndex([]),
            address(Focus.on_finding(each)),
        )
        for each in client.concerns[client.concerns.state == OPEN].itertuples()
        if client.is_about_portfolio(each)
    ]
    traded = traded_by_week(value, portfolio.entries)
    key = {"value": "Value"} | ({} if put_in is None else {"put-in": "Money put in"})
    key |= {TRADE_MARKS[side][0].lower(): TRADE_MARKS[side][0] for side in traded}
    key |= {"concern": "A concern’s dates"} if marks else {}
    remarks = [
        put_in is not None and "The dotted line is the starting value, plus deposits, less withdrawals.",
        figures["has_activity"] and "Click a week for its activity.",
    ]
    hint = f"Weeks in which {MARKED_SHARE:.0%} of the value or more was traded"
    return card(
        describe_history(portfolio),
        graph("value-chart", "portfolio", value_figure(value, put_in, traded, marks, currency, of_week)),
        html.Div(
            [
                html.Span(text, className=kind, title=hint if kind in ("bought", "sold") else None)
                for kind, text in key.items()
            ],
            className="key",
        ),
        subtitle=" ".join(each for each in remarks if each)
        or "Between holdings, each security keeps its last price.",
    )


clientside_callback(ClientsideFunction("clientlens", "openActivity"), Input("value-chart", "clickData"))
