"""Some of a client's transactions, to be drawn and listed: a category, a party, a flow, an account or a concern's."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pipeline.concerns.model import Kind
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.core.flows import Flow, PartyKind
from pipeline.ledger.refunds import RETURN_DAYS
from pipeline.ledger.regular import Regular
from pipeline.views.client import Days
from pipeline.views.finances import SIGN, Finances

MOST_NAMED = 2
LINES = {Flow.INCOME: "party_id", Flow.SPENDING: "heading"}  # What each is broken down by.


class Measure(StrEnum):
    """A figure that is not one flow's total."""

    PAID = "paid"  # Spent or invested.
    LEFT = "left"  # What came in less what went out.
    CASH = "cash"


@dataclass(frozen=True)
class Subject:
    """The transactions that meet every condition given."""

    finances: Finances
    category: str | None = None
    flow: str | None = None
    heading: str | None = None
    parties: tuple[int, ...] = ()
    account: int | None = None
    finding: Any = None  # The concern or event that it was chosen for.
    measure: str | None = None
    rest: int | None = None  # How many of the flow's largest lines of the year are left out.
    stream: int | None = None  # The row of any of a regular payment's transactions.

    @classmethod
    def of_finding(cls, finances: Finances, finding: Any) -> "Subject":
        """Where a concern or event happened, with what came before it there."""
        if finding.category == TRADING:
            return cls(finances, category=TRADING, finding=finding)
        rows = finances.transactions
        if finding.subject in CATEGORIES:
            return cls(finances, category=finding.subject, finding=finding)
        if len(own := rows[rows.row.isin(finding.rows)]):
            own = _with_debits_for_returns(own, rows)
            parties = own.amount.abs().groupby(own.party_id).sum().sort_values(ascending=False).index
            return cls(finances, parties=tuple(parties), finding=finding)
        if finding.kind == Kind.OVERDRAFT and len(own := rows[rows.account == finding.account]):
            return cls(finances, account=int(own.account_number.iloc[0]), finding=finding)
        return cls(finances, flow=Flow.SPENDING, finding=finding)

    @property
    def is_trading(self) -> bool:
        """Trading is one client's, and cannot be narrowed."""
        return self.category == TRADING

    @cached_property
    def rows(self) -> pd.DataFrame:
        if self.is_trading:
            return self.finances.client.trades
        rows = self.finances.transactions
        wanted = {"category": self.category, "flow": self.flow, "account_number": self.account}
        is_wanted = rows.party_id.isin(self.parties) if self.parties else pd.Series(True, rows.index)
        for column, value in wanted.items():
            if value is not None:
                is_wanted &= rows[column] == value
        if self.heading:
            is_wanted &= self.finances.headings == self.heading
        if self.measure == Measure.PAID:
            is_wanted &= rows.flow.isin([Flow.SPENDING, Flow.TO_INVESTMENTS])
        if self.measure == Measure.CASH:
            is_wanted &= rows.account_number.isin(self.finances.balances.columns)
        if self.rest and self.flow in LINES:
            flow, totals = Flow(self.flow), self.finances.totals
            sizes = SIGN[flow] * totals[totals.flow == flow].groupby(LINES[flow]).year.sum()
            largest_first = sizes[sizes >= 0.5].sort_values(ascending=False, kind="stable").index
            is_wanted &= rows.assign(heading=self.finances.headings)[LINES[flow]].isin(
                largest_first[self.rest :]
            )
        if self.regular:
            is_wanted &= np.isin(np.arange(len(rows)), self.regular.rows)
        return rows[is_wanted]

    @cached_property
    def regular(self) -> Regular | None:
        if self.stream is None:
            return None
        rows = self.finances.transactions.row.to_numpy()
        return next((each for each in self.finances.regular if self.stream in rows[each.rows]), None)

    @property
    def balance(self) -> pd.Series:
        """At the end of each day: its account's, or else that of them all. Empty where it is not known."""
        line = self.finances.cash if self.account is None else self.finances.balances.get(self.account)
        return pd.Series() if line is None else line.dropna()

    @property
    def rows_of_finding(self) -> pd.DataFrame:
        """A finding about balances has none of its own, and gives those between its dates."""
        rows = self.rows if self.is_trading else self.finances.transactions
        if len(self.finding.rows):
            return rows[rows.row.isin(self.finding.rows)]
        is_of_both = self.finding.kind == Kind.BEYOND_MEANS
        rows = rows[rows.flow.isin([Flow.SPENDING, Flow.INCOME])] if is_of_both else self.rows
        return rows[rows.date.between(self.finding.start, self.finding.end)]

    @property
    def name(self) -> str:
        if self.parties:
            names = [self.finances.party_names.get(party, "An unknown party") for party in self.parties]
            if len(names) > MOST_NAMED:
                names[1:] = [formats.count(len(names) - 1, "other")]
            return formats.listing(names) + (f", {self.regular.stream.rhythm}" if self.regular else "")
        if self.rest and self.flow:
            return f"The rest of {self.flow.lower()}"
        if self.account is not None:
            name = self.finances.accounts.name.get(self.account, "an unknown account")
            return f"Paid from {name}"
        return self.heading or self.category or self.flow or "All money out"

    @cached_property
    def is_money_in(self) -> bool:
        """A heatmap shows one direction. A category's is always money out, as it was scored."""
        if self.category or not (self.parties or self.flow) or self.flow == Flow.SPENDING:
            return False
        rows = self.rows_of_finding if self.finding else self.rows
        return bool(rows.net.sum() < 0 and (rows.flow != Flow.SPENDING).any())

    @property
    def is_as_scored(self) -> bool:
        """Whether its heatmap is one that the run scored."""
        is_narrowed = self.flow or self.heading or self.parties or self.account is not None
        return bool(self.category) and not (is_narrowed or self.finances.others)

    @cached_property
    def days(self) -> Days:
        if self.is_trading:
            return self.finances.client.days(TRADING)
        return next(iter(self.finances.banked), self.finances.client).days_of(
            self.rows[self.rows.amount < 0 if self.is_money_in else self.rows.amount > 0]
        )

    @cached_property
    def contours(self) -> pd.DataFrame:
        client = self.finances.client
        return (
            client.contours(self.category)
            if self.category and self.is_as_scored
            else client.contours_of(self.days)
        )

    @cached_property
    def concern_days(self) -> np.ndarray:
        """Those of the concern that was picked, or else of the concerns about this category or party."""
        client = self.finances.client
        if self.finding:
            return client.days_within([self.finding] if hasattr(self.finding, "severity") else [])
        if self.category:
            return client.concern_days(self.category)
        own = set(self.rows.row) if self.parties else set()
        return client.days_within(
            each for each in client.concerns.itertuples() if own.intersection(each.rows)
        )


def _with_debits_for_returns(own: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """A bank words a return in its own way, so it can have another party than the payment that it undid."""
    returns = own[own.kind == PartyKind.RETURNED]
    is_near = rows.date.between(own.date.min() - timedelta(RETURN_DAYS), own.date.max())
    debits = rows[is_near & rows.undone.isin(-returns.amount)]
    return pd.concat([own.drop(returns.index[returns.amount.isin(-debits.undone)]), debits])
