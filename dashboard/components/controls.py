"""Buttons, badges and other small parts."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html, set_props
from dash.development.base_component import Component

from clientlens.figures.theme import FAINT, segment_colours
from dashboard.components.actions import action_store, attributes
from dashboard.components.states import Query, note_missing
from pipeline.core import formats
from pipeline.views.details import detail_choices, detail_code
from pipeline.views.run_view import RunView


def as_options(labels: Mapping[Any, str]) -> list[dict[str, str]]:
    return [{"value": str(value), "label": str(label)} for value, label in labels.items()]


def select(
    id: str | dict, label: str, choices: Iterable[str] | Mapping[Any, str], value: object, **props: Any
) -> dmc.Select:
    data = as_options(choices if isinstance(choices, Mapping) else {choice: choice for choice in choices})
    known = any(choice["value"] == str(value) for choice in data)
    return dmc.Select(
        id=id,
        label=label,
        data=data,
        value=str(value) if known else None,
        clearButtonProps={"aria-label": f"Clear {label}"},
        allowDeselect=False,
        maxDropdownHeight=320,
        **props,
    )


def filter_select(
    id: str, label: str, choices: Iterable[str] | Mapping[Any, str], value: object
) -> dmc.Select:
    """A select that is empty for "all", and hidden when it has nothing to offer."""
    chooser = select(id, label, choices, value, placeholder="All", clearable=True, searchable=True)
    chooser.display = None if chooser.data else "none"
    if value is not None and chooser.value is None:
        note_missing(f"“{label}” filter")
    return chooser


def grouped_select(
    id: str, label: str, groups: Mapping[str, Iterable[str] | Mapping[str, str]], value: object
) -> dmc.Select:
    """A `filter_select` with its choices under headings."""
    parts = {title: select(id, label, choices, value) for title, choices in groups.items()}
    chooser = filter_select(id, label, [choice for choices in groups.values() for choice in choices], value)
    chooser.data = [{"group": title, "items": part.data} for title, part in parts.items()]
    chooser.comboboxProps = {"width": 280}
    return chooser


def detail_select(id: str, view: RunView, value: str | None) -> dmc.Select:
    """A filter on the client table's own columns."""
    details = {
        name: {detail_code(name, each): f"{name}: {each}" for each in values}
        for name, values in detail_choices(view).items()
    }
    return grouped_select(id, "Client details", details, value)


def segmented(
    id: str, label: str, choices: Mapping[str, str], value: str, **props: Any
) -> dmc.SegmentedControl:
    return dmc.SegmentedControl(
        id=id, data=as_options(choices), value=value, **attributes(aria_label=label), **props
    )


def search_box(id: str, view: RunView, query: Query, value: str = "", **props: Any) -> dmc.TextInput:
    """What is typed stays out of the address, so the tab remembers it for Back, until it is reloaded."""
    value = value or query.get("search", "")
    return dmc.TextInput(
        id=id,
        value=value,
        debounce=250,
        autoComplete="off",
        persistence=view.book.id,
        persistence_type="memory",
        **props,
    )


def badge(text: str) -> Component:
    return html.Span(text, className=f"badge {text.lower().replace(' ', '-')}")


def status_badge(status: str | None) -> Component:
    return badge(status) if isinstance(status, str) else html.Span("Not scored", className="muted")


def score_bar(score: float | None, threshold: float) -> Component:
    """The score in figures, beside a bar with a tick at the threshold."""
    if score is None or score != score:
        return html.Span(formats.BLANK, className="muted")
    style = {"--score": f"{score:.1%}", "--threshold": f"{threshold:.1%}"}
    return html.Span(
        formats.score(score), className="score above" if score > threshold else "score", style=style
    )


def segment_tag(view: RunView, segment: int) -> Component:
    """The name beside its colour. A segment that only the previous run had is grey."""
    name = (view.summary.previous_segment_names | view.segment_names)[segment]
    colour = segment_colours(view.segment_names).get(segment, FAINT)
    return html.Span(name, className="segment-tag", style={"--colour": colour})


def download_link(label: str, href: str, follows: Mapping[str, str] | None = None, **props: Any) -> html.A:
    """`follows` gives, by parameter, the id of the control that sets it at the moment of use (see actions.js)."""
    props |= attributes(data_follows=json.dumps(follows)) if follows else {}
    return html.A(label, href=href, download="", className="button", **props)


def dialog(id: str, title: str) -> Component:
    """With the Store `id`-open, whose action calls `open_dialog`."""
    modal = dmc.Modal(
        id=id, title=title, size="lg", closeOnClickOutside=False, closeButtonProps={"aria-label": "Close"}
    )
    return html.Div([modal, action_store(f"{id}-open")])


def open_dialog(id: str, form: list, **props: Any) -> None:
    """With the Store `id`-save, for the form's buttons."""
    children = html.Div([*form, action_store(f"{id}-save")], className="stack")
    set_props(id, {"children": children, "opened": True, **props})


def close_dialog(id: str) -> None:
    set_props(id, {"opened": False})


def date_input(id: str | dict, label: str, value: date | None = None) -> dmc.TextInput:
    return dmc.TextInput(
        id=id, label=label, value=value.isoformat() if value else "", inputProps={"type": "date"}
    )


def page_link(name: str, href: str, is_current: bool) -> Component:
    if is_current:
        return html.Span(name, className="page-link current", **attributes(aria_current="page"))
    return dcc.Link(name, href=href, className="page-link")
