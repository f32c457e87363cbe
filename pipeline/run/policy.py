"""The settings that shape results. A book keeps every version, and a run names the one that it used."""

from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from pipeline.concerns.model import ConcernLimits
from pipeline.core.activity import AssetClass
from pipeline.patterns.score import PAPER_THRESHOLD, Ranks, calibrate_threshold


class Policy(BaseModel, frozen=True):
    ranks: Ranks = Ranks()
    # None until a run has enough heatmaps to set it. It is then kept, so that one client's flag does not
    # move because another client was uploaded.
    threshold: float | None = Field(
        None, ge=0, lt=1, title="Threshold", description="Leave it blank to set it from the book's scores."
    )
    threshold_model: str | None = None  # The network whose scores the threshold was set on.
    spread_minimum: int = Field(
        20,
        ge=2,
        le=1000,
        title="Payments a day",
        description="How many before their variation counts.",
    )
    model: str | None = None  # An adopted network. None: the one that ships.
    asset_classes: dict[str, AssetClass] = {}  # By instrument, where a person has corrected one.
    concerns: ConcernLimits = ConcernLimits()
    worse_by: float = Field(
        0.25,
        ge=0.01,
        le=10,
        title="Materially worse",
        description="The rise in a reviewed concern's weekly rate, as a share, that makes it worse or reopens it.",
    )
    segment_features: tuple[str, ...] | None = None  # None: the client table's columns, or else spending.
    segment_count: int | None = None  # None: the count that fits best.
    segment_by_silhouette: bool = False  # The tightest split, even where the book is one crowd.

    @property
    def threshold_in_force(self) -> float:
        return PAPER_THRESHOLD if self.threshold is None else self.threshold

    def revised(self, changes: dict[str, Any]) -> "Policy":
        """New ranks or a new model put scores on a new scale, so the old threshold goes unless one is given."""
        new = Policy.model_validate(self.model_dump() | changes)
        if "threshold" in changes:
            return new.model_copy(update={"threshold_model": changes.get("threshold_model")})
        is_rescaled = (new.ranks, new.model) != (self.ranks, self.model)
        return new.model_copy(update={"threshold": None, "threshold_model": None}) if is_rescaled else new

    def calibrated(self, scores: np.ndarray, model: str) -> "Policy":
        """With a threshold set from these scores, unless it has one that suits this network."""
        if self.threshold is not None and self.threshold_model in (None, model):
            return self
        threshold = calibrate_threshold(scores)
        return self.model_copy(
            update={"threshold": threshold, "threshold_model": None if threshold is None else model}
        )
