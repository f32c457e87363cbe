"""Take some clients' ledger through heatmaps, scores, concerns and events."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.concerns.continuity import Previous, mark_changes
from pipeline.concerns.detect import find_concerns
from pipeline.concerns.feed import ABSENCES
from pipeline.concerns.model import HISTORY_WEEKS, Seasons
from pipeline.concerns.sprees.changes import find_changes
from pipeline.concerns.sprees.shopping import PLANNED
from pipeline.concerns.status import Shortfall, shortfalls, starts_after, trading_shortfalls, with_statuses
from pipeline.concerns.watch_list import Watched, find_matches
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.core.locales import DEFAULT_LOCALE, in_locale
from pipeline.core.steps import make_table
from pipeline.core.window import WEEKS, Window
from pipeline.ledger.account_spans import find_partial_accounts
from pipeline.ledger.balances import find_balances
from pipeline.ledger.batches import as_batches, since_every_account
from pipeline.ledger.coverage import unpacked
from pipeline.ledger.tables import no_rows
from pipeline.ledger.totals import window_totals
from pipeline.patterns.analyse import find_patterns
from pipeline.portfolio.coverage import PORTFOLIO_SPAN
from pipeline.portfolio.figures import value_portfolios
from pipeline.portfolio.tables import NO_PORTFOLIOS, NO_TRADING, Portfolios
from pipeline.portfolio.trading import find_trading, trades_as_batch
from pipeline.run.policy import Policy

_NOT_IN_OLDER_RUNS = {"risk_profile": "DOUBLE", "last_review": "DATE"}
_NAMES = pd.array([category.value for category in CATEGORIES], "str")


class ScoringContext(NamedTuple):
    """What is the same for the whole book."""

    as_of: date
    is_asked_for: bool  # If not, a client whose statements run on past it is checked to their end.
    policy: Policy
    seasons: Seasons
    weights: Path
    currency: str | None
    prices: Sequence[Path] = ()
    locale: str = DEFAULT_LOCALE
    watched: Sequence[Watched] = ()


class BookMeasures(NamedTuple):
    """What is measured on the whole book, before any client is scored."""

    as_of: date
    seasons: Seasons
    covered: pd.DataFrame  # From `Coverage.of_clients`.
    extracts_end: list[date]
    thin_feed: str | None


class Scored(NamedTuple):
    clients: pd.DataFrame
    scores: pd.DataFrame
    concerns: pd.DataFrame
    events: pd.DataFrame
    portfolios: pd.DataFrame
    holdings: pd.DataFrame
    valuations: pd.DataFrame
    trading: pd.DataFrame

    @classmethod
    def join(cls, parts: Sequence["Scored"]) -> "Scored":
        joined = (pd.concat(tables) for tables in zip(*parts, strict=True))
        return cls(*(rows.sort_values("client", kind="stable", ignore_index=True) for rows in joined))

    def with_statuses(self, policy: Policy, as_of: date, previous: Previous | None = None) -> "Scored":
        """`policy` has its thresholds settled."""
        is_later = starts_after(self.clients, self.holdings, as_of)
        clients = self.clients.assign(
            shortfall=shortfalls(self.clients).mask(is_later, Shortfall.BEGINS_LATER.value)
        )
        concerns = mark_changes(self.concerns, as_of, previous, policy.worse_by, policy.concerns.lapse_weeks)
        is_trading = self.scores.category == TRADING
        traders = self.clients.assign(shortfall=trading_shortfalls(self.clients, as_of))
        of_trading = concerns.category == TRADING
        parts = [
            with_statuses(
                self.scores[~is_trading], clients, concerns[~of_trading], policy.threshold_in_force
            ),
            with_statuses(
                self.scores[is_trading], traders, concerns[of_trading], policy.trading_threshold_in_force
            ),
        ]
        scores = pd.concat(parts).sort_values(["client", "category"], ignore_index=True)
        return self._replace(clients=clients, scores=scores, concerns=concerns)


def score_clients(
    sql: DuckDBPyConnection, ledger: str, activity: str, clients: pd.DataFrame, setting: ScoringContext
) -> Scored:
    """`clients` has their coverage and profiles, in order of key, and `ledger` and `activity` query their rows."""
    keys, policy, window = clients.client.to_numpy(), setting.policy, Window(setting.as_of, HISTORY_WEEKS)
    load_known_rows(sql, ledger, clients, setting)
    portfolios = value_their_portfolios(sql, activity, setting)
    trading = find_trading(sql, setting.as_of) if len(portfolios.portfolios) else NO_TRADING
    as_paid, shopping = as_batches(sql, clients, window, PLANNED)

    batch = as_paid.last_weeks(WEEKS)
    patterns = find_patterns(batch, policy.ranks, policy.spread_minimum, setting.weights)

    find_balances(sql)
    find_partial_accounts(sql, setting.as_of)
    rises = find_changes(since_every_account(sql, shopping, keys), policy.concerns, setting.seasons)
    first_day = np.datetime64(window.start)
    rises = rises.assign(
        client=keys[rises.client],
        start=first_day + rises.start.to_numpy(),
        end=first_day + rises.end.to_numpy(),
    )
    with in_locale(setting.locale):
        concerns, events, finances = find_concerns(
            sql,
            rises,
            setting.as_of,
            policy.concerns,
            setting.currency,
            None if portfolios is NO_PORTFOLIOS else policy.portfolios,
            find_matches(sql, ledger, setting.watched) if setting.watched else None,
        )

    figures = clients[["client", "covered", "posting_days", *PORTFOLIO_SPAN]].join(
        window_totals(sql, batch.window)
    )
    figures = figures.assign(
        weeks=batch.covered.sum(axis=1) / 7,
        typical_week=patterns.typical_week,
        has_history=patterns.has_history,
    )
    return Scored(
        figures.merge(finances.to_pandas(), on="client"),
        pd.concat([by_name(patterns.scores, keys), *score_trading(trading, clients, setting)]),
        concerns.to_pandas(),
        events.to_pandas(),
        *portfolios,
        trading,
    )


def score_trading(
    trading: pd.DataFrame, clients: pd.DataFrame, setting: ScoringContext
) -> list[pd.DataFrame]:
    if trading.empty:
        return []
    batch, policy = trades_as_batch(trading, clients, Window(setting.as_of)), setting.policy
    found = find_patterns(
        batch, policy.ranks, policy.spread_minimum, setting.weights, trading.scale.to_numpy()
    )
    return [with_trading_names(found.scores, trading)]


def load_known_rows(
    sql: DuckDBPyConnection, ledger: str, clients: pd.DataFrame, setting: ScoringContext
) -> None:
    """Make the tables `profiles` and `ledger`."""
    today = Window(setting.as_of, 1).last_day
    sql.register(
        "given", clients.drop(columns="covered").assign(is_covered=unpacked(clients.covered, 1)[:, today])
    )
    make_table(
        sql,
        "profiles",
        f"""
        SELECT client, age, assets, is_vulnerable, risk_profile, is_covered,
            next_review::DATE AS next_review, last_review::DATE AS last_review
        FROM (FROM given UNION ALL BY NAME FROM {no_rows(_NOT_IN_OLDER_RUNS)})
        """,
    )
    make_table(
        sql,
        "ledger",
        f"""
        SELECT client, row, date, amount, net, account, balance, party_id, party, category, kind, flow, source
        FROM {ledger} JOIN given USING (client)
        WHERE date <= if({setting.is_asked_for}, $as_of, greatest(last_date::DATE, $as_of))
        """,
        as_of=setting.as_of,
    )


def value_their_portfolios(sql: DuckDBPyConnection, activity: str, setting: ScoringContext) -> Portfolios:
    """After load_known_rows. Where a portfolio's value is known, it is the client's assets."""
    spans = "SELECT client, portfolio_first::DATE AS first, portfolio_last::DATE AS last FROM given"
    if not make_table(sql, "activity_spans", f"{spans} WHERE portfolio_last IS NOT NULL"):
        return NO_PORTFOLIOS
    # A view, since a copy with every name and code would be the bucket's largest table.
    sql.execute(
        f"CREATE OR REPLACE TEMP VIEW portfolio_rows AS FROM {activity} SEMI JOIN activity_spans USING (client)"
    )
    portfolios = value_portfolios(sql, setting.prices, setting.as_of, setting.policy.asset_classes)
    sql.execute(
        "UPDATE profiles SET assets = coalesce(value, assets) FROM portfolios WHERE profiles.client = portfolios.client"
    )
    return portfolios


def by_name(rows: pd.DataFrame, keys: np.ndarray) -> pd.DataFrame:
    """With keys and names in place of positions."""
    return rows.assign(client=keys[rows.client], category=_NAMES.take(rows.category))


def with_trading_names(rows: pd.DataFrame, trading: pd.DataFrame) -> pd.DataFrame:
    """As `by_name`, for the heatmaps of a batch of trades."""
    return rows.assign(client=trading.client.to_numpy()[rows.client], category=TRADING)


def without_absence_findings(scored: Scored) -> Scored:
    """Where a feed is missing accounts, what has stopped says nothing about a client."""
    concerns, events = (each[~each.kind.isin(ABSENCES)] for each in (scored.concerns, scored.events))
    return scored._replace(concerns=concerns, events=events)
