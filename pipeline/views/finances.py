"""The money of one client, or of a household: its flows, cash, streams and parties."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from pipeline.concerns.periods import ENOUGH_MONTHS, HALF_YEAR_DAYS, MONTH_DAYS
from pipeline.core.arrays import first_of_each
from pipeline.core.flows import FLOW_CODE, FLOWS, Flow
from pipeline.core.window import EPOCH
from pipeline.ledger.cash import Accounts
from pipeline.ledger.comparison import YEAR, Comparison, Period
from pipeline.ledger.headings import headings_of
from pipeline.ledger.months import COLUMNS, by_month
from pipeline.ledger.regular import Regular, find_regular
from pipeline.ledger.rows import Ledger
from pipeline.views.client import ClientView
from pipeline.views.household import household_transactions

MONTHS_SHOWN = 24
SIGN = dict(COLUMNS.values())  # What makes each flow's total positive.
_LEDGER = ["row", "date", "amount", "undone", "party_id", "balance", "category", "kind", "flow"]


@dataclass(frozen=True)
class Finances:
    client: ClientView
    others: tuple[ClientView, ...] = ()  # The rest of their household, if it is being looked at.

    @property
    def members(self) -> tuple[ClientView, ...]:
        return self.client, *self.others

    @cached_property
    def transactions(self) -> pd.DataFrame:
        """With a `heading`, and an `account_number` that counts from 0 and can stand for the account in a link."""
        rows = household_transactions(self.members) if self.others else self.client.transactions
        return rows.assign(heading=headings_of(rows), account_number=pd.factorize(rows.account.fillna(""))[0])

    @cached_property
    def known(self) -> pd.DatetimeIndex:
        """The days that statements cover."""
        days = [each.statement_days.to_numpy() for each in self.members if each.history]
        return pd.DatetimeIndex(np.unique(np.concatenate(days)))

    @cached_property
    def year(self) -> Period:
        """The last twelve months, or as much of them as there is."""
        return Period.latest(self.known, YEAR)

    @cached_property
    def year_before(self) -> Period | None:
        return self.comparison.before if self.comparison.same_months == YEAR else None

    @cached_property
    def regular(self) -> list[Regular]:
        return find_regular(self.transactions)

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison.of(self.transactions, self.regular, self.known)

    @cached_property
    def totals(self) -> pd.DataFrame:
        """By flow, heading and party: money out in the `year`, and in the year `before`, which can be NaN."""
        rows = self.transactions
        before = self.year_before.holds(rows) if self.year_before else np.nan
        amounts = rows[["flow", "heading", "party_id"]].assign(
            year=rows.net * self.year.holds(rows), before=rows.net * before
        )
        return amounts.groupby(["flow", "heading", "party_id"], as_index=False).sum(min_count=1)

    def total(self, flow: Flow) -> tuple[float, float]:
        """In the year, and the year before."""
        year, before = SIGN[flow] * self._by_flow[FLOW_CODE[flow]].round(2) + 0.0
        return year, before if self.year_before else np.nan

    @cached_property
    def months(self) -> pd.DataFrame:
        """By the first day of each calendar month that has statements. `is_whole` if they cover nearly all of it."""
        days = self.known.to_period("M").value_counts().sort_index()
        days = days[days.index > days.index[-1] - MONTHS_SHOWN]
        rows = (
            by_month(self._ledger)
            .set_index("month")[list(COLUMNS)]
            .reindex(days.index.astype(str), fill_value=0)
        )
        is_whole = days.to_numpy() >= days.index.days_in_month - 1
        return rows.assign(is_whole=is_whole).set_axis(days.index.to_timestamp())

    @cached_property
    def party_names(self) -> dict[int, str]:
        named = self.transactions.drop_duplicates("party_id", keep="last")
        return dict(zip(named.party_id, named.party.fillna("").replace("", "Unnamed"), strict=True))

    @cached_property
    def payees(self) -> pd.DataFrame:
        """By party, the largest first: year, before, heading, and the date on which they were `first` seen."""
        paid = self.totals[self.totals.flow.isin([Flow.SPENDING, Flow.TO_INVESTMENTS])].sort_values("year")
        by_party = paid.assign(heading=paid.heading.where(paid.flow == Flow.SPENDING, paid.flow)).groupby(
            "party_id"
        )
        rows = by_party[["year", "before"]].sum(min_count=1).assign(heading=by_party.heading.last())
        rows = rows.join(self.transactions.groupby("party_id").date.min().rename("first"))
        return rows[rows.year > 0].sort_values("year", ascending=False)

    @property
    def new_since(self) -> date | None:
        """A party is new if first seen from this date. None where the statements are too short to say."""
        since = max(
            self.known[-1] - timedelta(HALF_YEAR_DAYS), self.known[0] + timedelta(ENOUGH_MONTHS * MONTH_DAYS)
        )
        return since.date() if since < self.known[-1] else None

    @cached_property
    def balances(self) -> pd.DataFrame:
        """At the end of each day shown, with a column for each account number that has balances."""
        days = pd.date_range(max(self.months.index[0], self.known[0]), self.known[-1])
        which, numbers = np.arange(len(self._accounts.example)), (days - pd.Timestamp(EPOCH)).days.to_numpy()
        balances = self._accounts.balances(which[None], numbers[:, None])
        return pd.DataFrame(balances, days, self._ledger.account[self._accounts.example])

    @cached_property
    def cash(self) -> pd.Series:
        """NaN without balances."""
        return self.balances.sum(axis=1, min_count=1).round(2)

    @cached_property
    def accounts(self) -> pd.DataFrame:
        """By number: name, balance (NaN if unknown), is_credit, and the date of the `last` transaction."""
        rows = self.transactions
        names = rows.account.iloc[first_of_each(rows.account_number.to_numpy())]
        accounts = pd.DataFrame({"name": names.fillna("").replace("", "Account").to_numpy()})
        return accounts.assign(
            balance=self.balances.iloc[-1],
            is_credit=accounts.index.isin(self.balances.columns[self._accounts.is_credit]),
            last=rows.groupby("account_number").date.max(),
        )

    @property
    def has_cash(self) -> bool:
        """A card's balance alone is a debt, and says nothing of cash."""
        return not self._accounts.is_credit.all()

    @property
    def assets(self) -> float:
        """From the client table. NaN unless it gives every member's."""
        return sum(each.profile.get("assets", np.nan) for each in self.members)

    @cached_property
    def _by_flow(self) -> np.ndarray:
        return self.totals.groupby("flow")[["year", "before"]].sum().reindex(FLOWS, fill_value=0).to_numpy()

    @cached_property
    def _ledger(self) -> Ledger:
        rows = self.transactions
        table = pa.Table.from_pandas(rows[_LEDGER].assign(client=0, account=""), preserve_index=False)
        table = table.set_column(1, "date", table["date"].cast(pa.date32()))
        return replace(Ledger.of(table), account=rows.account_number.to_numpy())

    @cached_property
    def _accounts(self) -> Accounts:
        return Accounts.of(self._ledger)
