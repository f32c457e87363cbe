"""How the segments were chosen, and the form that chooses them differently."""

import dash_mantine_components as dmc
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.controls import select
from dashboard.components.graph import graph
from dashboard.components.layout import card, disclosure
from dashboard.context import Scope, view_of
from dashboard.figures.sweep import sweep_figure
from dashboard.links import whole_number
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.segments.model import SHADING
from pipeline.segments.vocabulary import term_for
from pipeline.services.admin.policy import change_policy
from pipeline.views.run_view import RunView

MOST_SEGMENTS = 8
BEST = "best"


def crowd_line(view: RunView) -> Component | None:
    """Where no groups stand apart, says so, and offers the other way to cut the book."""
    summary, is_tightest = view.summary.segments, view.summary.policy.segment_by_silhouette
    if summary.clear_segments:
        return None
    if len(summary.segments) == 1:
        return html.Span(summary.reason, className="crowd")
    offer = "Use balanced segments" if is_tightest else "Use the tightest split"
    switch = action(offer, "segment-tightest", not is_tightest, "link")
    return html.Span(
        [SHADING, " ", switch if view.is_latest and may(May.ADMINISTER) else None], className="crowd"
    )


def method_card(view: RunView) -> Component:
    summary = view.summary.segments
    notes = [
        f"{term_for(name).label} is not used. {reason.rstrip('.')}."
        for name, reason in summary.left_out.items()
    ]
    if any(feature.missing for feature in summary.features):
        notes.append("A blank is never read as zero: such a client is placed on the values that they have.")
    if summary.unplaced:
        notes.append(f"Too many blanks to be placed: {formats.count(summary.unplaced, 'client')}.")
    sweep = disclosure(
        "How each number of segments fared",
        graph("sweep", "segment counts", sweep_figure(summary)),
        html.P(
            "The large dot is the number chosen. A hollow dot was ruled out, for a segment under 2% of the clients.",
            className="small muted",
        ),
    )
    return card(
        "Why these segments",
        html.Ul([html.Li(line) for line in notes], className="small muted") if notes else None,
        sweep if summary.sweep else None,
        _form(view) if view.is_latest and may(May.ADMINISTER) else None,
        subtitle=summary.reason.removeprefix(SHADING),
    )


def _form(view: RunView) -> Component:
    summary, policy = view.summary, view.summary.policy
    groups = {
        "Portfolios": summary.portfolio_features,
        "Client table": summary.table_features,
        "Statements": summary.spending_features,
    }
    choices = [
        {"group": group, "items": [{"value": name, "label": term_for(name).label} for name in names]}
        for group, names in groups.items()
        if names
    ]
    counts = {BEST: "Whatever fits best"} | {str(count): str(count) for count in range(2, MOST_SEGMENTS + 1)}
    return html.Div(
        [
            dmc.MultiSelect(
                id="segment-features",
                label="Group clients by",
                data=choices,
                value=[feature.name for feature in summary.segments.features],
                searchable=True,
                hidePickedOptions=True,
            ),
            select("segment-count", "Number of segments", counts, policy.segment_count or BEST),
            action("Find segments", "segment-find-pressed", kind="button primary"),
            action_store("segment-find-pressed"),
        ],
        className="filters",
    )


@on_action(
    May.ADMINISTER,
    "segment-find-pressed",
    State("segment-features", "value"),
    State("segment-count", "value"),
    State("scope", "data"),
)
def find_segments(_: int, features: list[str], count: str, scope: Scope) -> None:
    if not features:
        raise InputError("Choose at least one feature to group clients by.")
    _choose(scope, segment_features=features, segment_count=whole_number(count))


@on_action(May.ADMINISTER, "segment-tightest", State("scope", "data"))
def choose_tightest(is_wanted: bool, scope: Scope) -> None:
    _choose(scope, segment_by_silhouette=bool(is_wanted), segment_count=None)


def _choose(scope: Scope, **changes: object) -> None:
    view = view_of(scope)
    change_policy(view.store, view.book.id, changes, "Segments chosen", view.viewer.name)
    start_analysis(view.book.id)
