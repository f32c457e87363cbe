"""Where the year's money came from, and where it went."""

import math
from typing import NamedTuple
from urllib.parse import urlencode

from dash import html
from dash.development.base_component import Component

from clientlens.figures.theme import MUTED
from dashboard.components.graph import graph
from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from dashboard.figures.money import FLOW_COLOURS
from dashboard.figures.sankey import Band, sankey_figure
from dashboard.pages.client.focus import Focus, focus_button
from pipeline.core import formats
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow
from pipeline.parties.labels import UNSEEN_CARD
from pipeline.views.finances import Finances
from pipeline.views.subjects import Measure

MOST_SOURCES, MOST_USES = 5, 9


class Line(NamedTuple):
    name: str
    year: float  # Money out is positive.
    before: float
    focus: Focus


def flows_card(finances: Finances) -> Component | None:
    currency, lines = finances.client.view.book.currency, _lines(finances)
    sources, uses = (
        sorted((line for line in lines if sign * _size(line) >= 0.5), key=lambda line: -sign * line.year)
        for sign in (-1, 1)
    )
    left = -sum(line.year for line in lines)
    bands = [
        _bands(finances, sources, Flow.INCOME, MOST_SOURCES),
        _bands(finances, uses, Flow.SPENDING, MOST_USES),
    ]
    if abs(left) >= 0.5:
        name = "Left in the accounts" if left > 0 else "Taken from balances"
        bands[left > 0].append(_band(finances, Line(name, left, math.nan, Focus(measure=Measure.LEFT))))
    if not all(bands):
        return None
    spent = [line for line in uses if line.focus.heading and line.year > 0]
    has_card = any(line.name == UNSEEN_CARD for line in spent)
    return card(
        f"{spent[0].name}: the largest outgoing, at "
        f"{formats.percent(spent[0].year / sum(line.year for line in spent))} of spending"
        if spent and spent[0].name != Category.UNCATEGORISED
        else "Money in and out",
        html.Div(
            [
                graph("flows-chart", "flows", sankey_figure(bands[0], bands[1], currency)),
                html.Div(
                    [_table(finances, "Goes to", uses, 1), _table(finances, "Comes from", sources, -1)],
                    className="stack beside-chart",
                ),
            ],
            className="columns main-and-side",
        ),
        subtitle=f"Where the money came from and went, {formats.period(finances.year.first, finances.year.last)}. "
        "Refunds are taken off."
        + (" Add the card’s statements to see what it paid for." if has_card else ""),
    )


def _size(line: Line) -> float:
    """What puts it on one side or the other. A line that has ended is still listed."""
    return line.year if abs(line.year) >= 0.5 else line.before


def _lines(finances: Finances) -> list[Line]:
    """Income by party, spending by heading, and each other flow whole."""
    totals, lines = finances.totals, []
    is_income, is_spending = totals.flow == Flow.INCOME, totals.flow == Flow.SPENDING

    def by(column: str, marked: object) -> list:
        return list(totals[marked].groupby(column)[["year", "before"]].sum(min_count=1).itertuples())

    for party, year, before in by("party_id", is_income):
        lines.append(Line(finances.party_names[party], year, before, Focus.on_party(party, Flow.INCOME)))
    for heading, year, before in by("heading", is_spending):
        name = heading if year >= 0 else f"{heading} refunds"
        lines.append(Line(name, year, before, Focus(flow=Flow.SPENDING, heading=heading)))
    for flow, year, before in by("flow", ~is_income & ~is_spending):
        name = f"{'To' if year > 0 else 'From'} own accounts elsewhere" if flow == Flow.OWN_TRANSFER else flow
        if flow != Flow.OWN_TRANSFER or abs(year) >= 0.5:
            lines.append(Line(name, year, before, Focus(flow=flow)))
    return lines


def _bands(finances: Finances, lines: list[Line], flow: Flow, most: int) -> list[Band]:
    """The flow's smallest lines are drawn as one."""
    lines = [line for line in lines if abs(line.year) >= 0.5]
    own, others = (
        [line for line in lines if (line.focus.flow == flow) == is_own] for is_own in (True, False)
    )
    if len(own) > most + 1:
        rest = sum(line.year for line in own[most:])
        own[most:] = [Line(f"The rest of {flow.lower()}", rest, math.nan, Focus(flow=flow, rest=most))]
    return [_band(finances, line) for line in own + others]


def _band(finances: Finances, line: Line) -> Band:
    colour = FLOW_COLOURS.get(Flow(line.focus.flow), MUTED) if line.focus.flow else MUTED
    return Band(line.name, abs(line.year), colour, urlencode(line.focus.during(finances.year).as_query()))


def _table(finances: Finances, title: str, lines: list[Line], sign: int) -> Component | None:
    money, before = formats.in_currency(finances.client.view.book.currency), finances.year_before
    rows = [
        [
            line.name,
            focus_button(money(sign * line.year + 0.0), line.focus.during(finances.year)),
            before and focus_button(money(sign * line.before + 0.0), line.focus.during(before), "link quiet"),
        ]
        for line in lines
    ]
    columns: list[Column | str] = [
        title,
        Column("Amount", numeric=True),
        Column("Year before", numeric=True, optional=True),
    ]
    return table(columns, rows, title) if rows else None
