"""The table of scores by client and category, with the concerns that no category holds.

The page and its exports share one filter.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.concerns.model import PORTFOLIO_KINDS, Family
from pipeline.concerns.status import Shortfall, Status
from pipeline.core.category_names import CATEGORIES, TRADING, Category
from pipeline.core.steps import one_of
from pipeline.views.client_search import ClientFilter
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView

BINS = 40
_STEPS = 2 * (BINS + 1)  # Of one distribution. Each bin is two, for the scores either side of the threshold.
_FEW_ROWS = 200  # Naming their clients is quicker than placing every row again.
# Necessities are paid regularly, so a habit in them says little. A habit of travel is a commute.
EVERYDAY = (
    Category.BILLS,
    Category.FINANCES,
    Category.SUPERMARKET,
    Category.EDUCATION,
    Category.FAMILY,
    Category.TRAVEL,
)
LARGE_SHARE = 0.1  # Of a client's spending.
LARGE_TRADING_SHARE = 0.5  # Of their portfolio.
IS_EVERYDAY = f"category IN {tuple(map(str, EVERYDAY))}"
# A concern, or a habit that is a matter of choice and large for that client; or a new client who is yet to be assessed.
_STANDS_OUT = f"""(
    status = '{Status.CONCERN}' OR status = '{Status.HABIT}' AND NOT {IS_EVERYDAY} AND spend >= if(
        category = '{TRADING}', {LARGE_TRADING_SHARE} * portfolio_value, {LARGE_SHARE} * all_spend
    ) OR kind IN {one_of([Shortfall.BEGINS_LATER])}
)"""
_CLIENT_TOTALS = """
    LEFT JOIN (SELECT client, spend AS all_spend FROM clients) USING (client)
    LEFT JOIN (SELECT client, value AS portfolio_value FROM portfolios) USING (client)
"""
_SCORES = "client, category, payments, spend, tetris_probability, score, above_threshold, status"
_IS_PAID_OUT = f"family IN {str(Family.TO_SOMEONE), str(Family.CHASING)}"
_AT_STAKE = (
    f"coalesce(sum(amount) FILTER ({_IS_PAID_OUT}), max(amount) FILTER (kind IN {one_of(PORTFOLIO_KINDS)}))"
)
NOT_ASSESSED = "Not assessed"  # In place of a category, for a client who would otherwise have no row.
_NOTHING_TO_SCORE = one_of([Shortfall.BEGINS_LATER, Shortfall.NO_TRANSACTIONS])
# A concern about a payee, an account or what is held has no category and no score. Its family stands in.
STANDINGS = f"""(
    SELECT {_SCORES}, kind, priority FROM scores LEFT JOIN (
        SELECT client, category, first(kind ORDER BY priority DESC, kind) AS kind, max(priority) AS priority
        FROM concerns WHERE state = '{OPEN}' GROUP BY ALL
    ) USING (client, category) WHERE status IS NOT NULL
    UNION ALL
    SELECT client, family, (sum(payments) FILTER ({_IS_PAID_OUT}))::BIGINT, {_AT_STAKE},
        NULL, NULL, false, '{Status.CONCERN}', first(kind ORDER BY priority DESC, kind), max(priority)
    FROM concerns WHERE state = '{OPEN}' AND category = '{Category.TRANSFER}' GROUP BY client, family
    UNION ALL
    SELECT client, '{NOT_ASSESSED}', NULL, NULL, NULL, NULL, false, '{Status.NOT_ENOUGH_DATA}', shortfall, NULL
    FROM clients WHERE shortfall IN {_NOTHING_TO_SCORE}
        AND client NOT IN (SELECT client FROM scores WHERE status IS NOT NULL)
        AND client NOT IN (SELECT client FROM concerns WHERE state = '{OPEN}')
)"""


def _position(column: str, names: Sequence[str]) -> str:
    return f"CASE {column} " + " ".join(f"WHEN '{name}' THEN {at}" for at, name in enumerate(names)) + " END"


# Each is a whole number, but for the score itself.
SORTS = {
    "client": "by_name",
    "manager": "by_manager",
    "category": _position("category", sorted([*CATEGORIES, TRADING, *Family])),
    "payments": "payments",
    "spend": "round(spend * 100)",
    "score": "score * 2",
    "status": f"2 * {_position('status', list(Status)[::-1])} - (status = '{Status.HABIT}' AND {IS_EVERYDAY})::INT",
}
COLUMNS = """
    client, client_id, name, label, manager, segment, category, payments, round(spend, 2) AS spend,
    tetris_probability, score, above_threshold, status
