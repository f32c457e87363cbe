"""The client's place in their segment."""

import pandas as pd
from dash import html
from dash.development.base_component import Component

from clientlens.figures.circle import plot_circle
from clientlens.figures.circle_layout import lay_out
from dashboard.components.graph import graph
from dashboard.components.layout import card
from dashboard.components.peers import beside_peers, difference_from_peers
from pipeline.segments.describe import FIT_BANDS, fit_in_words
from pipeline.segments.spending import GROUPS, LEDGER_FEATURES
from pipeline.views.client import ClientView
from pipeline.views.segments import dots

BACKDROP_DOTS = 1500
_FROM_STATEMENTS = {*GROUPS, *LEDGER_FEATURES, "typical_week", "payments_a_week"}


def peers_card(client: ClientView) -> Component | None:
    view, place = client.view, client.place
    if place is None or not view.summary.segments.features:
        return None
    names, segment = view.segment_names, place["segment"]
    comparison = beside_peers(view, segment, client.features)
    difference = difference_from_peers(
        view, segment, client.features, always=place["silhouette"] < FIT_BANDS["Good fit"]
    )
    if _rests_on_uneven_statements(client):
        difference += ". One account has fewer statements than another, so figures drawn from them may be low"
    if len(names) == 1:
        return card("Beside the other clients", comparison, subtitle=difference)

    marked = pd.DataFrame([place | {"label": ""}])
    circle = lay_out(dots(view, fit=False, limit=BACKDROP_DOTS), view.summary.segments, names, labelled=False)
    figure = plot_circle(circle, marked=marked)
    return card(
        f"{fit_in_words(place['silhouette'])} in “{names[segment]}”"
        if place["silhouette"] >= 0
        else f"A poor fit in “{names[segment]}”",
        html.Div([graph("client-circle", "segment", figure), comparison], className="columns side-and-main"),
        subtitle=f"{difference}. Next nearest segment: “{names[place['runner_up']]}”.",
    )


def _rests_on_uneven_statements(client: ClientView) -> bool:
    is_used = any(each.name in _FROM_STATEMENTS for each in client.view.summary.segments.features)
    return is_used and client.has_statements and len(set(map(len, client.account_days.values()))) > 1
