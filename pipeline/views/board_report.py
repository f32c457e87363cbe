"""The figures of the board's report: for the book and for groups of its clients, beside the period before."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pandas as pd

from pipeline.core.errors import InputError
from pipeline.core.periods import Period
from pipeline.run.summary import SMALLEST_ANONYMOUS_GROUP
from pipeline.store.managers import manager_key
from pipeline.views.outcomes import AGE_BANDS, age_bands
from pipeline.views.per_run import per_run
from pipeline.views.report_facts import History, Measure
from pipeline.views.run_view import RunView
from pipeline.views.small_groups import POOLED, as_ranges, pooled, to_hide

HIDDEN = "Hidden"
VULNERABLE, OTHERS, UNKNOWN = "Vulnerable clients", "Other clients", "Not known"
Figure = float | str | None  # A range, HIDDEN for a median, or None for the median of nothing.


@dataclass(frozen=True)
class Figures:
    """One period's, for one set of clients. A key is a measure and a detail, which is empty for its total."""

    values: dict[tuple[str, str], Figure]

    def of(self, measure: str, detail: str = "") -> Figure:
        return self.values.get((measure, detail), None if measure == Measure.DAYS else 0)


@dataclass(frozen=True)
class Group:
    name: str
    clients: int
    now: Figures
    before: Figures


@dataclass(frozen=True)
class BoardReport:
    period: Period
    book: Group
    vulnerable: int  # How many of the book's clients are.
    groups: dict[str, list[Group]]  # By what divides them. Empty where it leaves nothing to compare.

    @property
    def has_before(self) -> bool:
        """A new book has nothing in the period before."""
        return bool(self.book.before.values)

    def periods(self, group: Group) -> list[Figures]:
        return [group.now, group.before] if self.has_before else [group.now]

    def with_figures(self, measures: Iterable[Measure]) -> list[Measure]:
        """Those of which the book has any, in either period."""
        return [each for each in measures if (each, "") in self.book.now.values | self.book.before.values]

    def details(self, *measures: str) -> list[str]:
        """The kinds, drivers or outcomes that these measures have in either period."""
        keys = self.book.now.values | self.book.before.values
        return sorted({detail for measure, detail in keys if measure in measures and detail})


def board_report(view: RunView, period: Period) -> BoardReport:
    history = History(view)
    now, before = history.facts(period), history.facts(period.before)
    groupings = _groupings(view, history, period, {*now.client, *before.client})
    if len(groupings) < SMALLEST_ANONYMOUS_GROUP:
        raise InputError(
            f"A report needs at least {SMALLEST_ANONYMOUS_GROUP} clients, or its totals would point to one of them."
        )

    def groups(members: pd.Series, hide: bool = True) -> list[Group]:
        sizes = members.value_counts()
        names = sorted(sizes.index, key=_sort_key)
        figures = [_figures(facts, members, names, hide) for facts in (now, before)]
        return [Group(name, int(sizes[name]), *(each[name] for each in figures)) for name in names]

    (book,) = groups(pd.Series("All clients", groupings.index), hide=False)
    vulnerable = int(groupings["Vulnerability"].eq(VULNERABLE).sum())
    divided = {by: groups(pooled(members)) for by, members in groupings.items()}
    return BoardReport(period, book, vulnerable, divided)


def _groupings(view: RunView, history: History, period: Period, counted: set[int]) -> pd.DataFrame:
    """Each client's groups as the book now has them, so that both periods are of the same people."""
    clients = _clients(view)
    clients = clients[clients.is_in_run | clients.index.isin(counted)]
    with_driver = [
        case.client
        for case in history.cases
        if case.opened <= period.last and case.as_of(period.last).plan.driver
    ]
    is_vulnerable = clients.is_vulnerable.eq(True).fillna(False) | clients.index.isin(with_driver)
    groupings = {
        "Vulnerability": _named(is_vulnerable, {True: VULNERABLE, False: OTHERS}),
        "Manager": clients.manager,
        "Segment": _named(clients.segment, view.segment_names),
        "Age": clients.age,
    }
    return pd.DataFrame(groupings, clients.index).fillna(UNKNOWN)


@per_run
def _clients(view: RunView) -> pd.DataFrame:
    clients = view.query(
        """
        SELECT client, manager, segment, age, is_vulnerable, client IN (SELECT client FROM features) AS is_in_run
        FROM roster LEFT JOIN segments USING (client) LEFT JOIN profiles USING (client)
        """
    ).set_index("client")
    managers = clients.manager.astype("str")
    return clients.assign(
        manager=managers.groupby(managers.map(manager_key, na_action="ignore"))
        .transform("min")
        .astype("str"),
        age=age_bands(clients.age).astype("str"),
    )


def _named(values: pd.Series, names: Mapping[Any, str]) -> pd.Series:
    places = pd.Index(list(names)).get_indexer(values)
    return pd.Series(pd.array(list(names.values()), "str").take(places, allow_fill=True), values.index)


def _figures(facts: pd.DataFrame, members: pd.Series, names: list[str], hide: bool) -> dict[str, Figures]:
    facts = pd.concat([facts[facts.detail != ""], facts.assign(detail="")])
    values: dict[str, dict[tuple[str, str], Figure]] = {name: {} for name in names}
    cells = facts.groupby(["measure", "detail", facts.client.map(members).to_numpy()]).agg(
        median=("value", "median"), total=("value", "sum"), clients=("client", "nunique")
    )
    for key, rows in groupby(cells.itertuples(), lambda cell: cell.Index[:2]):
        own = {cell.Index[2]: cell for cell in rows}
        hidden = to_hide({name: own[name].clients if name in own else 0 for name in names}) if hide else set()
        for name, cell in own.items():
            values[name][key] = float(cell.median if key[0] == Measure.DAYS else cell.total)
        if hidden:
            counts = {name: int(own[name].total) if name in own else 0 for name in hidden}
            for name, (least, most) in as_ranges(counts).items():
                values[name][key] = HIDDEN if key[0] == Measure.DAYS else f"{least}–{most}"
    return {name: Figures(own) for name, own in values.items()}


def _sort_key(name: str) -> tuple[int, str]:
    first, last = [VULNERABLE, *AGE_BANDS], [UNKNOWN, POOLED]
    order = [*first, name, *last] if name not in last else [*first, "", *last]
    return order.index(name), name.casefold()
