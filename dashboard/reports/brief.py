"""The meeting brief, to hand across the table: a page for the portfolio, and one for spending.

It never reads a score, a concern or an event.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dashboard.reports.pdf import typeset
from dashboard.reports.portfolio_page import portfolio_page
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.core.flows import Flow
from pipeline.ledger.comparison import YEAR, Comparison
from pipeline.ledger.headings import WITHHELD, discreet_headings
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
REFUNDS = "Refunds of earlier spending"
APART = "Your portfolio’s own dividends and fees are not on this page."
PORTFOLIO_FOOTER = (
    "From the custodian’s records, at the latest prices that we hold. Returns are after costs. Classes are assigned "
    "automatically, and can be wrong. Past performance is no guide to the future."
)
FOOTER = (
    "From the statements that we hold, after refunds, and leaving out moves between your own accounts. Regular "
    "payments are spread evenly over their months. Headings are assigned automatically, and can be wrong. "
    "For privacy, some kinds of payee are never listed."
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
    doubts = []
    if not figures["adds_up"]:
        doubts.append("Our records of what was held and of what happened differ, so no return is given.")
    if portfolio.ends_early:
        doubts.append(f"Our records end on {formats.day(figures['last_date'])}.")
    if portfolio.has_few_prices and figures["return"] is not None:
        doubts.append("We hold few past prices, so returns are rough.")
    return portfolio_page(portfolio, "Your") | {
        "period": formats.period(first, last),
        "questions": ABOUT_THE_PORTFOLIO,
        "footer": " ".join([*doubts, PORTFOLIO_FOOTER]),
    }


def _spending(finances: Finances) -> dict[str, Any]:
    money = formats.in_currency(finances.client.view.book.currency)
    whole = partial(formats.whole_money, currency=finances.client.view.book.currency)
    compared = finances.comparison
    headings = discreet_headings(finances.transactions, finances.regular)
    spending, lines = compared.spending(headings), _lines(compared, headings)
    marked = spending[spending.is_marked & ~spending.index.isin(WITHHELD)]
    moved = marked.assign(change=marked.now - marked.before)
    moved.update(lines)  # So that a sentence and its line are rounded alike.
    changes = list(moved.sort_values("change", key=abs, ascending=False)[:MOST_CHANGES].itertuples())
    return {
        "period": formats.period(compared.now.first, compared.now.last),
        "total": _total(compared, money),
        "caveats": " ".join(f"{each}." for each in caveats(finances)),
        "now": "A month" if compared.is_monthly else "In all",
        "before": compared.before and ("A year before" if compared.same_months else "Before"),
        "flows": _flows(finances, money),
        "months": _months(finances, money),
        "rows": _headings(lines, whole),
        "sum": [whole(each) for each in lines.sum(min_count=1)],
        "streams": _streams(finances, headings, money),
        "changes": [_change(row, whole) for row in changes] or [_no_change(compared, spending)],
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


def _lines(compared: Comparison, headings: pd.Series) -> pd.DataFrame:
    """Spending by heading, `now` and `before`, in whole units that add up to its total."""
    is_spending = compared.transactions.flow == Flow.SPENDING
    net = compared.monthly[is_spending].groupby(headings[is_spending]).sum()
    rows = net.clip(lower=0).sort_values("now", ascending=False)
    rows, refunds = rows[rows.any(axis=1)], net.clip(upper=0).sum()
    room = MOST_HEADINGS - int(refunds.any())
    if len(rows) > room:
        rows = pd.concat([rows[: room - 1], rows[room - 1 :].sum().to_frame("Everything else").T])
    rows = pd.concat([rows, refunds.to_frame(REFUNDS).T])
    rows = rows.apply(_rounded_to, totals=dict(zip(rows, compared.of_flow(Flow.SPENDING), strict=True)))
    return rows[rows.any(axis=1)]


def _rounded_to(amounts: pd.Series, totals: dict[Any, float]) -> pd.Series:
    """Those with the largest remainders are rounded up. All are NaN if the total is."""
    floors = amounts // 1
    short = np.round(totals[amounts.name]) - floors.sum()
    return floors + (short - (amounts - floors).rank(method="first", ascending=False) + 1).clip(0, 1)


def _headings(rows: pd.DataFrame, money: Money) -> list[dict[str, Any]]:
    bars = (rows.clip(lower=0) / max(rows.max(axis=None), 1)).fillna(0)
    return [
        {
            "heading": row.Index,
            "now": money(row.now),
            "before": money(row.before),
            "bars": bars.loc[row.Index].tolist(),
        }
        for row in rows.itertuples()
    ]


def _streams(finances: Finances, headings: pd.Series, money: Money) -> list[list[str]]:
    """The largest that are still being paid, but for those whose payee is withheld."""
    rows, compared, lines = finances.transactions, finances.comparison, []
    for each in sorted(finances.regular, key=lambda each: -each.stream.a_month):
        row = rows.iloc[each.rows[-1]]
        if (
            row.amount > 0
            and headings.iloc[each.rows[-1]] not in WITHHELD
            and not each.has_stopped(compared.now.last)
        ):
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
        return "Nothing to add to the figures above."
    return "Nothing moved by much."


def _questions(changes: list[Any]) -> list[str]:
    rises, falls = ([row.Index for row in changes if (row.change > 0) == rising] for rising in (True, False))
    return [
        *(question.format(f"“{name}”") for question, name in zip(ABOUT_RISES, rises, strict=False)),
        *(ABOUT_A_FALL.format(f"“{name}”") for name in falls[:1]),
    ]
