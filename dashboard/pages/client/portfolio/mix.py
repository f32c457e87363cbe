"""The mix by class, against the client's risk profile."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from pipeline.core import formats
from pipeline.views.portfolio import Portfolio

COLUMNS: list[Column | str] = ["Class", "Share", Column("Value", numeric=True)]


def mix_card(portfolio: Portfolio) -> Component | None:
    mix, money = portfolio.mix, formats.in_currency(portfolio.client.view.book.currency)
    if mix.empty or not portfolio.knows_holdings:
        return None
    rows = [[each.Index, share_bar(each.share), money(each.value)] for each in mix.itertuples()]
    rows += [["Borrowed", None, money(-portfolio.borrowed)]] if portfolio.borrowed else []
    return card("The mix", table(COLUMNS, rows, "Mix"), id="mix")


def share_bar(share: float) -> Component | None:
    if not share > 0:
        return None
    return html.Span(html.Span(formats.percent(share)), className="share", style={"--share": f"{share:.1%}"})
