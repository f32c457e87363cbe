"""The money of one client, or of a household: its flows, cash, streams and parties."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import pandas as pd

from pipeline.concerns.periods import ENOUGH_MONTHS, HALF_YEAR_DAYS, MONTH_DAYS
from pipeline.core.flows import FLOW_CODE, FLOWS, Flow
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import MONEY, make_table
from pipeline.ledger.balances import balances_on, find_balances
from pipeline.ledger.comparison import YEAR, Comparison, Period
from pipeline.ledger.headings import headings_of
from pipeline.ledger.months import COLUMNS, by_month
from pipeline.ledger.regular import Regular, find_regular
from pipeline.views.client import ClientView
from pipeline.views.household import household_transactions
from pipeline.views.portfolio import Portfolio

MONTHS_SHOWN = 24
SIGN = dict(COLUMNS.values())  # What makes each flow's total positive.
_LEDGER = ["row", "date", "account_number", "amount", "net", "balance", "kind", "flow"]


@dataclass(frozen=True)
class Finances:
    client: ClientView
    others: tuple[ClientView, ...] = ()  # The rest of their household, if it is being looked at.

    @property
    def members(self) -> tuple[ClientView, ...]:
        return self.client, *self.others

    @property
    def banked(self) -> list[ClientView]:
        """The members who have statements."""
        return [each for each in self.members if each.has_statements]

    @cached_property
    def portfolio(self) -> Portfolio:
        return Portfolio(self.client, self.others)

    @cached_property
    def transactions(self) -> pd.DataFrame:
        """With `whose` key, a `heading`, and an `account_number` that can stand for the account in a link."""
        rows = (
            household_transactions(self.members)
            if self.others
            else self.client.transactions.assign(whose=self.client.key)
        )
        return rows.assign(heading=headings_of(rows), account_number=pd.factorize(rows.account.fillna(""))[0])

    @cached_property
    def known(self) -> pd.DatetimeIndex:
        """The days that statements cover."""
        days = [each.statement_days.to_numpy() for each in self.banked]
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
        (months, _), days = self._worked_out, self._days_by_month
        rows = months.set_index("month")[list(COLUMNS)].reindex(days.index.astype(str), fill_value=0)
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
        _, daily = self._worked_out
        return (
            daily.pivot(index="date", columns="account", values="balance")
            .reindex(days)
            .rename_axis(columns=None)
        )

    @cached_property
    def cash(self) -> pd.Series:
        """NaN without balances."""
        return self.balances.sum(axis=1, min_count=1).round(2)

    @cached_property
    def accounts(self) -> pd.DataFrame:
        """By number: name, balance (NaN if unknown), is_credit, and the date of the `last` transaction."""
        rows = self.transactions
        names = rows.drop_duplicates("account_number").account
        accounts = pd.DataFrame({"name": names.fillna("").replace("", "Account").to_numpy()})
        return accounts.assign(
            balance=self.balances.iloc[-1],
            is_credit=self._is_credit.reindex(accounts.index, fill_value=False),
            last=rows.groupby("account_number").date.max(),
        )

    @property
    def has_cash(self) -> bool:
        """A card's balance alone is a debt, and says nothing of cash."""
        return not self._is_credit.all()

    @property
    def assets(self) -> float:
        """The portfolios' value where it is known, and else the client table's. NaN unless every member's is known."""
        valued = [each for each in self.members if each.portfolio and each.portfolio["value"] is not None]
        stated = sum(each.profile.get("assets", np.nan) for each in self.members if each not in valued)
        if not valued:
            return stated
        is_all = len(valued) == len(self.portfolio.holders)
        return (
            stated + (self.portfolio if is_all else Portfolio(valued[0], tuple(valued[1:]))).figures["value"]
        )

    @cached_property
    def _by_flow(self) -> np.ndarray:
        return self.totals.groupby("flow")[["year", "before"]].sum().reindex(FLOWS, fill_value=0).to_numpy()

    @cached_property
    def _worked_out(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """By the run's own steps: the months, and each account's balance on each day shown."""
        days = pd.date_range(max(self._days_by_month.index[0].to_timestamp(), self.known[0]), self.known[-1])
        with connect_for_steps() as sql:
            sql.register("given", self.transactions[_LEDGER])
            sql.register("days", pd.DataFrame({"client": 0, "date": days.date}))
            make_table(
                sql,
                "ledger",
                f"""
                SELECT 0 AS client, row, date::DATE AS date, account_number AS account, kind, flow,
                    COLUMNS(['amount', 'net', 'balance'])::{MONEY}
                FROM given
                """,
            )
            find_balances(sql)
            daily = sql.sql(
                f"SELECT date, account, is_credit, balance::DOUBLE AS balance FROM ({balances_on('days')})"
            )
            return by_month(sql).df(), daily.df()

    @cached_property
    def _days_by_month(self) -> pd.Series:
        days = self.known.to_period("M").value_counts().sort_index()
        return days[days.index > days.index[-1] - MONTHS_SHOWN]

    @cached_property
    def _is_credit(self) -> pd.Series:
        """By the number of each account that has balances."""
        _, daily = self._worked_out
        return daily.groupby("account").is_credit.first()
