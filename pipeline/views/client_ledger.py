"""A client's or household's transactions, with the days that they cover and their streams."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pipeline.ledger.headings import headings_of
from pipeline.ledger.regular import Regular, day_numbers, find_regular
from pipeline.views.client import ClientView
from pipeline.views.household import household_transactions
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView


@dataclass(frozen=True)
class ClientLedger:
    keys: tuple[int, ...]
    members: tuple[ClientView, ...] = field(compare=False)

    @cached_property
    def banked(self) -> list[ClientView]:
        return [each for each in self.members if each.has_statements]

    @cached_property
    def transactions(self) -> pd.DataFrame:
        """With `whose` key, and an `account_number` that can stand for the account in a link."""
        rows = (
            household_transactions(self.members)
            if len(self.members) > 1
            else self.members[0].transactions.assign(whose=self.members[0].key, own_account=pd.col("account"))
        )
        return rows.assign(account_number=pd.factorize(rows.account.fillna(""))[0])

    @cached_property
    def headings(self) -> pd.Series:
        """Of each transaction. They need the streams, which a heatmap alone need not wait for."""
        return headings_of(self.transactions, self.streams)

    @cached_property
    def known(self) -> pd.DatetimeIndex:
        """The days that any statements cover."""
        days = [each.statement_days.to_numpy() for each in self.banked]
        return pd.DatetimeIndex(np.unique(np.concatenate(days)) if days else [])

    @cached_property
    def covered(self) -> pd.DataFrame:
        """For each of those days, and each account number: whether that account's statements cover it."""
        rows, days = self.transactions, {each.key: each.account_days for each in self.banked}
        covered = {number: self.known.isin(dates) for number, dates in rows.groupby("account_number").date}
        copies = rows[["account_number", "whose", "own_account"]].drop_duplicates()
        for number, whose, name in copies.itertuples(index=False):
            # Someone with no statements can still have a few payments out of a portfolio.
            own = days[whose][None if pd.isna(name) else name] if whose in days else self.known
            covered[number] |= self.known.isin(own)
        return pd.DataFrame(covered, self.known)

    @cached_property
    def streams(self) -> list[Regular]:
        """Accounts that cover different days are searched apart, so that two salaries less one are no pay cut."""
        rows, known, found = self.transactions, day_numbers(self.known.to_frame(name="date")), []
        alike = defaultdict(list)
        for number, is_covered in self.covered.items():
            alike[tuple(known[is_covered])].append(number)
        for days, numbers in alike.items():
            at, covered = np.flatnonzero(rows.account_number.isin(numbers)), np.array(days)
            found += [
                replace(each, rows=at[each.rows]).across_gaps(covered) for each in find_regular(rows.iloc[at])
            ]
        return found


def ledger_of(members: tuple[ClientView, ...]) -> ClientLedger:
    """Every click on a client's page needs it, so the last few are kept."""
    return _kept(members[0].view, ClientLedger(tuple(each.key for each in members), members))


@per_run
def _kept(_: RunView, ledger: ClientLedger) -> ClientLedger:
    return ledger
