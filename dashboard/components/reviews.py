"""The dialog that opens a case: from a concern, from an event, or by hand."""

from datetime import date

from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, on_action
from dashboard.components.case_parts import journal, note_field, plan_fields
from dashboard.components.controls import close_dialog, date_input, dialog, open_dialog
from dashboard.components.effects import errors_beside, go_to, notify, redraw
from dashboard.components.layout import disclosure
from dashboard.context import Scope, open_client
from dashboard.links import case_link, iso_date
from pipeline.services.casework.cases import (
    USUALLY_CLOSED_FOR,
    USUALLY_DUE_IN,
    Entry,
    Plan,
    find_finding,
    join_case,
    next_due,
    open_case,
)
from pipeline.store.kinds import Outcome, Step
from pipeline.views.case_owners import Owners
from pipeline.views.cases import Case, cases
from pipeline.views.findings import Finding

FIELDS = {name: f"review-{name}" for name in ("text", "owner", "due", "driver", "until")}


def review_dialog() -> Component:
    return dialog("review", "Open a case")


def review_button(finding: Finding) -> Component | None:
    request = {"client": finding.client, "about": finding.reference}
    return action("Respond", "review-open", request, "button small") if may(May.NOTE) else None


def new_case_button(key: int) -> Component | None:
    return action("Open a case", "review-open", {"client": key, "about": None}) if may(May.NOTE) else None


@on_action(May.NOTE, "review-open", State("scope", "data"))
def open_review(request: dict, scope: Scope) -> None:
    client = open_client(scope, request["client"])
    view, today = client.view, date.today()
    finding = find_finding(client, request["about"]) if request["about"] else None
    owners, earlier = Owners(view).of(client.identity), finding.case if finding else None

    def button(label: str, kind: str = "button", **what: object) -> Component:
        return action(label, "review-save", request | what, kind)

    in_hand = [case for case in cases(view, client.key) if case.is_open] if finding else []
    offered = _offered(owners, in_hand[-1] if in_hand else None, earlier)
    joins = [
        button(f"Add to the open case: {case.title}", "button wrapping", join=case.id, driver=offered.driver)
        for case in in_hand
    ]
    is_concern = bool(finding and finding.is_concern)
    closing = [
        html.Div(
            date_input("review-until", "Look again on", today + USUALLY_CLOSED_FOR), hidden=not is_concern
        ),
        button("Mark explained", step=Step.CLOSED, outcome=Outcome.EXPLAINED)
        if is_concern
        else button("No action needed", step=Step.CLOSED, outcome=Outcome.NO_ACTION),
    ]
    form = [
        html.H3(client.identity["label"]),
        html.P(finding.sentence()) if finding else None,
        disclosure("Its earlier case", journal(earlier.entries, view.book.currency)) if earlier else None,
        note_field("review-text", has_focus=True),
        plan_fields("review", owners, offered.owner, offered.due, offered.driver),
        html.P("An open case that you add this to takes these details too.", className="small muted")
        if joins
        else None,
        html.Div(
            [
                button("Open the case", "button primary", step=Step.NOTE),
                button("Escalate", step=Step.ESCALATED),
                *joins,
            ],
            className="toolbar",
        ),
        html.Div(closing, className="filters or-else", hidden=finding is None),
        html.P(
            "An explained concern leaves the worklist, and comes back after that date or if it gets worse.",
            className="small muted",
            hidden=not is_concern,
        ),
    ]
    title = f"Respond to {'a concern' if is_concern else 'an event'}" if finding else "Open a case"
    open_dialog("review", form, title=title)


def _offered(owners: list[str], in_hand: Case | None, earlier: Case | None) -> Plan:
    """An open case's own details, so that adding to it changes only what is changed in the dialog."""
    owner, driver = next(iter(owners), None), earlier.plan.driver if earlier else None
    if in_hand is None:
        return Plan(owner, date.today() + USUALLY_DUE_IN, driver)
    plan = in_hand.plan
    return Plan(plan.owner if plan.owner in owners else owner, next_due(in_hand), plan.driver or driver)


@on_action(May.NOTE, "review-save", *(State(id, "value") for id in FIELDS.values()), State("scope", "data"))
@errors_beside(**FIELDS)
def save_review(
    request: dict, text: str | None, owner: str | None, due: str, driver: str | None, until: str, scope: Scope
) -> None:
    client = open_client(scope, request["client"])
    if case_id := request.get("join"):
        # A driver that was blank all along does not clear another case's.
        drivers = {"driver": driver} if driver or request.get("driver") else {}
        join_case(client, case_id, request["about"], text, owner=owner, due=iso_date(due), **drivers)
    else:
        first = Entry(Step(request["step"]), text, outcome=request.get("outcome"), until=iso_date(until))
        case_id = open_case(client, Plan(owner, iso_date(due), driver), first, request["about"])
    close_dialog("review")
    if request.get("step") == Step.NOTE:
        go_to(case_link(client.view, case_id))
    else:
        notify("Sent to compliance." if request.get("step") == Step.ESCALATED else "Saved.")
        redraw()
