"""The columns of what a trade was charged. There can be many, and a tax is not a cost."""

import re

from pipeline.intake.layout.columns import Columns
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.values.currencies import without_currency
from pipeline.intake.values.words import rank

COSTS, TAX = ("commission", "fee"), "tax"


def is_charge(profile: ColumnProfile) -> bool:
    """A sum, and not the rate at which it was charged."""
    return not re.search(r"(?i)%|\bbps\b", profile.header) and (profile.numeric > 0.5 or not profile.filled)


def take_costs(columns: Columns) -> None:
    for role in COSTS:
        taken = [columns.found[each] for each in COSTS if each in columns.found]
        columns.give(role, next(iter(_further(columns.free, "trade_cost", taken)), None))


def further_charges(table: Table, columns: dict[str, str], chosen: dict[str, str]) -> dict[str, str]:
    """Roles such as "fee 1" and "tax 0" for the columns left over. Whoever chose the fee's has said what counts."""
    free = [profile for profile in table.profiles if profile.header not in columns.values()]
    taken = [table.profile(columns[role]) for role in COSTS if role in columns]
    found = {
        "fee": _further(free, "trade_cost", taken) if taken and "fee" not in chosen else [],
        TAX: _further(free, "trade_tax", []),
    }
    return {f"{role} {n}": each.header for role, listed in found.items() for n, each in enumerate(listed)}


def _further(free: list[ColumnProfile], words: str, taken: list[ColumnProfile]) -> list[ColumnProfile]:
    """Without any that repeats another in a second currency, or is the total of others."""
    named = [p for p in free if rank(p.header, words) and is_charge(p)]
    distinct: dict[str, ColumnProfile] = {}
    for profile in (*taken, *named):
        distinct.setdefault(re.sub(r"\(.*\)|\W", "", without_currency(profile.header)), profile)
    sizes = {name: profile.sizes for name, profile in distinct.items()}
    whole = sum(sizes.values())
    totals = {name for name in distinct if rank(distinct[name].header, "total_charge")}
    if any((2 * sizes[name] > whole - 0.011).all() and (whole > sizes[name]).any() for name in totals):
        distinct = {name: profile for name, profile in distinct.items() if name not in totals}
    return [profile for profile in distinct.values() if profile not in taken]
