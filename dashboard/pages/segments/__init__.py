"""Segments: the circle plot, with what each segment is and who fits it."""

import pandas as pd
from dash import html

from dashboard.components.actions import action_store
from dashboard.components.controls import download_link
from dashboard.components.layout import heading, note
from dashboard.components.states import Query, empty_state, run_page
from dashboard.links import export_link, link
from dashboard.pages.segments.cards import segment_cards
from dashboard.pages.segments.fits import fit_lists
from dashboard.pages.segments.method import method, settings_form
from dashboard.pages.segments.plot import plot_card, plot_controls
from dashboard.pages.segments.profiles import profile_card
from pipeline.core import formats
from pipeline.segments.vocabulary import mid_sentence
from pipeline.views.run_view import RunView
from pipeline.views.segments import segment_totals
from pipeline.views.worklist import clients_to_call

# In letters. A heading that wraps would push the circle off the screen.
LONGEST_IN_TITLE, LONGEST_BASIS = 26, 64


@run_page
def layout(view: RunView, query: Query) -> object:
    summary = view.summary.segments
    if not summary.features:
        advice = "Segments need several clients, with figures that tell them apart."
        return [
            empty_state("No segments", advice, "Add files", link("/data", book=view.book.id)),
            *([settings_form(view), method(view)] if view.summary.feature_names else []),
        ]
    totals = segment_totals(view, clients_to_call(view))
    export = download_link("Export Excel", export_link(view, "segments.xlsx"))
    return [
        heading(_finding(view, totals), _scope(view, totals), *plot_controls(view, query), export),
        note(f"The chosen settings could not be met in this run. {summary.unmet}") if summary.unmet else None,
        html.Div([plot_card(view, query), segment_cards(view, totals)], className="columns plot-and-list"),
        profile_card(view),
        *fit_lists(view, query),
        settings_form(view),
        method(view),
        action_store("segment-rename"),
    ]


def _finding(view: RunView, totals: pd.DataFrame) -> str:
    if len(totals) < 2 or (totals.assets < 0).any() or not totals.assets.sum():
        return (
            f"{formats.count(int(totals.members.sum()), 'client')} in {formats.count(len(totals), 'segment')}"
        )
    shares = totals[["members", "assets"]] / totals[["members", "assets"]].sum()
    largest = int(shares.assets.idxmax())
    members, assets = map(formats.percent, shares.loc[largest])
    name = view.segment_names[largest]
    if len(name) > LONGEST_IN_TITLE:
        return f"{members} of clients hold {assets} of assets"
    return f"{name}: {members} of clients, {assets} of assets"


def _scope(view: RunView, totals: pd.DataFrame) -> str:
    summary = view.summary.segments
    labels = [mid_sentence(feature.label) for feature in summary.features]
    basis = (
        formats.listing(labels)
        if len("".join(labels)) <= LONGEST_BASIS
        else formats.count(len(labels), "figure")
    )
    words = [f"{formats.count(int(totals.members.sum()), 'client')}, by {basis}."]
    if len(summary.segments) == 1:
        words.append(summary.reason)
    elif not summary.clear_segments:
        words.append("Segments shade into each other.")
    if summary.unplaced and view.viewer.manager is None:
        words.append(f"Another {formats.digits(summary.unplaced)} have too few figures to be placed.")
    return " ".join(words)
