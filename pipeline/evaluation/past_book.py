"""Analyse some of a book's clients as they stood on an earlier date, in memory and from no later transaction."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.concerns.feed import describe_missing_accounts
from pipeline.concerns.model import HISTORY_WEEKS, Seasons
from pipeline.concerns.periods import YEAR_WEEKS
from pipeline.concerns.sprees.seasons import count_seasons, seasons_from
from pipeline.concerns.sprees.shopping import PLANNED
from pipeline.core.category_names import TRADING
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.core.threads import on_every_core
from pipeline.core.window import WEEKS, Window
from pipeline.evaluation.crude_rules import low_balance
from pipeline.evaluation.past_coverage import Feeds, PastCoverage
from pipeline.ledger.batches import as_batches
from pipeline.ledger.building import follow_the_money
from pipeline.ledger.coverage import COVERED
from pipeline.ledger.names import household_names, household_numbers
from pipeline.ledger.tables import joined
from pipeline.patterns.analyse import MINIMUM_WEEKS, find_patterns
from pipeline.patterns.score import PAPER_THRESHOLD, calibrate_threshold
from pipeline.portfolio.coverage import with_portfolios
from pipeline.run.scoring import (
    Scored,
    ScoringContext,
    by_name,
    load_known_rows,
    score_clients,
    without_absence_findings,
)
from pipeline.services.runs.making import next_run
from pipeline.views.run_tables import stored_run
from pipeline.views.run_view import RunView

CHECKPOINT_WEEKS = 26


class BookValues(NamedTuple):
    """What a verdict needs that takes every client to measure."""

    seasons: Seasons = Seasons()
    threshold: float = PAPER_THRESHOLD
    is_missing_accounts: bool = False


class Flagged(NamedTuple):
    """The keys of those whom each method flags."""

    concerns: dict[int, set[str]]  # With the kinds that are open.
    above_threshold: set[int]
    low_balance: set[int]


def kinds_by_client(concerns: pd.DataFrame) -> dict[int, set[str]]:
    return concerns.groupby("client").kind.agg(set).to_dict()


class PastBook:
    def __init__(self, latest: RunView) -> None:
        _, inputs = next_run(latest.store, latest.book.id, latest.run.actor, None)
        households = inputs.profiles(date.today()).household
        self._files = stored_run(latest.store, latest.run).files
        with connect_for_steps() as sql:
            numbers = household_numbers(sql, self._files.rows("wordings"), households)
        self._inputs, self._names = inputs, household_names(inputs.names, households, numbers)
        self._coverage, self._values = PastCoverage(self._files), cache(self.measure)

    def flag(self, wanted: Mapping[date, pd.DataFrame]) -> dict[date, Flagged]:
        """`wanted` says, by key and for each field of Flagged, whose verdict is needed. Others' may be left out."""
        values = {
            day: self._values(self.checkpoint_of(day)) for day, each in wanted.items() if each.any(axis=None)
        }
        found = on_every_core(lambda day: self._flag_on(day, wanted[day], values[day]), values)
        return dict.fromkeys(wanted, Flagged({}, set(), set())) | dict(zip(values, found, strict=True))

    def checkpoint_of(self, day: date) -> date:
        """The latest on or before it. They are Sundays, from the first on which anyone can be scored."""
        first = Window(self._coverage.first_date).end + timedelta(weeks=MINIMUM_WEEKS)
        return day - (day - first) % timedelta(weeks=CHECKPOINT_WEEKS)

    def measure(self, day: date) -> BookValues:
        """From every client, to serve until the next checkpoint."""
        if not (coverage := self._coverage.on(day)):
            return BookValues()
        window = Window(day, HISTORY_WEEKS)

        def measure_group(keys: list[int]) -> tuple[Scored, np.ndarray] | None:
            with self._ledger_on(keys, day, coverage) as (sql, clients):
                if clients.empty:
                    return None
                # Seasons bear only on sprees, which neither the scores nor the absences depend on.
                scored = score_clients(sql, joined(), "activity", clients, self._context(day, Seasons()))
                return scored, count_seasons(as_batches(sql, clients, window, PLANNED).netted)

        groups = self._groups(self._inputs.client_ids.index)
        parts, counts = zip(*filter(None, on_every_core(measure_group, groups)), strict=True)
        scored = Scored.join(parts)
        return BookValues(
            _carried_forward(seasons_from(list(counts), window.start)),
            calibrate_threshold(_of_spending(scored.scores).score.dropna().to_numpy()) or PAPER_THRESHOLD,
            bool(describe_missing_accounts([scored.concerns, scored.events], len(scored.clients))),
        )

    def _flag_on(self, day: date, wanted: pd.DataFrame, values: BookValues) -> Flagged:
        flagged, context = Flagged({}, set(), set()), self._context(day, values.seasons)
        if not (coverage := self._coverage.on(day)):
            return flagged
        in_full = wanted.index[wanted.concerns | wanted.low_balance]
        for keys in self._groups(wanted.index[wanted.any(axis=1)]):
            with self._ledger_on(keys, day, coverage) as (sql, clients):
                # The threshold flags the most clients and for the longest, and needs only their heatmaps.
                if len(own := clients[~clients.client.isin(in_full)]):
                    flagged.above_threshold.update(
                        _above(_heatmap_scores(sql, own, context), values.threshold)
                    )
                if len(own := clients[clients.client.isin(in_full)]):
                    scored = score_clients(sql, joined(), "activity", own.reset_index(drop=True), context)
                    _, scores, concerns, *_ = (
                        without_absence_findings(scored) if values.is_missing_accounts else scored
                    )
                    flagged.concerns.update(kinds_by_client(concerns[~concerns.lapsed]))
                    flagged.above_threshold.update(_above(_of_spending(scores), values.threshold))
                    flagged.low_balance.update(low_balance(sql))
        return flagged

    def _groups(self, keys: pd.Index) -> list[list[int]]:
        """As few as can be, since each has a fixed cost, and none larger than a run's buckets."""
        count = ceil(self._files.buckets * len(keys) / len(self._inputs.client_ids))
        return [each.tolist() for each in np.array_split(sorted(keys), count)]

    @contextmanager
    def _ledger_on(
        self, keys: list[int], day: date, coverage: Feeds
    ) -> Iterator[tuple[DuckDBPyConnection, pd.DataFrame]]:
        """A connection with their ledger's tables, and the coverage and profiles of those with any rows by then."""
        span = range(keys[0], keys[-1] + 1)
        rows, wordings, activity = (
            f"FROM {self._files.rows(table, span)} WHERE client IN {keys}"
            for table in ("transactions", "wordings", "activity")
        )
        with connect_for_steps() as sql:
            columns = "client, row, date, amount, account, balance, wording"
            has_rows = make_table(sql, "transactions", f"SELECT {columns} {rows} AND date <= $day", day=day)
            make_table(sql, "wordings", wordings)
            # Later holdings show what was held then, but only of a portfolio that had begun.
            begun = "QUALIFY min(date) OVER (PARTITION BY client) <= $day"
            make_table(sql, "activity", f"{activity} {begun}", day=day)
            follow_the_money(sql, {key: self._names[key] for key in keys if key in self._names})
            profiles = self._inputs.profiles(day)
            at_the_bank = pd.DataFrame(columns=list(COVERED)).astype(COVERED)
            if coverage.bank and has_rows:
                at_the_bank = coverage.bank.of_clients(sql, day)
            clients = with_portfolios(sql, at_the_bank, "activity", coverage.portfolios, day)
            yield sql, clients.join(profiles.drop(columns="household"), "client")

    def _context(self, day: date, seasons: Seasons) -> ScoringContext:
        inputs = self._inputs
        return ScoringContext(
            day, True, inputs.policy, seasons, inputs.weights, inputs.currency, inputs.prices
        )


def _heatmap_scores(sql: DuckDBPyConnection, clients: pd.DataFrame, context: ScoringContext) -> pd.DataFrame:
    load_known_rows(sql, joined(), clients, context)
    batch = as_batches(sql, clients, Window(context.as_of, HISTORY_WEEKS), PLANNED).as_paid.last_weeks(WEEKS)
    patterns = find_patterns(batch, context.policy.ranks, context.policy.spread_minimum, context.weights)
    return by_name(patterns.scores, clients.client.to_numpy())


def _of_spending(scores: pd.DataFrame) -> pd.DataFrame:
    return scores[scores.category != TRADING]


def _above(scores: pd.DataFrame, threshold: float) -> pd.Series:
    return scores.client[scores.score > threshold]


def _carried_forward(seasons: Seasons) -> Seasons:
    """The weeks until the next checkpoint take the lifts of a year before."""
    lifts = {name: each + each[-YEAR_WEEKS:][:CHECKPOINT_WEEKS] for name, each in seasons.lifts.items()}
    return Seasons(start=seasons.start, lifts=lifts)
