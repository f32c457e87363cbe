"""What every detector of portfolios is given: a bucket's portfolios, in which it picks out candidates with SQL."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from math import nan
from typing import Any, NamedTuple

import numpy as np

from pipeline.concerns.baselines import known_values
from pipeline.concerns.bucket import Bucket
from pipeline.concerns.client import Client
from pipeline.concerns.limits import PortfolioLimits
from pipeline.concerns.payments import Payments, days
from pipeline.concerns.periods import QUARTER_DAYS, YEAR_DAYS
from pipeline.core.activity import Activity, AssetClass
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow
from pipeline.core.steps import MONEY, make_table, one_of
from pipeline.ledger.portfolio_legs import IS_TRANSFER

CAUTIOUS_PROFILE, ADVENTUROUS_PROFILE = 0.35, 0.72  # Below the one, and above the other, from 0 to 1.
BANKING_PAYMENTS = 100  # With so many payments to others, a brokerage account is a bank account too.
PRICED_DAYS = 6  # Of the last quarter. With fewer, a fall can come and go unseen.

IS_BUY, IS_SELL = f"kind = '{Activity.BUY}'", f"kind = '{Activity.SELL}'"
# A sweep that has no class is known by its unit price of one.
IS_TRADE = f"(({IS_BUY} OR {IS_SELL}) AND asset_class != '{AssetClass.CASH}' AND price IS DISTINCT FROM 1)"


def is_one_of(*activities: Activity) -> str:
    """Moves between the client's own portfolio accounts are left out."""
    return f"(kind IN {one_of(activities)} AND NOT is_own_move)"


@dataclass(frozen=True, kw_only=True, eq=False)
class Portfolio:
    """A row of `portfolio_baselines`. A number that is not known is NaN, so every comparison with it is false."""

    client: Client
    first_date: date
    today: date  # The book's date, or the last that its files cover.
    has_activity: bool
    is_sized: bool  # The files or the client table give its value.
    value: float  # As far as it is known, as are the next two.
    size: float  # The year's mean value.
    wealth: float  # With cash at the bank, and what was moved to another firm within the year.
    risk_profile: float = nan
    review_due: date | None = None

    @property
    def history_days(self) -> int:
        return (self.today - self.first_date).days + 1

    @property
    def is_cautious(self) -> bool:
        return self.risk_profile < CAUTIOUS_PROFILE

    @property
    def is_adventurous(self) -> bool:
        return self.risk_profile > ADVENTUROUS_PROFILE

    def ago(self, count_of_days: int | np.integer) -> date:
        return self.today - days(int(count_of_days))


class Daily(NamedTuple):
    """A portfolio's history. Each array is indexed by days ago, and ends on the eve of its first date."""

    value: np.ndarray
    cash: np.ndarray  # With money-market funds.
    equity: np.ndarray
    leveraged: np.ndarray
    borrowed: np.ndarray
    money_out: np.ndarray
    growth: np.ndarray


class Portfolios:
    """Conditions are on `portfolio_payments`, the activity as Payments with the portfolio's baselines.

    There a `kind` is an Activity, and a `party_id` a security. `positions` has what is held, over all accounts.
    """

    def __init__(self, bucket: Bucket, limits: PortfolioLimits) -> None:
        self.bucket, self.limits, self.sql, self.say = bucket, limits, bucket.sql, bucket.say
        make_table(self.sql, "portfolio_baselines", _BASELINES, as_of=bucket.as_of)
        make_table(self.sql, "portfolio_payments", _PORTFOLIO_PAYMENTS)
        make_table(self.sql, "positions", _POSITIONS)
        self.sql.execute(_DAYS)
        make_table(self.sql, "often_priced", _OFTEN_PRICED)
        self.portfolios = {
            key: Portfolio(client=bucket.clients[key], **known)
            for key, known in known_values(self.sql, "portfolio_baselines")
        }
        self.unbanked = {bucket.clients[key] for (key,) in self.sql.execute(_UNBANKED).fetchall()}

    def rows(self, query: str) -> Iterator[tuple[Any, ...]]:
        """A query's rows, in order, with a Portfolio in place of the client in the first column."""
        for key, *others in self.sql.execute(f"FROM ({query}) ORDER BY ALL").fetchall():
            yield self.portfolios[key], *others

    def by_client(
        self, where: str = "true", having: str | None = None, among: str = "portfolio_payments"
    ) -> dict[Portfolio, Payments]:
        """Each portfolio's rows that meet `where`, if together they meet `having`."""
        return {
            self.portfolios[client.key]: own for client, own in self.bucket.by_client(where, having, among)
        }

    def of(
        self, chosen: Iterable[Portfolio], where: str, among: str = "portfolio_payments"
    ) -> dict[Portfolio, Payments]:
        """More rows of the few that have passed a detector's first tests."""
        found = self.bucket.of_clients((each.client for each in chosen), where, among)
        return {self.portfolios[client.key]: own for client, own in found.items()}

    def daily(self, chosen: Iterable[Portfolio]) -> dict[Portfolio, Daily]:
        if not (keys := [each.client.key for each in chosen]):
            return {}
        query = (
            f"SELECT client, {', '.join(Daily._fields)} FROM days WHERE client IN {keys} ORDER BY 1, days_ago"
        )
        columns = self.sql.execute(query).fetchnumpy()
        found, starts = np.unique(columns["client"], return_index=True)
        parts = (np.split(np.asarray(columns[name]), starts[1:]) for name in Daily._fields)
        return {self.portfolios[key]: Daily(*own) for key, *own in zip(found.tolist(), *parts, strict=False)}


