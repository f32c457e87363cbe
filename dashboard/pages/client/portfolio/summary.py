"""The top of the Portfolio tab: the value, both returns, and the year's income and costs."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import card, figure, note
from dashboard.pages.client.focus import Focus, leads_to, lists
from dashboard.reports.portfolio_wording import caveats, headline, signed_percent, why_unknown
from pipeline.core import formats
from pipeline.views.activity import Topic
from pipeline.views.portfolio import Portfolio


def summary_card(portfolio: Portfolio, switch: Component | None, is_on_tab: bool) -> Component:
    figures, year = portfolio.figures, portfolio.year
    whose = "The household’s" if portfolio.others else "The"
    if not figures["has_activity"]:
        scope = f"From the holdings of {formats.day(figures['holdings_date'])}."
        return card(headline(portfolio, whose), subtitle=scope, tools=switch, kind="lead")
    money = formats.in_currency(portfolio.client.view.book.currency)

    def shown(name: str, column: str, remark: str, topic: Topic | None) -> Component:
        if figures[column] is None:
            return figure(name, html.Span("Not known", className="muted"), why_unknown(portfolio, column))
        value = (signed_percent if "return" in column else money)(figures[column])
        focus = Focus(topic=topic).during(year)
        return figure(name, lists(value, focus) if is_on_tab else leads_to(value, portfolio, focus), remark)

    def share_of_value(column: str) -> str:
        is_known = figures[column] and figures["value"] is not None and figures["mean_value"] > 0
        return (
            f"{formats.digits(figures[column] / figures['mean_value'], '.1%')} of the average value"
            if is_known
            else ""
        )

    row = [
        shown(
            "The investments’ return", "return", "After costs, whatever came or went (time-weighted)", None
        ),
        shown(
            "The client’s return",
            "money_weighted_return",
            "A year, given when money moved (money-weighted)",
            Topic.FLOWS,
        ),
        shown("Dividends and interest", "income", share_of_value("income"), Topic.INCOME),
        shown("Fees and commission", "costs", share_of_value("costs"), Topic.COSTS),
        shown("Put in", "deposits", "", Topic.IN),
        shown("Taken out", "withdrawals", "With payments and transfers", Topic.OUT),
    ]
    return card(
        headline(portfolio, whose),
        html.Dl(row, className="facts figures"),
        subtitle=f"{formats.period(year.first, year.last)}. Click a figure for the activity behind it.",
        tools=switch,
        kind="lead",
    )


def caveats_note(portfolio: Portfolio) -> Component | None:
    lines = caveats(portfolio)
    return note(html.Div(list(map(html.P, lines)), id="caveats")) if lines else None
