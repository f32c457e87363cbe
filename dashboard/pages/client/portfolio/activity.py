"""The activity behind whatever was last clicked on the Portfolio tab."""

from dataclasses import replace
from typing import Any

import pandas as pd
from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import action
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card
from dashboard.components.states import Query
from dashboard.components.tables import Column, Page, date_cell, pager, table
from dashboard.context import Scope, open_client, open_portfolio
from dashboard.links import sealed, unsealed
from dashboard.pages.client.focus import OF_ACTIVITY, Focus, activity_button
from dashboard.reports.portfolio_wording import cash_moved, describe_entry, signed_percent
from pipeline.concerns.continuity import OPEN
from pipeline.core import formats
from pipeline.core.activity import Activity
from pipeline.views.activity import TITLES, Topic, on_topic, rows_of_finding
from pipeline.views.portfolio import Portfolio

PAGE_ROWS = 6
COLUMNS: list[Column | str] = ["Date", "What", Column("Amount", numeric=True)]
_TOTALS = {Activity.BUY: "bought", Activity.SELL: "sold"}
_FIGURES: dict[str | None, str] = {
    None: "return",
    Topic.FLOWS: "money_weighted_return",
    Topic.IN: "deposits",
    Topic.OUT: "withdrawals",
}


def activity_panel(portfolio: Portfolio, query: Query) -> Component | None:
    """It opens on the most pressing concern, unless the link says otherwise."""
    if not portfolio.figures["has_activity"]:
        return None
    client = portfolio.client
    focus = Focus.parse({name: query[name] for name in OF_ACTIVITY if name in query})
    if focus == Focus():
        pressing = client.concerns[client.concerns.state == OPEN].itertuples()
        focus = next((Focus.on_finding(each) for each in pressing if client.is_about_portfolio(each)), focus)
    return html.Div(
        [
            html.Div(id="activity"),
            dcc.Store(id="activity-focus", data=focus.as_query()),
        ]
    )


@callback(
    May.READ,
    Output("activity", "children"),
    Input("activity-focus", "data"),
    State("household", "data"),
    State("client", "data"),
    State("scope", "data"),
)
def show_activity(query: Query, is_household: bool, key: int, scope: Scope) -> Component | None:
    portfolio, focus = open_portfolio(open_client(scope, key), is_household), Focus.parse(query)
    keep_in_link(**{name: focus.as_query().get(name) for name in OF_ACTIVITY}, tab="portfolio")
    return _listed(portfolio, focus) if portfolio.holders else None


def _listed(portfolio: Portfolio, focus: Focus) -> Component:
    title, dates, rows = _in_focus(portfolio, focus)
    currency, page = portfolio.client.view.book.currency, Page(focus.page or 1, len(rows), PAGE_ROWS)
    shown = rows[::-1][page.slice]
    is_narrowed = focus.whole() != Focus()
    totals = _totals(rows, focus, currency) if is_narrowed else []
    entries = ", ".join([formats.count(len(rows), "entry", "entries"), *totals])
    return card(
        title,
        table(COLUMNS, [_cells(row, currency) for row in shown.itertuples()], "Activity")
        if len(rows)
        else None,
        pager("activity-focus", page, lambda number: replace(focus, page=number).as_query()),
        subtitle=". ".join(filter(None, [dates, _figure(portfolio, focus, rows), entries])),
        tools=action("All activity", "activity-focus", {}, "button small") if is_narrowed else None,
    )


def _in_focus(portfolio: Portfolio, focus: Focus) -> tuple[str, str | None, pd.DataFrame]:
    """A title, the dates, and the rows."""
    if finding := focus.finding(portfolio.client):
        return (
            finding.kind,
            formats.period(finding.start, finding.end),
            rows_of_finding(portfolio.client, finding),
        )
    title, rows = "Activity", portfolio.activity
    if focus.topic:
        title, rows = TITLES[Topic(focus.topic)], on_topic(portfolio, Topic(focus.topic))
    if focus.security:
        rows = rows[rows.instrument == unsealed(focus.security, rows.instrument.dropna().unique())]
        held = portfolio.holdings
        names = [
            *rows.security[-1:],
            *held.name[held.instrument == unsealed(focus.security, held.instrument)],
        ]
        title = next(iter(names), "An unknown security")
    if not (focus.first and focus.last):
        return title, None, rows
    is_within = rows.date.between(pd.Timestamp(focus.first), pd.Timestamp(focus.last))
    return title, formats.period(focus.first, focus.last), rows[is_within]


def _figure(portfolio: Portfolio, focus: Focus, rows: pd.DataFrame) -> str | None:
    """The figure that led here, where it is more than the sum of the cash that moved."""
    figures, money = portfolio.figures, formats.in_currency(portfolio.client.view.book.currency)
    if focus.security or not focus.last:
        return None
    column = (
        _FIGURES.get(focus.topic)
        if focus == replace(Focus(topic=focus.topic).during(portfolio.year), page=focus.page)
        else None
    )
    if column is None or figures[column] is None:
        worth = portfolio.valuations.value.get(pd.Timestamp(focus.last))
        return None if focus.topic or worth is None else f"Worth {money(worth)} at the end"
    if "return" in column:
        return (
            f"A return of {signed_percent(figures[column])}, as the value went from "
            f"{money(figures['opening_value'])} to {money(figures['value'])}"
        )
    in_kind = figures[column] - rows.amount.abs().sum()
    return (
        f"{money(figures[column])} in all, {money(in_kind)} of it in securities" if in_kind >= 0.5 else None
    )


def _totals(rows: pd.DataFrame, focus: Focus, currency: str | None) -> list[str]:
    money = formats.in_currency(currency)
    if focus.topic in (Topic.INCOME, Topic.COSTS, Topic.TAX):
        return [f"{money(abs(rows.amount.sum()))} in all"] if len(rows) else []
    ways = rows.activity.map(_TOTALS).fillna(rows.amount.gt(0).map({True: "out", False: "in"}))
    sums = rows.amount.abs().groupby(ways, sort=False).sum()
    is_in_kind = rows.activity.isin([Activity.TRANSFER_IN, Activity.TRANSFER_OUT]) & (rows.amount == 0)
    totals = [f"{money(amount)} {way}" for way, amount in sums.items() if amount]
    return totals + (["securities transferred"] if is_in_kind.any() else [])


def _cells(row: Any, currency: str | None) -> list:
    what, details = describe_entry(row, currency)
    name = (
        activity_button(what, Focus(security=sealed(row.instrument)), "link quiet", title=what)
        if pd.notna(row.instrument)
        else html.Span(what, className="quiet", title=what)
    )
    return [
        date_cell(row.date),
        html.Span([name, html.Small(details, title=details)], className="two-lines"),
        cash_moved(row, currency),
    ]
