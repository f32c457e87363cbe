"""Segments: the circle plot, with what each segment is and who fits it."""

from dash import html

from dashboard.components.actions import action_store
from dashboard.components.controls import download_link
from dashboard.components.layout import heading, note
from dashboard.components.states import Query, empty_state, run_page
from dashboard.links import link
from dashboard.pages.segments.cards import segment_cards
from dashboard.pages.segments.fits import fit_cards
from dashboard.pages.segments.method import crowd_line, method_card
from dashboard.pages.segments.plot import plot_card, plot_controls
from dashboard.pages.segments.profiles import profile_card
from pipeline.core import formats
from pipeline.segments.vocabulary import mid_sentence
from pipeline.views.run_view import RunView
from pipeline.views.segments import segment_totals


@run_page
def layout(view: RunView, query: Query) -> object:
    summary = view.summary.segments
    if not summary.features:
        advice = "Segments need several clients, with figures that tell them apart."
        return [
            empty_state("No segments", advice, "Add files", link("/data", book=view.book.id)),
            method_card(view) if view.summary.feature_names else None,
        ]
    totals = segment_totals(view)
    clients = formats.count(int(totals.members.sum()), "client")
    labels = [mid_sentence(feature.label) for feature in summary.features]
    basis = formats.listing(labels) if len(labels) <= 7 else f"{len(labels)} features"
    unplaced = summary.unplaced if view.viewer.manager is None else 0
    side = html.Div([plot_controls(view, query), segment_cards(view, totals)], className="card beside-plot")
    return [
        heading(
            f"{clients} {'fall into' if summary.clear_segments else 'in'} "
            + formats.count(len(summary.segments), "segment"),
            [
                f"Grouped by {basis}.",
                f" Another {formats.digits(unplaced)} have too few figures to be placed."
                if unplaced
                else None,
                crowd_line(view),
            ],
            download_link("Export Excel", link("/export/segments.xlsx", book=view.book.id, run=view.run.id)),
        ),
        note(f"The chosen settings could not be met in this run. {summary.unmet}") if summary.unmet else None,
        html.Div([plot_card(), side], className="columns plot-and-list"),
        profile_card(view),
        fit_cards(view, query),
        method_card(view),
        action_store("segment-rename"),
        action_store("segment-tightest"),
    ]
