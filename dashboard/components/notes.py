"""A dialog that asks for a line of text before adding to a client's timeline."""

import dash_mantine_components as dmc
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may, require
from dashboard.components.actions import action, on_action
from dashboard.components.controls import close_dialog, dialog, open_dialog
from dashboard.components.effects import errors_beside, redraw
from dashboard.context import Scope, open_client
from dashboard.reports.timeline import describe_decision
from pipeline.core import formats
from pipeline.core.errors import NotFound
from pipeline.services.casework.notes import add_note
from pipeline.store.kinds import HOLDS, OUTCOMES, NoteKind
from pipeline.views.decisions import decisions

# Each kind's button, the label of its text, and who may add it.
KINDS = {
    NoteKind.NOTE: ("Add a note", "Note", May.NOTE),
    NoteKind.UPHELD: ("Uphold", "Comment (optional)", May.OVERSEE),
    NoteKind.NOT_UPHELD: ("Do not uphold", "Reason", May.OVERSEE),
    NoteKind.HOLD_PLACED: ("Place a legal hold", "Reason or reference", May.HOLD),
    NoteKind.HOLD_LIFTED: ("Lift the legal hold", "Reason or reference", May.HOLD),
}
WHO_READS = {
    NoteKind.NOTE: "The client’s manager can read it.",
    **dict.fromkeys(OUTCOMES, "The manager sees the outcome, but not what you write."),
    **dict.fromkeys(HOLDS, "Managers see neither the hold nor its reason."),
}


def note_dialog() -> Component:
    return dialog("note", "Add to the timeline")


def note_button(kind: NoteKind, decision_id: str | None = None) -> Component | None:
    label, _, permission = KINDS[kind]
    return action(label, "note-open", {"kind": kind, "decision": decision_id}) if may(permission) else None


@on_action(May.NOTE, "note-open", State("client", "data"), State("scope", "data"))
def open_note(request: dict, key: int, scope: Scope) -> None:
    client = open_client(scope, key)
    about = [each for each in decisions(client.view, client.key) if each.id == request["decision"]]
    title, label, _ = KINDS[request["kind"]]
    form = [
        html.H3(client.identity["label"]),
        *(html.P(f"{formats.day(each.created_at)}. {describe_decision(each)}") for each in about),
        dmc.Textarea(
            id="note-text", label=label, autosize=True, minRows=2, inputProps={"data-autofocus": True}
        ),
        html.P(
            f"It is added under your name, for good. {WHO_READS[request['kind']]}",
            className="small muted",
        ),
        html.Div(action("Save", "note-save", request, "button primary")),
    ]
    open_dialog("note", form, title=title)


@on_action(
    May.NOTE, "note-save", State("note-text", "value"), State("client", "data"), State("scope", "data")
)
@errors_beside(text="note-text")
def save_note(request: dict, text: str | None, key: int, scope: Scope) -> None:
    kind = NoteKind(request["kind"])
    require(KINDS[kind][2])
    client = open_client(scope, key)
    view, decision = client.view, request["decision"]
    if (decision or kind in OUTCOMES) and decision not in {each.id for each in decisions(view, client.key)}:
        raise NotFound("This client has no such decision.")
    add_note(view.store, view.book.id, client.key, kind, text, view.viewer.name, decision)
    close_dialog("note")
    redraw()
