"""The days behind each row of the risk table. Opening twenty clients in full would take a second."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.concerns.model import PORTFOLIO_KINDS
from pipeline.core.category_names import CATEGORIES, TRADING, Category
from pipeline.core.window import Window
from pipeline.ledger.coverage import unpacked
from pipeline.views.client import trading_days
from pipeline.views.run_view import RunView


class RowDays(NamedTuple):
    """By day of the window."""

    share: np.ndarray  # The day's total, in the client's typical weeks or tenths of their portfolio.
    known: np.ndarray
    in_concern: np.ndarray


def row_heatmaps(view: RunView, rows: pd.DataFrame) -> Iterator[RowDays]:
    """`rows` are from the view's own risk table. A family's row draws its concerns' transactions and trades."""
    if rows.empty:
        return
    window, view = view.spending.window, view.of_client(*rows.client.unique().tolist())
    clients = {each["client"]: each for each in view.records("FROM clients")}
    trading = {each["client"]: each for each in view.records("FROM trading")}
    concerns = view.query(
        """
        SELECT client, if(category = $transfer, family, category) AS listed_as, kind, start, "end", rows
        FROM concerns WHERE state = $open
        """,
        transfer=Category.TRANSFER.value,
        open=OPEN,
    )
    concerns["of_portfolio"] = concerns.kind.isin(PORTFOLIO_KINDS) & (concerns.listed_as != TRADING)
    recent = _recent(view, concerns.of_portfolio.any())
    days = np.arange(window.days)
    for row in rows.itertuples():
        client, traded = clients[row.client], trading.get(row.client)
        own = concerns[(concerns.client == row.client) & (concerns.listed_as == row.category)]
        if row.category == TRADING and traded:
            total = np.bincount(traded["days"], traded["amounts"], window.days)
        else:
            total = _totals(recent[recent.client == row.client], row.category, own, window)
        if row.category == TRADING or own.of_portfolio.any():
            scale, known = traded and traded["scale"], trading_days(view, client.get("activity_covered"))
        else:
            scale, known = client["typical_week"], unpacked([client["covered"]], window.weeks)[0]
            known &= days % 7 < (5 if client["posting_days"] else 7)
        first, last = (window.days_of(own[end].to_numpy())[:, None] for end in ("start", "end"))
        yield RowDays(
            total / (scale if scale and scale > 0 else total.max() or 1),
            known | (total > 0),
            np.logical_or.reduce((first <= days) & (days <= last)),
        )


def _recent(view: RunView, with_activity: bool) -> pd.DataFrame:
    """A portfolio's rows take longer to read, and are in no category's heatmap."""
    queries = ["SELECT client, row, date, amount, category FROM transactions"]
    if with_activity:
        queries.append("SELECT client, row, date, amount, NULL FROM activity")
    window = view.spending.window
    return view.query(
        f"FROM ({' UNION ALL '.join(queries)}) WHERE date BETWEEN $start AND $end",
        start=window.start,
        end=window.as_of,
    )


def _totals(ledger: pd.DataFrame, category: str, concerns: pd.DataFrame, window: Window) -> np.ndarray:
    day, amount = window.days_of(ledger["date"].to_numpy()), ledger["amount"].to_numpy()
    if category in CATEGORIES:
        is_drawn = (ledger["category"].to_numpy() == category) & (amount > 0)
    else:
        is_drawn = np.isin(ledger["row"].to_numpy(), np.concatenate(list(concerns.rows)))
    return np.bincount(day[is_drawn], np.abs(amount[is_drawn]), window.days)
