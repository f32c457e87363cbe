"""A portfolio in plain words, for its page and for reports."""

from datetime import timedelta
from typing import Any

import pandas as pd

from pipeline.core import formats
from pipeline.core.activity import Activity
from pipeline.views.activity import Topic
from pipeline.views.portfolio import Portfolio

NEEDS_ACTIVITY, NEEDS_HOLDINGS = "Needs an activity file", "Needs a holdings file"
_DONE = {Activity.BUY: "Bought", Activity.SELL: "Sold"}
STALE_SHARE = 0.1  # Of the value. Old prices for less are said only beside their holdings.


def signed_percent(share: float) -> str:
    return formats.digits(share, "+.1%").replace("-", "−") if round(share, 3) else formats.marked("0.0%")


def over_the_period(portfolio: Portfolio) -> str:
    return "over the year" if portfolio.is_whole_year else f"since {formats.day(portfolio.year.first)}"


def describe_value(portfolio: Portfolio, whose: str) -> str:
    if (value := portfolio.figures["value"]) is None:
        return f"{whose} portfolio’s value is not known"
    return f"{whose} portfolio is worth {formats.money(value, portfolio.client.view.book.currency)}"


def headline(portfolio: Portfolio, whose: str) -> str:
    worth, growth = describe_value(portfolio, whose), portfolio.figures["return"]
    if portfolio.figures["value"] is None or growth is None:
        return worth
    did = (
        f"{'gained' if growth > 0 else 'lost'} {formats.digits(abs(growth), '.1%')}"
        if round(growth, 3)
        else "held level"
    )
    return f"{worth}, and its investments {did} {over_the_period(portfolio)}"


def why_unknown(portfolio: Portfolio, figure: str) -> str:
    """In a few words, for a figure that is blank."""
    known = portfolio.parts
    if figure != "value" and not all(each["has_activity"] for each in known):
        return NEEDS_ACTIVITY
    if figure in ("deposits", "withdrawals"):
        return "Needs the account’s cash activity"
    if portfolio.figures["value"] is None:
        return "Needs a price for every holding" if portfolio.knows_holdings else NEEDS_HOLDINGS
    if not all(each["adds_up"] for each in known):
        return "Needs all of the activity"
    return (
        "Needs each trade’s quantity" if portfolio.figures["return"] is None else "No rate fits these flows"
    )


def caveats(portfolio: Portfolio) -> list[str]:
    """What the files leave in doubt, each with what would settle it."""
    figures, held = portfolio.figures, portfolio.holdings
    money, lines = formats.in_currency(portfolio.client.view.book.currency), []
    if not figures["adds_up"]:
        lines.append(
            f"The holdings do not add up to the activity: {money(figures['unexplained'])} came or went with no entry. "
            "The value follows the holdings. Add the missing activity to see returns."
        )
    if not portfolio.knows_holdings:
        lines.append(
            "The activity does not show everything that is held. Add a holdings file to see the value and returns."
        )
    elif unpriced := int(held.value.isna().sum()):
        lines.append(
            f"The files give no price for {formats.count(unpriced, 'holding')}. "
            "Add a price file, or holdings with their values."
        )
    if not figures["has_activity"]:
        lines.append(
            "The book has only holdings here. Add an activity file to see returns, income, costs and trading."
        )
    if portfolio.ends_early:
        last = figures["last_date"]
        lines.append(
            f"The portfolio’s files end on {formats.day(last)}. Add later ones to bring it up to date."
        )
    elif portfolio.knows_holdings and (stale := held.share[held.is_stale].sum()) >= STALE_SHARE:
        lines.append(
            f"{formats.percent(stale)} of the value rests on prices over a week old. "
            "Add a price file or later holdings."
        )
    elif portfolio.has_few_prices and figures["return"] is not None:
        lines.append(
            "The files give few prices, so the line and returns can miss the market’s moves. Add a price file."
        )
    return lines


def quantity(units: float) -> str:
    return (
        formats.BLANK
        if pd.isna(units)
        else formats.marked(f"{units:,.4f}".rstrip("0").rstrip(".")).replace("-", "−")
    )


def describe_entry(row: Any, currency: str | None) -> tuple[str, str]:
    """A row of activity: what it is about, and the rest."""
    what = next(each for each in (row.security, row.text, row.activity) if pd.notna(each) and each)
    did = _DONE.get(row.activity, row.activity)
    if pd.notna(row.quantity) and row.quantity:
        did += f" {quantity(row.quantity if row.activity == Activity.SPLIT else abs(row.quantity))}"
        did += f" at {formats.money(row.price, currency, exact=True)}" if pd.notna(row.price) else ""
    placed_by = f"placed by {row.placed_by}" if pd.notna(row.placed_by) and row.placed_by else ""
    details = (did, placed_by, row.account)
    return what, " · ".join(each for each in details if pd.notna(each) and each not in ("", what))


def cash_moved(row: Any, currency: str | None) -> str:
    """What the account gained."""
    return (
        "+" * (row.amount < 0) + formats.money(-row.amount, currency, exact=True)
        if row.amount
        else formats.BLANK
    )


def describe_history(portfolio: Portfolio) -> str:
    value, put_in = portfolio.valuations.value, portfolio.put_in
    currency = portfolio.client.view.book.currency
    money, since = formats.in_currency(currency), f"{value.index[0] + timedelta(1):%B %Y}"
    if put_in is None:
        return f"From {money(value.iloc[0])} in {since} to {money(value.iloc[-1])}"
    gain = value.iloc[-1] - put_in.iloc[-1]
    if abs(gain) < 1:
        return f"Worth what was put in, since {since}"
    return f"{money(abs(gain))} {'above' if gain > 0 else 'below'} the money put in, since {since}"


def describe_gain(portfolio: Portfolio) -> str:
    gain, money = portfolio.gain or 0, formats.in_currency(portfolio.client.view.book.currency)
    return f"The investments {'lost' if gain < 0 else 'made'} {money(abs(gain))} {over_the_period(portfolio)}"


def steps_of_the_year(portfolio: Portfolio) -> list[tuple[str, str, Topic | None]]:
    """From the opening value to today's, in parts that add up. None of it without a return."""
    if portfolio.gain is None:
        return []
    figures, money = portfolio.figures, formats.in_currency(portfolio.client.view.book.currency)

    def signed(amount: int) -> str:
        symbol = formats.symbol(portfolio.client.view.book.currency)
        return f"{'+' if amount > 0 else '−'}{symbol}{formats.digits(abs(amount))}"

    opening, closing = round(figures["opening_value"]), round(figures["value"])
    steps: list[tuple[str, int, Topic | None]] = [
        ("Put in", round(figures["deposits"]), Topic.IN),
        ("Taken out", -round(figures["withdrawals"]), Topic.OUT),
        ("Dividends and interest", round(figures["income"]), Topic.INCOME),
        ("Fees and commission", -round(figures["costs"]), Topic.COSTS),
        ("Tax", -round(portfolio.tax), Topic.TAX),
    ]
    steps.append(("Changes in prices", closing - opening - sum(amount for _, amount, _ in steps), None))
    return [
        (f"Value on {formats.day(portfolio.year.first - timedelta(1))}", money(opening), None),
        *((name, signed(amount), topic) for name, amount, topic in steps if amount),
        (f"Value on {formats.day(portfolio.as_of)}", money(closing), None),
    ]
