"""Follows each account from one balance to the next, in whichever order of rows makes it add up."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pipeline.intake.proof.movements import CLOSING, ENTRY, HELD, OPENING

TOLERANCE = 0.011  # a balance and an amount may be rounded separately


@dataclass
class Accounts:
    """One element an account. A link is the rows from one balance to the next."""

    ids: np.ndarray
    links: np.ndarray
    outside: np.ndarray  # rows before the first balance, or after the last
    breaks: np.ndarray  # links that do not add up
    shortfalls: np.ndarray  # those among them where money has left unlisted
    is_owed: np.ndarray  # whether spending raises the balance
    line: np.ndarray  # of the first break
    gap: np.ndarray  # there: the balance given, less the one that the rows lead to

    def take_better(self, other: "Accounts") -> None:
        at = np.searchsorted(self.ids, other.ids)
        better = (other.links > 0) & (
            2 * other.breaks + other.is_owed < 2 * self.breaks[at] + self.is_owed[at]
        )
        for name, values in vars(other).items():
            getattr(self, name)[at[better]] = values[better]


class ByAccount:
    """Movements, sorted by account. The rows of each stay in the file's order."""

    def __init__(self, movements: np.ndarray) -> None:
        self.rows = movements.take(np.argsort(movements["account"], kind="stable"))
        self.is_first = np.r_[True, self.rows["account"][1:] != self.rows["account"][:-1]]
        self.starts, self.of = np.flatnonzero(self.is_first), np.cumsum(self.is_first) - 1
        self.ids = self.rows["account"][self.starts]

    def count(self, where: np.ndarray) -> np.ndarray:
        return np.bincount(self.of[where], minlength=len(self.ids))

    def ordered(self, *keys: np.ndarray) -> np.ndarray:
        """By these, except that an account's only opening balance comes first and its only closing one last."""
        opens, closes = ((self.rows["kind"] == kind) for kind in (OPENING, CLOSING))
        if opens.any() or closes.any():
            is_sole = (np.maximum(self.count(opens), self.count(closes)) < 2)[self.of]
            keys = ((closes.astype(int) - opens) * is_sole, *keys)
        return self.rows.take(np.lexsort([*reversed(keys), self.of]))


def in_file_order(grouped: ByAccount) -> np.ndarray:
    """Oldest first, whichever way the file runs."""
    day = grouped.rows["day"]
    steps = np.where(grouped.is_first, 0, np.sign(np.diff(day, prepend=0)))
    way = np.where(np.add.reduceat(steps, grouped.starts) < 0, -1, 1)
    if (way > 0).all() and (grouped.rows["kind"] <= HELD).all():
        return grouped.rows
    return grouped.ordered(grouped.rows["line"] * way[grouped.of])


def _by_day(way: int) -> Callable[[ByAccount], np.ndarray]:
    return lambda grouped: grouped.ordered(grouped.rows["day"], way * grouped.rows["line"])


def _with_days_closed(grouped: ByAccount) -> np.ndarray:
    """For banks that give every row of a day the balance at its close."""
    rows = _by_day(1)(grouped)
    is_entry = rows["kind"] == ENTRY
    goes_on = np.r_[~grouped.is_first[1:] & (np.diff(rows["day"]) == 0) & is_entry[1:] & is_entry[:-1], False]
    differs = goes_on & (rows["balance"] != np.roll(rows["balance"], -1))
    rows["balance"][goes_on & (grouped.count(differs) == 0)[grouped.of]] = np.nan
    return rows


def follow(movements: np.ndarray) -> Accounts:
    """Each account under the reading with the fewest breaks."""
    grouped = ByAccount(movements[movements["kind"] != HELD])
    best = _check(in_file_order(grouped))
    day = grouped.rows["day"]
    is_one_day = np.minimum.reduceat(day, grouped.starts) == np.maximum.reduceat(day, grouped.starts)
    attempts: list[Callable[[ByAccount], Accounts]] = [
        lambda open_: _check(_by_day(-1)(open_)),
        lambda open_: _check(_by_day(1)(open_)),
        lambda open_: _check(_with_days_closed(open_)),
        _in_any_order,
        lambda open_: _check(in_file_order(ByAccount(movements[np.isin(movements["account"], open_.ids)]))),
    ]
    for attempt in attempts:
        # Within one day, equal payments read backwards look like a rising debt.
        is_open = (best.breaks > 0) | (best.is_owed & is_one_day)
        if not is_open.any():
            break
        best.take_better(attempt(ByAccount(grouped.rows[is_open[grouped.of]])))
    return best


