"""The cash line with the client's concerns on it, and their accounts."""

import math
from datetime import date
from typing import Any
from urllib.parse import urlencode

import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.graph import graph
from dashboard.components.layout import card
from dashboard.components.tables import Column, date_cell, table
from dashboard.figures.money import Mark, cash_figure
from dashboard.pages.client.focus import Focus, focus_button
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.model import Kind
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.views.caveats import left_out_of_cash
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.subjects import Measure

COLUMNS: list[Column | str] = ["Account", "Last used", Column("Balance", numeric=True)]


def cash_card(finances: Finances) -> Component:
    client, cash = finances.client, finances.cash
    money = formats.in_currency(client.view.book.currency)
    rows = [
        [
            [
                focus_button(
                    each.name,
                    Focus.on_balance(cash.index, each.Index)
                    if each.Index in finances.balances
                    else Focus(account=each.Index),
                ),
                html.Small("card or loan", className="aside") if each.is_credit else None,
                html.Small(f"statements end {formats.day(each.until)}", className="aside")
                if each.has_ended
                else None,
            ],
            date_cell(each.last),
            "Not known" if math.isnan(each.balance) else money(each.balance),
        ]
        for each in finances.accounts.itertuples()
    ]
    name = "Cash at the bank" if finances.portfolio.holders else "Cash"
    accounts = html.Div(table(COLUMNS, rows, "Accounts"), className="scrolling")
    if cash.isna().all():
        why = (
            "The latest statements in this run give no balances. Add files that have them, and analyse again."
        )
        return card(f"{name} is not known", accounts if len(rows) > 1 else None, subtitle=why)

    pressing = client.concerns[client.concerns.state == OPEN].itertuples()
    concerns = [each for each in pressing if not client.is_about_portfolio(each)]
    overdrawn = _overdrawn(finances, concerns)
    figure = cash_figure(
        cash, overdrawn, [_mark(client, each) for each in concerns], client.view.book.currency, _address
    )
    key = {"concern": "A concern’s dates", "dot": "Click for its transactions"} if concerns else {}
    key |= {} if overdrawn.empty else {"line": "The overdrawn account"}
    verb, when = ("was", f" on {formats.day(cash.index[-1])}") if finances.is_out_of_date else ("is", "")
    said = [
        f"Lowest: {money(cash.min())} on {formats.day(cash.idxmin())}. Card balances are taken off"
        if finances.has_cash
        else "Only cards or loans have a latest balance here, so cash is not known",
        left_out_of_cash(finances),
    ]
    return card(
        f"{name} {verb} {money(cash.iloc[-1])}{when}"
        if finances.has_cash
        else f"{money(-cash.iloc[-1])} {verb} owed{when}",
        graph("cash-chart", "cash", figure),
        html.Div([html.Span(text, className=kind) for kind, text in key.items()], className="key"),
        accounts,
        subtitle=" ".join(f"{each}." for each in said if each),
    )


def _address(day: date, account: int | None) -> str:
    return urlencode(Focus(measure=Measure.CASH, account=account, first=day, last=day).as_query())


def _mark(client: ClientView, concern: Any) -> Mark:
    rows = client.transactions
    return Mark(
        describe_concern(concern),
        concern.start,
        concern.end,
        pd.DatetimeIndex(rows.date[rows.row.isin(concern.rows)].unique()),
        urlencode(Focus.on_finding(concern).as_query()),
    )


def _overdrawn(finances: Finances, concerns: list[Any]) -> pd.DataFrame:
    """Savings can hide an overdraft in the total."""
    names = finances.accounts.name[finances.balances.columns]
    wanted = names[
        names.isin([each.account for each in concerns if each.kind == Kind.OVERDRAFT]) & (len(names) > 1)
    ]
    return finances.balances[wanted.index].set_axis(list(wanted.items()), axis="columns")
