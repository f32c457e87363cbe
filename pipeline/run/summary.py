"""A run's book-wide values. They name no client."""

from collections.abc import Mapping
from datetime import date

import numpy as np
from pydantic import BaseModel

from pipeline.concerns.feed import late_feed
from pipeline.concerns.model import Seasons
from pipeline.core.category_names import TRADING
from pipeline.core.locales import DEFAULT_LOCALE
from pipeline.core.window import Window
from pipeline.patterns.score import HEATMAPS_TO_CALIBRATE, PAPER_THRESHOLD, calibrate_threshold
from pipeline.run.method import Method
from pipeline.run.policy import THRESHOLDS, Policy
from pipeline.segments.model import SegmentSummary

SMALLEST_ANONYMOUS_GROUP = 5


class Calibration(BaseModel):
    """A threshold, and the scores that are read against it."""

    heatmaps: int = 0  # Those with a score.
    threshold: float = PAPER_THRESHOLD
    provisional: bool = True  # While the paper's threshold stands in.
    fresh_threshold: float | None = None  # What this run's own scores would set.

    @classmethod
    def of(cls, scores: np.ndarray, kept: float | None) -> "Calibration":
        return cls(
            heatmaps=len(scores),
            threshold=PAPER_THRESHOLD if kept is None else kept,
            provisional=kept is None,
            fresh_threshold=calibrate_threshold(scores),
        )

    @property
    def threshold_has_drifted(self) -> bool:
        # Chance moves the estimate further in a small book.
        tolerance = 0.05 if self.heatmaps >= 4 * HEATMAPS_TO_CALIBRATE else 0.1
        return self.fresh_threshold is not None and abs(self.fresh_threshold - self.threshold) > tolerance


class SpendingSummary(Calibration):
    """Its own threshold is that of spending."""

    as_of: date
    trading: Calibration = Calibration()
    holidays: list[date] = []  # The window's weekdays on which markets were closed.
    seasons: Seasons
    last_upload: int = 0
    prices: list[str] = []  # The ids of their uploads.
    watched: list[int] = []  # The ids of the watch list's entries.
    buckets: int = 0
    erasures: int = 0  # How many the book had had.
    currency: str | None = None  # That its sentences are in,
    locale: str = DEFAULT_LOCALE  # and how they are written.
    extracts_end: list[date] = []  # The latest few.
    is_missing_accounts: bool = False
    fault_in_rows: str | None = None

    @property
    def feed_fault(self) -> str | None:
        """What is wrong with the feed, today."""
        return self.fault_in_rows or late_feed(self.extracts_end, date.today())

    @property
    def window(self) -> Window:
        return Window(self.as_of)

    @property
    def calibrations(self) -> dict[str, Calibration]:
        """By their thresholds' names in the policy."""
        return dict(zip(THRESHOLDS, (self, self.trading), strict=True))

    def calibration_of(self, category: str | None) -> Calibration:
        return self.trading if category == TRADING else self


def merge_boilerplate(boilerplate: Mapping[int, Mapping[int, bool]]) -> dict[int, bool]:
    """The first upload to have a word decides what it means."""
    return {
        word: by_card
        for upload in sorted(boilerplate, reverse=True)
        for word, by_card in boilerplate[upload].items()
    }


class RunSummary(BaseModel):
    policy: Policy  # With the threshold filled in, if this run set it.
    model: str
    category_tables: str
    method: Method = Method()
    boilerplate: dict[int, dict[int, bool]] = {}  # What was learned from each upload.
    spending: SpendingSummary | None  # None for a book with no transactions.
    segments: SegmentSummary
    previous_segment_names: dict[int, str]
    table_features: list[str]  # What the segments could be built on.
    meanings: dict[str, list[str]] = {}  # The client tables' headers that have each role.
    spending_features: list[str]
    portfolio_features: list[str] = []

    @property
    def feature_names(self) -> list[str]:
        """In the order of the run's table of features."""
        return [*self.table_features, *self.spending_features, *self.portfolio_features]

    def features_for(self, role: str) -> list[str]:
        return [name for name in self.meanings.get(role, []) if name in self.table_features]

    def without_small_groups(self, sizes: Mapping[int, int]) -> "RunSummary":
        """Without figures from so few clients that they are one client's own. `sizes` can have shrunk by erasure."""
        summary = self.model_copy(deep=True)
        segments, total = summary.segments, sum(sizes.values())
        for segment in segments.segments:
            size = sizes.get(segment.id, 0)
            fewest = SMALLEST_ANONYMOUS_GROUP + segment.size - size
            kept = {name: own for name, own in segment.profile.items() if own.clients >= fewest}
            if kept != segment.profile:
                segment.profile, segments.boundaries = kept, None
            if size < SMALLEST_ANONYMOUS_GROUP and any(map(str.isdigit, segment.name)):
                segment.name = f"Segment {segment.id + 1}"
        segments.features = [
            each for each in segments.features if total - each.missing >= SMALLEST_ANONYMOUS_GROUP
        ]
        return summary
