"""A few of one client's transactions, as a detector reads them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from datetime import date, timedelta
from itertools import chain, pairwise
from math import fsum
from operator import attrgetter
from typing import NamedTuple, TypeVar

import numpy as np

from pipeline.core.flows import Flow
from pipeline.core.window import EPOCH
from pipeline.ledger.streams import Stream, as_stream

Key = TypeVar("Key", bound=Hashable)
_DATE = attrgetter("date")


def days(count: int) -> timedelta:
    return timedelta(days=count)


class Payment(NamedTuple):
    """In or out. Payments sort by their first four fields."""

    date: date
    amount: float  # Money out is positive.
    party_id: int
    row: int
    net: float  # Less what was refunded or returned.
    days_ago: int  # Before the client's last transaction.
    kind: str
    category: str
    flow: str
    account: str | None


class Payments(list[Payment]):
    """Oldest first."""

    @property
    def first(self) -> Payment:
        return self[0]

    @property
    def last(self) -> Payment:
        return self[-1]

    @property
    def amounts(self) -> list[float]:
        """Net of refunds."""
        return [each.net for each in self]

    @property
    def total(self) -> float:
        """Net of refunds, and positive for money in as well."""
        return abs(fsum(self.amounts))

    @property
    def dates(self) -> list[date]:
        """Each once."""
        return sorted({each.date for each in self})

    @property
    def parties(self) -> set[int]:
        return {each.party_id for each in self}

    @property
    def accounts(self) -> set[str | None]:
        return {each.account for each in self}

    @property
    def span_days(self) -> int:
        return (self.last.date - self.first.date).days + 1

    @property
    def gaps_in_days(self) -> list[int]:
        return [(later.date - earlier.date).days for earlier, later in pairwise(self)]

    @property
    def paid_out(self) -> "Payments":
        """Money out, except what was refunded or only moved between the client's own accounts."""
        return Payments([each for each in self if each.net > 0 and each.flow != Flow.OWN_TRANSFER])

    @property
    def stream(self) -> Stream | None:
        """Their rhythm, if they have one."""
        day_numbers = [(each.date - EPOCH).days for each in self]
        return as_stream(np.array(day_numbers), np.array([each.amount for each in self]))

    def where(self, condition: Callable[[Payment], bool]) -> "Payments":
        return Payments(filter(condition, self))

    def of_kind(self, *kinds: str) -> "Payments":
        return Payments([each for each in self if each.kind in kinds])

    def without(self, parties: set[int]) -> "Payments":
        return Payments([each for each in self if each.party_id not in parties])

    def in_last(self, count_of_days: int) -> "Payments":
        return Payments(self[bisect_right(self, -count_of_days, key=lambda each: -each.days_ago) :])

    def since(self, first: date) -> "Payments":
        return Payments(self[bisect_left(self, first, key=_DATE) :])

    def between(self, first: date, last: date) -> "Payments":
        """Both days included."""
        return Payments(self[bisect_left(self, first, key=_DATE) : bisect_right(self, last, key=_DATE)])

    def before(self, payment: Payment) -> "Payments":
        return Payments(self[: bisect_left(self, payment)])

    def after(self, payment: Payment) -> "Payments":
        return Payments(self[bisect_right(self, payment) :])

    def grouped_by(self, key: Callable[[Payment], Key]) -> dict[Key, "Payments"]:
        groups: dict[Key, Payments] = defaultdict(Payments)
        for each in self:
            groups[key(each)].append(each)
        return groups

    def by_party(self) -> Iterable["Payments"]:
        return self.grouped_by(lambda each: each.party_id).values()

    def split_at_pauses(self, longest_days: int) -> list["Payments"]:
        episodes: list[Payments] = []
        for each in self:
            if not episodes or (each.date - episodes[-1].last.date).days > longest_days:
                episodes.append(Payments())
            episodes[-1].append(each)
        return episodes


def merged(groups: Iterable[Payments]) -> Payments:
    """Each payment once."""
    return Payments(sorted(dict.fromkeys(chain.from_iterable(groups))))
