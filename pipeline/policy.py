"""The settings that shape results. A book keeps every version, and a run names the one that it used."""

from pydantic import BaseModel, Field

from pipeline.concerns.model import ConcernLimits
from pipeline.patterns.score import Ranks


class Policy(BaseModel, frozen=True):
    ranks: Ranks = Ranks()
    # None until a run has enough heatmaps to set it. It is then kept, so that one client's flag does not
    # move because another client was uploaded.
    threshold: float | None = Field(None, ge=0, lt=1)
    threshold_model: str | None = None  # The network whose scores the threshold was set on.
    spread_minimum: int = Field(20, ge=2)  # Payments a day before the B layer shows their deviation.
    concerns: ConcernLimits = ConcernLimits()
    worse_by: float = Field(
        0.25, gt=0, le=10
    )  # The rise in a concern's money that counts as materially worse.
    segment_features: tuple[str, ...] | None = None  # None: the client table's columns, or else spending.
    segment_count: int | None = None  # None: the count that fits best.
