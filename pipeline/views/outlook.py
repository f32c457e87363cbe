"""One plain line on whether the money lasts, and what it rests on."""

import math
from typing import NamedTuple

import numpy as np

from pipeline.concerns.checks import GUESSED_INCOME, NOT_UNDERSTOOD
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.model import Kind
from pipeline.concerns.one_offs import ONE_OFF_DAYS, is_one_off
from pipeline.concerns.periods import ENOUGH_MONTHS
from pipeline.core import formats
from pipeline.core.flows import Flow
from pipeline.core.window import EPOCH
from pipeline.ledger.comparison import QUARTER, YEAR, Period
from pipeline.views.finances import SIGN, Finances

FARTHEST_YEARS = 30
FASTER = 1.25
DOUBTS = {
    GUESSED_INCOME: "Some of the income is only guessed at",
    NOT_UNDERSTOOD: "Many of the payers and payees were not recognised",
}


class Outlook(NamedTuple):
    line: str
    basis: list[str]  # Sentences, without their full stops. The first is read with the line.


def outlook(finances: Finances) -> Outlook:
    money, months = formats.in_currency(finances.client.view.book.currency), finances.year.months
    earned, spent = (months * finances.a_month(flow) for flow in (Flow.INCOME, Flow.SPENDING))
    if months < ENOUGH_MONTHS:
        in_all, days = finances.total(Flow.SPENDING)[0], len(finances.like_for_like.days)
        return Outlook(
            f"{money(in_all)} spent in {formats.count(days, 'day')} of statements",
            ["That is too short to say whether the money lasts"],
        )
    if earned <= 0 and finances.total(Flow.FROM_INVESTMENTS)[0] <= 0:
        return Outlook(
            f"Spending is {money(spent / months)} a month",
            ["These statements show no income, so they cannot say whether the money lasts"],
        )

    rows, is_once = finances.transactions, _is_one_off(finances, Flow.SPENDING)
    once = rows.net[is_once & (finances.monthly != 0)].sum()
    income, spending = _income_now(finances), YEAR * (spent / months - finances.monthly[is_once].sum())
    short, basis = spending - income, []
    concerns = finances.client.concerns
    concerns, rate, when = concerns[concerns.state == OPEN], "At this pace", "is"
    # Their sentences say how long the money lasts, and the page must not give two answers.
    if (concerns.kind == Kind.DRAWN_DOWN).any():
        return Outlook(
            f"Spending is {money(spent / months)} a month, and the portfolio is being drawn down", []
        )
    if (concerns.kind == Kind.BEYOND_MEANS).any() and not finances.others:
        return Outlook(f"Spending has averaged {money(spent / months)} a month, and is above income", [])
    lately = _spending_lately(finances) if len(concerns) else 0
    if lately > max(FASTER * spending, income):  # A year's average would hide a drain that began lately.
        short, rate, when = lately - income, "At the recent pace", "in the last three months ran at"
        basis = [
            f"Spending was {money(lately / YEAR)} a month in the last three months, "
            f"up from {money(spending / YEAR)} a month over the year, leaving out one-off payments"
        ]
    has_changed = abs(income - earned * YEAR / months) > income / 10
    if has_changed:
        basis.append(f"Income has changed, and is now {money(income)} a year")
    if short <= 0 and (doubt := _doubt_about_income(finances)):
        return Outlook(
            f"Spending is {money(spent / months)} a month",
            [f"{doubt}, so whether income covers it is not known"],
        )
    if short + once <= 0:
        return Outlook(
            f"Income covers spending, and at this pace leaves {money(-short - once)} a year to spare", basis
        )
    if short <= 0:
        return Outlook(f"Income covers spending, apart from {money(once)} in one-off payments", basis)

    if once:
        basis.append(f"One-off payments of {money(once)} are not expected again")
    apart, cash = ", apart from one-off payments" * bool(once), finances.cash.iloc[-1]
    gap = f"Spending {when} {money(short)} a year above income{apart}"
    if math.isnan(finances.assets):
        alone = (
            [f"Cash alone would cover {_how_long(cash / short)}"] if finances.has_cash and cash > 0 else []
        )
        no_value = (
            "The portfolio’s whole value is not known"
            if finances.portfolio.holders
            else "The client table gives no portfolio value"
        )
        return Outlook(
            gap,
            [f"{no_value}, so how long the money lasts is not known", *alone, *basis],
        )
    wealth = finances.assets + np.nan_to_num(cash)
    if wealth <= 0:
        return Outlook(gap, ["There is no cash or portfolio in sight to meet it", *basis])
    if has_changed:  # The year's totals beside it could show income above spending.
        gap = f"Income is now {money(income)} a year, and spending is {money(short)} more{apart}"
    what = "cash and the portfolio" if finances.has_cash else "the portfolio"
    return Outlook(
        f"{rate}, {what} would last {_how_long(wealth / short)}",
        [gap, f"There is {money(wealth)} to draw on, and no growth is assumed", *basis],
    )