def _check(rows: np.ndarray) -> Accounts:
    """`rows` are sorted by account, and oldest first."""
    is_first = np.r_[True, rows["account"][1:] != rows["account"][:-1]]
    ids, given = rows["account"][is_first], np.flatnonzero(np.isfinite(rows["balance"]))
    owners = np.cumsum(is_first) - 1
    owner = owners[given]
    # Summed link by link, since a running total over millions of rows would lose pennies.
    moved = np.add.reduceat(np.r_[rows["moved"], 0], given + 1)[:-1] if len(given) else np.empty(0)
    is_link = owner[1:] == owner[:-1]
    step, moved = np.diff(rows["balance"][given])[is_link], moved[is_link]
    owner, lines = owner[1:][is_link], rows["line"][given][1:][is_link]

    def count(where: np.ndarray) -> np.ndarray:
        return np.bincount(owner[where], minlength=len(ids))

    is_owed = count(np.abs(step + moved) < TOLERANCE) > count(np.abs(step - moved) < TOLERANCE)
    gaps = np.where(is_owed[owner], -step, step) - moved
    broken = np.flatnonzero(np.abs(gaps) >= TOLERANCE)
    line, gap = np.zeros(len(ids), np.int64), np.zeros(len(ids))
    failed, first = np.unique(owner[broken], return_index=True)
    line[failed], gap[failed] = lines[broken[first]], gaps[broken[first]]
    links = np.bincount(owner, minlength=len(ids))
    covered = np.bincount(owner, np.diff(given)[is_link], len(ids)).astype(np.int64)
    outside = np.bincount(owners, minlength=len(ids)) - covered - 1
    return Accounts(ids, links, outside, count(broken), count(gaps <= -TOLERANCE), is_owed, line, gap)


def _in_any_order(grouped: ByAccount) -> Accounts:
    """Accounts in which every row starts from a balance that another ends on, however they are sorted.

    Only one row of the first day may lack its start, and one of the last day its end. Others get no links.
    """
    rows, zeros = grouped.rows, np.zeros(len(grouped.ids), np.int64)
    found = Accounts(
        grouped.ids, zeros.copy(), zeros, zeros, zeros, zeros.astype(bool), zeros, zeros.astype(float)
    )
    is_complete = grouped.count(np.isnan(rows["balance"])) == 0
    first, last = (
        ends.reduceat(rows["day"], grouped.starts)[grouped.of] for ends in (np.minimum, np.maximum)
    )
    balances = np.nan_to_num(rows["balance"])
    for sign in (-1, 1):
        # Nothing comes before an opening balance, or after a closing one.
        before = np.where(rows["kind"] == OPENING, -1e15, balances - sign * rows["moved"])
        pennies = np.round(100 * np.r_[before, np.where(rows["kind"] == CLOSING, 1e15, balances)])
        owners, sides = np.tile(grouped.of, 2), np.repeat([1, -1], len(rows))
        is_start = (rows["day"] == first) | (rows["kind"] == OPENING)
        is_end = (rows["day"] == last) | (rows["kind"] == CLOSING)
        may_be_alone = np.r_[is_start, -is_end.astype(int)]
        order = np.lexsort([pennies, owners])
        starts = np.flatnonzero(np.r_[True, (np.diff(pennies[order]) != 0) | (np.diff(owners[order]) != 0)])
        unmatched = np.add.reduceat(sides[order], starts)
        allowed = np.where(
            unmatched > 0,
            np.maximum.reduceat(may_be_alone[order], starts) > 0,
            np.minimum.reduceat(may_be_alone[order], starts) < 0,
        )
        faults = np.bincount(owners[order][starts], np.abs(unmatched) * np.where(allowed, 1, 3))
        holds = is_complete & (faults <= 2)
        found.links[holds] = grouped.count(rows["kind"] != HELD)[holds] - 1
        found.is_owed[holds] = sign < 0
    return found


def missing_balances(movements: np.ndarray, accounts: Accounts) -> tuple[np.ndarray, np.ndarray]:
    """The lines that have no balance, and what each must be, in accounts that add up in the file's order."""
    grouped = ByAccount(movements[movements["kind"] != HELD])
    rows = in_file_order(grouped)
    checked, is_given = _check(rows), np.isfinite(rows["balance"])
    totals = np.cumsum(rows["moved"]) * np.where(accounts.is_owed, -1, 1)[grouped.of]
    offsets = np.full(len(grouped.ids), np.nan)
    offsets[grouped.of[is_given]] = (rows["balance"] - totals)[is_given]
    wanted = np.flatnonzero(~is_given & ((checked.links > 0) & (checked.breaks == 0))[grouped.of])
    wanted = wanted[np.argsort(rows["line"][wanted])]
    return rows["line"][wanted], np.round(totals + offsets[grouped.of], 3)[wanted]
