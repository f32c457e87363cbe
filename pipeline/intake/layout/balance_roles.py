"""Lets the balance choose among readings of the columns: the right one explains its every step."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from pipeline.intake.layout.columns import Columns, Found
from pipeline.intake.layout.money_roles import take_currency
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.values.words import cell_pattern, rank

MONEY_ROLES = ("amount", "debit", "credit")
OWNER_ROLES = ("client", "account", "pocket", "currency")
MOST_CANDIDATES = 8
CONVINCING = 0.8

Change = Mapping[str, ColumnProfile | None]  # new columns for some roles


@dataclass
class Steps:
    """From each balance to the next of the same account. Only sizes count, since signs are not known yet."""

    balances: np.ndarray
    sizes: np.ndarray  # (ways to read a row, rows)
    owners: np.ndarray

    @classmethod
    def of(cls, found: Found) -> "Steps":
        sizes = np.sum([found[role].sizes for role in MONEY_ROLES if role in found], axis=0)
        fees = found["fee"].sizes if "fee" in found else 0
        keys = zip(sizes * 0, *(found[role].cells for role in OWNER_ROLES if role in found), strict=True)
        numbers: dict[object, int] = {}
        owners = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        return cls(found["balance"].signed_values, np.abs([sizes, sizes + fees, sizes - fees]), owners)

    @cached_property
    def links(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The earlier and the later row of each, and whether the later one explains it."""
        rows = np.flatnonzero(np.isfinite(self.balances))
        rows = rows[np.argsort(self.owners[rows], kind="stable")]
        same = np.diff(self.owners[rows]) == 0
        above, below = rows[:-1][same], rows[1:][same]
        steps = np.abs(self.balances[below] - self.balances[above])
        ways = [
            (earlier, later, (np.abs(self.sizes[:, later] - steps) < 0.011).any(axis=0) & (steps > 0))
            for earlier, later in ((above, below), (below, above))
        ]
        return max(ways, key=lambda way: way[2].sum())

    @property
    def explained(self) -> int:
        return int(self.links[2].sum())

    def convinces(self, rival: int = 1) -> bool:
        earlier, later, _ = self.links
        steps = int(np.count_nonzero(self.balances[earlier] != self.balances[later]))
        return self.explained > rival and self.explained >= CONVINCING * steps


def follow_the_balance(columns: Columns) -> None:
    """Changes a guess only for one that explains more steps, and nearly all of them."""
    found = columns.found
    has_money = bool(found.keys() & set(MONEY_ROLES))
    if has_money:
        columns.give("pocket", _product(columns))
    if has_money and "balance" in found and Steps.of(found).links[2].all():
        return
    numeric = [p for p in columns.free if p.numeric > 0.8 and not p.is_plainly_dates][:MOST_CANDIDATES]
    if columns.wants("balance"):
        ways: list[Change] = [{}] if has_money else _ways_to_read_money(numeric)
        _adopt(columns, [{"balance": p, **way} for p in numeric for way in ways if p not in way.values()])
    if "balance" not in found or not found.keys() & set(MONEY_ROLES):
        return
    if not has_money:
        take_currency(columns)
    groups = [p for p in columns.free if 1 < p.distinct <= len(p.cells) / 2 and p.fullness > 0.9]
    _adopt(columns, [{"account": None}, *({"pocket": p} for p in groups if columns.wants("pocket"))])
    numeric = [p for p in numeric if p in columns.free]
    if columns.wants("fee"):
        _adopt(columns, [{"fee": p} for p in numeric if not _may_be_other_side(p, found)])
    _adopt(columns, _ways_to_read_money([p for p in numeric if p in columns.free]))


def _may_be_other_side(profile: ColumnProfile, found: Found) -> bool:
    """Sizes alone cannot tell a column of fees from the other half of the amounts."""
    if "amount" not in found or found["amount"].has_both_signs:
        return False
    return not (profile.has_money & found["amount"].has_money).any()


def _product(columns: Columns) -> ColumnProfile | None:
    """ "Current" and "Savings" are accounts, with or without balances. The second may start far down the file."""
    named = (p for p in columns.free if rank(p.header, "pocket") and p.fullness > 0.9)
    products = (p for p in named if p.share(cell_pattern("products")) > 0.5)
    return None if "account" in columns.found else next(products, None)


def _ways_to_read_money(numeric: list[ColumnProfile]) -> list[Change]:
    ways: list[Change] = [{"amount": p, "debit": None, "credit": None} for p in numeric]
    for pair in combinations(numeric, 2):
        one, other = (p.has_money for p in pair)
        if not (one & other).any():
            busier, quieter = pair if one.sum() >= other.sum() else reversed(pair)
            ways.append({"amount": None, "debit": busier, "credit": quieter})
    return ways


def _adopt(columns: Columns, changes: list[Change]) -> None:
    found = columns.found
    best, most = None, max(Steps.of(found).explained if "balance" in found else 0, 1)
    for change in changes:
        if not columns.settled & change.keys():
            steps = Steps.of({role: p for role, p in {**found, **change}.items() if p})
            if steps.convinces(most):
                best, most = change, steps.explained
    for role, profile in (best or {}).items():
        columns.replace(role, profile)
