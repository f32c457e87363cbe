"""The dialog in which an admin gives a client to another manager."""

from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, on_action
from dashboard.components.controls import close_dialog, dialog, open_dialog
from dashboard.components.effects import errors_beside, redraw
from dashboard.components.managers import CHOSEN_MANAGER, chosen_manager, manager_fields
from dashboard.context import Scope, open_client
from pipeline.services.casework.notes import reassign
from pipeline.views.managers import known_managers


def reassign_button() -> Component | None:
    if not may(May.ADMINISTER):
        return None
    return html.Div([action("Reassign", "reassign-open"), dialog("reassign", "Reassign")])


@on_action(May.ADMINISTER, "reassign-open", State("client", "data"), State("scope", "data"))
def open_reassign(_: bool, key: int, scope: Scope) -> None:
    client = open_client(scope, key)
    known = known_managers(client.view.store, client.view.book)
    form = [
        html.H3(client.identity["label"]),
        manager_fields(known, "New manager", f"Now {client.identity['manager'] or 'nobody'}."),
        html.P(
            "It stands until the client table’s own value for this client changes.", className="small muted"
        ),
        html.Div(action("Save", "reassign-save", kind="button primary")),
    ]
    open_dialog("reassign", form)


@on_action(May.ADMINISTER, "reassign-save", *CHOSEN_MANAGER, State("client", "data"), State("scope", "data"))
@errors_beside(text="manager-known")
def save_reassign(_: bool, picked: str | None, typed: str | None, key: int, scope: Scope) -> None:
    client = open_client(scope, key)
    view = client.view
    reassign(view.store, view.book.id, client.key, chosen_manager(picked, typed), view.viewer.name)
    close_dialog("reassign")
    redraw()
