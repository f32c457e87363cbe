"""The circle plot, and what hovering, clicking, searching and lassoing on it do."""

import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, Output, State, clientside_callback, dcc, html, set_props
from dash.development.base_component import Component

from clientlens.figures.circle import NEEDS_A_CALL, RING_SHADES, plot_circle
from clientlens.figures.circle_layout import lay_out
from clientlens.figures.theme import NAVY, translucent
from dashboard.access.permissions import May, callback
from dashboard.components.actions import attributes
from dashboard.components.controls import download_link, search_box, segment_tag, segmented
from dashboard.components.effects import go_to, keep_in_link
from dashboard.components.graph import graph
from dashboard.components.layout import card
from dashboard.components.peers import beside_peers, difference_from_peers
from dashboard.components.states import Query, note_missing
from dashboard.context import Scope, open_client, view_of
from dashboard.links import client_link, export_link, run_link, whole_number
from pipeline.core import formats
from pipeline.segments.describe import fit_in_words
from pipeline.segments.model import Ring
from pipeline.services.casework.segments import save_selection
from pipeline.views.client import ClientView
from pipeline.views.run_view import RunView
from pipeline.views.segments import assets_columns, dots, matching_dots
from pipeline.views.worklist import clients_to_call

MOST_MARKED = 6
VIEWS = {"density": "Clouds", "fit": "Fit"}
READING = {
    "density": "Nearer a cloud’s centre is more typical.",
    "fit": "Dots lean to their next best.",
}
WIDE_BOX, PHONE_BOX = 780 + 500j, 420 + 455j


def plot_controls(view: RunView, query: Query) -> list[Component]:
    marked = ClientView.open(view, whole_number(query.get("client")) or 0)
    if "client" in query and not marked:
        note_missing("client")
    return [
        segmented("circle-view", "View", VIEWS, "fit" if query.get("view") == "fit" else "density"),
        search_box(
            "circle-search",
            view,
            query,
            marked.identity["client_id"] if marked else "",
            placeholder="Highlight a client",
            **attributes(aria_label="Highlight a client"),
        ),
    ]


def circle_plot(figure: dict | None = None, tools: tuple[str, ...] = ()) -> Component:
    """Hovering over a dot describes its client, and a click opens them."""
    tooltip = dcc.Tooltip(id="circle-tip", loading_text="", border_color="#C9D1D7")
    return html.Div(
        [graph("circle", "segments", figure, tools), tooltip, dcc.Store(id="circle-hovered")],
        className="with-tooltip",
    )


def plot_card(view: RunView, query: Query) -> Component:
    sized = dmc.Checkbox(
        id="circle-sized",
        label="Size by assets",
        checked=query.get("size") != "same",
        size="xs",
        display=None if assets_columns(view) else "none",
    )
    return card(
        None,
        circle_plot(tools=("lasso2d", "zoom2d", "resetScale2d")),
        html.Div(
            [
                html.Div([sized, html.Div(id="circle-reading", className="key")], className="circle-key"),
                html.Div(id="circle-picked", className="toolbar", role="status"),
            ],
            className="under-plot",
        ),
        dcc.Store(id="circle-on-phone"),
        dcc.Store(id="circle-lassoed"),
    )


