"""Guesses which columns hold the money and its currency."""

import re
from collections.abc import Iterable
from itertools import combinations

import numpy as np

from pipeline.intake.layout.columns import Columns
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.values.currencies import currency_in, currency_of
from pipeline.intake.values.words import EXACT, rank, rules_out


def is_money(profile: ColumnProfile) -> bool:
    return profile.numeric > 0.3 or not profile.filled


def standing(profile: ColumnProfile) -> int:
    """1 for what the account was charged, -1 for the price in another currency, else 0."""
    if rank(profile.header, "foreign"):
        return -1
    return int(bool(rank(profile.header, "billed") or currency_in(profile.header)))


def _names_both_ways(header: str) -> bool:
    """As in "Withdrawal (Dr) / Deposit (Cr)", over one column of amounts."""
    sides = re.split(r"/|\||&| - |\b(?:or|and)\b", header)
    ways = [{role for role in ("debit", "credit") if rank(side.strip(), role)} for side in sides]
    return {"debit"} in ways and {"credit"} in ways


def take_money(columns: Columns) -> None:
    has_a_side = bool({"debit", "credit"} & columns.found.keys())
    if not has_a_side and not columns.named("amount", is_money):
        columns.take_first("amount", lambda p: _names_both_ways(p.header) and p.numeric > 0.5)
    debits, credits = columns.named("debit", is_money), columns.named("credit", is_money)
    sided = [p for p in debits + credits if rank(p.header, "amount") < EXACT]
    amounts = columns.named("amount", lambda p: p.numeric > 0.5 and p not in sided)
    amounts.sort(key=lambda p: (p.fullness < 0.6, -standing(p)))
    debit, credit = (max(side, key=standing, default=None) for side in (debits, credits))
    is_pair = (
        debit and credit and debit is not credit and (not amounts or debit.fullness + credit.fullness > 0.6)
    )
    if "amount" not in columns.found and (is_pair or not amounts or has_a_side):
        columns.give("debit", debit)
        columns.give("credit", credit if "debit" in columns.found and credit is not debit else None)
    if not {"debit", "credit"} & columns.found.keys():
        columns.give("amount", next(iter(amounts), None))
    columns.take("fee", lambda p: p.numeric > 0.8 or not p.filled)
    _take_net_of_fee(columns)
    take_currency(columns, amounts)


def _take_net_of_fee(columns: Columns) -> None:
    """With no balance to show what left the account, a column of the amount less its fee does."""
    found = columns.found
    if not {"amount", "fee"} <= found.keys() - columns.settled or "balance" in found:
        return
    gross, fees = found["amount"].values, found["fee"].sizes
    nets = (
        p for p in columns.free if np.allclose(p.values, gross - fees, rtol=0, atol=0.005, equal_nan=True)
    )
    if fees.any() and (gross < 0).any() and (net := next(nets, None)):
        columns.replace("amount", net)
        columns.replace("fee", None)


def take_currency(columns: Columns, amounts: Iterable[ColumnProfile] = ()) -> None:
    """For the money that has been found. `amounts` are the columns that it was chosen from."""
    money = columns.found.get("amount") or columns.found.get("debit")
    if not money or currency_in(money.header):
        return
    alone = all(p is money for p in amounts)

    def holds_codes(profile: ColumnProfile) -> bool:
        return 2 * sum(bool(currency_of(cell)) for cell in profile.filled) > len(profile.filled)

    coded = columns.named("currency", holds_codes) or [
        p for p in columns.free if p.share("^[A-Z]{3}$") > 0.9 and holds_codes(p)
    ]
    alike = [p for p in coded if standing(p) == standing(money)]
    # Beside a billed amount, a plain "Currency" that varies belongs to the other amount.
    usable = [p for p in coded if standing(p) >= 0 and (alone or p.distinct == 1)]
    columns.give("currency", next(iter(alike + usable), None))


def guess_money(columns: Columns, has_header: bool) -> None:
    numeric = [p for p in columns.free if p.numeric > 0.8 and not rules_out(p.header, "amount")]
    money = [p for p in numeric if p.share(r"[.,]\d\d\D*$") > 0.3]
    if has_header:  # unknown words above several columns of numbers could be any table at all
        in_several_currencies = len({currency_in(p.header) for p in money} - {""}) > 1
        if "merchant" not in columns.found or len(money) > 2 or in_several_currencies:
            return
    else:
        money = money or [p for p in numeric if not p.is_plainly_dates][-1:]
    for first, second in combinations(money, 2):
        if columns.wants("debit") and (first.has_money != second.has_money).all():
            busier, quieter = sorted((first, second), key=lambda p: -p.has_money.sum())
            columns.give("debit", busier)
            columns.give("credit", quieter)
    sizes = np.array([p.sizes for p in money])
    for balance in (p for p in money if p in columns.free and len(p.cells) > 2):
        steps, others = np.abs(np.diff(balance.values)), sizes[[p is not balance for p in money]]
        if any(
            np.isclose(steps, moved).any(axis=0).mean() > 0.6 for moved in (others[:, 1:], others[:, :-1])
        ):
            columns.give("balance", balance)
    left = [p for p in money if p in columns.free]
    if "debit" not in columns.found and len(left) == 1:
        columns.give("amount", left[0])
    take_currency(columns)