"""


@dataclass(frozen=True)
class RiskFilter(ClientFilter):
    category: str | None = None
    status: str | None = None
    sort: str = "-status"  # A key of SORTS, after a minus sign for largest first.
    standing_out: bool = False  # Leave out what is clear, and small or everyday habits.

    @property
    def is_narrowed(self) -> bool:
        return self != RiskFilter(sort=self.sort, standing_out=self.standing_out)

    def rows(self, view: RunView, named: bool) -> tuple[str, dict[str, Any]]:
        """The FROM and WHERE clauses, with their parameters. Joins take most of the time, so they wait to be needed."""
        condition, parameters = self.condition(view, category=self.category, status=self.status)
        source = STANDINGS
        if self.standing_out:
            source, condition = source + _CLIENT_TOTALS, f"{condition} AND {_STANDS_OUT}"
        if named or self.search or self.manager or self.sort.removeprefix("-") in ("client", "manager"):
            source += " JOIN roster USING (client)"
        if named or self.segment is not None:
            source += " LEFT JOIN segments USING (client)"
        return f"FROM {source} WHERE {condition}", parameters

    @property
    def place(self) -> str:
        """One number that orders the rows: by the chosen column with blanks last, and then by priority or score."""
        column = SORTS.get(self.sort.removeprefix("-"), SORTS["status"])
        within = "priority / (priority + 10), score" if column == SORTS["status"] else "score"
        return f"coalesce({'-' * self.sort.startswith('-')}({column})::DOUBLE, 1e12) - coalesce({within}, -0.5) / 2"


def risk_rows(view: RunView, chosen: RiskFilter) -> Iterator[pd.DataFrame]:
    rows, parameters = chosen.rows(view, named=True)
    return view.parts(f"SELECT {COLUMNS} {rows} ORDER BY {chosen.place}, client_id, category", **parameters)


@per_run
def _sorted_rows(view: RunView, chosen: RiskFilter) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every row's place and client, by place, and the count in each step of spending's distribution and trading's."""
    rows, parameters = chosen.rows(view, named=False)
    step = f"floor(score * {BINS}) * 2 + above_threshold::INT + (category = '{TRADING}')::INT * {_STEPS}"
    step = f"coalesce({step} + 1, 0)::UTINYINT"
    found = view.query(f"SELECT client, {chosen.place} AS place, {step} AS step {rows}", **parameters)
    order = np.argsort(found.place.to_numpy())
    steps = np.bincount(found.step, minlength=2 * _STEPS + 1)[1:].reshape(2, _STEPS)
    return found.place.to_numpy()[order], found.client.to_numpy()[order], steps


class RiskTable:
    """One pass over the filtered scores gives their totals, their distribution and the bounds of any page."""

    def __init__(self, view: RunView, chosen: RiskFilter) -> None:
        self._view, self._chosen = view, chosen
        self._places, self._clients, self._steps = _sorted_rows(view, chosen)
        self.rows = len(self._places)

    @cached_property
    def distribution(self) -> pd.DataFrame:
        """Heatmaps in each of BINS equal steps of the score, either side of its threshold."""
        kind, step = np.nonzero(self._steps)
        return pd.DataFrame(
            {
                "is_trading": kind == 1,
                "low": step // 2 / BINS,
                "above_threshold": step % 2 == 1,
                "heatmaps": self._steps[kind, step],
            }
        )

    def page(self, size: int, offset: int) -> pd.DataFrame:
        """As `risk_rows` would give them. Sorting a million rows for twenty would take over a second."""
        ends = [offset, min(offset + size, self.rows) - 1]
        low, high = self._places[ends]
        first, after = np.searchsorted(self._places, low), np.searchsorted(self._places, high, "right")
        rows, parameters = self._chosen.rows(self._view, named=False)
        if after - first <= _FEW_ROWS:
            rows += f" AND client IN ({', '.join(map(str, self._clients[first:after]))})"
        return self._view.query(
            f"""
            WITH near AS MATERIALIZED (
                SELECT {_SCORES}, kind, {self._chosen.place} AS place {rows} AND place BETWEEN $low AND $high
            )
            SELECT {COLUMNS}, kind, spend / if(category = '{TRADING}', portfolio_value, all_spend) AS share
            FROM near JOIN roster USING (client) LEFT JOIN segments USING (client) {_CLIENT_TOTALS}
            ORDER BY place, client_id, category LIMIT $size OFFSET $skipped
            """,
            low=low,
            high=high,
            size=size,
            skipped=offset - int(first),
            **parameters,
        )


class Sources(NamedTuple):
    """What the viewer's clients have."""

    spending: bool
    portfolios: bool
    activity: bool


@per_run
def sources(view: RunView) -> Sources:
    found = view.records(
        f"""
        SELECT NOT EXISTS (FROM portfolios) OR EXISTS (
                FROM scores WHERE category != '{TRADING}' AND (score NOT NULL OR status = '{Status.NOT_ENOUGH_DATA}')
            ) AS spending,
            EXISTS (FROM portfolios) AS portfolios, EXISTS (FROM portfolios WHERE has_activity) AS activity
        """
    )
    return Sources(**found[0])


def thresholds_in_use(view: RunView) -> dict[str, str]:
    """What to call each, by its name in the policy."""
    has = sources(view) if view.summary.spending else Sources(True, False, False)
    words = {
        "threshold": has.spending and ("spending threshold" if has.portfolios else "threshold"),
        "trading_threshold": has.portfolios and "trading threshold",
    }
    return {name: each for name, each in words.items() if each}


@per_run
def clients_scored(view: RunView, chosen: RiskFilter) -> dict[str, int]:
    """A concern counts even where the filters hide its row, since its client does not have only habits."""
    rows, parameters = chosen.rows(view, named=False)
    return view.records(
        f"""
        SELECT count(*) AS clients, count(*) FILTER (scored) AS scored,
            count(*) FILTER (concern) AS concerns, count(*) FILTER (above AND NOT concern) AS habits,
            count(*) FILTER (is_assessed) AS active
        FROM (
            SELECT bool_or(above_threshold) AS above, count(score) > 0 AS scored,
                bool_or(category != '{NOT_ASSESSED}') AS is_assessed,
                client IN (SELECT client FROM concerns WHERE state = '{OPEN}') AS concern
            {rows} GROUP BY client
        )
        """,
        **parameters,
    )[0]