def purchases_in(trades: Payments) -> Payments:
    return trades.of_kind(Activity.BUY)


def sales_in(trades: Payments) -> Payments:
    return trades.of_kind(Activity.SELL)


_PRICED_ENTRIES = (
    "entries JOIN securities USING (client, instrument) JOIN closing_prices AS closing USING (security)"
)
# Securities that are transferred count at their value, as money in or out.
_NET = f"""if(
    {IS_TRANSFER} AND entries.amount = 0,
    coalesce(-sign(quantity) * abs(coalesce(entries.value, quantity * closing.price)), 0), entries.amount
)::{MONEY}"""
# Where the files show only part of a portfolio, it is at least as large as its largest purchase.
_BASELINES = f"""
    WITH known AS (
        SELECT client, portfolios.first_date::DATE AS first_date, least(portfolios.last_date::DATE, $as_of) AS today,
            has_activity, baselines.assets IS NOT NULL AS is_sized, risk_profile,
            coalesce(portfolios.value, greatest(value_seen, baselines.assets, mean_value, largest, 0)) AS worth,
            if(portfolios.value IS NULL, worth, greatest(mean_value, 0)) AS size,
            greatest(cash_today, 0) + greatest(moved_away, 0) AS elsewhere,
            coalesce(baselines.next_review, last_review + {YEAR_DAYS}) AS review_due
        FROM portfolios JOIN baselines USING (client) JOIN profiles USING (client) LEFT JOIN (
            SELECT client, max(amount) AS largest FROM entries WHERE activity = '{Activity.BUY}' GROUP BY client
        ) USING (client) LEFT JOIN (
            SELECT client, sum({_NET})::DOUBLE AS moved_away FROM {_PRICED_ENTRIES}
            WHERE {IS_TRANSFER} AND NOT is_own_move AND date > $as_of - {YEAR_DAYS} GROUP BY client
        ) USING (client)
    )
    SELECT * EXCLUDE (elsewhere) RENAME (worth AS value), greatest(worth, 0) + elsewhere AS wealth FROM known
    WHERE first_date <= today
"""
_TO_THEMSELVES = f"SELECT row FROM ledger WHERE flow = '{Flow.OWN_TRANSFER}' AND amount > 0"
_PORTFOLIO_PAYMENTS = f"""
    SELECT client, row, date, today - date AS days_ago, security AS party_id, '' AS flow,
        if(activity = '{Activity.PAYMENT}' AND row IN ({_TO_THEMSELVES}), '{Activity.WITHDRAWAL}', activity) AS kind,
        '{Category.TRANSFER}' AS category, entries.amount::{MONEY} AS amount,
        {_NET} AS net,
        account, instrument, asset_class, quantity, entries.price, commission, placed_by, text, is_own_move,
        size, wealth
    FROM {_PRICED_ENTRIES} JOIN portfolio_baselines USING (client)
    WHERE activity NOT IN {one_of([Activity.HOLDING, Activity.DIVIDEND, Activity.INTEREST, Activity.SPLIT])}
        AND days_ago >= 0
"""
_POSITIONS = f"""
    SELECT client, instrument, name, asset_class, coalesce(held, 0) AS held, value_a_year_ago::{MONEY} AS held_before
    FROM securities JOIN closing_prices USING (security) LEFT JOIN (
        SELECT client, coalesce(instrument, '') AS instrument, sum(value::{MONEY}) AS held FROM holdings GROUP BY ALL
    ) USING (client, instrument)
"""
_UNBANKED = f"""
    SELECT client FROM portfolios EXCEPT
    SELECT client FROM ledger LEFT JOIN (SELECT row, activity FROM entries WHERE activity = '{Activity.PAYMENT}')
        USING (row)
    GROUP BY client HAVING count(activity) < count(*) OR count(*) >= {BANKING_PAYMENTS}
"""
_DAYS = """
    CREATE OR REPLACE TEMP VIEW days AS
    SELECT portfolio_days.*, today - date AS days_ago, today, wealth
    FROM portfolio_days JOIN portfolio_baselines USING (client) WHERE date <= today
"""
# Fees, income and trades move a portfolio too, so only the days without any activity show that it has prices.
_OFTEN_PRICED = f"""
    SELECT client FROM (
        SELECT client, date, value != lag(value) OVER (PARTITION BY client ORDER BY date) AS has_moved
        FROM days WHERE days_ago <= {QUARTER_DAYS}
    ) ANTI JOIN (FROM entries WHERE activity != '{Activity.HOLDING}') USING (client, date)
    GROUP BY client HAVING count_if(has_moved) >= {PRICED_DAYS}
"""
