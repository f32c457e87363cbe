"""What happened in a client's life or money, and what was checked for concerns."""

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.controls import badge
from dashboard.components.layout import card, note
from dashboard.components.tables import Column, table
from dashboard.links import run_link
from dashboard.pages.client.concerns import rows_button
from pipeline.concerns.checks import (
    GUESSED_INCOME,
    LARGE_SUMS,
    NOT_UNDERSTOOD,
    ONLY_AN_INITIAL,
    describe_checks,
)
from pipeline.concerns.continuity import OPEN
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.views.client import ClientView
from pipeline.views.results import NOTICE

COLUMNS: list[Column | str] = [
    "Event",
    "What the files show",
    Column("Open", numeric=True, optional=True),
]
_SETTLED_BY_A_LABEL = {NOT_UNDERSTOOD, GUESSED_INCOME, LARGE_SUMS, ONLY_AN_INITIAL}


def checks_note(client: ClientView, is_named: bool) -> Component:
    """Green only where everything could be checked, and nothing was found. Beside a household, it says for whom."""
    assert client.history
    checked, *missed = describe_checks(client.history["gaps"], client.portfolio is not None)
    doubts = [f" {each}." for each in (client.history["shortfall"], *missed) if each]
    review = _review_link(client)
    whose = f"{client.identity['label']} alone. " if is_named else ""
    if (client.concerns.state == OPEN).any():
        return html.P(
            [f"{whose}{checked}.", *doubts, *review, f" {NOTICE}"], className="small muted", id="checks"
        )
    verdict = "No concern in what could be checked." if doubts else "No concern found."
    words: list = [
        html.Strong(whose + verdict),
        *doubts,
        *review,
        html.Span(f" {checked}.", className="small muted"),
    ]
    return note(html.P(words, id="checks"), kind="" if doubts or is_named else "done")


def _review_link(client: ClientView) -> list:
    """Where a doubt is one that a label would settle."""
    assert client.history
    if not (client.view.is_latest and may(May.CORRECT)) or _SETTLED_BY_A_LABEL.isdisjoint(
        client.history["gaps"].split(", ")
    ):
        return []
    return [
        " ",
        dcc.Link("Label their parties", href=run_link(client.view, "/categories", client=client.key)),
        ".",
    ]


def events_card(client: ClientView) -> Component | None:
    events = client.events.sort_values("get_in_touch", ascending=False, kind="stable")
    if events.empty:
        return None
    rows = [
        [
            html.Span([event.kind, badge("Get in touch") if event.get_in_touch else None], className="event"),
            describe_concern(event),
            rows_button(client, event, "overview"),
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
