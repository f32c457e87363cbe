"""The verdict on a file's running, opening and closing balances."""

from dataclasses import dataclass, field

import numpy as np

from pipeline.core import formats
from pipeline.intake.model import ADDS_UP, Proof
from pipeline.intake.proof.accounts import Accounts, follow, missing_balances
from pipeline.intake.proof.movements import ENTRY, HELD, Movements


@dataclass(frozen=True)
class Balances:
    """What the whole file shows about its balances, for writing each row's from the client's side."""

    are_running: bool = True
    owed: np.ndarray = field(default_factory=lambda: np.empty(0, np.uint64))  # accounts
    lines: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))  # that give none
    worked_out: np.ndarray = field(default_factory=lambda: np.empty(0))  # for those lines

    def __bool__(self) -> bool:
        return bool(not self.are_running or len(self.owed) or len(self.lines))


def prove_balances(movements: Movements, currency: str | None) -> tuple[Proof, Balances]:
    """`currency` is that of the figures in the sentence, where the file has only one."""
    followed, gaps = [], Balances()
    lists_money_in = changes = False
    for rows in movements.partitions():
        if not (rows["kind"] != HELD).any():
            continue
        followed.append(follow(rows))
        lists_money_in |= bool((rows["moved"] > 0).any())
        changes = changes or _balances_change(rows)
        if not movements.is_on_disk and np.isnan(rows["balance"]).any():
            lines, worked_out = missing_balances(rows, followed[0])
            gaps = Balances(lines=lines, worked_out=worked_out)
    if not followed:
        return Proof(), Balances()
    accounts = Accounts(*map(np.concatenate, zip(*(vars(part).values() for part in followed), strict=True)))
    checked = accounts.links > 0
    if not checked.any():
        return Proof(), Balances()
    if not changes and accounts.breaks.any():
        sentence = "Not checked: the balance is the same on every row."
        return Proof(sentence=sentence), Balances(are_running=False)
    # An account with one row shows nothing, and goes the way of the rest if they agree.
    owed = accounts.ids[accounts.is_owed | accounts.is_owed[checked].all()]
    return _verdict(accounts, lists_money_in, currency), Balances(True, owed, gaps.lines, gaps.worked_out)


def _balances_change(rows: np.ndarray) -> bool:
    """Some exports repeat the balance of the day of download, which is no row's own."""
    given = rows[np.isfinite(rows["balance"])]
    _, first, owner = np.unique(given["account"], return_index=True, return_inverse=True)
    return bool((given["kind"] != ENTRY).any() or (given["balance"] != given["balance"][first][owner]).any())


def _verdict(accounts: Accounts, lists_money_in: bool, currency: str | None) -> Proof:
    breaks, failed = int(accounts.breaks.sum()), np.flatnonzero(accounts.breaks)
    if not breaks:
        sentence = ADDS_UP
        if accounts.is_owed.any():
            sentence += " A balance that spending raises is taken to be money owed."
        if unchecked := int((accounts.links == 0).sum()):
            sentence += f" {formats.count(unchecked, 'account')} had too few balances to check."
        if outside := int(accounts.outside[accounts.links > 0].sum()):
            sentence += f" {formats.count(outside, 'row')} beyond the balances could not be checked."
        return Proof(status="holds", sentence=sentence)
    # One gap could as well be a row that was lost.
    if breaks > 1 and not lists_money_in and not accounts.shortfalls.any():
        return Proof(
            sentence="Not checked: it lists only money out, and its balances show money coming in as well. "
            "Income is missing from it."
        )
    first = failed[accounts.line[failed].argmin()]
    gap, line = accounts.gap[first], accounts.line[first]
    sentence = (
        f"Does not add up to the bank's balances: {f'on line {line}' if line else 'above the table'}, the "
        f"balance is {formats.money(abs(gap), currency, exact=True)} {'higher' if gap > 0 else 'lower'} than "
        "the rows explain."
    )
    if breaks > 1:
        within = f", in {len(failed):,} of {len(accounts.ids):,} accounts" if len(accounts.ids) > 1 else ""
        sentence += f" It fails at {breaks:,} of {accounts.links.sum():,} balances{within}."
    if breaks > max(2, accounts.links.sum() / 4):
        sentence += " The export may have been filtered, or a column misread."
    return Proof(status="fails", sentence=sentence)
