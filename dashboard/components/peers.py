"""A client beside their segment, as the Segments and Client pages both show it."""

from collections.abc import Mapping

from dash.development.base_component import Component

from dashboard.components.tables import Column, table
from pipeline.core import formats
from pipeline.segments.describe import feature_value, how_client_differs
from pipeline.segments.model import Segment
from pipeline.views.run_view import RunView


def difference_from_peers(
    view: RunView, segment: int, values: Mapping[str, float], always: bool = False
) -> str:
    symbol = formats.symbol(view.book.currency)
    return how_client_differs(
        values, _segment(view, segment), view.summary.segments.features, symbol, always=always
    )


def beside_peers(
    view: RunView, segment: int, values: Mapping[str, float], limit: int | None = None
) -> Component:
    profile = _segment(view, segment).profile
    # What sets the segment apart comes first.
    features = sorted(
        (feature for feature in view.summary.segments.features if feature.name in profile),
        key=lambda feature: -abs(profile[feature.name].difference),
    )
    rows = [
        [
            feature.label,
            feature_value(values[feature.name], feature, view.book.currency),
            feature_value(profile[feature.name].quartiles.median, feature, view.book.currency),
        ]
        for feature in features[:limit]
    ]
    return table(["Figure", Column("Client", True), Column("Typical of segment", True)], rows, "Features")


def _segment(view: RunView, segment: int) -> Segment:
    return next(each for each in view.summary.segments.segments if each.id == segment)