def _doubt_about_income(finances: Finances) -> str | None:
    """What came in could be a loan or the client's own savings."""
    gaps = {gap for each in finances.members if each.history for gap in each.history["gaps"].split(", ")}
    return next((doubt for gap, doubt in DOUBTS.items() if gap in gaps), None)


def _spending_lately(finances: Finances) -> float:
    """A year's, at the pace of the last quarter."""
    rows, quarter = finances.transactions, Period.latest(finances.like_for_like.days, QUARTER)
    goes_on = (rows.flow == Flow.SPENDING) & ~_is_one_off(finances, Flow.SPENDING, quarter)
    return YEAR * (rows.net * finances.comparison.weights(quarter))[goes_on].sum()


def _is_one_off(finances: Finances, flow: Flow, within: Period | None = None) -> np.ndarray:
    """For each transaction. Within a quarter, a yearly bill is one too. A lasting concern's payee has none."""
    rows, concerns = finances.transactions, finances.client.concerns
    is_lasting = (concerns.state == OPEN) & ((concerns.end - concerns.start).dt.days > ONE_OFF_DAYS)
    rows = rows.assign(
        net=SIGN[flow] * rows.net * ~rows.party_id.isin(concerns.party_id[is_lasting].dropna())
    )
    own = rows[(rows.flow == flow) & (rows.net > 0) & (within.holds(rows) if within else True)]
    found = is_one_off(own, finances.months.spending[-YEAR:].median())
    return found.reindex(rows.index, fill_value=False).to_numpy()


def _income_now(finances: Finances) -> float:
    """A year's. Pay that has stopped counts for nothing, and a new pension counts in full."""
    rows, year = finances.transactions, finances.year
    is_income = (rows.flow == Flow.INCOME).to_numpy()
    yearly = -YEAR * finances.monthly.to_numpy() * is_income
    begun = 0.0
    for each in finances.regular:
        is_new = (year.first - EPOCH).days + each.longest_wait < each.days[0] <= (year.last - EPOCH).days
        if is_income[each.rows[0]] and (is_new or each.has_stopped(year.last)):
            yearly[each.rows] = 0
            begun += 0 if each.has_stopped(year.last) else YEAR * each.stream.a_month
    is_bonus = _is_one_off(finances, Flow.INCOME) & (
        yearly > 0
    )  # It counts once, however short the statements.
    yearly[is_bonus] = -rows.net[is_bonus]
    for stopped in (member.concerns for member in finances.members if member.history):
        yearly[rows.party_id.isin(stopped.party_id[stopped.kind == Kind.INCOME_STOPPED].dropna())] = 0
    return yearly.sum() + begun


def _how_long(years: float) -> str:
    return f"more than {FARTHEST_YEARS} years" if years > FARTHEST_YEARS else formats.duration(years)
