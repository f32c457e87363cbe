"""The transactions behind whatever is in focus."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.actions import action
from dashboard.components.corrections import SOURCES, party_button
from dashboard.components.layout import card
from dashboard.components.tables import Column, Page, date_cell, pager, table
from dashboard.links import sealed
from dashboard.pages.client.focus import Focus, focus_button
from dashboard.pages.client.trades import TRADE_COLUMNS, trade_cells, trades_total
from pipeline.core import formats
from pipeline.core.flows import Flow
from pipeline.core.steps import DECIMALS
from pipeline.views.run_view import RunView
from pipeline.views.subjects import Measure, Subject

PAGE_ROWS = 8
NAMED_WITHIN = 28  # Characters.
COLUMNS = [
    Column("Date"),
    Column("Description", optional=True),
    Column("Amount", numeric=True),
    Column("Action", numeric=True, optional=True),
]


def transactions_panel(subject: Subject, focus: Focus) -> Component | None:
    view = subject.finances.client.view
    picked = np.flatnonzero(focus.days(subject.days, view.spending.window))
    title, rows, tools = _on_days(subject, focus, picked) if len(picked) else _in_focus(subject, focus)
    # Totals count a refund with its purchase. Heatmaps, findings and balances take payments as they were made.
    is_as_paid = len(picked) or subject.category or subject.finding or subject.measure == Measure.CASH
    rows = rows.assign(listed=rows.amount if is_as_paid else rows.net)
    rows = rows[(rows.listed != 0) | (rows.amount > 0) | subject.is_trading]
    if rows.empty and not tools:
        return None
    page = Page(focus.page or 1, len(rows), PAGE_ROWS)
    shown, currency = rows[page.slice].itertuples(), view.book.currency
    if subject.is_trading:
        columns, name, total = TRADE_COLUMNS, "Trades", trades_total(rows, currency)
        cells = [trade_cells(row, currency) for row in shown]
    else:
        columns, name, total = COLUMNS, "Transactions", _total(subject, focus, rows, not is_as_paid)
        cells = [_cells(view, row) for row in shown]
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
        rows = rows[rows.day.between(0, len(subject.days.known) - 1)]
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


def _total(subject: Subject, focus: Focus, rows: pd.DataFrame, is_net: bool) -> str:
    """It holds the figure that led here, and says how the rows come to it."""
    money = partial(formats.money, currency=subject.finances.client.view.book.currency, exact=True)
    is_out, is_spending = rows.amount > 0, rows.flow == Flow.SPENDING
    paid, refunds, received = (
        rows.listed[marked] for marked in (is_out, ~is_out & is_spending, ~is_out & ~is_spending)
    )
    parts = [
        f"{money(abs(amounts.sum()))} {how} {formats.count(len(amounts), thing)}"
        for amounts, how, thing in (
            (paid, "in", "payment"),
            (refunds, "back in", "refund"),
            (received, "received in", "payment"),
        )
        if len(amounts)
    ]
    total, undone = round(rows.listed.sum(), DECIMALS), rows.undone[is_out].sum()
    lead = f"{money(abs(total))} {'out' if total > 0 else 'in'}, net" if is_net and len(parts) > 1 else None
    if subject.measure == Measure.LEFT and is_net:
        lead = f"{money(abs(total))} {'taken from balances' if total > 0 else 'left in the accounts'}"
    if subject.regular:
        lead = f"Usually {money(subject.regular.amount)} each time"
    if undone and is_net:
        parts[0] += f", after {money(undone)} that came back"
    elif undone and subject.measure != Measure.CASH:
        parts[0] += f", or {money(paid.sum() - undone)} after refunds and returns"
    if subject.category and 0 < (spent := paid[is_spending].sum()) < paid.sum():
        parts[0] += f", of which {money(spent)} was spent"
    elif moved := paid[rows.flow == Flow.OWN_TRANSFER].sum():
        parts[0] += f", of which {money(moved)} went between their own accounts"
    if subject.measure == Measure.CASH and focus.first and not (focus.day or focus.contour):
        line, eve = subject.balance, pd.Timestamp(focus.first) - pd.Timedelta(days=1)
        if (closing := line.get(pd.Timestamp(focus.last or pd.NaT))) is not None:
            opening = line.get(eve, closing + total)
            lead = f"The balance went from {money(opening)} to {money(closing)}"
            if unlisted := round(closing - opening + total, DECIMALS):
                parts.append(f"{money(unlisted)} of the change is in no transaction")
    return ": ".join(filter(None, [lead, "; ".join(parts)])) or "Nothing spent"


def _cells(view: RunView, row: Any) -> list:
    has_text = pd.notna(row.text) and row.text
    source = f"\nCategory from: {SOURCES[row.source].lower()}" if row.source in SOURCES else ""
    return [
        date_cell(row.date, weekday=True),
        focus_button(_described(row), Focus.on_party(row.party_id), "link quiet", title=f"{row.text}{source}")
        if has_text
        else None,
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
        row.undone >= 0.005
        and (
            f"after {undone} came back"
            if row.listed != row.amount
            else "came back"
            if row.net < 0.005
            else f"{undone} came back"
        ),
        row.flow == Flow.OWN_TRANSFER and "own transfer",
    ]
    amount = formats.money(abs(row.listed), currency, exact=True)
    return html.Span([amount, " ", html.Small(", ".join(filter(None, remarks)))], className="two-lines")
