"""The days behind each row of the risk table. Opening twenty clients in full would take a second."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.core.category_names import CATEGORIES, TRADING, Category
from pipeline.ledger.coverage import COVERED_WEEKS, unpacked
from pipeline.views.client import trading_days
from pipeline.views.run_view import RunView


class RowDays(NamedTuple):
    """By day of the window."""

    share: np.ndarray  # The day's total, in the client's typical weeks.
    known: np.ndarray
    in_concern: np.ndarray


def row_heatmaps(view: RunView, rows: pd.DataFrame) -> Iterator[RowDays]:
    """`rows` are from the view's own risk table. A family's row draws its concerns' transactions."""
    if rows.empty:
        return
    window, view = view.spending.window, view.of_client(*rows.client.unique().tolist())
    clients = view.query("FROM clients").set_index("client")
    recent = view.query(
        "SELECT client, row, date, amount, category FROM transactions WHERE date >= $start",
        start=window.start,
    )
    concerns = view.query(
        """
        SELECT client, if(category = $transfer, family, category) AS listed_as, start, "end", rows
        FROM concerns WHERE state = $open
        """,
        transfer=Category.TRANSFER.value,
        open=OPEN,
    )
    trading, days = view.query("FROM trading").set_index("client"), np.arange(window.days)
    for row in rows.itertuples():
        client, ledger = clients.loc[row.client], recent[recent.client == row.client]
        own = concerns[(concerns.client == row.client) & (concerns.listed_as == row.category)]
        first, last = (window.days_of(own[end].to_numpy())[:, None] for end in ("start", "end"))
        in_concern = np.logical_or.reduce((first <= days) & (days <= last))
        if row.category == TRADING and row.client in trading.index:
            traded = trading.loc[row.client]
            total = np.bincount(traded.days, traded.amounts, window.days)
            yield RowDays(
                total / traded.scale, trading_days(view, client.activity_covered) | (total > 0), in_concern
            )
            continue
        day, amount = window.days_of(ledger["date"].to_numpy()), ledger["amount"].to_numpy()
        if row.category in (*CATEGORIES, TRADING):
            is_drawn = (ledger["category"].to_numpy() == row.category) & (amount > 0)
        else:
            is_drawn = np.isin(ledger["row"].to_numpy(), np.concatenate(list(own.rows)))
        is_drawn &= (day >= 0) & (day <= window.last_day)
        total = np.bincount(day[is_drawn], np.abs(amount[is_drawn]), window.days)
        known = unpacked([client.covered], COVERED_WEEKS)[0, -window.days :]
        yield RowDays(
            total / (client.typical_week if client.typical_week > 0 else total.max() or 1),
            known & (days % 7 < (5 if client.posting_days else 7)) | (total > 0),
            in_concern,
        )
