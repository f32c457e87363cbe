"""Spending and trading each have a threshold: how their scores lie about it, and whether it still suits the book."""

import pandas as pd
from dash import State, dcc
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.graph import graph
from dashboard.components.layout import card, note
from dashboard.context import Scope, view_of
from dashboard.figures.distribution import distribution_figure
from dashboard.links import run_link
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.patterns.score import HEATMAPS_TO_CALIBRATE, PAPER_THRESHOLD
from pipeline.run.policy import THRESHOLDS
from pipeline.services.admin.policy import change_policy
from pipeline.views.risk import RiskFilter, RiskTable, sources, thresholds_in_use
from pipeline.views.run_view import RunView

_SCOPES = {
    "threshold": "One heatmap for each client and category that the filters match",
    "trading_threshold": "One heatmap for each client who traded, and matches the filters",
}


def distribution_cards(view: RunView, bins: pd.DataFrame) -> list[Component]:
    cards = []
    for name, words in thresholds_in_use(view).items():
        own, calibration = _bins_of(bins, name), view.spending.calibrations[name]
        if len(own):
            figure = distribution_figure(own, calibration.threshold, calibration.provisional)
            above = own.heatmaps[own.above_threshold].sum()
            title = f"{formats.digits(above)} of {formats.digits(own.heatmaps.sum())} above the {words}"
            cards.append(card(title, graph(f"risk-chart-{name}", "scores", figure), subtitle=_SCOPES[name]))
    return cards


def _scored(view: RunView) -> dict[str, str]:
    has = sources(view)
    return thresholds_in_use(view) if has.spending or has.activity else {}


def threshold_notes(view: RunView, chosen: RiskFilter) -> list[Component | None]:
    own = view.spending.calibrations
    return [
        _note(view, chosen, name, words) for name, words in _scored(view).items() if not own[name].provisional
    ]


def provisional_note(view: RunView) -> Component | None:
    own = view.spending.calibrations
    provisional = {words: own[name] for name, words in _scored(view).items() if own[name].provisional}
    if not provisional:
        return None
    verb = "is" if len(provisional) == 1 else "are"
    counts = [formats.digits(each.heatmaps) for each in provisional.values()]
    return note(
        f"The {formats.listing(list(provisional))} {verb} provisional: the published study’s {PAPER_THRESHOLD} stands "
        f"in. The book sets its own from {HEATMAPS_TO_CALIBRATE} scored heatmaps, and it has {formats.listing(counts)}."
    )


def _note(view: RunView, chosen: RiskFilter, name: str, words: str) -> Component | None:
    own = view.spending.calibrations[name]
    is_typed = getattr(view.summary.policy, f"{name}_model") is None
    if own.threshold_has_drifted and view.is_latest and may(May.ADMINISTER):
        how = f"An admin set the {words}" if is_typed else f"The book has changed since its {words} was set"
        return note(
            f"{how} at {formats.score(own.threshold)}. Today’s scores would set it at "
            f"{formats.score(own.fresh_threshold)}. ",
            action(
                "Recalibrate",
                "risk-recalibrate",
                name,
                "link",
                f"Set a new {words}? Some statuses will change.",
            ),
        )
    if view.viewer.manager is None and not chosen.is_narrowed:
        bins = _bins_of(RiskTable(view, chosen).distribution, name)
        if len(bins) and not bins.above_threshold.any():
            return note(
                f"The {words} that an admin set is above every score. "
                if is_typed
                else f"So many clients here have strong routines that the published rule puts the {words} above "
                "every score. ",
                dcc.Link("An admin can set it lower", href=run_link(view, "/model", tab="policy")),
            )
    return None


def _bins_of(bins: pd.DataFrame, name: str) -> pd.DataFrame:
    return bins[bins.is_trading == (name == "trading_threshold")]


@on_action(May.ADMINISTER, "risk-recalibrate", State("scope", "data"))
def recalibrate(name: str, scope: Scope) -> None:
    if name not in THRESHOLDS:
        raise InputError("There is no such threshold. Reload the page.")
    view = view_of(scope)
    change_policy(view.store, view.book.id, {name: None}, "Recalibrated", view.viewer.name)
    start_analysis(view.book.id)
