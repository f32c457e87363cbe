"""A card for each segment: its name, its money, and how many of its clients need attention."""

import dash_mantine_components as dmc
import pandas as pd
from dash import ALL, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, attributes, on_action
from dashboard.components.controls import segment_tag
from dashboard.components.effects import redraw
from dashboard.components.layout import disclosure, facts
from dashboard.context import Scope, view_of
from dashboard.links import link, run_link
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.services.casework.segments import MAX_NAME_LENGTH, rename_segment
from pipeline.views.run_view import RunView

MONEY = {"assets": "Assets", "median_assets": "Median", "cash": "Cash"}
FLOWS = {
    "income": "Income",
    "spending": "Spending",
    "invested": "Net invested",
    "deposits": "Deposits",
    "withdrawals": "Withdrawals",
}
ATTENTION = {"concern": "with a concern", "event": "to get in touch with"}


def segment_cards(view: RunView, totals: pd.DataFrame) -> Component:
    totals = totals.reindex(view.segment_names).dropna(axis="columns", how="all")
    return html.Ul(
        [_card(view, segment, totals.loc[segment].dropna()) for segment in view.segment_names],
        className="segment-list",
        **attributes(aria_label="Segments"),
    )


def _card(view: RunView, segment: int, own: pd.Series) -> Component:
    def figures(titles: dict[str, str]) -> list[tuple[str, str]]:
        return [
            (title, formats.compact_money(own[name], view.book.currency))
            for name, title in titles.items()
            if name in own
        ]

    held = " · ".join(f"{figure} {title.lower()}" for title, figure in figures(MONEY))
    flows = {f"{title} a year": figure for title, figure in figures(FLOWS)}
    people = [
        f"{formats.digits(own[name], ',.0f')} {words}" for name, words in ATTENTION.items() if own.get(name)
    ]
    export = link("/export/segments.xlsx", book=view.book.id, run=view.run.id, segment=segment)
    links = [
        dcc.Link("Risk table", href=run_link(view, "/risk", segment=segment))
        if view.summary.spending
        else None,
        html.A("Export", href=export, download=""),
        _rename_form(segment, view.segment_names[segment]) if may(May.ADMINISTER) else None,
    ]
    return html.Li(
        [
            html.H2(segment_tag(view, segment)),
            html.P(formats.count(int(own.get("members", 0)), "client"), className="muted"),
            html.P(held, className="held") if held else None,
            facts(flows) if flows else None,
            html.P(" · ".join(people), className="attention") if people else None,
            html.Div(links, className="links"),
        ]
    )


def _rename_form(segment: int, name: str) -> Component:
    field = dmc.TextInput(
        id={"segment-name": segment},
        value=name,
        size="xs",
        inputProps={"maxLength": MAX_NAME_LENGTH},
        **attributes(aria_label="Name"),
    )
    return disclosure(
        "Rename",
        html.Div([field, action("Save", "segment-rename", segment, "button small")], className="inline-form"),
        kind="plain",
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
