"""A row for each segment: its money and who needs a call. It opens to its yearly flows, links and name."""

import dash_mantine_components as dmc
import pandas as pd
from dash import ALL, State, dcc, html
from dash.development.base_component import Component

from clientlens.figures.theme import segment_colours
from dashboard.access.permissions import May, may
from dashboard.components.actions import action, attributes, on_action
from dashboard.components.controls import segment_tag
from dashboard.components.effects import redraw
from dashboard.components.layout import disclosure, facts
from dashboard.context import Scope, view_of
from dashboard.links import export_link, run_link
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.services.casework.segments import MAX_NAME_LENGTH, rename_segment
from pipeline.views.run_view import RunView

MOST_OPEN = 2  # So few rows have room to start open.
FIGURES = {
    "median_assets": "Typical client’s assets",
    "cash": "Cash",
    "income": "Income a year",
    "spending": "Spending a year",
    "invested": "Net invested a year",
    "deposits": "Deposits a year",
    "withdrawals": "Withdrawals a year",
}


def segment_cards(view: RunView, totals: pd.DataFrame) -> Component:
    totals = totals.reindex(view.segment_names)
    held = totals.assets.clip(lower=0) if totals.assets.notna().any() else totals.members
    totals["share"] = held / held.max()
    return html.Ul(
        [_row(view, segment, totals.loc[segment].dropna()) for segment in view.segment_names],
        className="card segment-list",
        **attributes(aria_label="Segments"),
    )


def _row(view: RunView, segment: int, own: pd.Series) -> Component:
    def money(name: str) -> str:
        return formats.compact_money(own[name], view.book.currency)

    people: list[str | Component] = [formats.count(int(own.get("members", 0)), "client")]
    if calls := int(own.get("calls", 0)):
        people += [" · ", html.Strong(f"{formats.digits(calls)} need{'s' * (calls == 1)} a call")]
    bar = {"--share": f"{own.get('share', 0):.1%}", "--colour": segment_colours(view.segment_names)[segment]}
    summary = [
        html.H2(segment_tag(view, segment)),
        html.Span([money("assets"), html.Span(" of assets", className="visually-hidden")], className="held")
        if "assets" in own
        else None,
        html.Span(people, className="people"),
        html.Span(className="weight", style=bar),
    ]
    figures = {title: money(name) for name, title in FIGURES.items() if name in own}
    export = export_link(view, "segments.xlsx", segment=segment)
    links = [
        dcc.Link("Risk table", href=run_link(view, "/risk", segment=segment))
        if view.summary.spending
        else None,
        html.A("Export", href=export, download=""),
    ]
    return html.Li(
        disclosure(
            summary,
            facts(figures) if figures else None,
            html.Div(links, className="links"),
            _rename_form(segment, view.segment_names[segment]) if may(May.ADMINISTER) else None,
            is_open=len(view.segment_names) <= MOST_OPEN,
        )
    )


def _rename_form(segment: int, name: str) -> Component:
    field = dmc.TextInput(
        id={"segment-name": segment},
        value=name,
        size="xs",
        inputProps={"maxLength": MAX_NAME_LENGTH},
        **attributes(aria_label="Name"),
    )
    return html.Div(
        [field, action("Rename", "segment-rename", segment, "button small")], className="inline-form"
    )


@on_action(
    May.ADMINISTER,
    "segment-rename",
    State({"segment-name": ALL}, "value"),
    State({"segment-name": ALL}, "id"),
    State("scope", "data"),
)
def rename(segment: int, names: list[str], ids: list[dict], scope: Scope) -> None:
    view = view_of(scope)
    name = " ".join(names[ids.index({"segment-name": segment})].split())
    if name.casefold() in (
        taken.casefold() for other, taken in view.segment_names.items() if other != segment
    ):
        raise InputError(f"Another segment is already called “{name}”. Choose a different name.")
    rename_segment(view.store, view.book.id, segment, name, view.viewer.name)
    redraw()
