"""The money of one client, or of a household: its flows, cash, streams and parties."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import pandas as pd

from pipeline.concerns.periods import ENOUGH_MONTHS, HALF_YEAR_DAYS, MONTH_DAYS
from pipeline.core.flows import FLOW_CODE, FLOWS, Flow, PartyKind
from pipeline.ledger.balances import CARD_REPAYMENTS_SHARE, balances_on, find_balances
from pipeline.ledger.comparison import LATE_START_DAYS, MONTH_SHARE, YEAR, Comparison, Period
from pipeline.ledger.like_for_like import LikeForLike, like_for_like
from pipeline.ledger.months import COLUMNS, by_month
from pipeline.ledger.regular import Regular
from pipeline.ledger.tables import as_ledger
from pipeline.views.client import QUIET, ClientView
from pipeline.views.client_ledger import ClientLedger, ledger_of
from pipeline.views.portfolio import Portfolio

MONTHS_SHOWN = 24
SIGN = dict(COLUMNS.values())  # What makes each flow's total positive.
_LONG_ENOUGH = timedelta(ENOUGH_MONTHS * MONTH_DAYS)  # Of statements, before anyone can be called new.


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

    @property
    def transactions(self) -> pd.DataFrame:
        return self._ledger.transactions

    @property
    def headings(self) -> pd.Series:
        return self._ledger.headings

    @property
    def known(self) -> pd.DatetimeIndex:
        return self._ledger.known

    @property
    def covered(self) -> pd.DataFrame:
        return self._ledger.covered

    @cached_property
    def like_for_like(self) -> LikeForLike:
        """The days that every total, average and comparison rests on."""
        return like_for_like(self.transactions, self.covered)

    @property
    def is_out_of_date(self) -> bool:
        return self.client.view.spending.window.as_of - self.known[-1].date() > QUIET

    @cached_property
    def year(self) -> Period:
        """The last twelve months, or as much of them as there is."""
        return Period.latest(self.like_for_like.days, YEAR)

    @cached_property
    def year_before(self) -> Period | None:
        return self.comparison.before if self.comparison.same_months == YEAR else None

    @cached_property
    def regular(self) -> list[Regular]:
        """The streams of the accounts that the figures rest on."""
        rows, like = self.transactions, self.like_for_like
        is_counted, is_alike = (
            (~rows.account_number.isin(like.left_out)).to_numpy(),
            rows.date.isin(like.days).to_numpy(),
        )
        found = [each for each in self._ledger.streams if is_counted[each.rows[-1]]]
        # A card's repayments are a stream only while its own statements are missing.
        return [
            each for each in found if is_alike[each.rows].any() or not each.is_late(self.seen_until(each))
        ]

    def seen_until(self, regular: Regular) -> date:
        """The last day on which a payment would have shown as before. It is late, or has stopped, only as of then."""
        until = self._spans.until[self.transactions.account_number.iloc[regular.rows[-1]]]
        return min(until.date(), self.year.last)

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison.of(self.transactions, self.regular, self.like_for_like.days)

    @cached_property
    def totals(self) -> pd.DataFrame:
        """By flow, heading and party: money out in the `year`, and in the year `before`, which can be NaN."""
        rows = self.transactions
        before = self.year_before.holds(rows) if self.year_before else np.nan
        amounts = rows[["flow", "party_id"]].assign(
            heading=self.headings, year=rows.net * self.year.holds(rows), before=rows.net * before
        )
        return amounts.groupby(["flow", "heading", "party_id"], as_index=False).sum(min_count=1)

    def total(self, flow: Flow) -> tuple[float, float]:
        """In the year, and the year before."""
        year, before = SIGN[flow] * self._by_flow[FLOW_CODE[flow]].round(2) + 0.0
        return year, before if self.year_before else np.nan

    @cached_property
    def monthly(self) -> pd.Series:
        """Each transaction's part of the year's average month. Fourteen weeks can hold four months' pay."""
        return self.transactions.net * self.comparison.weights(self.year)

    def a_month(self, flow: Flow) -> float:
        return SIGN[flow] * self.monthly[self.transactions.flow == flow].sum() + 0.0

    @cached_property
    def months(self) -> pd.DataFrame:
        """By the first day of each calendar month that has statements. `is_whole` if nearly all is like for like."""
        (months, _), days = self._worked_out, self._days_by_month
        rows = months.set_index("month")[list(COLUMNS)].reindex(days.index.astype(str), fill_value=0)
        alike = self.like_for_like.days.to_period("M").value_counts().reindex(days.index, fill_value=0)
        is_whole = alike.to_numpy() >= days.index.days_in_month - 1
        return rows.assign(is_whole=is_whole).set_axis(days.index.to_timestamp())

    @cached_property
    def party_names(self) -> dict[int, str]:
        named = self.transactions.drop_duplicates("party_id", keep="last")
        return dict(zip(named.party_id, named.party.fillna("").replace("", "Unnamed"), strict=True))

    @cached_property
    def payees(self) -> pd.DataFrame:
        """By party, the largest first: year, before, heading, the date when `first` seen, and is_new."""
        paid = self.totals[self.totals.flow.isin([Flow.SPENDING, Flow.TO_INVESTMENTS])].sort_values("year")
        by_party = paid.assign(heading=paid.heading.where(paid.flow == Flow.SPENDING, paid.flow)).groupby(
            "party_id"
        )
        rows = by_party[["year", "before"]].sum(min_count=1).assign(heading=by_party.heading.last())
        began = np.arange(len(self.transactions))
        for each in self._ledger.streams:  # A payee whose text changed is as old as its stream.
            began[each.rows] = each.rows[0]
        earliest = pd.Series(began).groupby(self.transactions.party_id.to_numpy()).min()
        first = self.transactions.iloc[earliest[rows.index]].set_axis(rows.index)
        watched = first.date - first.account_number.map(self._spans.since)
        is_recent = first.date >= pd.Timestamp(self.new_since or pd.NaT)
        rows = rows.assign(first=first.date, is_new=is_recent & (watched >= _LONG_ENOUGH))
        return rows[rows.year > 0].sort_values("year", ascending=False)

    @property
    def new_since(self) -> date | None:
        """A party is new if first seen from this date. None where the statements are too short to say."""
        days = self.like_for_like.days
        since = max(days[-1] - timedelta(HALF_YEAR_DAYS), days[0] + _LONG_ENOUGH)
        return since.date() if days[-1] - since > timedelta(LATE_START_DAYS) else None

    @cached_property
    def balances(self) -> pd.DataFrame:
        """At the end of each day, with a column for each account number whose latest balance is known.

        It begins once all of them have statements, but for any that opened with next to nothing.
        """
        daily, spans = self._daily_balances, self._spans
        daily = daily.loc[:, ~spans.has_ended[daily.columns] | (daily.iloc[-1] == 0)]
        opening = daily.iloc[0].abs()
        starts = spans.since[opening.index[opening > MONTH_SHARE * opening.sum()]]
        return daily[max([daily.index[0], *starts]) :]

    @cached_property
    def cash(self) -> pd.Series:
        """NaN without balances."""
        return self.balances.sum(axis=1, min_count=1).round(2)

    @cached_property
    def accounts(self) -> pd.DataFrame:
        """By number: name, last known balance, is_credit, is_card, the `last` transaction's date, and its span."""
        rows = self.transactions
        names = rows.drop_duplicates("account_number").account
        accounts = pd.DataFrame({"name": names.fillna("").replace("", "Account").to_numpy()})
        is_credit, received = self._is_credit.reindex(accounts.index, fill_value=False), rows[rows.amount < 0]
        repaid = received.amount.where(received.kind == PartyKind.CARD).groupby(received.account_number).sum()
        repaid /= received.groupby("account_number").amount.sum()
        return accounts.join(self._spans).assign(
            balance=self._daily_balances.iloc[-1],
            is_credit=is_credit,
            is_card=is_credit | (repaid.reindex(accounts.index) > CARD_REPAYMENTS_SHARE),
            last=rows.groupby("account_number").date.max(),
        )

    @property
    def has_cash(self) -> bool:
        """A card's balance alone is a debt, and says nothing of cash."""
        return not self._is_credit[self.balances.columns].all()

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
    def _ledger(self) -> ClientLedger:
        return ledger_of(self.members)

    @cached_property
    def _by_flow(self) -> np.ndarray:
        return self.totals.groupby("flow")[["year", "before"]].sum().reindex(FLOWS, fill_value=0).to_numpy()

    @cached_property
    def _worked_out(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """By the run's own steps: the months, and each account's balance on each day shown."""
        days = pd.date_range(max(self._days_by_month.index[0].to_timestamp(), self.known[0]), self.known[-1])
        with as_ledger(self.transactions, "account_number") as sql:
            sql.register("days", pd.DataFrame({"client": 0, "date": days.date}))
            find_balances(sql)
            daily = sql.sql(
                f"SELECT date, account, is_credit, balance::DOUBLE AS balance FROM ({balances_on('days')})"
            )
            return by_month(sql).df(), daily.df()

    @cached_property
    def _daily_balances(self) -> pd.DataFrame:
        """For each account that has any. They are held level before and after its statements."""
        days = pd.date_range(max(self.months.index[0], self.known[0]), self.known[-1])
        _, daily = self._worked_out
        return (
            daily.pivot(index="date", columns="account", values="balance")
            .reindex(days)
            .rename_axis(columns=None)
        )

    @cached_property
    def _spans(self) -> pd.DataFrame:
        """By account number: statements run `since` and `until`, and it `has_ended` if others' run well beyond."""
        since, until = self.covered.idxmax(), self.covered[::-1].idxmax()
        return pd.DataFrame({"since": since, "until": until, "has_ended": self.known[-1] - until > QUIET})

    @cached_property
    def _days_by_month(self) -> pd.Series:
        days = self.known.to_period("M").value_counts().sort_index()
        return days[days.index > days.index[-1] - MONTHS_SHOWN]

    @cached_property
    def _is_credit(self) -> pd.Series:
        """By the number of each account that has balances."""
        _, daily = self._worked_out
        return daily.groupby("account").is_credit.first()
