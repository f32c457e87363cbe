"""Checks the head of a portfolio's table against itself, so that what a reading leaves unexplained is said."""

from collections.abc import Iterator

import numpy as np

from pipeline.core.errors import InputError
from pipeline.intake.layout.balance_roles import MONEY_ROLES
from pipeline.intake.layout.money_roles import standing
from pipeline.intake.portfolio.arithmetic import explains, holds_figures
from pipeline.intake.portfolio.meanings import Kind
from pipeline.intake.portfolio.rows import PortfolioRows
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.numbers import read_numbers
from pipeline.intake.values.words import fold, rank

# Figures that others give too, or that move no cash.
HARMLESS = (
    "derived", "worth", "market_value", "gross", "net", "amount", "balance", "unit_price", "quantity", "rate",
    "exchange_rate", "trade_cost", "trade_tax", "commission", "isin", "symbol", "account", "client",
)  # fmt: skip


def doubts(rows: PortfolioRows, chosen: dict[str, str]) -> list[str]:
    """Warnings. Raises if most of the table is unexplained, unless a person chose the columns in question."""
    if rows.entries.table.is_statement:
        return []
    is_trade = rows.kept & rows.entries.is_kind(Kind.BUY, Kind.SELL, Kind.TRADE)
    return [
        *_unnamed(rows, is_trade, chosen),
        *_unexplained(
            rows, is_trade | (rows.kept & rows.figures.is_holding & ~rows.securities.is_cash), chosen
        ),
        *_unmoved_units(rows),
        *_charges_on_income(rows),
        *_unconverted_charges(rows),
        *_unread_columns(rows, is_trade, chosen),
    ]


def _unnamed(rows: PortfolioRows, is_trade: np.ndarray, chosen: dict[str, str]) -> Iterator[str]:
    table, securities = rows.entries.table, rows.securities
    unnamed = is_trade & securities.isin.blank() & securities.symbol.blank() & securities.name.blank()
    if not unnamed.any():
        return
    if (unnamed == is_trade).all() and chosen.keys().isdisjoint(("isin", "symbol", "security")):
        raise InputError(
            f"{table.name} has trades, and no column of their securities that can be recognised. "
            f"{table.columns_found()} If it is among them, say which it is.",
            option="Use --column security=HEADER, or --column security= if there is none.",
        )
    yield f"The trade on line {_first(rows, unnamed)} names no security, so it changes only the cash."


def _unexplained(rows: PortfolioRows, is_priced: np.ndarray, chosen: dict[str, str]) -> Iterator[str]:
    entries, figures, decimal = rows.entries, rows.figures, rows.conventions.decimal
    rate, product = entries.exchange_rate.values(decimal), figures.listed * figures.quoted
    money = np.abs(entries.value.values(decimal) if entries.is_holdings else figures.written)
    # Without its rate, a price in another currency can explain nothing.
    is_foreign = ~entries.price_currency.blank() & (
        entries.price_currency.hashes() != entries.currency.hashes()
    )
    checked = is_priced & (np.abs(product) > 0) & (money > 0) & ~(is_foreign & ~(np.abs(rate - 1) > 0))
    sums = (money, money + figures.way * figures.charges)
    wrong = checked & ~np.any([explains(product, each, rate) for each in sums], axis=0)
    wrong &= np.abs(np.abs(product) - money) > figures.charges + 1
    for header, cells in zip(entries.table.headers, entries.batch.cells, strict=False):
        if wrong.any() and (rank(header, "foreign") or header.startswith("Column ")):  # a local value
            wrong &= ~explains(product, read_numbers(TextColumn.of(cells)).values(decimal))
    if not wrong.any():
        return
    role = "value" if entries.is_holdings else next(r for r in MONEY_ROLES if r in entries.columns)
    cause = (
        f'on line {_first(rows, wrong)}, the quantity times the price is far from "{entries.columns[role]}"'
    )
    if wrong.sum() > max(1, 0.8 * checked.sum()) and chosen.keys().isdisjoint(("quantity", "price", role)):
        raise InputError(
            f"The figures in {entries.table.name} do not explain each other: {cause}, as on most lines. "
            f"{entries.table.columns_found()} Say which hold the quantity, the price and the {role}.",
            option=f"Use --column quantity=HEADER --column price=HEADER --column {role}=HEADER.",
        )
    yield f"Check the file: {cause}. Wherever that is so, the quantity is kept and the price is worked out."


