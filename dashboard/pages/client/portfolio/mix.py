"""The mix by class, against the client's risk profile."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.actions import attributes
from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from pipeline.concerns.portfolio.risk_classes import RISK_CLASSES
from pipeline.core import formats
from pipeline.views.portfolio import Portfolio

COLUMNS: list[Column | str] = ["Class", "Share", Column("Value", numeric=True)]


def mix_card(portfolio: Portfolio) -> Component | None:
    mix, money = portfolio.mix, formats.in_currency(portfolio.client.view.book.currency)
    if mix.empty or not portfolio.knows_holdings:
        return None
    rows = [[each.Index, share_bar(each.share), money(each.value)] for each in mix.itertuples()]
    rows += [["Borrowed", None, money(-portfolio.borrowed)]] if portfolio.borrowed else []
    title, basis = _against_the_profile(portfolio)
    return card(title, _scale(portfolio), table(COLUMNS, rows, "Mix"), subtitle=basis, id="mix")


def _against_the_profile(portfolio: Portfolio) -> tuple[str, str]:
    own, allowed = portfolio.risk_class, portfolio.highest_class
    if own is None:
        return "The mix", "Its risk class needs a value for every holding, and a class for most."
    mix, basis = f"Risk class {own} of {RISK_CLASSES[-1]}", "A higher class rises and falls more."
    if allowed is None:
        return mix, basis + " The client table gives no risk profile." * (not portfolio.others)
    return (
        f"{mix}, within the profile" if own <= allowed else f"{mix}, where the profile allows {allowed}",
        basis,
    )


def _scale(portfolio: Portfolio) -> Component | None:
    own, allowed = portfolio.risk_class, portfolio.highest_class or 0
    if own is None:
        return None
    steps = [
        html.Span(each, className=" ".join(["allowed" * (each <= allowed), "own" * (each == own)]))
        for each in RISK_CLASSES
    ]
    span = {"gridColumn": f"span {allowed}"}
    profile = (
        html.Small("The profile" if allowed < 3 else f"The profile allows up to {allowed}", style=span)
        if allowed
        else None
    )
    return html.Div([*steps, profile], className="risk-scale", **attributes(aria_hidden="true"))


def share_bar(share: float) -> Component | None:
    if not share > 0:
        return None
    return html.Span(html.Span(formats.percent(share)), className="share", style={"--share": f"{share:.1%}"})
