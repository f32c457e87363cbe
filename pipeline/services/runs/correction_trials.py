"""Try corrections without saving anything: the run's own steps and detectors, for the clients whom they reach."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.concerns.continuity import OPEN
from pipeline.concerns.periods import YEAR_DAYS
from pipeline.core.activity import Activity
from pipeline.core.category_names import Category
from pipeline.core.errors import InputError
from pipeline.core.flows import Flow
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.ledger.building import build_ledger
from pipeline.ledger.corrections import Corrections
from pipeline.ledger.months import flow_total
from pipeline.ledger.names import household_names, household_numbers
from pipeline.ledger.tables import joined
from pipeline.ledger.wordings import Reader
from pipeline.run.summary import merge_boilerplate
from pipeline.store.corrections import mappings, of_parties
from pipeline.store.moves import keys_in_run, merged_clients
from pipeline.store.networks import weights_of
from pipeline.store.records import Correction
from pipeline.store.roster import client_names, table_ids
from pipeline.views.books import BookView
from pipeline.views.run_tables import stored_run
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer

MOST_TRIED = 100  # Clients at once. A preview tries no more, so that it answers while someone waits.
FIGURES = ("income", "spending", "to_investments", "from_investments", "borrowing", "other_in")
_MEANING = "client, row, amount, party_id, party, kind, flow, category"


class Moved(NamedTuple):
    rows: int
    amount: float


class Figure(NamedTuple):
    """Each is a total before and after."""

    year: tuple[float, float]
    ever: tuple[float, float]


@dataclass(frozen=True)
class Effect:
    reached: int  # Clients who have the party.
    tried: int  # The rest is about these.
    clients: int  # Those with a transaction that changes.
    paid: Moved
    refunded: Moved
    received: Moved
    figures: dict[str, Figure]  # Those of FIGURES that move.
    lost: pd.DataFrame  # Open concerns.
    gained: pd.DataFrame


def try_corrections(view: RunView, before: Sequence[Correction], after: Sequence[Correction]) -> Effect:
    trial = _Trial(view, before, after)
    keys = trial.reached[:MOST_TRIED]
    if not keys:
        nothing = Moved(0, 0)
        return Effect(0, 0, 0, nothing, nothing, nothing, {}, pd.DataFrame(), pd.DataFrame())
    with connect_for_steps() as sql:
        then, now = trial.concerns(sql, keys)
        make_table(
            sql,
            "changed",
            f"""
            SELECT client, abs(amount) AS amount,
                CASE WHEN amount > 0 THEN 'paid' WHEN flow = '{Flow.SPENDING}' THEN 'refunded'
                    ELSE 'received' END AS way
            FROM (SELECT {_MEANING} FROM after EXCEPT SELECT {_MEANING} FROM before)
            WHERE amount != 0
            """,
        )
        ways = sql.execute("SELECT way, count(*), sum(amount)::DOUBLE FROM changed GROUP BY way").fetchall()
        ((clients,),) = sql.execute("SELECT count(DISTINCT client) FROM changed").fetchall()
        year, ever = _totals(sql, view.spending.as_of - timedelta(YEAR_DAYS)), _totals(sql, date.min)
    figures = {name: Figure(year[name], ever[name]) for name in FIGURES}
    moved = dict.fromkeys(("paid", "refunded", "received"), Moved(0, 0))
    moved |= {way: Moved(rows, amount) for way, rows, amount in ways}
    return Effect(
        len(trial.reached),
        len(keys),
        clients,
        figures={name: each for name, each in figures.items() if any(old != new for old, new in each)},
        lost=_without(then, now),
        gained=_without(now, then),
        **moved,
    )


def _totals(sql: DuckDBPyConnection, after: date) -> dict[str, tuple[float, float]]:
    query = f"SELECT {', '.join(map(flow_total, FIGURES))} FROM {{}} WHERE date > ?"
    old, new = (sql.execute(query.format(table), [after]).fetchall()[0] for table in ("before", "after"))
    return dict(zip(FIGURES, zip(old, new, strict=True), strict=True))


def concerns_lost(view: RunView, before: Sequence[Correction], after: Sequence[Correction]) -> pd.DataFrame:
    """The open concerns that would go, however many clients are reached."""
    trial, lost = _Trial(view, before, after), []
    for keys in _in_parts(trial.concerned):
        with connect_for_steps() as sql:
            lost.append(_without(*trial.concerns(sql, keys)))
    return pd.concat(lost) if lost else pd.DataFrame(columns=["client"])


def is_same_concern(one: Any, other: Any) -> bool:
    """A party's id changes when it is merged or split, so the same payments can stand in for the subject."""
    meet = one.client == other.client and one.start <= other.end and other.start <= one.end
    is_same_sign = one.kind == other.kind and not set(one.rows).isdisjoint(other.rows)
    return meet and (one.subject == other.subject or is_same_sign)


