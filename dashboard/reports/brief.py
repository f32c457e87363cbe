"""The meeting brief, to hand across the table: a page for the portfolio, and one for spending.

It never reads a score, a concern or an event.
"""

import math
from collections.abc import Callable
from typing import Any

import pandas as pd

from dashboard.reports.pdf import typeset
from dashboard.reports.portfolio_page import portfolio_page
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.core.flows import Flow
from pipeline.ledger.comparison import YEAR, Comparison
from pipeline.ledger.headings import DISCREET
from pipeline.views.caveats import caveats, left_out_of_cash
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.portfolio import Portfolio

Money = Callable[[float], str]
MOST_HEADINGS, MOST_STREAMS, MOST_CHANGES, LONGEST_TITLE, LONGEST_NAME = 18, 10, 4, 80, 26
FLOWS = [flow for flow in Flow if flow not in (Flow.OWN_TRANSFER, Flow.TRADE)]
ABOUT_RISES = [
    "More went on {}. How does that sit with you, and do you expect it to go on?",
    "More went on {} too. What was behind that?",
]
ABOUT_A_FALL = "Less went on {}. Has anything changed for you there?"
ALWAYS_ASKED = [
    "Does this look as you expected? Is there spending from other accounts that it leaves out?",
    "Is anything coming up in the next year that we should plan for?",
]
ABOUT_THE_PORTFOLIO = [
    "Does the way your money is invested still suit what it is for, and how you feel about ups and downs?",
    "Do you expect to put money in, or take it out, in the next year or two?",
]
APART = "Your portfolio’s own dividends and fees are not on this page."
PORTFOLIO_FOOTER = (
    "From the custodian’s records, at the latest prices that we hold. Returns are after costs. Classes are assigned "
    "automatically, and can be wrong. Past performance is no guide to the future."
)
FOOTER = (
    "From the statements that we hold, after refunds, and leaving out moves between your own accounts. Regular "
    "payments are spread evenly over their months. Headings are assigned automatically, and can be wrong."
)


def meeting_brief(client: ClientView) -> bytes:
    return typeset("brief", brief_contents(client), "portfolio")


def brief_contents(client: ClientView) -> dict[str, Any]:
    if not (client.has_statements or client.portfolio):
        raise InputError("The book has no transactions or portfolio for this client.")
    return {
        "title": client.identity["label"][:LONGEST_TITLE]
        + (" (simulated)" if client.view.book.simulated else ""),
        "portfolio": _portfolio(Portfolio(client)) if client.portfolio else None,
        "spending": _spending(Finances(client)) if client.has_statements else None,
    }


def _portfolio(portfolio: Portfolio) -> dict[str, Any]:
    figures, year = portfolio.figures, portfolio.year
    first = year.first if figures["has_activity"] else figures["holdings_date"]
    last = year.last if figures["has_activity"] else first
    doubts = {
        "Our records of what was held and of what happened differ, so no return is given.": not figures[
            "adds_up"
        ],
        f"Our records end on {formats.day(figures['last_date'])}.": portfolio.ends_early,
        "We hold few past prices, so returns are rough.": portfolio.has_few_prices
        and figures["return"] is not None,
    }
    return portfolio_page(portfolio, "Your") | {
        "period": formats.period(first, last),
        "questions": ABOUT_THE_PORTFOLIO,
        "footer": " ".join([*(doubt for doubt, applies in doubts.items() if applies), PORTFOLIO_FOOTER]),
    }


def _spending(finances: Finances) -> dict[str, Any]:
    money = formats.in_currency(finances.client.view.book.currency)
    compared = finances.comparison
    spending = compared.spending(finances.transactions.heading.replace(DISCREET))
    moved = spending.assign(change=spending.now - spending.before)[spending.is_marked]
    changes = list(moved.sort_values("change", key=abs, ascending=False)[:MOST_CHANGES].itertuples())
    return {
        "period": formats.period(compared.now.first, compared.now.last),
        "total": _total(compared, money),
        "caveats": " ".join(f"{each}." for each in caveats(finances)),
        "now": "A month" if compared.is_monthly else "In all",
        "before": compared.before and ("A year before" if compared.same_months else "Before"),
        "flows": _flows(finances, money),
        "months": _months(finances, money),
        "rows": _headings(spending, money),
        "streams": _streams(finances, money),
        "changes": [_change(row, money) for row in changes] or [_no_change(compared, spending)],
        "questions": [*_questions(changes), *ALWAYS_ASKED],
        "footer": f"{FOOTER} {APART}" if finances.client.portfolio else FOOTER,
    }


