"""Finds money that is spread over two columns, and tells the one of money out from the one of money in."""

import re

import numpy as np

from pipeline.core.errors import InputError
from pipeline.intake.layout.balance_roles import MONEY_ROLES, Steps
from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Ambiguous, PossibleAnswer, Question, ReadOptions
from pipeline.intake.proof.stated import is_summary
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import currency_in, without_currency
from pipeline.intake.values.words import WORDS, fold, is_word, phrases, rank, rules_out, says

SIDES = ("debit", "credit")
AMOUNT_WORD = "|".join(sorted(phrases(WORDS["headers"]["amount"]["names"]), key=len, reverse=True))


def take_both_sides(columns: Columns) -> None:
    """A lone column of money gets its other half, if it has one."""
    found = columns.found
    roles = [role for role in MONEY_ROLES if role in found]
    if len(roles) == 1 and not columns.settled & {*SIDES, *roles}:
        money = found[roles[0]]
        if other := next((p for p in columns.free if _completes(p, money, found)), None):
            columns.replace(roles[0], None)
            columns.give("debit", money)
            columns.give("credit", other)


def put_money_out_first(columns: Columns) -> None:
    found = columns.found
    if set(SIDES) <= found.keys() - columns.settled and _debit_is_out(found) is False:
        found["debit"], found["credit"] = found["credit"], found["debit"]


def check_sides(table: Table, columns: dict[str, str], options: ReadOptions) -> None:
    """Raises the question of which column is money out, unless the file or the options settle it."""
    if table.is_statement or not set(SIDES) <= columns.keys() - options.columns.keys():
        return
    found = table.profiles_of(columns)
    sides = [found[role] for role in SIDES]
    one, other = (side.header for side in sides)
    if len({currency_in(one), currency_in(other)} - {""}) > 1:
        raise InputError(
            f'{table.name} has a column of amounts for each currency: "{one}" and "{other}". '
            "Put the amounts in one column, and their currencies in another."
        )
    if _way(one) == _way(other) and any(rank(p.header, "amount") and p.has_both_signs for p in sides):
        raise InputError(
            f'{table.name} has money in both "{one}" and "{other}", which are not simply money out and '
            "money in. Say which is the amount, and whether the other is a fee.",
            option="Use --column amount=HEADER, and --column fee=HEADER if it is.",
        )
    if options.money_out == one or _debit_is_out(found) is not None:
        return
    shown = [found[role] for role in ("date", "merchant", *SIDES) if role in found]
    choices = [
        PossibleAnswer(
            value=side.header,
            label=side.header,
            rows=[[p.cells[row] for p in shown] for row in np.flatnonzero(side.has_money)[:5]],
        )
        for side in sides
    ]
    raise Ambiguous(
        f'{table.name} has its money in two columns, "{one}" and "{other}". Say which is money going out, '
        "or correct the columns if they are not money out and money in.",
        Question(
            option="money_out",
            text=f"Which column of {table.name} is money going out?",
            headers=[profile.header for profile in shown],
            choices=choices,
        ),
        option="Use --money-out HEADER, or --column ROLE=HEADER.",
    )


def _way(header: str) -> int:
    """1 if it says money out and -1 if money in, beside any word for an amount: "AmountOut", "dramt"."""
    rest = re.sub(f"^(?:{AMOUNT_WORD})|(?:{AMOUNT_WORD})$", "", fold(without_currency(header))).strip()
    for text in (header, rest, rest.rpartition(" ")[2]):
        is_out = rank(text, "debit") or is_word(text, "money_out") or is_word(text, "amount_out")
        is_in = rank(text, "credit") or is_word(text, "money_in") or is_word(text, "amount_in")
        if way := bool(is_out) - bool(is_in):
            return way
    return 0


def _completes(profile: ColumnProfile, money: ColumnProfile, found: Found) -> bool:
    """Whether it is named as the opposite of `money`, or has amounts where that has none, and only there."""
    if profile.filled and (profile.numeric < 0.8 or profile.is_plainly_dates):
        return False
    if rules_out(profile.header, "amount"):
        return False
    if _way(profile.header) * _way(money.header) < 0:
        return True
    rows = profile.has_money
    if "date" in found:
        rows &= np.array(found["date"].cells) != ""
    if "merchant" in found and rows.any():
        rows &= ~is_summary(TextColumn.of(found["merchant"].cells))
    if 2 * (rows & money.has_money).sum() >= (rows & ~money.has_money).sum():
        return False
    return bool(rank(profile.header, "amount") or _way(profile.header) or profile.share(r"[.,]\d\d?\D*$"))


def _debit_is_out(found: Found) -> bool | None:
    """By the headers; else by where pay goes; else by the balance, the signs and the busier column together."""
    debit, credit = found["debit"], found["credit"]
    if named := _way(debit.header) - _way(credit.header):
        return named > 0
    in_debit, in_credit = debit.has_money, credit.has_money
    texts = found["merchant"].cells if "merchant" in found else [""] * len(debit.cells)
    is_pay = np.array([says(text, "income") and not says(text, "not_income") for text in texts])
    if paid := int(in_credit[is_pay].sum() - in_debit[is_pay].sum()):
        return paid > 0
    busier = int(in_debit.sum() >= 2 * in_credit.sum()) - int(in_credit.sum() >= 2 * in_debit.sum())
    # Two kinds of "amount" need not be opposites at all, so there it takes more than being busier.
    weight = busier if rank(debit.header, "amount") or rank(credit.header, "amount") else 2 * busier
    weight += int(np.nansum(debit.values) < 0) - int(np.nansum(credit.values) < 0)
    if "balance" in found and (steps := Steps.of(found)).convinces(0):
        earlier, later, explained = steps.links
        falls = steps.balances[later] < steps.balances[earlier]
        weight += 2 if (falls == in_debit[later])[explained].mean() > 0.5 else -2
    return weight > 0 if abs(weight) >= 2 else None
