"""The town, with episodes added to its statements."""

from collections.abc import Iterator, Sequence
from datetime import date

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.simulation.episodes.planter import Episode, plant_episodes
from pipeline.simulation.town import DEFAULT_END, Town


class EventfulTown(Town):
    """The plain town's rows for that seed, plus planted ones. `harmed` and `lookalikes` are shares."""

    def __init__(
        self,
        clients: int,
        seed: int = 0,
        end: date = DEFAULT_END,
        days: int = 365,
        harmed: float = 0.05,
        lookalikes: float = 0.1,
        chosen: Sequence[Episode] = (),
    ) -> None:
        super().__init__(clients, seed, end, days)
        self._harmed, self._lookalikes, self._chosen = harmed, lookalikes, chosen
        self._truths: dict[int, pd.DataFrame] = {}

    def statements(self) -> Iterator[pa.Table]:
        for number, plain in enumerate(super().statements()):
            rows = plain.select(["client_id", "date", "amount", "category"]).to_pandas(date_as_object=False)
            here = set(pc.unique(plain["client_id"]).to_pylist())
            added, self._truths[number] = plant_episodes(
                rows.assign(amount=-rows.amount),
                [self.seed, number],
                self._harmed,
                self._lookalikes,
                [episode for episode in self._chosen if episode.client_id in here],
            )
            added = added.assign(amount=-added.amount, currency="GBP")[plain.schema.names]
            extra = pa.Table.from_pandas(added, preserve_index=False).cast(plain.schema)
            yield pa.concat_tables([plain, extra]).sort_by(
                [("client_id", "ascending"), ("date", "ascending")]
            )

    def truth(self) -> pd.DataFrame:
        """A row for each episode. It is complete once `statements` has been read to its end."""
        return pd.concat(self._truths.values()).sort_values("client_id", ignore_index=True)