def _total(compared: Comparison, money: Money) -> str:
    now, before = compared.of_flow(Flow.SPENDING)
    if not compared.is_monthly:
        return f"You spent {money(now)}."
    then = {0: "the three months before", YEAR: "the year before"}.get(
        compared.same_months, "the same months a year before"
    )
    return f"You spent {money(now)} a month" + (
        f", against {money(before)} in {then}." if compared.before else "."
    )


def _flows(finances: Finances, money: Money) -> list[list[str]]:
    amounts = {flow: finances.comparison.of_flow(flow) for flow in FLOWS}
    return [
        [flow, *map(money, pair)] for flow, pair in amounts.items() if any(abs(each) >= 0.5 for each in pair)
    ]


def _months(finances: Finances, money: Money) -> dict[str, Any]:
    """Heights are shares of the tallest bar."""
    months, cash = finances.months[-YEAR:][["income", "spending"]].clip(lower=0), finances.cash
    name = "Cash at the bank" if finances.client.portfolio else "Cash"
    left_out = left_out_of_cash(finances)
    tallest = float(months.max(axis=None))
    return {
        "bars": [
            [f"{month:%b}", *(each / (tallest or 1) for each in pair), bool(finances.months.is_whole[month])]
            for month, *pair in months.itertuples()
        ],
        "tallest": money(tallest),
        "has_income": bool(months.income.any()),
        "cash": f"{name}, less cards, was {money(cash.iloc[-1])} on {formats.day(cash.index[-1])}."
        + (f" {left_out}." if left_out else "")
        if finances.has_cash and finances.accounts.balance.notna().all()
        else None,
    }


def _headings(spending: pd.DataFrame, money: Money) -> list[dict[str, Any]]:
    rows = spending[["now", "before"]]
    if len(rows) > MOST_HEADINGS:
        rest = rows[MOST_HEADINGS - 1 :].sum(min_count=1).to_frame("Everything else").T
        rows = pd.concat([rows[: MOST_HEADINGS - 1], rest])
    longest = rows.max(axis=None)
    return [
        {
            "heading": row.Index,
            "now": money(row.now),
            "before": money(row.before),
            "bars": [row.now / longest, 0 if math.isnan(row.before) else row.before / longest],
        }
        for row in rows.itertuples()
    ]


def _streams(finances: Finances, money: Money) -> list[list[str]]:
    """The largest that are still being paid, but for those whose payee would name a life event."""
    rows, compared, lines = finances.transactions, finances.comparison, []
    for each in sorted(finances.regular, key=lambda each: -each.stream.a_month):
        row = rows.iloc[each.rows[-1]]
        if row.amount > 0 and row.heading not in DISCREET and not each.has_stopped(compared.now.last):
            was = each.amount_before(compared.now.first)
            how = each.stream.rhythm + (
                f", was {money(was)}" if was and money(was) != money(each.amount) else ""
            )
            lines.append([finances.party_names[row.party_id][:LONGEST_NAME], money(each.amount), how])
    return lines[:MOST_STREAMS]


def _change(row: Any, money: Money) -> str:
    if not row.now:
        return f"{row.Index}: nothing, after {money(row.before)} a month."
    since = (
        f"{'up' if row.change > 0 else 'down'} from {money(row.before)}"
        if row.before
        else "after nothing before"
    )
    one_off = " Most of it was one payment." if row.change > 0 and row.largest > 0.5 else ""
    return f"{row.Index}: {money(row.now)} a month, {since}.{one_off}"


def _no_change(compared: Comparison, spending: pd.DataFrame) -> str:
    if not compared.before:
        return "There is not yet enough history to compare."
    if spending.differs.any():
        return "Nothing moved by much, but for occasional or uncategorised payments."
    return "Nothing moved by much."


def _questions(changes: list[Any]) -> list[str]:
    rises, falls = ([row.Index for row in changes if (row.change > 0) == rising] for rising in (True, False))
    return [
        *(question.format(f"“{name}”") for question, name in zip(ABOUT_RISES, rises, strict=False)),
        *(ABOUT_A_FALL.format(f"“{name}”") for name in falls[:1]),
    ]
