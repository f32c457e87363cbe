"""The settings that shape results. A book keeps every version, and a run names the one that it used."""

from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from pipeline.concerns.limits import ConcernLimits, PortfolioLimits
from pipeline.core.activity import AssetClass
from pipeline.patterns.score import PAPER_THRESHOLD, Ranks, calibrate_threshold

# Each is kept with the network whose scores it was set on, under its name and "_model".
THRESHOLDS = ("threshold", "trading_threshold")


class Policy(BaseModel, frozen=True):
    ranks: Ranks = Ranks()
    # None until a run has enough heatmaps to set it. It is then kept, so that one client's flag does not
    # move because another client was uploaded.
    threshold: float | None = Field(
        None, ge=0, lt=1, title="Threshold", description="Leave it blank to set it from the book's scores."
    )
    threshold_model: str | None = None
    trading_threshold: float | None = Field(
        None,
        ge=0,
        lt=1,
        title="Trading threshold",
        description="Leave it blank to set it from the book's trading scores.",
    )
    trading_threshold_model: str | None = None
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
    portfolios: PortfolioLimits = PortfolioLimits()
    worse_by: float = Field(
        0.25,
        ge=0.01,
        le=10,
        title="Materially worse",
        description="The rise in a known concern's weekly rate, as a share, that marks it worse or reopens it.",
    )
    segment_features: tuple[str, ...] | None = None  # None: the client table's columns, or else spending.
    segment_count: int | None = None  # None: the count that fits best.
    segment_by_silhouette: bool = False  # The tightest split, even where the book is one crowd.

    @property
    def threshold_in_force(self) -> float:
        return PAPER_THRESHOLD if self.threshold is None else self.threshold

    @property
    def trading_threshold_in_force(self) -> float:
        return PAPER_THRESHOLD if self.trading_threshold is None else self.trading_threshold

    def revised(self, changes: dict[str, Any]) -> "Policy":
        """New ranks or a new model put scores on a new scale, so an old threshold goes unless one is given."""
        new = Policy.model_validate(self.model_dump() | changes)
        is_rescaled = (new.ranks, new.model) != (self.ranks, self.model)
        for name in THRESHOLDS:
            if name in changes:
                new = new._with(name, getattr(new, name), changes.get(f"{name}_model"))
            elif is_rescaled:
                new = new._with(name, None, None)
        return new

    def calibrated(self, scores: np.ndarray, model: str, name: str = "threshold") -> "Policy":
        """With one of its THRESHOLDS set from these scores, unless it has one that suits this network."""
        if getattr(self, name) is not None and getattr(self, f"{name}_model") in (None, model):
            return self
        threshold = calibrate_threshold(scores)
        return self._with(name, threshold, None if threshold is None else model)

    def _with(self, name: str, threshold: float | None, model: str | None) -> "Policy":
        return self.model_copy(update={name: threshold, f"{name}_model": model})
