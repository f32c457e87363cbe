"""What happened in a client's life or money, and what was checked for concerns."""

from dash import html
from dash.development.base_component import Component

from dashboard.components.controls import badge
from dashboard.components.layout import card, note
from dashboard.components.tables import Column, table
from dashboard.pages.client.focus import Focus, opens
from pipeline.concerns.checks import describe_checks
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.views.client import ClientView
from pipeline.views.results import NOTICE

COLUMNS: list[Column | str] = [
    "Event",
    "What the statements show",
    Column("Open", numeric=True, optional=True),
]


def checks_note(client: ClientView, is_named: bool) -> Component:
    """Green only where everything could be checked, and nothing was found. Beside a household, it says for whom."""
    assert client.history
    checked, *missed = describe_checks(client.history["gaps"])
    doubts = [f" {each}." for each in (client.history["shortfall"], *missed) if each]
    whose = f"{client.identity['label']} alone. " if is_named else ""
    if (client.concerns.state == OPEN).any():
        return html.P([f"{whose}{checked}.", *doubts, f" {NOTICE}"], className="small muted", id="checks")
    verdict = "No concern in what could be checked." if doubts else "No concern found."
    words: list = [html.Strong(whose + verdict), *doubts, html.Span(f" {checked}.", className="small muted")]
    return note(html.P(words, id="checks"), kind="" if doubts or is_named else "done")


def events_card(client: ClientView) -> Component | None:
    events = client.events.sort_values("get_in_touch", ascending=False, kind="stable")
    if events.empty:
        return None
    rows = [
        [
            html.Span([event.kind, badge("Get in touch") if event.get_in_touch else None], className="event"),
            describe_concern(event),
            opens("Transactions", Focus.on_finding(event), "button small") if len(event.rows) else None,
        ]
        for event in events.itertuples()
    ]
    return card(
        formats.count(len(rows), "event"),
        table(COLUMNS, rows, "Events"),
        html.P(NOTICE, className="small muted"),
        subtitle="They can reveal health or family matters, and stay out of the meeting brief.",
        id="events",
    )
