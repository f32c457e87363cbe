"""The dialog in which a manager records what they chose about a product."""

from typing import Any

import dash_mantine_components as dmc
from dash import State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, on_action
from dashboard.components.controls import badge, close_dialog, dialog, open_dialog
from dashboard.components.effects import errors_beside, notify, redraw
from dashboard.components.tables import Column
from dashboard.context import Scope, open_client
from dashboard.links import decision_link
from pipeline.concerns.products import Answer, Choice, goes_against
from pipeline.core import formats
from pipeline.services.casework.decisions import record_decision
from pipeline.store.records import Decision
from pipeline.views.products import answers, find_product
from pipeline.views.run_view import RunView

ABOUT_THE_CHECK = (
    "The check looks for concerns and habits that bear on the product. You decide whether it is suitable."
)
ANSWER_COLUMNS = [
    Column("Answer"),
    Column("Why"),
    Column("Last decision", optional=True),
    Column("Action", numeric=True, optional=True),
]


def decision_dialog() -> Component:
    return dialog("decision", "Record a decision")


def decision_button(view: RunView, key: int, product: int, amends: str | None = None) -> Component | None:
    if not (may(May.DECIDE) and view.is_latest):
        return None
    request = {"client": int(key), "product": product, "amends": amends}
    return action("Amend" if amends else "Decide", "decision-open", request, "button small")


def answer_cells(view: RunView, found: Any, entry: int, last: Decision | None, can_amend: bool) -> list:
    """The cells under ANSWER_COLUMNS, for a row of `answers` and the last decision on it."""
    amendments = [last.id, None] if last and can_amend else [None]
    buttons = [decision_button(view, found.Index, entry, amends) for amends in amendments]
    return [
        badge(found.answer),
        reasons_list(found.reasons),
        last
        and dcc.Link(
            f"{last.choice}, {formats.day(last.created_at)}", href=decision_link(last), className="unbroken"
        ),
        html.Span(buttons, className="badges") if buttons[0] is not None else None,
    ]


def reasons_list(reasons: list[str]) -> Component:
    return html.Ul([html.Li(reason) for reason in reasons], className="reasons")


@on_action(May.DECIDE, "decision-open", State("scope", "data"))
def open_decision_dialog(request: dict, scope: Scope) -> None:
    client = open_client(scope, request["client"])
    view = client.view
    product = find_product(view, request["product"])
    found = answers(view, product, [client.key]).iloc[0]
    against = next(choice for choice in Choice if goes_against(choice, Answer(found.answer)))
    needed = (
        "An amendment needs one."
        if request["amends"]
        else f"“{against}” goes against the answer, and needs one."
    )
    data_date = f"From data to {formats.day(view.spending.as_of)}. " if view.summary.spending else ""
    form = [
        html.H3(f"{product.name}, for {client.identity['label']}"),
        html.Div([badge(found.answer), reasons_list(found.reasons)]),
        html.P(f"{data_date}This is not a judgement of suitability: you decide.", className="small muted"),
        dmc.Textarea(
            id="decision-reason",
            label="Reason",
            description=needed,
            autosize=True,
            minRows=2,
            inputProps={"data-autofocus": True},
        ),
        html.Div(
            [action(choice, "decision-save", request | {"choice": choice}) for choice in Choice],
            className="toolbar",
        ),
    ]
    open_dialog("decision", form)


@on_action(May.DECIDE, "decision-save", State("decision-reason", "value"), State("scope", "data"))
@errors_beside(text="decision-reason")
def save_decision(request: dict, reason: str | None, scope: Scope) -> None:
    client = open_client(scope, request["client"])
    record_decision(client, request["product"], Choice(request["choice"]), reason, request["amends"])
    close_dialog("decision")
    notify("Decision recorded.")
    redraw()
