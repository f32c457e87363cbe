"""Take each batch of clients through the spending stages, and gather the results by client key."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.batch import Batch
from pipeline.categories.names import CATEGORIES
from pipeline.histories import describe_clients
from pipeline.patterns.analyse import find_patterns
from pipeline.policy import Policy

_NAMES = [category.value for category in CATEGORIES]
_CONTOURS = pa.schema(
    {"client": pa.int64(), "category": pa.dictionary(pa.int8(), pa.string())}
    | dict.fromkeys(["first_day", "a", "b", "c"], pa.int16())
    | dict.fromkeys(["d", "f", "v"], pa.float64())
)


def score_batches(
    batches: Iterable[tuple[np.ndarray, Batch]],
    policy: Policy,
    contours: Path,
    on_done: Callable[[int], None],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The clients and their scores. Contours are too many to hold, so they go straight to their file."""
    clients, scores, done = [], [], 0
    with pq.ParquetWriter(contours, _CONTOURS) as writer:
        for keys, batch in batches:
            on_done(done)
            patterns = find_patterns(batch, policy.ranks, policy.spread_minimum)
            writer.write_table(pa.Table.from_pandas(_named(patterns.contours, keys), _CONTOURS))
            scores.append(_named(patterns.scores, keys))
            clients.append(
                describe_clients(batch).assign(
                    client=keys, typical_week=patterns.typical_week, has_history=patterns.has_history
                )
            )
            done += len(keys)
    return pd.concat(clients, ignore_index=True), pd.concat(scores, ignore_index=True)


def _named(rows: pd.DataFrame, keys: np.ndarray) -> pd.DataFrame:
    return rows.assign(client=keys[rows.client], category=pd.Categorical.from_codes(rows.category, _NAMES))
