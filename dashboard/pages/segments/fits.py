"""Who fits their segment least, and who has moved."""

from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.controls import filter_select, segment_tag
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import disclosure
from dashboard.components.peers import difference_from_peers
from dashboard.components.states import Query
from dashboard.components.tables import Page, pager, table
from dashboard.context import Scope, view_of
from dashboard.links import client_link, whole_number
from pipeline.core import formats
from pipeline.segments.describe import CLOSE
from pipeline.views.run_view import RunView
from pipeline.views.segments import count_movers, feature_values, movers, worst_fits

ON_A_BOUNDARY = "No one figure: they lie between two segments"


def fit_lists(view: RunView, query: Query) -> list[Component | None]:
    fits = disclosure(
        "Clients who are least like their segment",
        html.Div(
            filter_select("members-segment", "Segment", view.segment_names, query.get("segment")),
            className="toolbar",
        ),
        html.Div(id="members", className="card"),
        is_open="segment" in query,
    )
    moved = count_movers(view)
    moves = disclosure(
        f"{formats.count(moved, 'client')} changed segment since the previous analysis",
        html.Div(id="movers", className="card"),
        dcc.Store(id="movers-page", data=1),
    )
    return [fits if len(view.segment_names) > 1 else None, moves if moved else None]


@callback(May.READ, Output("members", "children"), Input("members-segment", "value"), State("scope", "data"))
def list_fits(segment: str | None, scope: Scope) -> Component:
    view = view_of(scope)
    keep_in_link(segment=segment)
    found = worst_fits(view, whole_number(segment))
    values = feature_values(view, [row["client"] for row in found])
    rows = [
        [
            dcc.Link(row["label"], href=client_link(view, row["client"])),
            segment_tag(view, row["segment"]),
            difference_from_peers(view, row["segment"], values.loc[row["client"]].to_dict()).replace(
                CLOSE, ON_A_BOUNDARY
            ),
            segment_tag(view, row["runner_up"]),
        ]
        for row in found
    ]
    return table(["Client", "Segment", "What stands out", "Also like"], rows, "Least like their segment")


@callback(May.READ, Output("movers", "children"), Input("movers-page", "data"), State("scope", "data"))
def list_movers(number: int, scope: Scope) -> list:
    view = view_of(scope)
    page = Page(number, count_movers(view), size=10)
    rows = [
        [
            dcc.Link(row["label"], href=client_link(view, row["client"])),
            *(segment_tag(view, row[side]) for side in ("previous", "segment")),
        ]
        for row in movers(view, page.size, page.offset)
    ]
    return [table(["Client", "From", "To"], rows, "Clients who moved"), pager("movers-page", page)]