def _unmoved_units(rows: PortfolioRows) -> Iterator[str]:
    """A dividend's quantity is what was held, unless no cash came, or the cash is about what those units cost."""
    figures, entries = rows.figures, rows.entries
    is_left = rows.kept & (figures.listed != 0) & np.isnan(figures.quantity) & ~figures.is_holding
    is_left &= entries.names_security & (figures.quoted != 1)
    keys = np.sum([entries.text(role).hashes() for role in ("isin", "symbol", "security")], axis=0)
    for row in np.flatnonzero(is_left):
        prices = figures.price[(keys == keys[row]) & (figures.price > 0)]
        implied = abs(figures.cash[row] / figures.listed[row])
        is_price = abs(figures.listed[row]) != 1 and ((prices / 3 < implied) & (implied < 3 * prices)).any()
        if is_price or not implied:
            yield (
                f"Line {entries.batch.lines[row]} seems to add or remove units, which its kind of activity "
                "does not. The quantities of such rows are not counted."
            )
            return


def _charges_on_income(rows: PortfolioRows) -> Iterator[str]:
    """Where trades' amounts are before their charges, those of dividends may be too."""
    entries, figures = rows.entries, rows.figures
    is_gross = figures.is_buy_or_sell & (np.abs(np.abs(figures.cash) - np.abs(figures.written)) > 0.005)
    is_charged = rows.kept & ~figures.is_buy_or_sell & np.any([*figures.charged.written.values()], axis=0)
    is_charged &= entries.is_kind(Kind.DIVIDEND, Kind.INTEREST)
    says_net = "net" in fold(entries.columns.get("amount", "")).split()
    if (is_gross & (figures.cash != 0)).any() and is_charged.any() and not says_net:
        yield (
            f"The tax or costs beside income, as on line {_first(rows, is_charged)}, are not counted, "
            "since no balance shows whether the amounts include them."
        )


def _unconverted_charges(rows: PortfolioRows) -> Iterator[str]:
    if (is_left := rows.kept & rows.figures.is_buy_or_sell & rows.figures.charged.unconverted).any():
        yield (
            f"Some charges, as on line {_first(rows, is_left)}, are in another currency than their trade's cash, "
            "and the file shows no rate for them. They are counted as written."
        )


def _unread_columns(rows: PortfolioRows, is_trade: np.ndarray, chosen: dict[str, str]) -> Iterator[str]:
    """Figures under unknown headers. They do not matter beside values, or a balance that proves the cash."""
    table, columns = rows.entries.table, rows.entries.columns
    free = [p for p in table.profiles if p.header not in columns.values() and "%" not in p.header]
    unread = [p for p in free if not any(rank(p.header, words) for words in HARMLESS) and holds_figures(p)]
    if "quantity" not in columns and rank(columns.get("amount", ""), "amount") == 1:  # one of several
        unread += [p for p in free if rank(p.header, "amount") and not standing(p) and holds_figures(p)]
    if not unread or not chosen.keys().isdisjoint(("quantity", "price", "value", *MONEY_ROLES)):
        return
    listed = ", ".join(f'"{profile.header}"' for profile in unread)
    if is_trade.any() and not rows.figures.listed[is_trade].any():
        raise InputError(
            f"{table.name} has trades with no quantity, and figures under {listed}. Say which is the quantity.",
            option="Use --column quantity=HEADER, or --column quantity= if there is none.",
        )
    if rows.entries.is_holdings and not columns.keys() & {"value", "price"}:
        raise InputError(
            f"{table.name} has holdings with no value, and figures under {listed}. Say which is the value.",
            option="Use --column value=HEADER, or --column value= if there is none.",
        )
    is_money = any(p.share(r"[.,]\d|^-") > 0 or p.distinct < len(p.filled) for p in unread)
    if not columns.keys() & {"balance", "value"} and (is_money or not rows.entries.has_cash):
        yield f"The figures under {listed} were not read. If they are prices, charges or cash, correct the columns."


def _first(rows: PortfolioRows, where: np.ndarray) -> int:
    return int(rows.entries.batch.lines[where.argmax()])
