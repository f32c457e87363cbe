"""Words for one client's place in their segment."""

import math
from collections.abc import Mapping

from pipeline.core import formats
from pipeline.segments.model import Feature, Quartiles, Segment
from pipeline.segments.vocabulary import holds_years

# Each band's lowest silhouette.
FIT_BANDS = {"Typical": 0.5, "Good fit": 0.25, "Loose fit": 0.0}
POOR_FIT = "Nearer another segment"
CLOSE = "Much like the rest of the segment"
UNUSUAL = 1.0  # Spreads from the segment's median.


def fit_in_words(silhouette: float) -> str:
    return next((words for words, lowest in FIT_BANDS.items() if silhouette >= lowest), POOR_FIT)


def how_client_differs(
    values: Mapping[str, float | None],
    segment: Segment,
    features: list[Feature],
    symbol: str = "",
    always: bool = False,
) -> str:
    """One sentence on the feature where the client is farthest from their segment's median.

    `symbol` goes before amounts of money. `always` names the largest difference even when it is modest.
    """
    known = [
        (feature, value, segment.profile[feature.name].quartiles)
        for feature in features
        if (value := values.get(feature.name)) is not None
        and math.isfinite(value)
        and feature.name in segment.profile
    ]
    if not known:
        return "No values to compare with the segment"
    # A value in the segment's middle half is named last, and one that reads the same as the median never.
    differing = [
        (not peers.lower <= value <= peers.upper, _spreads_away(feature, value, peers), feature, value, peers)
        for feature, value, peers in known
        if _number(value, feature, symbol) != _number(peers.median, feature, symbol)
    ]
    if not differing:
        return CLOSE
    outside, spreads, feature, value, peers = max(differing, key=lambda each: each[:2])
    if not always and not (outside and spreads >= UNUSUAL):
        return CLOSE
    ratio = value / peers.median if peers.median > 0 and not feature.share else 0
    if 2 <= ratio < 1000:
        times = formats.digits(round(ratio, 1 if ratio < 3 else None), "g")
        return f"{feature.label}: {times} times what is typical of the segment"
    own, median = _number(value, feature, symbol), _number(peers.median, feature, symbol)
    return f"{feature.label}: {own}, where {median} is typical of the segment"


def _spreads_away(feature: Feature, value: float, peers: Quartiles) -> float:
    book = feature.quartiles
    numbers = [value, peers.lower, peers.median, peers.upper, book.lower, book.upper]
    if feature.logged:
        unit = min((abs(number) for number in numbers[1:] if number), default=1) / 2
        numbers = [math.asinh(number / unit) for number in numbers]
    own, lower, median, upper, book_lower, book_upper = numbers
    # Where a segment's values are nearly all one number, the book's spread stands in for its own.
    spread = max(upper - lower, (book_upper - book_lower) / 4) or abs(median) / 4 or 1
    return abs(own - median) / spread


def _is_year(feature: Feature) -> bool:
    return holds_years(feature.name, feature.quartiles.lower, feature.quartiles.upper)


def _number(value: float, feature: Feature, symbol: str) -> str:
    if feature.share:
        return f"{value:.0%}"
    if _is_year(feature):
        return f"{value:.0f}"
    digits = formats.digits(abs(value), ",.0f" if abs(value) >= 100 else ".3g")
    return f"{'−' if value < 0 else ''}{symbol if feature.money else ''}{digits}"


def feature_value(value: float | None, feature: Feature, currency: str | None, compact: bool = False) -> str:
    if value is None or value != value:
        return "Blank"
    if feature.share:
        return formats.percent(value)
    if _is_year(feature):
        return f"{value:.0f}"
    return (
        (formats.compact_money if compact else formats.money)(value, currency)
        if feature.money
        else formats.number(value)
    )
