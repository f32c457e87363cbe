"""The risk table in words, and as an export."""

from math import inf
from typing import Any

import pandas as pd

from dashboard.reports.spreadsheets import Sheet
from pipeline.concerns.status import Status
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.views.details import find_detail
from pipeline.views.results import NOTICE
from pipeline.views.risk import RiskFilter, risk_rows, thresholds_in_use
from pipeline.views.risk_grid import rows_by_client
from pipeline.views.run_view import RunView


def describe_row(row: Any) -> tuple[str, str | None]:
    """What it is about, and a remark. A concern is named by its sign, and a habit by its category."""
    if pd.notna(row.kind):
        return row.kind, f"With the rest of {row.category}" if row.category in CATEGORIES else row.category
    if row.status != Status.HABIT or not 0 < row.share < inf:
        return row.category, None
    return (
        row.category,
        f"{formats.percent(row.share)} of their {'portfolio' if row.category == TRADING else 'spending'}",
    )


def threshold_facts(view: RunView) -> dict[str, str]:
    own = {
        words.capitalize(): view.spending.calibrations[name]
        for name, words in thresholds_in_use(view).items()
    }
    return {
        title: formats.score(each.threshold) + " (provisional)" * each.provisional
        for title, each in own.items()
    }


def risk_table(view: RunView, chosen: RiskFilter, by_client: bool = False) -> Sheet:
    parts = (
        rows.drop(columns=["client", "label"]).assign(segment=rows.segment.map(view.segment_names))
        for rows in (rows_by_client if by_client else risk_rows)(view, chosen)
    )
    spending = view.spending
    filters = {
        "Search": chosen.search,
        "Category": chosen.category,
        "Status": chosen.status,
        "Manager": chosen.manager,
        "Client details": chosen.detail and ": ".join(find_detail(view, chosen.detail)),
        "Clients": chosen.selection and "Picked on the segments plot",
        "Segment": None if chosen.segment is None else view.segment_names.get(chosen.segment),
    }
    about = {
        "Book": view.book.name,
        "Run": f"{view.run.number}, made {formats.moment(view.run.created_at)}",
        "Period": formats.period(spending.window.start, spending.as_of),
        "Currency": view.book.currency or "Not stated",
        **threshold_facts(view),
        "Policy version": str(view.run.policy_version),
        "Model": view.summary.model,
    }
    # A link saved before presenting can still hold a name.
    about |= {
        name: view.mask.typed(value) if name in ("Search", "Manager", "Client details") else value
        for name, value in filters.items()
        if value
    }
    return Sheet("Risk", parts, NOTICE, about)
