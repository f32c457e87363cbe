"""Take each batch of clients through the spending stages, and gather the results by client key."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.batch import Batch
from pipeline.categories.names import CATEGORIES
from pipeline.concerns.detect import find_concerns
from pipeline.concerns.model import Seasons
from pipeline.histories import describe_clients
from pipeline.patterns.analyse import find_patterns
from pipeline.policy import Policy
from pipeline.window import WEEKS

_NAMES = pd.array([category.value for category in CATEGORIES], "str")
_CONTOURS = pa.schema(
    {"client": pa.int64(), "category": pa.string()}
    | dict.fromkeys(["first_day", "a", "b", "c"], pa.int16())
    | dict.fromkeys(["d", "f", "v"], pa.float64())
)


@dataclass(frozen=True)
class Scored:
    clients: pd.DataFrame
    scores: pd.DataFrame
    concerns: pd.DataFrame


def score_batches(
    batches: Iterable[tuple[np.ndarray, Batch]],
    policy: Policy,
    seasons: Seasons,
    weights: Path,
    contours: Path,
) -> Scored:
    """Contours are too many to hold, so they go straight to their file."""
    clients, scores, concerns = [], [], []
    with pq.ParquetWriter(contours, _CONTOURS) as writer:
        for keys, history in batches:
            batch = history.last_weeks(WEEKS)
            patterns = find_patterns(batch, policy.ranks, policy.spread_minimum, weights)
            writer.write_table(pa.Table.from_pandas(_named(patterns.contours, keys), _CONTOURS))
            scores.append(_named(patterns.scores, keys))
            clients.append(
                describe_clients(batch).assign(
                    client=keys,
                    covered=[days.tobytes() for days in np.packbits(history.covered, axis=1)],
                    typical_week=patterns.typical_week,
                    has_history=patterns.has_history,
                )
            )
            found = _named(find_concerns(history, policy.concerns, seasons), keys)
            start = np.datetime64(history.window.start)
            concerns.append(
                found.assign(start=start + found.start.to_numpy(), end=start + found.end.to_numpy())
            )
    return Scored(*(pd.concat(parts, ignore_index=True) for parts in (clients, scores, concerns)))


def _named(rows: pd.DataFrame, keys: np.ndarray) -> pd.DataFrame:
    return rows.assign(client=keys[rows.client], category=_NAMES.take(rows.category))
