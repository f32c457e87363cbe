"""Lets quantity times price choose among readings: the right one explains the money on its row."""

from collections.abc import Iterator

import numpy as np

from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.model import DecimalMark
from pipeline.intake.values.numbers import Numbers
from pipeline.intake.values.words import EXACT, rank, rules_out

# Costs and accrued interest that have no column can part an amount from its price by this much.
SHARE_UNEXPLAINED, COSTS_UNEXPLAINED = 0.03, 25
SHARE_FOR_COSTS = 0.15  # of a small trade, if it is to count as evidence
CONVINCING = 0.6  # of the rows with a quantity and a price, since dividends may have both
MOST_CANDIDATES = 12
SUMS = ("net", "gross", "market_value", "balance", "commission", "fee", "debit", "credit")


def nearest_scale(price: np.ndarray, implied: np.ndarray) -> np.ndarray:
    """The price itself, a hundredth of it, or a hundred times it."""
    return price * 100.0 ** np.round(np.log10(implied / price) / 2).clip(-1, 1)


def explains(product: np.ndarray, money: np.ndarray, rate: np.ndarray | None = None) -> np.ndarray:
    """Row by row, whatever the signs. A rate may be quoted either way round."""
    product, money = np.abs(product), np.abs(money)
    allowed = np.maximum(SHARE_UNEXPLAINED * money, np.minimum(COSTS_UNEXPLAINED, SHARE_FOR_COSTS * money))
    with np.errstate(divide="ignore", invalid="ignore"):
        ways = [product] if rate is None else [product, product * rate, product / rate]
        return np.any([np.abs(nearest_scale(way, money) - money) < allowed for way in ways], axis=0)


def confirmed_factors(
    quantity: Numbers, price: Numbers, money: np.ndarray, rate: np.ndarray, decimal: DecimalMark
) -> tuple[np.ndarray, np.ndarray]:
    """Quantities and prices. A file may write 1,500 shares beside amounts with a decimal comma."""
    units, each = quantity.values(decimal), price.values(decimal)
    other: DecimalMark = "comma" if decimal == "point" else "point"
    for units_read, each_read in ((quantity.values(other), each), (units, price.values(other))):
        rows = np.flatnonzero(np.abs(units_read * each_read - units * each) > 0)
        usual, changed = (
            explains(u[rows] * e[rows], money[rows], rate[rows])
            for u, e in ((units, each), (units_read, each_read))
        )
        if len(rows := rows[changed & ~usual]):
            units, each = units.copy(), each.copy()
            units[rows], each[rows] = units_read[rows], each_read[rows]
    return units, each


def holds_figures(profile: ColumnProfile) -> bool:
    """Numbers that measure something, and are no dates, percentages or references."""
    is_reference = profile.share(r"^\d{6,}$") > 0.9 and profile.share("000$") < 0.3
    return (
        profile.numeric > 0.8
        and bool(profile.has_money.any())
        and not (profile.is_plainly_dates or is_reference or rank(profile.header, "label"))
    )


def take_factors(columns: Columns) -> None:
    """Finds a quantity or a price that no header gives, or replaces one that explains nothing."""
    found = columns.found
    named: Found = {role: found[role] for role in ("quantity", "price") if role in found}
    if len(named) == 2 and (products(columns) or not _informative_rows(*named.values()).any()):
        return
    figures = list(filter(holds_figures, columns.free))[:MOST_CANDIDATES]
    unclaimed = [p for p in figures if not any(rank(p.header, words) > EXACT for words in SUMS)]
    quantities, prices = (
        [*filter(None, [named.get(role)]), *(unclaimed if _is_open(columns, role, named) else [])]
        for role in ("quantity", "price")
    )
    pairs = [{"quantity": q, "price": p} for q in quantities for p in prices if q is not p]
    scored = [
        (_likelihood(pair, named), pair)
        for pair in pairs
        if any(_confirmed(found | pair, figures, least_rows=2 if named else 3))
    ]
    most = max((score for score, _ in scored), default=None)
    best = [pair for score, pair in scored if score == most]
    for role in ("quantity", "price"):
        if len({pair[role] for pair in best}) == 1 and best[0][role] is not found.get(role):
            columns.replace(role, best[0][role])


def products(columns: Columns) -> list[ColumnProfile]:
    """The free columns that quantity times price explains."""
    if not {"quantity", "price"} <= columns.found.keys():
        return []
    return list(_confirmed(columns.found, list(filter(holds_figures, columns.free)), least_rows=1))


def take_difference(columns: Columns) -> None:
    """A column that is just what parts the amount from quantity times price is the commission."""
    found = columns.found
    if not {"quantity", "price", "amount"} <= found.keys():
        return
    product = np.abs(found["quantity"].values * found["price"].values)
    gaps = np.abs(np.abs(found["amount"].values) - product)
    rows = (gaps > 0.011) & (gaps < product)
    for profile in filter(holds_figures, columns.free.copy()):
        is_other = rank(profile.header, "trade_tax") or rank(profile.header, "derived")
        is_gap = np.abs(np.abs(profile.values) - gaps)[rows] < 0.011
        if not is_other and is_gap.sum() > CONVINCING * rows.sum():
            columns.give("commission", profile)


def _is_open(columns: Columns, role: str, named: Found) -> bool:
    """A header stands unless it is one of a pair that explains nothing."""
    return role not in columns.settled and (role not in named or len(named) == 2)


def _informative_rows(quantity: ColumnProfile, price: ColumnProfile) -> np.ndarray:
    """One of anything, or anything at 1, explains its own copy."""
    sizes = np.abs([quantity.values, price.values])
    return ((sizes > 0) & (np.abs(sizes - 1) > SHARE_UNEXPLAINED)).all(axis=0)


def _confirmed(found: Found, candidates: list[ColumnProfile], least_rows: int) -> Iterator[ColumnProfile]:
    quantity, price = found["quantity"], found["price"]
    rows = _informative_rows(quantity, price)
    product = (quantity.values * price.values)[rows]
    rate = found["exchange_rate"].values[rows] if "exchange_rate" in found else None
    for money in candidates:
        if money not in (quantity, price):
            sums = money.values[rows]
            filled = np.count_nonzero(np.nan_to_num(sums))
            if explains(product, sums, rate).sum() >= max(least_rows, CONVINCING * filled, len(sums) / 4):
                yield money


def _likelihood(pair: Found, named: Found) -> tuple[int, bool, bool]:
    """Arithmetic cannot tell the two apart. Headers can, and so can signs and whole numbers."""
    quantity, price = pair["quantity"], pair["price"]
    rows = _informative_rows(quantity, price)
    whole, whole_prices = (np.mean(p.values[rows] % 1 == 0) + (p.values < 0).any() for p in (quantity, price))
    return len(named.items() & pair.items()), not rules_out(price.header, "unit_price"), whole > whole_prices
