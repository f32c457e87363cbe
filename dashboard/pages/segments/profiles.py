"""Each segment's profile against the whole book."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.controls import segment_tag
from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from pipeline.core import formats
from pipeline.segments.describe import feature_value
from pipeline.segments.model import Feature, Profile, Quartiles
from pipeline.views.run_view import RunView

MARKED_DIFFERENCE = 0.5  # In the book's deviations.


def profile_card(view: RunView) -> Component | None:
    summary, currency = view.summary.segments, view.book.currency
    if len(summary.segments) < 2:
        return None
    columns = [Column(segment_tag(view, segment), numeric=True) for segment in view.segment_names]
    rows = [
        [
            feature.label,
            *(
                _profile_cell(segment.profile.get(feature.name), feature, currency)
                for segment in summary.segments
            ),
            _quartiles(feature.quartiles, feature, currency),
        ]
        for feature in summary.features
    ]
    return card(
        "What sets each segment apart",
        table(["Typical client", *columns, Column("Whole book", numeric=True)], rows, "Segment profiles"),
        subtitle="▲ and ▼ mark what is well above or below the whole book.",
        kind="profiles",
    )


def _profile_cell(profile: Profile | None, feature: Feature, currency: str | None) -> Component | str:
    if profile is None:
        return formats.BLANK
    typical = _quartiles(profile.quartiles, feature, currency)
    agrees = (profile.quartiles.median - feature.quartiles.median) * profile.difference > 0
    if abs(profile.difference) < MARKED_DIFFERENCE or not agrees:
        return typical
    return html.Strong(["▲ " if profile.difference > 0 else "▼ ", typical])


def _quartiles(quartiles: Quartiles, feature: Feature, currency: str | None) -> Component:
    lower, median, upper = (
        feature_value(value, feature, currency, compact=True)
        for value in (quartiles.lower, quartiles.median, quartiles.upper)
    )
    return html.Span(median, title=f"Half lie between {lower} and {upper}")
