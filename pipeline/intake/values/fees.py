"""Decides whether a column of fees is charged on top of the amounts, or is already within them."""

import numpy as np


class FeeEvidence:
    def __init__(self) -> None:
        self.signs = np.zeros(2, np.int64)  # negative and positive fees
        self.beside_amounts = 0
        self.steps = np.zeros(2, np.int64)  # of the balance, explained without the fee and with it

    def add(self, sizes: np.ndarray, fees: np.ndarray, balances: np.ndarray, owners: np.ndarray) -> None:
        self.signs += [(fees < 0).sum(), (fees > 0).sum()]
        self.beside_amounts += int(np.count_nonzero(sizes * fees))
        order = np.argsort(owners, kind="stable")
        sizes, fees, steps = sizes[order], np.abs(fees[order]), np.abs(np.diff(balances[order]))
        for rows in (slice(1, None), slice(-1)):  # oldest or newest first
            size, fee = sizes[rows], fees[rows]
            fits = [(np.abs(steps - np.abs(size + n * fee)) < 0.005) & (fee > 0) for n in (0, 1, -1)]
            self.steps += [fits[0].sum(), (fits[1] | fits[2]).sum()]

    @property
    def is_apart(self) -> bool | None:
        return bool(self.steps[1] > self.steps[0]) if self.steps.any() else None

    @property
    def sign(self) -> int:
        """What turns a fee into money out. An unusual sign is a fee refunded."""
        return -1 if self.signs[0] > self.signs[1] else 1

    def are_added(self, is_chosen: bool) -> bool:
        return bool(self.signs.any()) and (is_chosen if self.is_apart is None else self.is_apart)
