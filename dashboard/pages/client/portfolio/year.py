"""How the year's opening value became today's, and each member's part of a household."""

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from dashboard.links import client_link
from dashboard.pages.client.focus import Focus, activity_button
from dashboard.reports.portfolio_wording import describe_gain, signed_percent, steps_of_the_year
from pipeline.core import formats
from pipeline.views.portfolio import Portfolio

MEMBERS: list[Column | str] = [
    "Client",
    *(Column(name, numeric=True) for name in ("Value", "Return", "Money-weighted return")),
]


def year_card(portfolio: Portfolio) -> Component | None:
    if not (steps := steps_of_the_year(portfolio)):
        return None
    rows = [
        [
            name,
            activity_button(amount, Focus(topic=topic).during(portfolio.year), "link quiet")
            if topic
            else amount,
        ]
        for name, amount, topic in steps
    ]
    return card(
        describe_gain(portfolio),
        table(["What", Column("Amount", numeric=True)], rows, "The year"),
        subtitle="After costs and tax, and apart from money put in or taken out.",
        id="year",
    )


def members_card(portfolio: Portfolio) -> Component | None:
    if len(portfolio.holders) < 2:
        return None
    view, rows = portfolio.client.view, []
    for each, own in zip(portfolio.holders, portfolio.parts, strict=True):
        returns = (own["return"], own["money_weighted_return"])
        rows.append(
            [
                dcc.Link(each.identity["label"], href=client_link(view, each.key, tab="portfolio")),
                formats.money(own["value"], view.book.currency),
                *(formats.BLANK if share is None else signed_percent(share) for share in returns),
            ]
        )
    return card(
        f"{len(rows)} portfolios in the household",
        html.Div(table(MEMBERS, rows, "Members")),
        subtitle="A joint account is in each holder’s value, and once in the household’s.",
    )
