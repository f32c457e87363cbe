"""The top of the Overview: whether the money lasts, and the year's flows against the year before."""

import math

import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import disclosure, figure
from dashboard.pages.client.focus import Focus, activity_link, focus_button
from dashboard.pages.client.standing import standing
from dashboard.reports.portfolio_wording import over_the_period, signed_percent, why_unknown
from pipeline.core import formats
from pipeline.core.flows import Flow
from pipeline.ledger.comparison import YEAR
from pipeline.segments.vocabulary import mid_sentence
from pipeline.views.caveats import caveats, left_out_of_cash
from pipeline.views.finances import Finances
from pipeline.views.outlook import outlook
from pipeline.views.portfolio import Portfolio

MUCH_THE_SAME = 0.03


def summary_card(finances: Finances, switch: Component | None) -> Component:
    line, basis = outlook(finances)
    year, others = finances.year, (Flow.BORROWING, Flow.FROM_INVESTMENTS, Flow.TO_INVESTMENTS)
    figures = [_flow(finances, Flow.INCOME), _flow(finances, Flow.SPENDING), _cash(finances)]
    workings = basis[1:]
    if finances.portfolio.holders:
        workings.append("The portfolio’s own dividends and fees are not in income or spending")
        figures.append(_portfolio(finances.portfolio))
    else:
        figures += [_flow(finances, flow) for flow in others if _is_seen(finances, flow)][:1]
    return standing(
        f"The household: {mid_sentence(line)}" if finances.others else line,
        f"{basis[0]}." if basis else None,
        formats.period(year.first, year.last),
        figures,
        [f"{each}." for each in _doubts(finances)],
        disclosure("How this is worked out", *(html.P(f"{each}.") for each in workings), kind="small")
        if workings
        else None,
        switch,
    )


def _doubts(finances: Finances) -> list[str]:
    missing = len(pd.DatetimeIndex(finances.year.gaps).difference(finances.known))
    unseen = [
        each.identity["label"] for each in finances.members if each.portfolio and not each.has_statements
    ]
    return [
        *([f"There are no statements for {formats.count(missing, 'day')} of this time"] if missing else []),
        *caveats(finances),
        *([f"There are no bank statements for {formats.listing(unseen)}"] if unseen else []),
    ]


def _is_seen(finances: Finances, flow: Flow) -> bool:
    return any(amount > 0 for amount in finances.total(flow))


def _flow(finances: Finances, flow: Flow) -> Component:
    if flow is Flow.INCOME and not _is_seen(finances, flow):
        return figure(flow, "Not shown", "None in these statements")
    money, (now, before) = formats.in_currency(finances.client.view.book.currency), finances.total(flow)
    value, months = (
        focus_button(money(now), Focus(flow=flow).during(finances.year)),
        finances.comparison.same_months,
    )
    if not months:
        return figure(flow, value, "No year before to compare")
    # Thirteen pay days in one year and eleven in the other are no change.
    pace, pace_before = finances.comparison.of_flow(flow)
    is_same = abs(pace - pace_before) <= MUCH_THE_SAME * abs(pace_before)
    way = "Up" if pace > pace_before else "Down"
    if months < YEAR:
        assert finances.comparison.before
        earlier = focus_button(
            f"{months} months a year before",
            Focus(flow=flow).during(finances.comparison.before),
            "link quiet",
        )
        size = f" {abs(pace / pace_before - 1):.0%}" if pace_before > 0 else ""
        return figure(
            flow, value, "Level with the same " if is_same else f"{way}{size} on the same ", earlier
        )
    assert finances.year_before
    earlier = focus_button(money(before), Focus(flow=flow).during(finances.year_before), "link quiet")
    is_same = is_same or (pace > pace_before) != (now > before)
    return figure(flow, value, "In line with " if is_same else f"{way} from ", earlier, " the year before")


def _portfolio(portfolio: Portfolio) -> Component:
    value, growth = portfolio.figures["value"], portfolio.figures["return"]
    if value is None:
        return figure("Portfolio", "Not known", why_unknown(portfolio, "value"))
    return figure(
        "Portfolio",
        activity_link(formats.money(value, portfolio.client.view.book.currency), portfolio, Focus()),
        "With its own cash" if growth is None else f"{signed_percent(growth)} {over_the_period(portfolio)}",
    )


def _cash(finances: Finances) -> Component:
    name = "Cash at the bank" if finances.portfolio.holders else "Cash"
    money, cash = formats.in_currency(finances.client.view.book.currency), finances.cash
    left_out = left_out_of_cash(finances)
    when = f" on {formats.day(cash.index[-1])}" if finances.is_out_of_date else ""
    if math.isnan(cash.iloc[-1]):
        why = left_out if finances.accounts.balance.notna().any() else None
        return figure(name, "Not known", why or "The statements give no balances")
    value = focus_button(
        money(cash.iloc[-1] if finances.has_cash else -cash.iloc[-1]), Focus.on_balance(cash.index[-365:])
    )
    if not finances.has_cash:
        return figure(f"Owed{when}", value, left_out or "No bank balance is in the book")
    then = cash.index[max(len(cash) - 366, 0)]
    ago = "a year before" if len(cash) > 365 else f"on {formats.day(then)}"
    return figure(name + when, value, left_out or f"{money(cash[then])} {ago}")
