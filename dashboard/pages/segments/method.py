"""How the segments were chosen, and the form that chooses them differently."""

import dash_mantine_components as dmc
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.controls import segment_tag, select
from dashboard.components.graph import graph
from dashboard.components.layout import disclosure
from dashboard.components.tables import Column, table
from dashboard.context import Scope, view_of
from dashboard.figures.sweep import sweep_figure
from dashboard.links import whole_number
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.segments.vocabulary import mid_sentence, term_for
from pipeline.services.admin.policy import change_policy
from pipeline.views.run_view import RunView

MOST_SEGMENTS = 8
BEST = "best"
STEPS = [
    "Each figure is put on one scale, after taking logs of any that is heavily skewed.",
    "A client’s silhouette is (b − a) ÷ max(a, b), where a is their mean distance from the others in their segment, "
    "and b from those in the next nearest. It runs from −1 to 1, and higher is a better fit.",
    "The segments’ centres are evenly spaced on a circle. Each cloud is a normal scatter, with a spread of 1 − the "
    "segment’s mean silhouette, and its best-fitting clients take the places nearest its centre.",
    "So only a dot’s distance from its own centre means anything. In the Fit view that distance is in proportion to "
    "1 − the client’s own silhouette.",
]


def method(view: RunView) -> Component:
    summary = view.summary.segments
    notes = [
        f"{term_for(name).label} is not used. {reason.rstrip('.')}."
        for name, reason in summary.left_out.items()
    ]
    if blanks := [
        f"{mid_sentence(each.label)} ({formats.digits(each.missing)})"
        for each in summary.features
        if each.missing
    ]:
        notes.append(
            f"Some clients have a blank for {formats.listing(blanks)}. They are placed on their other figures."
        )
    silhouettes = [
        [segment_tag(view, each.id), formats.digits(each.silhouette, ".2f")] for each in summary.segments
    ]
    sweep = [
        graph("sweep", "segment counts", sweep_figure(summary)) if summary.sweep else None,
        html.P(
            "The large dot is the number chosen. A hollow dot was ruled out, for a segment under 2% of the clients.",
            className="small muted",
        ),
    ]
    return disclosure(
        "Method",
        html.Div(
            [
                html.P(summary.reason),
                html.Ul([html.Li(line) for line in notes]) if notes else None,
                html.Ol([html.Li(step) for step in STEPS]),
                table(["Segment", Column("Mean silhouette", True)], silhouettes, "Silhouettes")
                if len(silhouettes) > 1
                else None,
                *(sweep if summary.sweep else []),
            ],
            className="card segment-method",
        ),
    )


def settings_form(view: RunView) -> Component | None:
    if not (view.is_latest and may(May.ADMINISTER)):
        return None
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
    is_crowd = not summary.segments.clear_segments and len(summary.segments.segments) > 1
    offer = "Use balanced segments" if policy.segment_by_silhouette else "Use the tightest split"
    form = html.Div(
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
            action(offer, "segment-tightest", not policy.segment_by_silhouette) if is_crowd else None,
        ],
        className="card filters",
    )
    return disclosure(
        "Group clients another way",
        form,
        action_store("segment-find-pressed"),
        action_store("segment-tightest"),
        is_open=not summary.segments.features,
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
