"""Find the streams among one client's transactions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import pandas as pd

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import DECIMALS
from pipeline.core.window import EPOCH
from pipeline.ledger.streams import ON_TIME_SHARE, RHYTHMS, Stream, as_stream

LONGEST_BREAK_DAYS = 92  # Many yearly bills are paid in ten monthly parts.
MISSED_PAYMENTS, GRACE_DAYS = 3, 7  # Before a stream has stopped.
PRICES_SHARE = 0.5  # Of the payments to a shop, at most, that a subscription has different prices.
SHORTEST_GAP_SHARE = 0.5  # Of a stream's rhythm. A shorter gap suggests two streams.
PART_PAYMENTS = 3  # Of one amount, that can be a stream of their own.


@dataclass(frozen=True)
class Regular:
    stream: Stream
    rows: np.ndarray  # Positions among the transactions.
    days: np.ndarray  # From 1970, each once.
    amounts: np.ndarray  # For each day, and positive.

    @property
    def longest_wait(self) -> float:
        return sum(RHYTHMS[self.stream.rhythm])

    @property
    def is_fixed(self) -> bool:
        """Its amount stays the same exactly, but for a change of price."""
        return bool(np.mean(np.diff(self.amounts) == 0) >= ON_TIME_SHARE)

    @property
    def next_date(self) -> date:
        return EPOCH + timedelta(self.stream.next_day)

    def is_late(self, today: date) -> bool:
        return (today - EPOCH).days - self.days[-1] > self.longest_wait

    def has_stopped(self, today: date) -> bool:
        allowed = (
            max(self.longest_wait, min(MISSED_PAYMENTS * self.stream.every, LONGEST_BREAK_DAYS)) + GRACE_DAYS
        )
        return (today - EPOCH).days - self.days[-1] > allowed

    @property
    def amount(self) -> float:
        return float(self.amounts[-1]) if self.is_fixed else self.stream.usual

    def amount_before(self, since: date) -> float | None:
        """What a fixed amount was on that date, if it has changed since."""
        then = self.amounts[max(int(np.searchsorted(self.days, (since - EPOCH).days, "right")) - 1, 0)]
        return float(then) if self.is_fixed and then != self.amount else None


def find_regular(transactions: pd.DataFrame) -> list[Regular]:
    """From a client's ledger, oldest first. Whatever was returned or refunded is left out."""
    day, net = day_numbers(transactions), transactions.net.to_numpy()
    is_shopping = (
        transactions.kind.isin([PartyKind.SHOP, PartyKind.CASH]) & (transactions.category != Category.BILLS)
    ).to_numpy()
    is_refund = (transactions.flow == Flow.SPENDING).to_numpy() & (net < 0)
    at = np.flatnonzero((net != 0) & ~is_refund & (transactions.flow != Flow.OWN_TRANSFER).to_numpy())
    by_party = _grouped(at, transactions.party_id.to_numpy()[at], transactions.flow.to_numpy()[at])
    return [
        found
        for rows in by_party
        # At a shop only a repeated price is a subscription.
        if len(rows) > 1 and not (is_shopping[rows[-1]] and len(set(net[rows])) > PRICES_SHARE * len(rows))
        for found in _of_party(rows, day, net)
    ]


def day_numbers(transactions: pd.DataFrame) -> np.ndarray:
    return transactions.date.to_numpy().astype("datetime64[D]").astype(np.int64)


def _of_party(rows: np.ndarray, day: np.ndarray, net: np.ndarray) -> list[Regular]:
    """One party can hold two policies, or be paid for odd things beside the rent. Then its amounts tell them apart."""

    def among(groups: list[np.ndarray]) -> Iterator[Regular]:
        for own in groups:
            if stream := as_stream(day[own], net[own]):
                days, which = np.unique(day[own], return_inverse=True)
                yield Regular(stream, own, days, abs(np.bincount(which, net[own])).round(DECIMALS))

    whole = list(among([rows]))
    if whole and np.diff(whole[0].days).min() > SHORTEST_GAP_SHARE * whole[0].stream.every:
        return whole
    parts = list(among([own for own in _grouped(rows, net[rows]) if len(own) >= PART_PAYMENTS]))
    if _follow_on(parts):
        return list(among([np.sort(np.concatenate([each.rows for each in parts]))])) or parts
    return parts or whole


def _grouped(rows: np.ndarray, *columns: np.ndarray) -> list[np.ndarray]:
    """Split by the values that each row has in the columns."""
    groups = defaultdict(list)
    for row, *values in zip(rows.tolist(), *(column.tolist() for column in columns), strict=True):
        groups[tuple(values)].append(row)
    return list(map(np.array, groups.values()))


def _follow_on(parts: list[Regular]) -> bool:
    """Amounts that never overlap in time are one stream whose price changed."""
    spans = sorted((each.days[0], each.days[-1]) for each in parts)
    return len(spans) > 1 and all(one[1] < other[0] for one, other in pairwise(spans))
