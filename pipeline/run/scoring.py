"""Take each batch of clients through patterns and concerns, and gather the results by client key."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.concerns.continuity import Previous, mark_changes
from pipeline.concerns.detect import find_concerns
from pipeline.concerns.feed import ABSENCES
from pipeline.concerns.model import Seasons
from pipeline.concerns.sprees.changes import find_changes
from pipeline.concerns.sprees.shopping import shopping_history
from pipeline.concerns.status import shortfalls, with_statuses
from pipeline.core.category_names import CATEGORIES
from pipeline.core.flows import Flow
from pipeline.core.sql import connect
from pipeline.core.steps import CATEGORY, FLOW, KIND, MONEY, make_table
from pipeline.core.window import EPOCH, Window
from pipeline.ledger.balances import find_balances
from pipeline.ledger.batches import in_batches, on_window
from pipeline.ledger.coverage import COVERED_WEEKS, unpacked
from pipeline.ledger.rows import Ledger
from pipeline.ledger.survey import last_rows
from pipeline.ledger.totals import window_totals
from pipeline.patterns.analyse import find_patterns
from pipeline.run.policy import Policy

SCORED_COLUMNS = [
    "client",
    "row",
    "date",
    "amount",
    "undone",
    "account",
    "party_id",
    "balance",
    "category",
    "kind",
    "flow",
]
_NAMES = pd.array([category.value for category in CATEGORIES], "str")


class Setting(NamedTuple):
    """What is the same for the whole book."""

    as_of: date
    is_asked_for: (
        bool  # If not, a client whose statements run on past the book's date is checked to their end.
    )
    policy: Policy
    seasons: Seasons
    weights: Path
    currency: str | None


class Scored(NamedTuple):
    clients: pd.DataFrame
    scores: pd.DataFrame
    concerns: pd.DataFrame
    events: pd.DataFrame

    @classmethod
    def join(cls, parts: Sequence["Scored"]) -> "Scored":
        return cls(*(pd.concat(tables, ignore_index=True) for tables in zip(*parts, strict=True)))

    def with_statuses(self, policy: Policy, as_of: date, previous: Previous | None = None) -> "Scored":
        """`policy` has its threshold settled."""
        clients = self.clients.assign(shortfall=shortfalls(self.clients))
        concerns = mark_changes(self.concerns, as_of, previous, policy.worse_by, policy.concerns.lapse_weeks)
        return Scored(
            clients,
            with_statuses(self.scores, clients, concerns, policy.threshold_in_force),
            concerns,
            self.events,
        )


# Gives client, covered and posting_days, for a batch's keys and rows.
Describe = Callable[[np.ndarray, Ledger], pd.DataFrame]


def score_batches(ledger: pa.Table, describe: Describe, profiles: pd.DataFrame, setting: Setting) -> Scored:
    by_key = profiles.set_index("client").astype({"is_vulnerable": "boolean"})
    return Scored.join(
        [_score(keys, rows, describe, by_key.reindex(keys), setting) for keys, rows in in_batches(ledger)]
    )


def _score(
    keys: np.ndarray, rows: pa.Table, describe: Describe, profiles: pd.DataFrame, setting: Setting
) -> Scored:
    ledger, policy, today = Ledger.of(rows), setting.policy, (setting.as_of - EPOCH).days
    clients, window = describe(keys, ledger), Window(setting.as_of)
    covered = unpacked(clients.covered, COVERED_WEEKS)

    batch = on_window(ledger, covered, window)
    patterns = find_patterns(batch, policy.ranks, policy.spread_minimum, setting.weights)

    is_known = ledger.day <= (
        today if setting.is_asked_for else np.maximum(ledger.day[last_rows(ledger)], today)[ledger.client]
    )
    is_covered = covered[:, window.last_day - window.days]
    history = shopping_history(ledger, covered, setting.as_of)
    rises, start = (
        find_changes(history, policy.concerns, setting.seasons),
        np.datetime64(history.window.start),
    )
    rises = rises.assign(
        client=keys[rises.client], start=start + rises.start.to_numpy(), end=start + rises.end.to_numpy()
    )
    with connect() as sql:
        load_bucket(
            sql, rows if is_known.all() else rows.filter(is_known), profiles.assign(is_covered=is_covered)
        )
        find_balances(sql)
        found = find_concerns(sql, rises, setting.as_of, policy.concerns, setting.currency)
    concerns, events, baselines = (each.to_pandas() for each in found)

    spending, so_far = ledger.net * ledger.is_flow(Flow.SPENDING), ledger.day <= today
    clients = clients.join(window_totals(batch, spending[so_far])).assign(
        typical_week=patterns.typical_week, has_history=patterns.has_history
    )
    return Scored(clients.merge(baselines, on="client"), by_name(patterns.scores, keys), concerns, events)


def load_bucket(sql: DuckDBPyConnection, rows: pa.Table, profiles: pd.DataFrame) -> None:
    """As `ledger` and `profiles`. The profiles are indexed by client key."""
    sql.execute("SET threads = 1")
    sql.register("given_rows", rows)
    sql.register("given_profiles", profiles.rename_axis("client").reset_index())
    ledger = f"""
        SELECT client, row, date, amount::{MONEY} AS amount, (amount - undone)::{MONEY} AS net, account,
            nullif(balance, 'NaN')::{MONEY} AS balance, party_id, party,
            category::{CATEGORY} AS category, kind::{KIND} AS kind, flow::{FLOW} AS flow
        FROM given_rows
    """
    make_table(sql, "ledger", ledger)
    columns = "client, age, assets, is_vulnerable, next_review::DATE AS next_review, is_covered"
    make_table(sql, "profiles", f"SELECT {columns} FROM given_profiles")


def by_name(rows: pd.DataFrame, keys: np.ndarray) -> pd.DataFrame:
    """With keys and names in place of positions."""
    return rows.assign(client=keys[rows.client], category=_NAMES.take(rows.category))


def without_absences(scored: Scored) -> Scored:
    """Where a feed is missing accounts, what has stopped says nothing about a client."""
    concerns, events = (each[~each.kind.isin(ABSENCES)] for each in (scored.concerns, scored.events))
    return scored._replace(concerns=concerns, events=events)
