"""The frame of a page: its heading, cards and figures."""

from typing import Any

from dash import html
from dash.development.base_component import Component


def heading(title: Any, subtitle: Any, *tools: Component | None) -> Component:
    """The title states the finding, and the subtitle gives its scope."""
    text = html.Div([html.H1(title), html.P(subtitle, className="subtitle")])
    return html.Div([text, html.Div(list(tools), className="tools")], className="heading")


def card(
    title: Any, *children: Any, subtitle: Any = None, tools: Any = None, kind: str = "", **props: Any
) -> Component:
    text = html.Div(
        [html.H2(title), html.P(subtitle, className="subtitle") if subtitle is not None else None]
    )
    top = (
        html.Div([text, html.Div(tools, className="tools")], className="heading")
        if title is not None
        else None
    )
    return html.Section([top, *children], className=f"card {kind}".strip(), **props)


def facts(values: dict[str, Any]) -> Component:
    return html.Dl(
        [html.Div([html.Dt(name), html.Dd(value)]) for name, value in values.items()], className="facts"
    )


def figure(name: str, value: str | Component, *remark: str | Component) -> Component:
    """One of a row of large figures."""
    return html.Div([html.Dt(name), html.Dd(value), html.Dd(list(remark), className="remark")])


def disclosure(
    summary: Any, *children: Any, is_open: bool = False, kind: str = "", **props: Any
) -> Component:
    return html.Details([html.Summary(summary), *children], open=is_open, className=kind, **props)


def note(*children: Any, kind: str = "") -> Component:
    return html.Div(list(children), className=f"note {kind}", role="alert" if kind == "error" else "note")
