"""The table of scores by client and category. The page and its exports share one filter."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from pipeline.status import Status
from pipeline.store.queries.people import name_matches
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
class RiskFilter:
    search: str = ""
    category: str | None = None
    status: str | None = None
    manager: str | None = None
    segment: int | None = None
    sort: str = "-score"  # A key of SORTS, after a minus sign for largest first.

    def rows(self) -> tuple[str, dict[str, Any]]:
        """The FROM and WHERE clauses, with their parameters."""
        condition, words = name_matches(self.search)
        chosen = {
            "category": self.category,
            "status": self.status,
            "manager": self.manager,
            "segment": self.segment,
        }
        chosen = {name: value for name, value in chosen.items() if value is not None}
        conditions = ["status IS NOT NULL", condition, *(f"{name} = ${name}" for name in chosen)]
        source = "scores JOIN people USING (client) LEFT JOIN segments USING (client)"
        return f"FROM {source} WHERE {' AND '.join(conditions)}", words | chosen

    def order(self) -> str:
        column = SORTS.get(self.sort.removeprefix("-"), "score")
        direction = "DESC" if self.sort.startswith("-") else "ASC"
        # The tail makes the order total, so that no row is on two pages.
        return f"ORDER BY {column} {direction} NULLS LAST, score DESC NULLS LAST, client_id, category"


def risk_rows(view: RunView, chosen: RiskFilter, limit: int | None = None, offset: int = 0) -> pd.DataFrame:
    rows, parameters = chosen.rows()
    return view.query(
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
    rows, parameters = chosen.rows()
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
    rows, parameters = chosen.rows()
    return view.query(
        f"""
        SELECT floor(score * {BINS}) / {BINS} AS low, above_threshold, count(*) AS heatmaps
        {rows} AND score IS NOT NULL GROUP BY ALL ORDER BY ALL
        """,
        **parameters,
    )
