"""What happened in a client's life or money, and what was checked for concerns."""

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.controls import badge
from dashboard.components.layout import disclosure
from dashboard.components.tables import Column, table
from dashboard.links import run_link
from dashboard.pages.client.concerns import rows_button
from dashboard.pages.client.folds import fold_title
from pipeline.concerns.checks import (
    GUESSED_INCOME,
    LARGE_SUMS,
    NOT_UNDERSTOOD,
    ONLY_AN_INITIAL,
    describe_checks,
)
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.views.client import ClientView

COLUMNS: list[Column | str] = [
    "Event",
    "What the files show",
    Column("Open", numeric=True, optional=True),
]
_SETTLED_BY_A_LABEL = {NOT_UNDERSTOOD, GUESSED_INCOME, LARGE_SUMS, ONLY_AN_INITIAL}


def checks_note(client: ClientView, is_named: bool) -> Component:
    """For a client with no open concern. Green only if all was checked. Beside a household, it says for whom."""
    checked, doubts = _checks(client)
    whose = f"{client.identity['label']} alone. " if is_named else ""
    verdict = "No concern in what could be checked." if doubts else "No concern found."
    return html.Div(
        [html.P([html.Strong(whose + verdict), *doubts]), disclosure("What was checked", checked)],
        className="concerns" if doubts or is_named else "concerns clear",
        id="checks",
    )


def checks_fold(client: ClientView) -> Component:
    """For a client with an open concern, which leads instead."""
    checked, doubts = _checks(client)
    hint = "Some checks could not be made" if doubts else "Every check could be made"
    return disclosure(
        fold_title("What was checked", hint), html.P([checked, *doubts]), kind="fold", id="checks"
    )


def _checks(client: ClientView) -> tuple[str, list]:
    """What was checked, and what could not be."""
    assert client.history
    checked, *missed = describe_checks(client.history["gaps"], client.portfolio is not None)
    doubts = [f" {each}." for each in (client.history["shortfall"], *missed) if each]
    return f"{checked}.", [*doubts, *_label_link(client)]


def _label_link(client: ClientView) -> list:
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


def events_fold(client: ClientView) -> Component | None:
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
    return disclosure(
        fold_title(formats.count(len(rows), "event"), " · ".join(events.kind.unique())),
        table(COLUMNS, rows, "Events"),
        html.P(
            "They can reveal health or family matters, and stay out of the meeting brief.",
            className="small muted",
        ),
        kind="fold",
        id="events",
    )
