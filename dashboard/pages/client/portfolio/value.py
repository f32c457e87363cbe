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
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.views.portfolio import Portfolio


def value_card(portfolio: Portfolio, is_on_tab: bool) -> Component | None:
    """None where there is no line to draw, as with the holdings of a single day."""
    client, history, figures = portfolio.client, portfolio.valuations, portfolio.figures
    if history.value.nunique() < 2:
        return None
    currency, value = client.view.book.currency, history.value
    put_in = None if figures["return"] is None else history.put_in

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
    traded = traded_by_week(value, portfolio.activity)
    key = {"value": "Value"} | ({} if put_in is None else {"put-in": "Money put in"})
    key |= {TRADE_MARKS[side][0].lower(): TRADE_MARKS[side][0] for side in traded}
    key |= {"concern": "A concern’s dates"} if marks else {}
    remarks = [
        put_in is not None and "Money put in is the first value, with what came and went since.",
        figures["has_activity"] and "Click the line for a week’s activity.",
    ]
    hint = f"Weeks in which {MARKED_SHARE:.0%} of the value or more was traded"
    return card(
        _title(value, put_in, currency),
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


def _title(value: pd.Series, put_in: pd.Series | None, currency: str | None) -> str:
    money, since = formats.in_currency(currency), f"{value.index[0] + pd.Timedelta(days=1):%B %Y}"
    if put_in is None:
        return f"From {money(value.iloc[0])} in {since} to {money(value.iloc[-1])}"
    gain = value.iloc[-1] - put_in.iloc[-1]
    if abs(gain) < 1:
        return f"Worth what was put in, since {since}"
    return f"{money(abs(gain))} {'above' if gain > 0 else 'below'} the money put in, since {since}"


clientside_callback(ClientsideFunction("clientlens", "openActivity"), Input("value-chart", "clickData"))
