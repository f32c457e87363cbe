"""Income, spending and investments by month."""

from datetime import date
from urllib.parse import urlencode

import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.graph import graph
from dashboard.components.layout import card, disclosure
from dashboard.components.tables import Column, table
from dashboard.figures.money import FLOW_COLOURS, flows_shown, months_figure
from dashboard.pages.client.focus import Focus, focus_button
from pipeline.core import formats
from pipeline.core.flows import Flow
from pipeline.ledger.comparison import YEAR
from pipeline.views.finances import Finances


def address(flow: Flow, first: date, last: date) -> str:
    return urlencode({"flow": flow, "first": first, "last": last})


def months_card(finances: Finances) -> Component:
    months, currency = finances.months, finances.client.view.book.currency
    shown = flows_shown(months)
    key = [
        html.Span(flow, className="swatch", style={"--colour": FLOW_COLOURS[flow]}) for flow in shown.values()
    ]
    whole = months.index[months.is_whole]
    key += [html.Span("A year before", className="tick")] if whole.month.has_duplicates else []
    rows = [
        [
            html.Span(f"{row.Index:%b %Y}{'' if row.is_whole else ' (part)'}", className="unbroken"),
            *(
                focus_button(
                    formats.money(getattr(row, name), currency), _in_month(flow, row.Index), "link quiet"
                )
                for name, flow in shown.items()
            ),
        ]
        for row in months[::-1].itertuples()
    ]
    columns: list[Column | str] = ["Month", *(Column(flow, numeric=True) for flow in shown.values())]
    return card(
        _title(months[months.is_whole][-YEAR:], currency),
        graph("months-chart", "months", months_figure(months, currency, address)),
        html.Div(key, className="key"),
        disclosure(
            "As a table", html.Div(table(columns, rows, "Months"), className="scrolling"), kind="small"
        ),
        subtitle="Click a bar for its transactions."
        + ("" if months.is_whole.all() else " Pale bars lack some statements."),
    )


def _in_month(flow: Flow, month: pd.Timestamp) -> Focus:
    return Focus(flow=flow, first=month.date(), last=(month + pd.offsets.MonthEnd()).date())


def _title(months: pd.DataFrame, currency: str | None) -> str:
    if len(months) < 3:
        return "Month by month"
    if not months.income.any():
        return f"An ordinary month costs {formats.money(months.spending.median(), currency)}"
    over = int((months.spending > months.income).sum())
    how_many = "none" if not over else "each" if over == len(months) else over
    return f"Spending passed income in {how_many} of the last {len(months)} whole months"
