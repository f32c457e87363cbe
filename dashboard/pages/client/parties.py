"""Regular payments, and the parties that are new or are paid the most."""

from dataclasses import replace
from typing import Any

import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import card, disclosure
from dashboard.components.tables import Column, date_cell, table
from dashboard.pages.client.focus import Focus, focus_button
from pipeline.core import formats
from pipeline.core.window import EPOCH
from pipeline.ledger.regular import Regular
from pipeline.views.finances import Finances
from pipeline.views.subjects import Measure

FIRST_STREAMS, MOST_NEW, MOST_PARTIES = 7, 4, 11


def regular_card(finances: Finances) -> Component | None:
    money, year = formats.in_currency(finances.client.view.book.currency), finances.year
    # Those that ended in the year are listed, since that is news.
    streams = [each for each in finances.regular if not each.has_stopped(year.first)]
    streams.sort(key=lambda each: -each.stream.a_month)
    if not streams:
        return None
    is_out = finances.transactions.amount.to_numpy() > 0
    paid, received = ([each for each in streams if is_out[each.rows[0]] == out] for out in (True, False))
    total = sum(each.stream.a_month for each in paid if not each.has_stopped(year.last))
    return card(
        f"Regular payments take {money(total)} a month" if total else "Regular money",
        _streams(finances, "Paid to", paid[:FIRST_STREAMS]),
        disclosure(
            f"{len(paid) - FIRST_STREAMS} smaller",
            _streams(finances, "Also paid to", paid[FIRST_STREAMS:]),
            kind="small",
        )
        if len(paid) > FIRST_STREAMS
        else None,
        _streams(finances, "Received from", received),
        subtitle="Quarterly and yearly ones are spread over their months.",
    )


def _streams(finances: Finances, title: str, streams: list[Regular]) -> Component | None:
    columns: list[Column | str] = [title, "Next", Column("Each time", numeric=True)]
    return table(columns, [_stream(finances, each) for each in streams], title) if streams else None


def _stream(finances: Finances, regular: Regular) -> list:
    money, year = formats.in_currency(finances.client.view.book.currency), finances.year
    latest = finances.transactions.iloc[regular.rows[-1]]
    focus = replace(Focus.on_party(latest.party_id), stream=int(latest.row))
    last = formats.day(EPOCH + pd.Timedelta(days=regular.days[-1]))
    is_unseen = regular.resumed or regular.is_late(finances.known[-1].date()) or finances.is_out_of_date
    is_late, was = regular.is_late(finances.seen_until(regular)), regular.amount_before(year.first)
    change = html.Small(f"was {money(was)}") if was and money(was) != money(regular.amount) else None
    return [
        [focus_button(finances.party_names[latest.party_id], focus), _aside(regular.stream.rhythm)],
        html.Span(f"None since {last}", className="late")
        if is_late
        else html.Span(f"Last seen {last}", className="muted")
        if is_unseen
        else date_cell(regular.next_date),
        html.Span([money(regular.amount), change], className="two-lines"),
    ]


def parties_card(finances: Finances) -> Component | None:
    payees, since = finances.payees, finances.new_since
    if payees.empty:
        return None
    money, before = formats.in_currency(finances.client.view.book.currency), finances.year_before
    new = payees[payees.is_new]

    def paid_to(row: Any) -> Focus:
        return replace(Focus.on_party(row.Index), measure=Measure.PAID)

    def start(row: Any) -> list:
        name = focus_button(finances.party_names[row.Index], paid_to(row).during(finances.year))
        return [[name, _aside(row.heading)], money(row.year)]

    def earlier(row: Any) -> Component | None:
        return focus_button(money(row.before), paid_to(row).during(before), "link quiet") if before else None

    newest = [[*start(row), formats.day(row.first)] for row in new[:MOST_NEW].itertuples()]
    largest = [[*start(row), earlier(row)] for row in payees[: MOST_PARTIES - len(newest)].itertuples()]
    paid = Column("Paid", numeric=True)
    if not since:
        about_new = "The statements are too short to say who is new."
    elif new.empty:
        about_new = f"Nobody is new since {formats.day(since)}."
    else:
        about_new = f"New means first seen since {formats.day(since)}."
        about_new += f" The largest {MOST_NEW} are listed." if len(new) > MOST_NEW else ""
    return card(
        f"{money(new.year.sum())} went to {formats.count(len(new), 'new payee')}"
        if len(new)
        else f"The most went to {finances.party_names[payees.index[0]]}",
        table(["New", paid, Column("First seen", numeric=True)], newest, "New payees") if newest else None,
        table(
            ["Largest", paid, Column("Year before", numeric=True, optional=True)], largest, "Largest payees"
        ),
        subtitle=about_new,
    )


def _aside(text: str) -> Component:
    return html.Small(text, className="aside")
