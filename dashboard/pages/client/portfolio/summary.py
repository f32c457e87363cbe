"""The top of the Portfolio tab: the value, both returns, and the year's income and costs."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import disclosure, figure
from dashboard.pages.client.focus import Focus, activity_button, activity_link
from dashboard.pages.client.standing import standing
from dashboard.reports.portfolio_wording import caveats, describe_value, signed_percent, why_unknown
from pipeline.core import formats
from pipeline.views.activity import Topic
from pipeline.views.portfolio import Portfolio


def summary_card(portfolio: Portfolio, switch: Component | None, is_on_tab: bool) -> Component:
    figures, year = portfolio.figures, portfolio.year
    whose = "The household’s" if portfolio.others else "The"
    if not figures["has_activity"]:
        scope = f"From the holdings of {formats.day(figures['holdings_date'])}"
        return standing(describe_value(portfolio, whose), None, scope, [], caveats(portfolio), switch)
    money = formats.in_currency(portfolio.client.view.book.currency)

    def shown(name: str, column: str, remark: str, topic: Topic | None) -> Component:
        if figures[column] is None:
            return figure(name, html.Span("Not known", className="muted"), why_unknown(portfolio, column))
        value = (signed_percent if "return" in column else money)(figures[column])
        focus = Focus(topic=topic).during(year)
        return figure(
            name,
            activity_button(value, focus) if is_on_tab else activity_link(value, portfolio, focus),
            remark,
        )

    def share_of_value(column: str) -> str:
        is_known = figures[column] and figures["value"] is not None and figures["mean_value"] > 0
        return (
            f"{formats.digits(figures[column] / figures['mean_value'], '.1%')} of the value"
            if is_known
            else ""
        )

    leading = [
        shown("Put in", "deposits", "", Topic.IN),
        shown("Taken out", "withdrawals", "Withdrawals and payments", Topic.OUT),
        shown("Return", "return", "After costs", None),
        shown("Fees and commission", "costs", share_of_value("costs"), Topic.COSTS),
    ]
    others = [
        shown("Dividends and interest", "income", share_of_value("income"), Topic.INCOME),
        shown(
            "Money-weighted return",
            "money_weighted_return",
            "A year, allowing for when money came and went",
            Topic.FLOWS,
        ),
    ]
    return standing(
        describe_value(portfolio, whose),
        None,
        formats.period(year.first, year.last),
        leading,
        caveats(portfolio),
        disclosure("More figures", html.Dl(others, className="facts figures"), kind="small"),
        switch,
    )