def _without(concerns: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    rows = list(others.itertuples())
    return concerns.loc[
        [one.Index for one in concerns.itertuples() if not any(is_same_concern(one, other) for other in rows)]
    ]


def _in_parts(keys: list[int]) -> Iterator[list[int]]:
    return (keys[at : at + MOST_TRIED] for at in range(0, len(keys), MOST_TRIED))


class _Trial:
    def __init__(self, view: RunView, before: Sequence[Correction], after: Sequence[Correction]) -> None:
        if not view.summary.method.gives_same_ledger:
            raise InputError("This version reads parties anew. Analyse the book first, and then correct it.")
        self._view, self._run = view, stored_run(view.store, view.run)
        with view.store.transaction() as session:
            keys = keys_in_run(session, view.run, Correction)
        self._sides = {
            name: (of_parties(records, keys), mappings(records))
            for name, records in (("before", before), ("after", after))
        }
        changed = [each for each in (*before, *after) if (each in before) != (each in after)]
        reached = self._reached(changed, keys)
        found = view.query(f"SELECT DISTINCT client FROM concerns WHERE state = '{OPEN}'").client
        self.concerned = sorted(reached.intersection(found))
        # Those with most at stake are tried first.
        self.reached = self.concerned + sorted(reached.difference(found))

    def concerns(self, sql: DuckDBPyConnection, keys: list[int]) -> list[pd.DataFrame]:
        """Make the ledgers `before` and `after`, and return the open concerns of each."""
        view, keys, found = self._view, sorted(keys), []
        policy, weights = view.summary.policy, weights_of(view.store, view.summary.model)
        others = f"FROM {self._run.activity(keys)} WHERE activity != '{Activity.PAYMENT}'"
        make_table(sql, "as_stored", f"FROM {self._run.ledger(keys)} UNION ALL BY NAME {others}")
        names, reader, mapped = self._household_names(sql, keys), None, None
        for name, (corrections, own) in self._sides.items():
            if reader is None or own != mapped:
                reader, mapped = self._reader(own), own
            build_ledger(sql, sql.table("as_stored"), names, reader, view.run.as_of, corrections)
            make_table(sql, name, f"FROM {joined()}")
            concerns = self._run.score_again(sql, name, keys, policy, weights).concerns
            found.append(concerns[concerns.state == OPEN])
        return found

    def _reader(self, mapped: Mapping[str, Category]) -> Reader:
        return Reader(mapped, merge_boilerplate(self._view.summary.boilerplate))

    def _reached(self, changed: list[Correction], keys: dict[int, int]) -> set[int]:
        corrections, remapped = of_parties(changed, keys), list(mappings(changed))
        own = sorted({each.client for each in corrections if each.client is not None})
        is_for_book = any(each.client_key is None for each in changed)
        wordings = self._run.files.rows("wordings", *(() if is_for_book else (own,)))
        with connect_for_steps() as sql:
            clients = Corrections(corrections, self._reader({})).clients(sql, wordings)
            query = f"FROM {clients} UNION SELECT client FROM {wordings} WHERE file_category IN ?::VARCHAR[]"
            found = {client for (client,) in sql.execute(query, [remapped]).fetchall()}
        # Someone whose rows all follow the run's date is not in it.
        return found.intersection(self._view.query("SELECT client FROM clients").client)

    def _household_names(self, sql: DuckDBPyConnection, keys: list[int]) -> dict[int, list[str]]:
        """A manager may not see the whole of a household, but its names still say whose money it was."""
        store, book_id, run = self._view.store, self._view.book.id, self._view.run
        whole = RunView(BookView.open(store, book_id, Viewer(self._view.viewer.name)), run.id)
        households = whole.query(
            "SELECT client, household FROM profiles "
            "WHERE client IN $keys OR household IN (SELECT household FROM profiles WHERE client IN $keys)",
            keys=keys,
        ).set_index("client")
        with store.transaction() as session:
            merged = merged_clients(session, book_id, run.moves)
            names = pd.Series(
                client_names(session, book_id, table_ids(session, book_id, run), merged), dtype="str"
            )
        members = sorted({*keys, *households.index})
        numbers = household_numbers(sql, self._run.files.rows("wordings", members), households.household)
        return household_names(names[names.index.isin(members)], households.household, numbers)
