"""Guesses which of a portfolio's columns hold money, and in which currency."""

from itertools import pairwise

import numpy as np

from pipeline.intake.layout.balance_roles import MONEY_ROLES, follow_the_balance
from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.money_roles import is_money, standing
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.portfolio.arithmetic import SHARE_UNEXPLAINED, holds_figures, products, take_difference
from pipeline.intake.portfolio.charges import COSTS, TAX, take_costs
from pipeline.intake.portfolio.trade_texts import read_trade_texts
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import currency_in, currency_of
from pipeline.intake.values.numbers import read_numbers
from pipeline.intake.values.words import EXACT, fold, rank, rules_out

PENCE = ("GBX", "GBp", "p")


def take_value(columns: Columns) -> None:
    named = [
        profile
        for words in ("market_value", "worth")
        for profile in columns.named(words, lambda p: p.numeric > 0.5 and "%" not in p.header)
    ]
    if not named and len(explained := products(columns)) == 1:
        named = [p for p in explained if not rules_out(p.header, "worth")]
    # The one in the account's currency, where there is another in the security's.
    columns.give("value", max(named, key=standing, default=None))


def take_cash(columns: Columns) -> None:
    found = columns.found
    _take_beside_currency(columns)
    columns.take("balance", lambda p: is_money(p) and not rank(p.header, "shares") and not _holds_codes(p))
    debit, credit = (
        next((p for words in side for p in columns.named(words, _is_one_sided)), None)
        for side in (("debit", "cash_out"), ("credit", "cash_in"))
    )
    if debit and credit and debit is not credit and "amount" not in found:
        columns.give("debit", debit)
        columns.give("credit", credit)
    if not found.keys() & {"debit", "credit"}:
        named = [
            profile
            for words in ("net", "amount", "gross")
            for profile in columns.named(
                words, lambda p: p.numeric > 0.5 and not rank(p.header, "unit_price")
            )
            if not rank(profile.header, "fee") and not rank(profile.header, "trade_cost")
            if holds_figures(profile) or not rank(profile.header, "isin")  # "Valor" is a Swiss code too
        ]
        # Of a gross and a net amount, the net is written last.
        fullest = max((p.has_money.sum() for p in named), default=-1)
        named += [p for p in products(columns)[::-1] if p.has_money.sum() > fullest]
        if not named and "price" not in found:
            named = columns.named("worth", is_money)
        fullest = max((p.has_money.sum() for p in named), default=0)
        named = [p for p in named if p.has_money.sum() >= 0.7 * fullest]
        columns.give(
            "amount",
            max(named, key=lambda p: rank(p.header, "billed") - rank(p.header, "foreign"), default=None),
        )
    take_costs(columns)
    take_difference(columns)


def confirm_cash(columns: Columns) -> None:
    """A running balance shows which column is the cash, and is found by it, whatever their headers."""
    if columns.found.keys() & {*MONEY_ROLES, "balance"}:
        columns.settled |= {"account", "pocket", "fee"}
        follow_the_balance(columns)


def _is_one_sided(profile: ColumnProfile) -> bool:
    return is_money(profile) and rank(profile.header, "amount") < EXACT


def _holds_codes(profile: ColumnProfile) -> bool:
    codes = [cell for cell in set(profile.filled) if currency_of(cell) or cell in PENCE]
    return bool(codes) and len(codes) > 0.7 * profile.distinct


def _is_unnamed(profile: ColumnProfile) -> bool:
    return fold(profile.header).rstrip("0123456789") in ("column ", "unnamed ")


def _take_beside_currency(columns: Columns) -> None:
    """Some headers stand over a currency, with the figure in an unnamed column after it."""
    for named, figures in list(pairwise(columns.free)):
        if _is_unnamed(figures) and figures.numeric > 0.5 and _holds_codes(named):
            if rank(named.header, "balance"):
                columns.give("balance", figures)
            elif columns.wants("amount") and (rank(named.header, "net") or rank(named.header, "amount")):
                columns.give("amount", figures)
                columns.give("currency", named)


