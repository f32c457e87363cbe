"""The one form of a case's page. It adds an entry and changes the details together, so nothing typed is lost."""

from datetime import date

import dash_mantine_components as dmc
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.case_parts import note_field, plan_fields
from dashboard.components.controls import date_input, select
from dashboard.components.effects import errors_beside, notify, redraw
from dashboard.components.layout import card
from dashboard.context import Scope, open_client
from dashboard.links import iso_date, whole_number
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.services.casework.cases import (
    USUALLY_CLOSED_FOR,
    Entry,
    add_to_case,
    has_concerns,
    next_due,
    possible_steps,
)
from pipeline.store.kinds import DATED_BY_HAND, Outcome, Step
from pipeline.views.case_owners import Owners
from pipeline.views.cases import Case
from pipeline.views.client import ClientView

FIELDS = {
    name: f"case-{name}"
    for name in ("step", "text", "day", "corrects", "outcome", "until", "owner", "due", "driver")
}
CHOICES = {
    Step.NOTE: "Just a note",
    Step.CORRECTED: "Correct a date",
    Step.CONFIRMED: "Confirm the concern",
    Step.ESCALATED: "Escalate to compliance",
    Step.ANSWERED: "Answer the escalation",
    Step.CLOSED: "Close the case",
    Step.REOPENED: "Open it again",
}


def entry_form(client: ClientView, case: Case) -> Component:
    view, plan, today = client.view, case.plan, date.today()
    owners, steps = Owners(view).of(client.identity), possible_steps(case, view.viewer)
    saved = [each for each in case.entries if each.actor == view.viewer.name and each.step != Step.JOINED]
    due = plan.due if case.is_open else next_due(case)
    dated = {
        each.id: f"{each.step}, {formats.day(case.day_of(each))}"
        for each in case.entries
        if each.step in DATED_BY_HAND
    }
    # The stylesheet shows "wrong", "when" and "closing" only with the steps that need them.
    wrong = html.Div(
        select("case-corrects", "Entry to correct", dated, max(dated, default=None)), className="fields wrong"
    )
    when = html.Div(date_input("case-day", "Date", today), className="fields when")
    closing = [
        select("case-outcome", "Outcome", Outcome, None, placeholder="Choose one"),
        html.Div(
            date_input("case-until", "Look again on", today + USUALLY_CLOSED_FOR),
            hidden=not has_concerns(case),
        ),
    ]
    drawn = {
        "owner": plan.owner if plan.owner in owners else None,
        "due": str(due),
        "driver": plan.driver,
    }
    return card(
        "Add to the case",
        dmc.RadioGroup(
            html.Div([dmc.Radio(CHOICES.get(step, step), value=step) for step in steps], className="choices"),
            id="case-step",
            label="What happened",
            value=None if case.is_open else Step.NOTE,
        ),
        html.P("It can be closed once compliance has answered.", className="small muted")
        if case.escalation and Step.CLOSED not in steps
        else None,
        wrong,
        when,
        html.Div(closing, className="fields fitted closing"),
        note_field("case-text", draft=f"{case.id} {len(saved)}"),
        plan_fields("case", owners, plan.owner, due, plan.driver),
        html.Div(
            action(
                "Save", "case-save", {"client": client.key, "case": case.id, "drawn": drawn}, "button primary"
            )
        ),
        action_store("case-save"),
        id="case-form",
    )


@on_action(May.NOTE, "case-save", State("scope", "data"), *(State(id, "value") for id in FIELDS.values()))
@errors_beside(**FIELDS)
def save_entry(request: dict, scope: Scope, *values: str | None) -> None:
    client, given = open_client(scope, request["client"]), dict(zip(FIELDS, values, strict=True))
    changes = {
        name: iso_date(given[name]) if name == "due" else given[name]
        for name in ("owner", "due", "driver")
        if given[name] != request["drawn"][name]
    }
    if not (given["step"] or changes) or (given["text"] and not given["step"]):
        raise InputError("Choose what happened.", field="step")
    entry = None
    if given["step"]:
        day, until = iso_date(given["day"]), iso_date(given["until"])
        entry = Entry(
            Step(given["step"]), given["text"], day, given["outcome"], until, whole_number(given["corrects"])
        )
    add_to_case(client, request["case"], entry, **changes)
    notify("Saved.")
    redraw()
