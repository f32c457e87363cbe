"""What the statements behind a client's figures lack, in sentences without their full stops."""

from datetime import timedelta

import pandas as pd

from pipeline.core import formats
from pipeline.ledger.account_spans import QUIET_DAYS
from pipeline.ledger.comparison import LATE_START_DAYS
from pipeline.views.finances import Finances


def caveats(finances: Finances) -> list[str]:
    """For whatever shows the year's flows."""
    like, accounts, said = finances.like_for_like, finances.accounts, []
    are_cards = accounts.is_card[like.accounts].all()
    if are_cards or (finances.transactions.amount >= 0).all():
        thing, count = "card" if are_cards else "account", len(like.accounts)
        which = f"one {thing}" if count == 1 else formats.count(count, thing)
        said.append(
            f"These figures are for {which} only, and leave out income and whatever is paid from elsewhere"
        )
    if finances.is_out_of_date:
        said.append(f"There are no statements after {formats.day(finances.known[-1])}")
    for numbers, outcome in (
        (like.accounts, "so the figures keep to the days that the accounts share"),
        (like.left_out, "so averages and comparisons leave out those days"),
    ):
        if uneven := [words for number in numbers if (words := _extent(finances, number))]:
            said.append(f"There are statements for {formats.listing(uneven)}, {outcome}")
    if gaps := [
        words for number in sorted(like.accounts + like.left_out) if (words := _gaps(finances, number))
    ]:
        said.append(f"Statements are missing for {formats.listing(gaps)}, so totals lack those days")
    return said


def left_out_of_cash(finances: Finances) -> str | None:
    money, accounts = formats.in_currency(finances.client.view.book.currency), finances.accounts
    unknown = int(accounts.balance.isna().sum())
    parts = [
        f"“{each.name}”, last seen at {money(each.balance)} on {formats.day(each.until)}"
        for each in accounts[accounts.has_ended & (accounts.balance.abs() > 0)].itertuples()
    ] + ([f"{formats.count(unknown, 'account')} with no balance"] if unknown else [])
    return f"Leaves out {formats.listing(parts)}" if parts else None


def _extent(finances: Finances, number: int) -> str | None:
    """Nothing for an account that has about all of the days shown, or none of them."""
    is_covered, slack = finances.covered[number][finances.months.index[0] :], timedelta(LATE_START_DAYS)
    days = pd.DatetimeIndex(is_covered.index[is_covered])
    if days.empty:
        return None
    limits = {
        f"from {formats.day(days[0])}": days[0] - is_covered.index[0] > slack,
        f"to {formats.day(days[-1])}": is_covered.index[-1] - days[-1] > slack,
    }
    extent = " ".join(words for words, applies in limits.items() if applies)
    return f"“{finances.accounts.name[number]}” only {extent}" if extent else None


def _gaps(finances: Finances, number: int) -> str | None:
    """The spells in the middle of an account's statements, in the months shown, that they do not cover."""
    days = pd.Series(finances.known[finances.covered[number]])
    spells = pd.DataFrame({"first": days.shift() + timedelta(1), "last": days - timedelta(1)})
    spells = spells[(days.diff() > timedelta(QUIET_DAYS)) & (days > finances.months.index[0])]
    if spells.empty:
        return None
    first, last = spells.iloc[-1]
    more = f" and in {formats.count(len(spells) - 1, 'earlier gap')}" if len(spells) > 1 else ""
    return f"“{finances.accounts.name[number]}” from {formats.day(first)} to {formats.day(last)}{more}"