@callback(
    May.READ,
    Output("circle", "figure"),
    Output("circle-reading", "children"),
    Input("circle-view", "value"),
    Input("circle-search", "value"),
    Input("circle-sized", "checked"),
    Input("circle-on-phone", "data"),
    State("scope", "data"),
)
def draw_circle(name: str, search: str, sized: bool, is_phone: bool, scope: Scope) -> tuple:
    view, fit = view_of(scope), name == "fit"
    keep_in_link(view="fit" if fit else None, search=search, client=None, size=None if sized else "same")
    set_props("circle-picked", {"children": None})  # A new drawing has nothing picked.
    marked = matching_dots(view, fit, search, MOST_MARKED + 1) if search.strip() else None
    advice = READING[name] + ("" if is_phone or fit else " Drag to pick clients.")
    if marked is not None and not 0 < len(marked) <= MOST_MARKED:
        advice = (
            f"The first {MOST_MARKED} matches are marked: type more of the name."
            if len(marked)
            else "No client on the plot has that name or id."
        )
    drawn, calls = dots(view, fit), clients_to_call(view)
    circle = lay_out(
        drawn if sized else drawn.drop(columns="assets"),
        view.summary.segments,
        view.segment_names,
        fit,
        box=PHONE_BOX if is_phone else WIDE_BOX,
    )
    figure = plot_circle(circle, calls, None if marked is None else marked[:MOST_MARKED])
    figure["layout"]["dragmode"] = False if is_phone else "lasso"  # On a phone, a drag must scroll the page.
    return figure, [*_key(bool(calls), circle.rings), html.P(advice)]


def _key(has_calls: bool, rings: list[Ring]) -> list[html.Span]:
    shades = (translucent(NAVY, sum(RING_SHADES[ring : len(rings)])) for ring in range(len(rings)))
    return [html.Span(NEEDS_A_CALL, className="needs-a-call")] * has_calls + [
        html.Span(ring.label, className="ring", style={"--colour": shade})
        for ring, shade in zip(rings, shades, strict=True)
    ]


clientside_callback(
    ClientsideFunction("clientlens", "isPhone"),
    Output("circle-on-phone", "data"),
    Input("circle-on-phone", "id"),
)
clientside_callback(
    ClientsideFunction("clientlens", "followPointer"),
    Output("circle-tip", "show"),
    Output("circle-tip", "bbox"),
    Output("circle-tip", "direction"),
    Output("circle-hovered", "data"),
    Input("circle", "hoverData"),
    prevent_initial_call=True,
)
clientside_callback(
    ClientsideFunction("clientlens", "lassoedKeys"),
    Output("circle-lassoed", "data"),
    Input("circle", "selectedData"),
    prevent_initial_call=True,
)


@callback(
    May.READ,
    Output("circle-tip", "children"),
    Input("circle-hovered", "data"),
    State("scope", "data"),
    prevent_initial_call=True,
)
def describe_hovered(key: int, scope: Scope) -> object:
    """Fetched on hover, so that a plot of 100,000 clients does not carry all their names and features."""
    client = open_client(scope, key, is_glance=True)
    if not client.place:
        return None
    view, segment = client.view, client.place["segment"]
    return html.Div(
        [
            html.H3(client.identity["label"]),
            html.P(
                [
                    segment_tag(view, segment),
                    f" · {fit_in_words(client.place['silhouette'])}",
                ]
            ),
            beside_peers(view, segment, client.features, limit=8),
            html.P(difference_from_peers(view, segment, client.features, always=True), className="muted"),
        ],
        className="tooltip",
    )


@callback(May.READ, Input("circle", "clickData"), State("scope", "data"), prevent_initial_call=True)
def open_clicked(click: dict | None, scope: Scope) -> None:
    if click and "customdata" in click["points"][0]:
        go_to(client_link(view_of(scope), int(click["points"][0]["customdata"])))


@callback(
    May.READ,
    Output("circle-picked", "children"),
    Input("circle-lassoed", "data"),
    State("scope", "data"),
    prevent_initial_call=True,
)
def offer_lassoed(keys: list[int], scope: Scope) -> object:
    if not keys:
        return None
    view = view_of(scope)
    selection = save_selection(view.store, view.book.id, [int(key) for key in keys], view.viewer.name)
    return [
        html.Strong(f"{formats.count(len(keys), 'client')} picked"),
        dcc.Link(
            "Open in the risk table",
            href=run_link(view, "/risk", selection=selection),
            className="button primary",
        )
        if view.summary.spending
        else None,
        *(
            download_link(f"Export {name}", export_link(view, f"segments.{extension}", selection=selection))
            for name, extension in (("CSV", "csv"), ("Excel", "xlsx"))
        ),
    ]
