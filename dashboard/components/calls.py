"""The dialog that logs a call, which needs no case."""

from datetime import date

import dash_mantine_components as dmc
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, on_action
from dashboard.components.case_parts import note_field
from dashboard.components.controls import close_dialog, date_input, dialog, open_dialog
from dashboard.components.effects import errors_beside, notify, redraw
from dashboard.context import Scope, open_client
from dashboard.links import iso_date
from pipeline.core import formats
from pipeline.services.casework.notes import log_call
from pipeline.store.kinds import NoteKind
from pipeline.views.contacts import Contact, contact_with

FIELDS = {name: f"call-{name}" for name in ("kind", "text", "day", "follow_up")}
CHOICES = {NoteKind.CALL: "We spoke or met", NoteKind.NO_ANSWER: "No answer"}


def call_dialog() -> Component:
    return dialog("call", "Log a call")


def call_button(key: int, kind: str = "button") -> Component | None:
    return action("Log a call", "call-open", key, kind) if may(May.NOTE) else None


def describe_contact(contact: Contact) -> list[str]:
    due = contact.promise and contact.promise.follow_up
    return [
        *([f"Last contact {formats.day(contact.last)}"] if contact.last else []),
        *([f"Follow up on {formats.day(due)}"] if due else []),
    ]


@on_action(May.NOTE, "call-open", State("scope", "data"))
def open_call(key: int, scope: Scope) -> None:
    client, today = open_client(scope, key), date.today()
    contact = contact_with(client)
    # A call about something else must not drop a follow-up that is still to come.
    due = contact.promise.follow_up if contact.promise else None
    choices = [dmc.Radio(label, value=kind) for kind, label in CHOICES.items()]
    dates = [
        date_input("call-day", "Date", today),
        date_input("call-follow_up", "Follow up on (optional)", due if due and due > today else None),
    ]
    form = [
        html.H3(client.identity["label"]),
        html.P(" · ".join(describe_contact(contact)) or "No contact has been logged yet.", className="muted"),
        dmc.RadioGroup(
            html.Div(choices, className="choices"), id="call-kind", label="What happened", value=NoteKind.CALL
        ),
        note_field("call-text", has_focus=True),
        html.Div(dates, className="fields fitted"),
        html.P("A follow-up is on the worklist from its date until the next call.", className="small muted"),
        html.Div(action("Save", "call-save", client.key, "button primary")),
    ]
    open_dialog("call", form)


@on_action(May.NOTE, "call-save", *(State(id, "value") for id in FIELDS.values()), State("scope", "data"))
@errors_beside(**FIELDS)
def save_call(key: int, kind: str, text: str | None, day: str, follow_up: str, scope: Scope) -> None:
    log_call(open_client(scope, key), NoteKind(kind), text, iso_date(day), iso_date(follow_up))
    close_dialog("call")
    notify("Call logged.")
    redraw()
