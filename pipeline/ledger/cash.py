"""Each account's balance, and each client's cash, at the end of any day."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pipeline.core.arrays import first_of_each, numbered, run_ends, run_starts, spans
from pipeline.core.flows import Flow, PartyKind
from pipeline.ledger.rows import Ledger
from pipeline.uploads.files import LINE_BITS

_DAY_BITS = 24


@dataclass(frozen=True)
class Accounts:
    """Those that have balances."""

    client: np.ndarray
    example: np.ndarray  # One of its rows.
    is_credit: np.ndarray  # A card or a loan, on which owing is normal.
    _opening: np.ndarray
    _when: np.ndarray  # An entry for each account and day with a transaction, in order.
    _closing: np.ndarray

    @classmethod
    def of(cls, ledger: Ledger) -> "Accounts":
        has_balances = np.bincount(ledger.account, ~np.isnan(ledger.balance)) > 0
        at = np.flatnonzero(has_balances[ledger.account])
        at = at[np.argsort(ledger.account[at], kind="stable")]
        rows, opens = ledger[at], run_starts(ledger.account[at])
        account = np.cumsum(opens) - 1
        when = _when(account, rows.day)
        ends, day = run_ends(when), np.cumsum(run_starts(when)) - 1
        paid_so_far = pd.Series(rows.amount).groupby(account).cumsum().to_numpy()[ends]
        opening = pd.Series(_implied_openings(rows, account, day, paid_so_far))
        opening = opening.groupby(account[ends]).ffill().groupby(account[ends]).bfill().to_numpy()
        closing = (opening - paid_so_far).round(2)
        is_ever_in_credit = np.bincount(account[ends], closing > 0) > 0.1 * np.bincount(account[ends])
        came_in = -rows.amount.clip(max=0)
        earned, repaid, in_all = (
            np.bincount(account, came_in * counts)
            for counts in (rows.is_flow(Flow.INCOME), rows.is_kind(PartyKind.CARD), True)
        )
        # A refund or a round repayment can leave a card in credit.
        is_credit = (~is_ever_in_credit & (earned <= 0.2 * in_all)) | (repaid > in_all / 2)
        return cls(
            rows.client[opens],
            at[opens],
            is_credit,
            opening[run_starts(account[ends])].round(2),
            when[ends],
            closing,
        )

    def balances(self, account: np.ndarray, day: np.ndarray) -> np.ndarray:
        """The two arrays broadcast. Before its first transaction, an account has its opening balance."""
        at = np.searchsorted(self._when, _when(account, day), side="right") - 1
        return np.where(
            (at >= 0) & (self._when[at] >> _DAY_BITS == account), self._closing[at], self._opening[account]
        )

    def cash(self, client: np.ndarray, day: np.ndarray) -> np.ndarray:
        """For each of these clients and days. It is NaN, never zero, for a client with no balances."""
        which, account = spans(np.searchsorted(self.client, client), np.searchsorted(self.client, client + 1))
        total = np.bincount(which, self.balances(account, day[which]), len(client))
        return np.where(np.bincount(which, minlength=len(client)) > 0, total.round(2), np.nan)


def _when(account: np.ndarray, day: np.ndarray) -> np.ndarray:
    return account << _DAY_BITS | (day + (1 << _DAY_BITS - 1))


def _implied_openings(
    rows: Ledger, account: np.ndarray, day: np.ndarray, paid_so_far: np.ndarray
) -> np.ndarray:
    """For each day, the account's opening balance that its closing balance implies.

    Files list a day's rows in any order. The row that closes the day implies the same opening balance as the other
    days do. Where that settles nothing, it is the day's last row in the direction that its file runs.
    """
    implied = rows.balance + paid_so_far[day]
    same = numbered(account, np.rint(np.nan_to_num(implied) * 100).astype(np.int64))
    days_agreeing = np.bincount(same[first_of_each(numbered(same, day))])[same] * ~np.isnan(implied)
    upload, steps = (
        rows.row >> LINE_BITS,
        np.sign(np.diff(rows.row)) * (np.diff(day) > 0) * (np.diff(account) == 0),
    )
    votes = np.bincount(upload[1:], steps * (np.diff(upload) == 0), upload.max(initial=0) + 1)
    place = rows.row * np.where(votes < 0, -1, 1)[upload]
    starts = np.flatnonzero(run_starts(day))
    if not len(starts):
        return implied
    is_best = days_agreeing == np.maximum.reduceat(days_agreeing, starts)[day]
    place = np.where(is_best, place, np.iinfo(np.int64).min)
    closes = np.flatnonzero(place == np.maximum.reduceat(place, starts)[day])
    return implied[closes[run_starts(day[closes])]]
