"""The transactions behind whatever is in focus."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.actions import action
from dashboard.components.corrections import SOURCES, party_button
from dashboard.components.layout import card
from dashboard.components.tables import Column, Page, pager, table
from dashboard.links import sealed
from dashboard.pages.client.focus import Focus, opens
from dashboard.pages.client.trades import TRADE_COLUMNS, trade_cells, trades_total
from pipeline.core import formats
from pipeline.core.flows import Flow
from pipeline.views.run_view import RunView
from pipeline.views.subjects import Subject

PAGE_ROWS = 8
NAMED_WITHIN = 28  # Characters.
COLUMNS = [
    Column("Date"),
    Column("Description", optional=True),
    Column("Category from", optional=True),
    Column("Amount", numeric=True),
    Column("Action", numeric=True, optional=True),
]


def transactions_panel(subject: Subject, focus: Focus, with_sources: bool) -> Component:
    view = subject.finances.client.view
    picked = np.flatnonzero(focus.days(subject.days, view.spending.window))
    title, rows, tools = _on_days(subject, focus, picked) if len(picked) else _in_focus(subject, focus)
    page = Page(focus.page or 1, len(rows), PAGE_ROWS)
    shown, currency = rows[page.offset : page.offset + page.size].itertuples(), view.book.currency
    if subject.is_trading:
        columns, name, total = TRADE_COLUMNS, "Trades", trades_total(rows, currency)
        cells = [trade_cells(row, currency) for row in shown]
    else:
        columns, name, total = COLUMNS, "Transactions", _total(rows, currency)
        cells = [_cells(view, row, with_sources) for row in shown]
    is_unknown = len(picked) and not subject.days.known[picked[0]]
    return card(
        title,
        table(columns, cells, name) if cells else None,
        pager("focus", page, lambda number: replace(focus, page=number).as_query()),
        subtitle="No data for this day" if is_unknown else total,
        tools=[action(label, "focus", to.as_query(), "button small") for label, to in tools.items()],
    )


def _in_focus(subject: Subject, focus: Focus) -> tuple[str, pd.DataFrame, dict[str, Focus]]:
    """A title, the rows, and the buttons that widen them."""
    rows, finding = subject.rows, subject.finding
    if finding:
        party = sealed(subject.parties[0]) if len(subject.parties) == 1 else None
        wider = Focus(subject.category, subject.flow, party=party, account=subject.account)
        title = f"{finding.kind}: {formats.period(finding.start, finding.end)}"
        return title, subject.rows_of_finding, {} if wider == Focus() else {"All days": wider}
    if focus.first and focus.last:
        rows = rows[rows.date.between(pd.Timestamp(focus.first), pd.Timestamp(focus.last))]
        wider = replace(focus.whole(), first=None, last=None)
        return formats.period(focus.first, focus.last), rows[::-1], {"All days": wider}
    if subject.is_as_scored:
        rows = rows[rows.day >= 0]
    return f"All {'trades' if subject.is_trading else 'transactions'}, latest first", rows[::-1], {}


def _on_days(
    subject: Subject, focus: Focus, picked: np.ndarray
) -> tuple[str, pd.DataFrame, dict[str, Focus]]:
    window, days = subject.finances.client.view.spending.window, subject.days
    contour = days.contour[picked[0]]
    name = " ".join(["Contour", *map(str, subject.contours.number[subject.contours.first_day == contour])])
    first, last = window.date_of(picked[0]), window.date_of(picked[-1])
    tools = {}
    if focus.day and contour >= 0 and (size := int((days.contour == contour).sum())) > 1:
        tools[f"Whole {name.lower()} ({size} days)"] = replace(focus.whole(), contour=window.date_of(contour))
    title = f"{name}: {formats.period(first, last)}" if focus.contour else formats.day(first, weekday=True)
    return title, subject.rows[subject.rows.day.isin(picked)], tools | {"All days": focus.whole()}


def _total(rows: pd.DataFrame, currency: str | None) -> str:
    """It ends on the figure that led here, which is after refunds."""

    def money(amount: float) -> str:
        return formats.money(amount, currency, exact=True)

    paid, received = (
        rows.amount[rows.amount > 0],
        -rows.amount[(rows.amount < 0) & (rows.flow != Flow.SPENDING)],
    )
    parts = [f"{money(paid.sum())} in {formats.count(len(paid), 'payment')}"] if len(paid) else []
    if abs(refunded := paid.sum() - received.sum() - rows.net.sum()) >= 0.005:
        parts.append(f"{money(paid.sum() - refunded)} after refunds and returns")
    elif not parts and (rows.amount < 0).any() and not len(received):
        parts.append(f"{money(-rows.amount.sum())} refunded")
    if moved := paid[rows.flow == Flow.OWN_TRANSFER].sum():
        parts.append(f"{money(moved)} of it between their own accounts")
    if len(received):
        parts.append(f"{money(received.sum())} received in {formats.count(len(received), 'payment')}")
    return "; ".join(parts) or "Nothing spent"


def _cells(view: RunView, row: Any, with_sources: bool) -> list:
    has_text = pd.notna(row.text) and row.text
    return [
        html.Span(formats.day(row.date, weekday=with_sources), className="unbroken"),
        opens(_described(row), Focus.on_party(row.party_id), "link quiet", title=row.text)
        if has_text
        else None,
        html.Span(SOURCES.get(row.source), className="unbroken") if with_sources else None,
        _amount(row, view.book.currency),
        party_button(view, row.whose, row.row),
    ]


def _described(row: Any) -> str:
    """The party leads, since a narrow table can cut a bank's wording off before it names anyone."""
    return (
        row.text
        if row.party.casefold().partition(" ")[0] in row.text[:NAMED_WITHIN].casefold()
        else f"{row.party}: {row.text}"
    )


def _amount(row: Any, currency: str | None) -> Component:
    is_converted = pd.notna(row.original_amount) and row.original_currency != currency
    undone = formats.money(row.undone, currency, exact=True)
    remarks = [
        is_converted and formats.money(abs(row.original_amount), row.original_currency, exact=True),
        row.amount < 0 and ("refund" if row.flow == Flow.SPENDING else "received"),
        row.undone >= 0.005 and ("came back" if row.net < 0.005 else f"{undone} came back"),
        row.flow == Flow.OWN_TRANSFER and "own transfer",
    ]
    amount = formats.money(abs(row.amount), currency, exact=True)
    return html.Span([amount, " ", html.Small(", ".join(filter(None, remarks)))], className="two-lines")
