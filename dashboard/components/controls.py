"""Buttons, badges and other small parts."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html
from dash.development.base_component import Component

from clientlens.figures.theme import FAINT, segment_colours
from dashboard.components.actions import attributes
from dashboard.components.states import Query, pass_over
from pipeline.core import formats
from pipeline.views.run_view import RunView


def select(
    id: str | dict, label: str, choices: Iterable[str] | Mapping[Any, str], value: object, **props: Any
) -> dmc.Select:
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    data = [{"value": str(choice), "label": str(text)} for choice, text in labels.items()]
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
        pass_over(f"“{label}” filter")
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


def dialog(id: str, title: str) -> dmc.Modal:
    """A callback fills it and sets `opened`."""
    return dmc.Modal(
        id=id, title=title, size="lg", closeOnClickOutside=False, closeButtonProps={"aria-label": "Close"}
    )


def date_input(id: str | dict, label: str, value: date | None = None) -> dmc.TextInput:
    return dmc.TextInput(
        id=id, label=label, value=value.isoformat() if value else "", inputProps={"type": "date"}
    )


def page_link(name: str, href: str, is_current: bool) -> Component:
    if is_current:
        return html.Span(name, className="page-link current", **attributes(aria_current="page"))
    return dcc.Link(name, href=href, className="page-link")