def take_currencies(columns: Columns, profiles: list[ColumnProfile]) -> None:
    """The money's, and the price's where that is another."""
    found = columns.found
    money = next((found[role] for role in ("amount", "debit", "value", "price") if role in found), None)
    if not money:
        return
    coded = [p for p in columns.free if _holds_codes(p) and not rank(p.header, "charge_currency")]
    columns.give("currency", _currency_of(money, money, coded, profiles))
    if "price" in found and (own := _currency_of(found["price"], money, coded, profiles)) in columns.free:
        columns.give("price_currency", own)
    coded = [p for p in coded if p in columns.free and (rank(p.header, "currency") or p.fullness > 0.9)]
    coded.sort(key=lambda p: (rank(p.header, "of_price"), -standing(p), -rank(p.header, "currency")))
    for profile in coded:
        if columns.wants("currency") and not currency_in(money.header) and _is_of(money, profile, found):
            columns.give("currency", profile)
        elif rank(profile.header, "of_price") or rank(profile.header, "currency") > EXACT:
            columns.give("price_currency", profile)


def charge_currencies(table: Table, columns: dict[str, str]) -> dict[str, str]:
    """Roles such as "currency of commission", for the charges that have such a column."""
    coded = [p for p in table.profiles if p.header not in columns.values() and _holds_codes(p)]
    of_costs = [p for p in coded if rank(p.header, "charge_currency") and not rank(p.header, "trade_tax")]
    money, found = table.profile(columns.get("amount") or columns["date"]), {}
    for role in (role for role in columns if role.startswith((*COSTS, TAX))):
        own = _currency_of(table.profile(columns[role]), money, coded, table.profiles)
        if not own and role in COSTS and len(of_costs) == len(columns.keys() & COSTS) == 1:
            own = of_costs[0]
        if own:
            found[f"currency of {role}"] = own.header
    return found


def _currency_of(
    figures: ColumnProfile, money: ColumnProfile, coded: list[ColumnProfile], profiles: list[ColumnProfile]
) -> ColumnProfile | None:
    """As in "Currency (Total)", or an unnamed column on the side where the money has one."""

    def beside(column: ColumnProfile, side: int) -> ColumnProfile | None:
        place = profiles.index(column) + side
        return next((p for p in profiles[place : place + 1] if _is_unnamed(p) and _holds_codes(p)), None)

    side = -1 if beside(money, -1) and not beside(money, 1) else 1
    named = [p for p in coded if f" {fold(figures.header)} " in f" {fold(p.header)} "]
    return next((p for p in (*named, beside(figures, side)) if p in coded), None)


def _is_of(money: ColumnProfile, currency: ColumnProfile, found: Found) -> bool:
    """Whether the money is in that currency, and was not converted from it."""
    if money is found.get("price") or (currency.distinct == 1 and not rank(currency.header, "of_price")):
        return True
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = np.log10(np.abs(money.values / _quoted_worth(found)))
        rates = np.abs(np.log10(found["exchange_rate"].values)) if "exchange_rate" in found else np.inf
    cells, known = np.array(currency.cells), np.isfinite(ratios)
    if not known.any():
        return not (rank(currency.header, "of_price") and "exchange_rate" in found)
    # A price in pence, or for 100 of face value, is out by a factor of 100.
    gaps = np.abs((np.where(known, ratios, 0) + 1) % 2 - 1)
    is_off = (gaps > np.log10(1 + SHARE_UNEXPLAINED)) | ((rates > 0) & (np.abs(gaps - rates) < gaps / 2))
    is_converted = any(is_off[known & (cells == code)].mean() > 0.5 for code in set(cells[known]))
    return not is_converted or standing(currency) > 0 or "price_currency" in found


def _quoted_worth(found: Found) -> np.ndarray | float:
    """Each row's quantity times its price, from their columns or else from its text."""
    if {"quantity", "price"} <= found.keys():
        return found["quantity"].values * found["price"].values
    worth: np.ndarray | float = np.nan
    for role in sorted(found.keys() & {"activity", "description"}):
        quantity, price, _ = read_trade_texts(TextColumn.of(found[role].cells))
        worth = np.fmax(worth, read_numbers(quantity).point * read_numbers(price).point)
    return worth
