"""What a segmentation says about a book. It holds no client id, and survives a trip through JSON."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

Level = Literal["none", "low", "middle", "high", "highest"]
SHADING = "These segments shade into each other: two similar clients can fall either side of a boundary."


class Quartiles(BaseModel):
    """In the feature's original units, over the values that are not blank."""

    lower: float
    median: float
    upper: float


class Feature(BaseModel):
    name: str  # The column's header.
    label: str
    money: bool
    share: bool = False  # A fraction of 1, best shown as a percentage.
    logged: bool
    missing: int
    quartiles: Quartiles


class Profile(BaseModel):
    """One segment on one feature."""

    quartiles: Quartiles
    clients: int  # Those with a value.
    difference: float  # The segment's mean less the book's, in the book's deviations, after any log.


class Segment(BaseModel):
    id: int  # From 0. It stays with the group across runs and is never given to another.
    name: str
    size: int
    silhouette: float  # The mean over its clients.
    centre_x: float
    centre_y: float
    profile: dict[str, Profile]  # By feature name. A feature blank for the whole segment is absent.
    traits: dict[str, Level] = {}  # What the name claims, by feature name.


class SweepPoint(BaseModel):
    """The best mixture found for one count of segments."""

    count: int
    covariance: str
    silhouette: float
    bic: float  # Lower is better.
    stability: float  # Mean adjusted Rand index against fits to resampled clients.
    eligible: bool


class Ring(BaseModel):
    """A circle round every centre of the Fit view. The label names the band just inside it."""

    label: str
    silhouette: float
    radius: float


class Scale(BaseModel):
    """Takes a feature from its original units to deviations from the book's mean."""

    log_unit: float | None  # Values far above this are logged; those near zero stay linear.
    floor: float
    ceiling: float
    mean: float
    deviation: float


class Mixture(BaseModel):
    """A fitted Gaussian mixture over scaled features, one entry a segment."""

    covariance: str
    weights: list[float]
    means: list[list[float]]
    covariances: list[list[list[float]]]  # Written out in full, whatever their type.


class Boundaries(BaseModel):
    """All that is needed to put any client in one of this run's segments."""

    scales: dict[str, Scale]
    mixture: Mixture
    requested: bool  # The user set the count.
    sliced: bool = False  # Cut from one crowd, not chosen by silhouette.
    by_silhouette: bool = False  # The user asked for that choice, even in one crowd.
    footprint: list[float] = []  # How the book lay across the segments when they were last searched for.


@dataclass(frozen=True)
class ChosenSegments:
    reason: str
    sweep: list[SweepPoint] = field(default_factory=list)
    boundaries: Boundaries | None = None  # None for one group.
    clear: bool = False
    structureless: float | None = None


class SegmentSummary(BaseModel):
    features: list[Feature]
    left_out: dict[str, str]  # Column: why it is not a feature.
    segments: list[Segment]  # Clockwise round the circle.
    sweep: list[SweepPoint]
    reason: str
    unmet: str | None = None  # Why the settings that were chosen had to be set aside.
    clear_segments: bool
    silhouette: float
    structureless_silhouette: float | None  # None when the book is one group.
    unplaced: int  # Clients with too many blanks. They have no row in the table of clients.
    rings: list[Ring]  # Innermost first; the last bounds every dot. Empty when the book is one group.
    next_id: int  # The lowest id that no run has used.
    boundaries: Boundaries | None = None  # None when the book is one group.
