"""Say whose a statement is, and show what adding a file would do to the book's clients."""

import dash_mantine_components as dmc
from dash import ALL, Input, State, ctx, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import action
from dashboard.components.controls import as_options
from dashboard.components.layout import disclosure, note
from dashboard.pages.data.client_picker import client_picker, matching
from dashboard.pages.data.draft_edits import AUTOMATIC, NEW_CLIENT, field_values, own_draft
from pipeline.core import formats
from pipeline.services.uploads.adding import Effect
from pipeline.services.uploads.drafts import Draft

NEW_IDS = (State({"new-client": ALL}, "id"), State({"new-client": ALL}, "value"))


def whose_file(draft: Draft) -> Component:
    advice = (
        "It names no client and no full account number."
        if draft.needs_client
        else "Choose a client to tie its account to them."
    )
    picker = client_picker(
        {"draft": draft.id, "field": "client_id"},
        "Whose file is this?",
        _choices(draft, ""),
        field_values(draft)["client_id"],
        description=advice,
    )
    # Analyse reads this itself. Sending it sooner would draw the page again under the pointer, and lose the click.
    new_id = dmc.TextInput(
        id={"new-client": draft.id},
        label="The new client’s id",
        description="As your client table has it, or will.",
        value=draft.client_id or "",
        persistence=True,
        persistence_type="memory",
    )
    is_open = draft.needs_client and not (draft.client_id or draft.is_for_new_client)
    fields = html.Div([picker, new_id if draft.is_for_new_client else None], className="filters")
    return html.Div(fields, className="owner question" if is_open else "owner")


def account_name(draft: Draft) -> Component:
    name = dmc.TextInput(
        id={"draft": draft.id, "answer": "account"},
        label="Account name",
        description="Leave it blank to go by the balances.",
        value=draft.choices.account or "",
        persistence=True,
        persistence_type="memory",
    )
    use = action("Use this name", "draft-action", {"draft": draft.id, "typed": "account"})
    return disclosure(
        "Name its account", html.Div([name, use], className="filters"), is_open=bool(draft.choices.account)
    )


def effect_note(effect: Effect) -> Component | None:
    if effect.receipt is None:
        return note("The book already has this file, so it will add nothing.")
    if effect.only_client:
        said = [f"It goes to {'a new client, ' if effect.new_clients else ''}{effect.only_client}."]
    elif not effect.clients:
        said = []
    else:
        new = "none" if not effect.new_clients else formats.digits(effect.new_clients)
        said = [f"{formats.count(effect.clients, 'client')}, {new} of them new to the book."]
    if effect.account:
        said.append(f"Its account is “{effect.account}”.")
    if moved := effect.moved_from:
        whose = formats.listing(moved) if len(moved) <= 3 else formats.count(len(moved), "other client id")
        said.append(f"Earlier rows, now under {whose}, will move to their client.")
    if effect.replaces:
        said.append(f"It will replace upload {effect.replaces}, an earlier reading of the same file.")
    return note(" ".join(said)) if said else None


@callback(May.UPLOAD, Input({"draft": ALL, "field": "client_id"}, "searchValue"), prevent_initial_call=True)
def suggest_owners(_: list) -> None:
    if len(ctx.triggered) == 1 and ctx.triggered_id:
        choices = _choices(own_draft(ctx.triggered_id["draft"]), ctx.triggered[0]["value"] or "")
        set_props(ctx.triggered_id, {"data": as_options(choices)})


def _choices(draft: Draft, text: str) -> dict[str, str]:
    others = ({} if draft.needs_client else {AUTOMATIC: "Whoever has its account"}) | {
        NEW_CLIENT: "A new client"
    }
    chosen = None if draft.is_for_new_client else draft.client_id
    if text in others.values() or not text:
        return others | matching(draft.book_id, "", chosen, waiting_too=True)
    return matching(draft.book_id, text, chosen, waiting_too=True) | others
