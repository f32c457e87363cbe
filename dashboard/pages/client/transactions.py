"""The transactions behind whatever is picked on the heatmap."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from dash.development.base_component import Component

from dashboard import formats
from dashboard.components.actions import action
from dashboard.components.layout import card
from dashboard.components.tables import Column, Page, pager, table
from dashboard.pages.client.focus import Focus
from pipeline.store.queries.client import ClientView, Days

PAGE_ROWS = 8
SOURCES = {
    "correction": "Your correction",
    "file": "The file",
    "mcc": "Merchant code",
    "brand": "Known brand",
    "words": "Its wording",
    "model": "Text model",
}


def transactions_panel(client: ClientView, focus: Focus, days: Days, numbers: Mapping[int, int]) -> Component:
    window, currency = client.view.spending.window, client.view.book.currency
    picked = np.flatnonzero(focus.days(days, window))
    rows = client.transactions.query("category == @focus.category and day >= 0")
    rows = rows[rows.day.isin(picked)] if len(picked) else rows[::-1]
    paid = rows.amount[rows.amount > 0]
    total = f"{formats.money(paid.sum(), currency, exact=True)} in {formats.count(len(paid), 'payment')}"

    contour = days.contour[picked[0]] if len(picked) else -1
    name = f"Contour {numbers[contour]}" if contour in numbers else "Contour"
    tools = [action("All days", "focus", {"category": focus.category}, "button small")] if len(picked) else []
    if not len(picked):
        title, scope = "All transactions", f"{total}, latest first"
    elif focus.contour:
        title, scope = (
            f"{name}: {formats.period(window.date_of(picked[0]), window.date_of(picked[-1]))}",
            total,
        )
    else:
        title, scope = (
            formats.day(window.date_of(picked[0]), weekday=True),
            total if len(paid) else "Nothing spent" if days.known[picked[0]] else "No data for this day",
        )
        if contour >= 0 and (size := int((days.contour == contour).sum())) > 1:
            whole = Focus(focus.category, contour=window.date_of(contour)).as_query()
            tools.insert(0, action(f"Whole {name.lower()} ({size} days)", "focus", whole, "button small"))

    page = Page(focus.page or 1, len(rows), PAGE_ROWS)
    cells = [
        [
            formats.day(row.date, weekday=True),
            row.merchant if isinstance(row.merchant, str) and row.merchant else None,
            SOURCES.get(row.source),
            formats.money(row.amount, currency, exact=True)
            if row.amount > 0
            else f"{formats.money(-row.amount, currency, exact=True)} in",
        ]
        for row in rows[page.offset : page.offset + page.size].itertuples()
    ]
    columns: list[Column | str] = [
        "Date",
        Column("Merchant", optional=True),
        Column("Category from", optional=True),
        Column("Amount", numeric=True),
    ]
    return card(
        title,
        table(columns, cells, "Transactions") if cells else None,
        pager("focus", page, lambda number: replace(focus, page=number).as_query()),
        subtitle=scope,
        tools=tools,
    )
