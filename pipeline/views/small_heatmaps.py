"""The heatmaps in a list of clients, each with its score. Opening twenty clients in full would take a second."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.concerns.model import PORTFOLIO_EVENTS, PORTFOLIO_KINDS
from pipeline.core.category_names import CATEGORIES, SCORED, TRADING, Category
from pipeline.core.flows import Flow
from pipeline.core.window import as_grid
from pipeline.ledger.coverage import unpacked
from pipeline.patterns.analyse import MINIMUM_WEEKS, score_images
from pipeline.portfolio.trading import SCALE_SHARE
from pipeline.store.networks import weights_of
from pipeline.views.client import Days, drawn_days, trading_days
from pipeline.views.run_view import RunView

ALL_SPENDING, ITS_PAYMENTS = "All spending", "Its payments"
_CLIENTS = "FROM clients LEFT JOIN (SELECT client, value FROM portfolios) USING (client)"


class Wanted(NamedTuple):
    client: int
    subject: str  # A category, TRADING, ALL_SPENDING, or ITS_PAYMENTS for those that the findings rest on.
    rows: frozenset[int]
    concerns: tuple[tuple[date, date], ...]  # The first and last date of each.
    is_of_activity: bool

    @classmethod
    def of(cls, client: int, subject: str, findings: Sequence[Any]) -> "Wanted":
        """From rows of concerns or events."""
        kinds = (*PORTFOLIO_KINDS, *PORTFOLIO_EVENTS)
        return cls(
            client,
            subject,
            frozenset(row for each in findings if subject == ITS_PAYMENTS for row in each.rows),
            tuple((each.start.date(), each.end.date()) for each in findings if hasattr(each, "severity")),
            subject == ITS_PAYMENTS and any(each.kind in kinds for each in findings),
        )


class SmallHeatmap(NamedTuple):
    days: Days
    in_concern: np.ndarray
    score: float | None  # None where there is too little history to score.
    is_of_portfolio: bool

    def score_in(self, row: Any) -> float | None:
        """For its row of the risk table. A run scores the categories and trading, but no payee."""
        return row.score if row.category in (*SCORED, TRADING) else self.score


def row_heatmaps(view: RunView, rows: pd.DataFrame) -> list[SmallHeatmap]:
    """`rows` are from the view's own risk table. A family's row draws its concerns' transactions and trades."""
    if rows.empty:
        return []
    concerns = view.of_client(*rows.client.unique().tolist()).query(
        "SELECT *, if(category = $transfer, family, category) AS listed_as FROM concerns WHERE state = $open",
        transfer=Category.TRANSFER.value,
        open=OPEN,
    )
    found = list(concerns.itertuples())
    wanted = [
        Wanted.of(
            row.client,
            row.category if row.category in (*CATEGORIES, TRADING) else ITS_PAYMENTS,
            [each for each in found if (each.client, each.listed_as) == (row.client, row.category)],
        )
        for row in rows.itertuples()
    ]
    return small_heatmaps(view, wanted)


def small_heatmaps(view: RunView, wanted: Sequence[Wanted]) -> list[SmallHeatmap]:
    """Each client must be one of the view's. One with no files has a blank heatmap."""
    if not wanted:
        return []
    view = view.of_client(*{each.client for each in wanted})
    clients = {each["client"]: each for each in view.records(_CLIENTS)}
    trading = {each["client"]: each for each in view.records("FROM trading")}
    recent = _recent(view, any(each.is_of_activity for each in wanted))
    drawn = [
        _drawn(
            view,
            each,
            clients.get(each.client),
            trading.get(each.client),
            recent[recent.client == each.client],
        )
        for each in wanted
    ]
    policy, images = view.summary.policy, np.array([days.image for days in drawn])
    _, scores = score_images(images, policy.ranks, weights_of(view.store, view.summary.model))
    return [
        SmallHeatmap(
            days,
            _concern_days(view, each),
            float(score) if _can_be_scored(days) else None,
            each.subject == TRADING or each.is_of_activity,
        )
        for each, days, score in zip(wanted, drawn, scores, strict=True)
    ]


def _can_be_scored(days: Days) -> bool:
    """Green is blank where there is nothing to draw, or no scale to draw it on."""
    return bool(days.image[..., 1].any() and as_grid(days.known).any(axis=0).sum() >= MINIMUM_WEEKS)


def _recent(view: RunView, with_activity: bool) -> pd.DataFrame:
    """A portfolio's rows take longer to read, and are in no category's heatmap."""
    queries = ["SELECT client, row, date, amount, category, flow FROM transactions"]
    if with_activity:
        queries.append("SELECT client, row, date, amount, NULL, NULL FROM activity")
    window = view.spending.window
    return view.query(
        f"SELECT *, date - $start AS day FROM ({' UNION ALL '.join(queries)}) "
        "WHERE date BETWEEN $start AND $end AND amount != 0",
        start=window.start,
        end=window.as_of,
    )


def _drawn(
    view: RunView, wanted: Wanted, client: dict | None, traded: dict | None, rows: pd.DataFrame
) -> Days:
    if client is None:
        return drawn_days(
            view, np.empty(0, int), np.empty(0), None, np.zeros(view.spending.window.days, bool)
        )
    if wanted.subject == TRADING:
        day, amount = (np.array(traded[name] if traded else []) for name in ("days", "amounts"))
    else:
        rows = rows[_is_drawn(rows, wanted)]
        day, amount = rows.day.to_numpy(), rows.amount.abs().to_numpy()
    if wanted.subject == TRADING or wanted.is_of_activity:
        scale = traded["scale"] if traded else SCALE_SHARE * (client["value"] or np.nan)
        known = trading_days(view, client.get("activity_covered"))
    else:
        scale, known = client["typical_week"], unpacked([client["covered"]], view.spending.window.weeks)[0]
        known &= np.arange(len(known)) % 7 < (5 if client["posting_days"] else 7)
    return drawn_days(view, day.astype(int), amount, scale, known)


def _is_drawn(rows: pd.DataFrame, wanted: Wanted) -> pd.Series:
    if wanted.subject == ITS_PAYMENTS:
        return rows.row.isin(wanted.rows)
    is_chosen = (
        rows.flow == Flow.SPENDING if wanted.subject == ALL_SPENDING else rows.category == wanted.subject
    )
    return is_chosen & (rows.amount > 0)


def _concern_days(view: RunView, wanted: Wanted) -> np.ndarray:
    window = view.spending.window
    inside = np.zeros(window.days, bool)
    for start, end in wanted.concerns:
        inside[max(window.day_of(start), 0) : max(window.day_of(end) + 1, 0)] = True
    return inside
