"""Find the streams among one client's transactions."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
import pandas as pd

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import DECIMALS
from pipeline.core.window import EPOCH
from pipeline.ledger.due_dates import next_due
from pipeline.ledger.streams import ON_TIME_SHARE, RHYTHMS, SAME_AMOUNT_SHARE, Stream, as_stream, keeps_rhythm

LONGEST_BREAK_DAYS = 92  # Many yearly bills are paid in ten monthly parts.
MISSED_PAYMENTS, GRACE_DAYS = 3, 7  # Before a stream has stopped.
PRICES_SHARE = 0.5  # Of the payments to a shop, at most, that a subscription has different prices.
SHORTEST_GAP_SHARE = 0.5  # Of a stream's rhythm. A shorter gap suggests two streams.
PART_PAYMENTS = 3  # Of one text or amount, that can be a stream of their own.
PARTED_SHARE = 0.9  # Of a stream's payments, that two or more must explain to take its place.
_VAGUE = (PartyKind.BUSINESS, PartyKind.BILL)


@dataclass(frozen=True)
class Regular:
    stream: Stream
    rows: np.ndarray  # Positions among the transactions.
    days: np.ndarray  # From 1970, each once.
    amounts: np.ndarray  # For each day, and positive.
    resumed: int = 0  # The day on which statements begin again, if the next payment fell due in a gap.

    @property
    def longest_wait(self) -> float:
        return sum(RHYTHMS[self.stream.rhythm])

    @property
    def is_fixed(self) -> bool:
        """Its amount stays the same exactly, but for a change of price."""
        return bool(np.mean(np.diff(self.amounts) == 0) >= ON_TIME_SHARE)

    @property
    def next_date(self) -> date:
        return EPOCH + timedelta(next_due(self.days, self.stream.rhythm))

    def across_gaps(self, covered: np.ndarray) -> "Regular":
        """`covered` has the days of its account's statements. A payment that fell due in a gap may have been made."""
        every, slip = RHYTHMS[self.stream.rhythm]
        due = self.days[-1] + np.arange(round(every - slip), round(every + slip) + 1)
        missing = due[(due < covered.max(initial=0)) & ~np.isin(due, covered)]
        return replace(self, resumed=int(covered[covered > missing[-1]][0])) if len(missing) else self

    def is_late(self, today: date) -> bool:
        return self._waited(today) > self.longest_wait

    def has_stopped(self, today: date) -> bool:
        allowed = (
            max(self.longest_wait, min(MISSED_PAYMENTS * self.stream.every, LONGEST_BREAK_DAYS)) + GRACE_DAYS
        )
        return self._waited(today) > allowed

    def _waited(self, today: date) -> int:
        return (today - EPOCH).days - max(self.days[-1], self.resumed)

    @property
    def amount(self) -> float:
        return float(self.amounts[-1]) if self.is_fixed else self.stream.usual

    def amount_before(self, since: date) -> float | None:
        """What a fixed amount was on that date, if it has changed since."""
        then = self.amounts[max(int(np.searchsorted(self.days, (since - EPOCH).days, "right")) - 1, 0)]
        return float(then) if self.is_fixed and then != self.amount else None


def find_regular(transactions: pd.DataFrame) -> list[Regular]:
    """From a client's ledger, oldest first. Whatever was returned or refunded is left out."""
    ledger = _Ledger(
        day_numbers(transactions),
        *(transactions[name].to_numpy() for name in ("net", "flow", "kind")),
        *(transactions[name].fillna("").to_numpy() for name in ("party", "text")),
    )
    net, flow = ledger.net, ledger.flow
    is_shopping = (
        transactions.kind.isin([PartyKind.SHOP, PartyKind.CASH]) & (transactions.category != Category.BILLS)
    ).to_numpy()
    is_refund = (flow == Flow.SPENDING) & (net < 0)
    at = np.flatnonzero((net != 0) & ~is_refund & (flow != Flow.OWN_TRANSFER))
    found, loose = [], []
    for rows in _grouped(at, transactions.party_id.to_numpy()[at], flow[at]):
        # At a shop only a repeated price is a subscription.
        is_varied = is_shopping[rows[-1]] and len(set(net[rows])) > PRICES_SHARE * len(rows)
        if not is_varied and (streams := _of_party(rows, ledger)):
            found += streams
        elif len(rows) < PART_PAYMENTS:
            loose.append(rows)
    return _joined(found, loose, ledger, ledger.is_renamed)


def day_numbers(transactions: pd.DataFrame) -> np.ndarray:
    return transactions.date.to_numpy().astype("datetime64[D]").astype(np.int64)


