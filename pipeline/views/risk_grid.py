"""The risk table turned on its side: one row a client, and a column a category."""

from collections.abc import Iterator

import pandas as pd

from pipeline.concerns.status import Status
from pipeline.core.category_names import SCORED, TRADING
from pipeline.views.risk import COLUMNS, EVERYDAY, IS_EVERYDAY, STANDINGS, RiskFilter
from pipeline.views.run_view import RunView

_MOST_PRESSING = f"""
    max(priority) DESC NULLS LAST,
    count(*) FILTER (status = '{Status.HABIT}' AND NOT {IS_EVERYDAY}) DESC,
    max(score) FILTER (NOT {IS_EVERYDAY}) DESC NULLS LAST
"""


def grid_categories(view: RunView) -> list[str]:
    """Those that anyone has used, the same on every page. Trading comes first, and everyday ones last."""
    used = set(view.query("SELECT DISTINCT category FROM scores WHERE status NOT NULL").category)
    in_order = [TRADING, *sorted(SCORED, key=lambda name: (name in EVERYDAY, name))]
    return [str(name) for name in in_order if name in used]


def grid_page(view: RunView, chosen: RiskFilter, size: int, offset: int) -> pd.DataFrame:
    """Every standing of one page of the clients who have any that matches, in order."""
    rows, parameters = chosen.rows(view, named=False)
    return view.query(
        f"""
        WITH page AS MATERIALIZED ({_places(chosen.sort, rows)} ORDER BY place LIMIT $size OFFSET $offset)
        SELECT client, client_id, label, category, kind, spend, score, status
        FROM page JOIN {STANDINGS} USING (client) JOIN roster USING (client) ORDER BY place, category
        """,
        size=size,
        offset=offset,
        **parameters,
    )


def rows_by_client(view: RunView, chosen: RiskFilter) -> Iterator[pd.DataFrame]:
    """The rows of `risk_rows`, in the grid's order."""
    rows, parameters = chosen.rows(view, named=True)
    return view.parts(
        f"SELECT {COLUMNS} FROM (SELECT * {rows}) JOIN ({_places(chosen.sort, rows)}) USING (client) "
        "ORDER BY place, category",
        **parameters,
    )


def _places(sort: str, rows: str) -> str:
    """The place of each client in `rows`. `sort` can be a category."""
    key, direction = sort.removeprefix("-"), "DESC" if sort.startswith("-") else "ASC"
    orders = {"client": f"min(by_name) {direction}"} | {
        str(name): f"max(score) FILTER (category = '{name}') {direction} NULLS LAST"
        for name in (*SCORED, TRADING)
    }
    return f"""
        SELECT client, row_number() OVER (ORDER BY {orders.get(key, _MOST_PRESSING)}, min(by_name)) AS place
        FROM {STANDINGS} JOIN roster USING (client) WHERE client IN (SELECT client {rows}) GROUP BY client
    """
