"""The table of scores by client and category. The page and its exports share one filter."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from pipeline.status import Status
from pipeline.store.queries.people import ClientFilter
from pipeline.store.view import RunView

BINS = 40
_STATUS_RANK = (
    "CASE status " + " ".join(f"WHEN '{name}' THEN {-rank}" for rank, name in enumerate(Status)) + " END"
)
SORTS = {
    "client": "searchable",
    "manager": "lower(manager)",
    "category": "category",
    "payments": "payments",
    "spend": "spend",
    "score": "score",
    "status": _STATUS_RANK,
}


@dataclass(frozen=True)
class RiskFilter(ClientFilter):
    category: str | None = None
    status: str | None = None
    sort: str = "-status"  # A key of SORTS, after a minus sign for largest first.

    def rows(self, view: RunView) -> tuple[str, dict[str, Any]]:
        """The FROM and WHERE clauses, with their parameters."""
        condition, parameters = self.condition(view, category=self.category, status=self.status)
        source = "scores JOIN people USING (client) LEFT JOIN segments USING (client)"
        return f"FROM {source} WHERE status IS NOT NULL AND {condition}", parameters

    def order(self) -> str:
        column = SORTS.get(self.sort.removeprefix("-"), "score")
        direction = "DESC" if self.sort.startswith("-") else "ASC"
        # The tail makes the order total, so that no row is on two pages.
        return f"ORDER BY {column} {direction} NULLS LAST, score DESC NULLS LAST, client_id, category"


def risk_rows(
    view: RunView, chosen: RiskFilter, limit: int | None = None, offset: int = 0
) -> Iterator[pd.DataFrame]:
    rows, parameters = chosen.rows(view)
    return view.parts(
        f"""
        SELECT client, client_id, name, label, manager, segment, category, payments, round(spend, 2) AS spend,
            tetris_probability, score, above_threshold, status
        {rows} {chosen.order()} LIMIT $limit OFFSET $offset
        """,
        limit=limit,
        offset=offset,
        **parameters,
    )


def risk_totals(view: RunView, chosen: RiskFilter) -> dict[str, int]:
    rows, parameters = chosen.rows(view)
    return view.records(
        f"""
        SELECT count(*) AS rows, count(score) AS scored, count(DISTINCT client) AS people,
            count(*) FILTER (above_threshold) AS above,
            count(DISTINCT client) FILTER (above_threshold) AS people_above
        {rows}
        """,
        **parameters,
    )[0]


def score_distribution(view: RunView, chosen: RiskFilter) -> pd.DataFrame:
    """Heatmaps in each of BINS equal steps of the score, either side of the threshold."""
    rows, parameters = chosen.rows(view)
    return view.query(
        f"""
        SELECT floor(score * {BINS}) / {BINS} AS low, above_threshold, count(*) AS heatmaps
        {rows} AND score IS NOT NULL GROUP BY ALL ORDER BY ALL
        """,
        **parameters,
    )