@dataclass(frozen=True)
class _Ledger:
    """A client's columns."""

    day: np.ndarray
    net: np.ndarray
    flow: np.ndarray
    kind: np.ndarray
    party: np.ndarray
    text: np.ndarray

    def regular(self, rows: np.ndarray) -> Regular | None:
        if len(rows) == 1 or not (stream := as_stream(self.day[rows], self.net[rows])):
            return None
        days, which = np.unique(self.day[rows], return_inverse=True)
        return Regular(stream, rows, days, abs(np.bincount(which, self.net[rows])).round(DECIMALS))

    def is_near(self, one: int, other: int) -> bool:
        return abs(self.net[one] - self.net[other]) <= SAME_AMOUNT_SHARE * abs(self.net[one])

    def is_renamed(self, one: int, other: int) -> bool:
        """A like sum under a longer or shorter name, or the very same sum under a name that tells no trade."""
        if self.flow[one] != self.flow[other] or not self.is_near(one, other):
            return False
        shorter, longer = sorted((set(self.party[row].split()) for row in (one, other)), key=len)
        return (bool(shorter) and shorter <= longer) or (
            self.kind[other] in _VAGUE and self.net[one] == self.net[other]
        )


def _of_party(rows: np.ndarray, ledger: _Ledger) -> list[Regular]:
    """One party can hold two policies, or be paid for odd things beside the rent. Texts or amounts tell them apart."""
    whole = ledger.regular(rows)
    is_even = whole and np.diff(whole.days).min() > SHORTEST_GAP_SHARE * whole.stream.every
    # Two monthly payments can pass for one that is twice as frequent.
    if whole and is_even and (whole.is_fixed or whole.stream.every >= RHYTHMS["four-weekly"][0]):
        return [whole]
    for column in (ledger.text, ledger.net):
        parts = _parts(rows, column, ledger)
        if len(parts) > 1 and sum(len(each.rows) for each in parts) >= PARTED_SHARE * len(rows):
            return parts
    return [whole] if whole and (is_even or not parts) else parts


def _parts(rows: np.ndarray, column: np.ndarray, ledger: _Ledger) -> list[Regular]:
    """The streams that each have one value in the column, followed through changes of price."""
    groups = _grouped(rows, column[rows])
    parts = [found for own in groups if len(own) >= PART_PAYMENTS and (found := ledger.regular(own))]
    loose = [own for own in groups if len(own) < PART_PAYMENTS]
    # Between two streams of one party, any change of price is believed.
    return _joined(_joined(parts, loose, ledger, ledger.is_near), [], ledger, lambda *_: True)


def _joined(
    streams: list[Regular], loose: list[np.ndarray], ledger: _Ledger, is_same: Callable[[int, int], bool]
) -> list[Regular]:
    """Each stream, with any other or any loose rows that take up on time where it leaves off, or lead up to it."""
    if not streams:
        return []
    runs = [*(each.rows for each in streams), *loose]
    bounds, is_free = np.array([(rows[0], rows[-1]) for rows in runs]), np.ones(len(runs), bool)

    def lengthened(regular: Regular) -> Regular | None:
        """By the run that is nearest in amount, of those that keep its rhythm."""
        own, rhythm = regular.rows, regular.stream.rhythm
        is_later = bounds[:, 0] > own[-1]
        ends, starts = np.where(is_later, own[-1], bounds[:, 1]), np.where(is_later, bounds[:, 0], own[0])
        on_time = np.flatnonzero(is_free & keeps_rhythm(ledger.day[starts] - ledger.day[ends], rhythm))
        change = abs(ledger.net[ends[on_time]] - ledger.net[starts[on_time]])
        for at in on_time[np.argsort(change, kind="stable")]:
            pair = (own, runs[at]) if is_later[at] else (runs[at], own)
            longer = is_same(ends[at], starts[at]) and ledger.regular(np.concatenate(pair))
            if longer and longer.stream.rhythm == rhythm:
                is_free[at] = False
                return longer
        return None

    found = []
    for at, each in sorted(enumerate(streams), key=lambda each: -len(each[1].rows)):
        if is_free[at]:
            is_free[at] = False
            while longer := lengthened(each):
                each = longer
            found.append(each)
    return found


def _grouped(rows: np.ndarray, *columns: np.ndarray) -> list[np.ndarray]:
    """Split by the values that each row has in the columns."""
    groups = defaultdict(list)
    for row, *values in zip(rows.tolist(), *(column.tolist() for column in columns), strict=True):
        groups[tuple(values)].append(row)
    return list(map(np.array, groups.values()))
