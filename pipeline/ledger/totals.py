"""Each client's totals, for tables and segments."""

import numpy as np
import pandas as pd

from pipeline.core.batch import Batch
from pipeline.core.category_names import CODE, Category


def window_totals(batch: Batch, spending: np.ndarray) -> pd.DataFrame:
    """Within the window. `spending` is what each row adds to the ledger's, so a card's repayment adds nothing."""

    def total(rows: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(batch.client[rows], None if values is None else values[rows], batch.clients)

    inside = batch.day >= 0
    bought = inside & (spending > 0) & (batch.category != CODE[Category.TRANSFER])
    cost = total(bought, spending)
    is_known = batch.category != CODE[Category.UNCATEGORISED]
    last_day = np.full(batch.clients, -np.inf)
    np.maximum.at(last_day, batch.client, batch.day.astype(float))
    return pd.DataFrame(
        {
            "transactions": total(inside),
            "payments": total(bought),
            "spend": total(inside, spending).astype(float).clip(min=0),
            "categorised": np.divide(
                total(bought & is_known, spending), cost, out=np.ones(batch.clients), where=cost > 0
            ),
            "weeks": batch.covered.sum(axis=1) / 7,
            "quiet_days": batch.window.last_day - last_day,
        }
    )
