"""The portfolio of one client, or of a household: its figures, holdings, history and activity."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import pandas as pd

from pipeline.concerns.checks import OLD_PRICES
from pipeline.concerns.portfolio.gaps import MATERIAL_SHARE
from pipeline.concerns.portfolio.risk_classes import class_of_mix, highest_class
from pipeline.core.activity import Activity, AssetClass
from pipeline.core.errors import NotFound
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.ledger.comparison import Period
from pipeline.portfolio.positions import mark_own_moves
from pipeline.portfolio.returns import YEAR_DAYS
from pipeline.views.client import ClientView
from pipeline.views.household_portfolio import HouseholdPortfolio, value_household
from pipeline.views.run_view import RunView

FRESH = timedelta(days=7)  # A price or a file that is any older has its date said.
MOVES = [
    Activity.DEPOSIT,
    Activity.WITHDRAWAL,
    Activity.TRANSFER_IN,
    Activity.TRANSFER_OUT,
    Activity.PAYMENT,
]


@dataclass(frozen=True)
class Portfolio:
    client: ClientView
    others: tuple[ClientView, ...] = ()  # The rest of their household, if it is being looked at.

    @cached_property
    def holders(self) -> list[ClientView]:
        """With none, there is no portfolio."""
        return [each for each in (self.client, *self.others) if each.portfolio]

    @property
    def parts(self) -> list[dict[str, Any]]:
        """Each holder's own figures."""
        return [each.portfolio for each in self.holders if each.portfolio]

    @property
    def as_of(self) -> date:
        return self.client.view.spending.as_of

    @cached_property
    def figures(self) -> dict[str, Any]:
        """A row of `portfolios`, with None for what cannot be known."""
        return self._joined.figures if self._joined else self.parts[0]

    @cached_property
    def year(self) -> Period:
        """What the figures are of: the year, or as much of it as the files cover."""
        first = max(self.figures["first_date"].date(), self.as_of - timedelta(YEAR_DAYS - 1))
        return Period(first, self.as_of, 12 * ((self.as_of - first).days + 1) / YEAR_DAYS)

    @property
    def is_whole_year(self) -> bool:
        return (self.year.last - self.year.first).days + 1 == YEAR_DAYS

    @property
    def ends_early(self) -> bool:
        return self.figures["last_date"].date() < self.as_of - FRESH

    @property
    def has_few_prices(self) -> bool:
        """A return then misses how prices moved before the first that the files give."""
        return any(each.history and OLD_PRICES in each.history["gaps"] for each in self.holders)

    @property
    def gain(self) -> float | None:
        """What the year's change in value owes to the investments, and not to money put in or taken out."""
        figures = self.figures
        if figures["return"] is None or figures["deposits"] is None:
            return None
        return figures["value"] - figures["opening_value"] - figures["deposits"] + figures["withdrawals"]

    @cached_property
    def valuations(self) -> pd.DataFrame:
        """By date. Empty where the value is not known."""
        rows = self._joined.valuations if self._joined else self.holders[0].valuations
        return rows.set_index("date")[: 0 if self.figures["value"] is None else None]

    @property
    def has_history(self) -> bool:
        """The holdings of a single day have none."""
        return self.valuations.value.nunique() > 1

    @property
    def put_in(self) -> pd.Series | None:
        """The first value, with what came and went since. Like a return, it needs all of the activity."""
        return None if self.figures["return"] is None else self.valuations.put_in

    @property
    def knows_holdings(self) -> bool:
        """Activity that starts part-way gives only how positions changed, which would pass for what is held."""
        return all(each["value"] is not None or each["holdings_date"] for each in self.parts)

    @cached_property
    def holdings(self) -> pd.DataFrame:
        """A row for each security, the largest first, with its `accounts` and its `share` of all that is held."""
        rows = self._joined.holdings if self._joined else self.holders[0].holdings
        by_security = rows.groupby(rows.instrument.fillna(""))
        held = by_security[["name", "asset_class", "price", "price_date"]].first()
        held = held.join(by_security[["quantity", "value"]].sum(min_count=1))
        named = rows.dropna(subset="account")
        accounts: dict[str, list[str]] = {instrument: [] for instrument in held.index}
        for instrument, account in zip(named.instrument.fillna(""), named.account, strict=True):
            accounts[instrument].append(account)
        held = held.assign(
            accounts=list(accounts.values()),
            share=held.value / (held.value.clip(lower=0).sum() or 1),
            is_stale=held.price_date < pd.Timestamp(self.as_of - FRESH),
        )
        return held.reset_index().sort_values(["value", "name"], ascending=[False, True], ignore_index=True)

    @cached_property
    def mix(self) -> pd.DataFrame:
        """By class, the largest first: value and share. What is borrowed is apart from it."""
        held = self.holdings[self.holdings.value > 0]
        return held.groupby("asset_class")[["value", "share"]].sum().sort_values("value", ascending=False)

    @property
    def risk_class(self) -> int | None:
        """Of the mix, from 1 to 7. None where too much of it has no value or no class."""
        value, mix = self.figures["value"], self.mix
        if not value or value < 0 or mix.share.get(AssetClass.UNKNOWN, 0) > MATERIAL_SHARE:
            return None
        return class_of_mix((mix.value / value).to_dict())

    @property
    def highest_class(self) -> int | None:
        """That the client's risk profile allows. A household has no one profile."""
        profile = None if self.others else self.client.profile.get("risk_profile")
        return None if profile is None else highest_class(profile, self.client.view.summary.policy.portfolios)

    @property
    def borrowed(self) -> float:
        held = self.holdings
        return -held.value[(held.asset_class == AssetClass.CASH) & (held.value < 0)].sum() + 0.0

    @cached_property
    def activity(self) -> pd.DataFrame:
        """Oldest first, with payments to others."""
        return self._joined.activity if self._joined else self.holders[0].activity

    @property
    def entries(self) -> pd.DataFrame:
        """For what needs only the activity's dates, kinds and amounts."""
        return self._joined.activity if self._joined else self.holders[0].entries

    @cached_property
    def flows(self) -> pd.DataFrame:
        """The activity that put money or securities in, or took them out. Moves between its accounts did neither."""
        moves = self.activity[self.activity.activity.isin(MOVES)]
        if moves.account.nunique() < 2:
            return moves
        with connect_for_steps() as sql:
            sql.register("moves", moves.drop(columns="row").reset_index(names="row"))
            make_table(
                sql,
                "entries",
                "SELECT 0 AS client, row, date::DATE AS date, coalesce(account, '') AS account, activity, amount, "
                "quantity::DOUBLE AS quantity, coalesce(instrument::VARCHAR, '') AS instrument FROM moves",
            )
            mark_own_moves(sql)
            return moves.drop(sql.sql("SELECT row FROM entries WHERE is_own_move").df().row)

    @cached_property
    def tax(self) -> float:
        rows = self.entries
        return rows.amount[(rows.activity == Activity.TAX) & self.year.holds(rows)].sum()

    @cached_property
    def _joined(self) -> HouseholdPortfolio | None:
        keys = sorted(each.key for each in self.holders)
        return value_household(self.client.view, *keys) if len(keys) > 1 else None


def held_security(view: RunView, instrument: str) -> dict[str, Any]:
    """Its name, its class and how many clients hold it."""
    found = view.records(
        "SELECT min(name) AS name, mode(asset_class) AS asset_class, count(DISTINCT client) AS holders "
        "FROM holdings WHERE instrument = $instrument",
        instrument=str(instrument),
    )[0]
    if not found["holders"]:
        raise NotFound("Nobody in this book holds that security. Reload the page.")
    return found
