"""The dialog that says what a party is, renames, merges or splits it, or maps one of a bank's own category names."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, may
from dashboard.components.actions import action, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.controls import close_dialog, dialog, grouped_select, open_dialog, segmented, select
from dashboard.components.correction_effect import effect_of
from dashboard.components.effects import notify, redraw
from dashboard.components.layout import disclosure, note
from dashboard.context import Scope, open_client, view_of
from dashboard.links import whole_number
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, Category
from pipeline.core.errors import InputError
from pipeline.ledger.corrections import label_of
from pipeline.services.casework.corrections import (
    MAX_NAME_LENGTH,
    Change,
    make_correction,
    of_bank_category,
    of_party,
    preview_correction,
)
from pipeline.store.records import Correction
from pipeline.views.client import ClientView
from pipeline.views.corrections import label_choices, label_in_words
from pipeline.views.parties import client_parties, find_payment
from pipeline.views.run_view import RunView

MOST_TO_MERGE_WITH = 1000
SOURCES = {
    "correction": "A correction",
    "flow": "Still their own money",
    "file": "The file",
    "mcc": "Merchant code",
    "brand": "Known brand",
    "words": "Its wording",
    "model": "Text model",
}
_REACHES = {"client": "This client", "book": "Every client"}
_FIELDS = [
    ("correction-label", "value"),
    ("correction-name", "value"),
    ("correction-into", "value"),
    ("correction-splits", "checked"),
    ("correction-reach", "value"),
]


def correction_dialog() -> Component:
    return dialog("correction", "Correct a party")


def party_button(
    view: RunView, key: int, row: int, label: str = "Change", kind: str = "link"
) -> Component | None:
    """For the party of one transaction."""
    request = {"client": int(key), "row": int(row)}
    return action(label, "correction-open", request, kind) if view.is_latest and may(May.CORRECT) else None


def bank_category_button(view: RunView, name: str) -> Component | None:
    request = {"bank_category": name}
    return (
        action("Change", "correction-open", request, "link")
        if view.is_latest and may(May.ADMINISTER)
        else None
    )


def sent_to_compliance(concerns: int) -> str:
    return (
        f" Compliance has been told of {formats.count(concerns, 'concern')} that will go." if concerns else ""
    )


@on_action(May.CORRECT, "correction-open", State("scope", "data"))
def open_correction(request: dict, scope: Scope) -> None:
    if "bank_category" in request:
        title, fields = "Map a category", _bank_category_fields(request["bank_category"])
    else:
        client = open_client(scope, request["client"])
        title = f"Correct a party of {client.identity['label']}"
        fields = _party_fields(client, request["row"])
    buttons = [
        action("Save and analyse", "correction-save", "analyse", "button primary"),
        action("Save, and correct more first", "correction-save", "wait"),
    ]
    form = [
        *fields,
        html.Div(id="correction-effect", role="status"),
        html.Div(buttons, id="correction-buttons", className="toolbar", hidden=True),
        dcc.Store(id="correction-subject", data=request),
    ]
    open_dialog("correction", form, title=title)


def _party_fields(client: ClientView, row: int) -> list[Component | None]:
    payment, parties = find_payment(client, row), client_parties(client)
    others = {each["row"]: each["party"] for each in parties if each["party_id"] != payment.party_id}
    label = grouped_select("correction-label", "What it is", label_choices(payment.example.money_in), None)
    label.placeholder, label.comboboxProps = "Choose, or type to search", {}
    name = dmc.TextInput(
        id="correction-name",
        label="Name",
        placeholder=payment.party or "The text names nobody",
        inputProps={"maxLength": MAX_NAME_LENGTH},
        debounce=True,  # On leaving the field. After a delay, a quick click on Save would lose the name.
        description="Press Enter to see what a new name changes.",
    )
    into = select(
        "correction-into",
        "The same party as",
        dict(list(others.items())[:MOST_TO_MERGE_WITH]),
        None,
        placeholder="Another of their parties",
        searchable=True,
        clearable=True,
        limit=50,
    )
    splits = dmc.Checkbox(
        id="correction-splits",
        checked=False,
        label=f"Only transactions worded like this one: they are not {payment.party}"
        if payment.party
        else "Every transaction worded like this one, whatever its numbers",
    )
    reach = segmented(
        "correction-reach", "For whom", _REACHES, "client", display=None if may(May.ADMINISTER) else "none"
    )
    now = f"{label_in_words(label_of(payment.kind, payment.category))}, counted as {payment.flow.lower()}"
    reads = f"On the statement: “{payment.example.text}”. " if payment.example.text else ""
    return [
        html.Div(
            [html.H3(payment.party or "Nobody is named"), html.P(f"{reads}Now: {now}.", className="muted")]
        ),
        label,
        name,
        disclosure("Merge or split", into, splits)
        if payment.party
        else html.Div([into, splits], className="stack"),
        reach,
    ]


def _bank_category_fields(name: str) -> list[Component | None]:
    choices = sorted(category for category in CATEGORIES if category != Category.INCOME)
    return [
        html.H3(name),
        html.P(
            "Every payment that its file puts under this name, for every client. Choose Uncategorised to ignore the "
            "name and go by the text. Transfer means between their own accounts, unless the text says otherwise.",
            className="muted",
        ),
        select("correction-label", "New category", choices, None, searchable=True),
    ]


@callback(
    May.CORRECT,
    Output("correction-effect", "children"),
    Output("correction-buttons", "hidden"),
    *(Input(*field, allow_optional=True) for field in _FIELDS),
    State("correction-subject", "data"),
    State("scope", "data"),
    running=[(Output("correction-effect", "className"), "trying", "")],
)
def preview(label: str | None, name: str | None, into: str | None, *rest: Any) -> tuple[object, bool]:
    if not (label or name or into):
        return None, True
    try:
        view, correction = _correction(label, name, into, *rest)
        effect = preview_correction(view, correction)
    except InputError as error:
        return note(error.plain, kind="error"), True
    return effect_of(view, effect), False


@on_action(
    May.CORRECT,
    "correction-save",
    *(State(*field, allow_optional=True) for field in _FIELDS),
    State("correction-subject", "data"),
    State("scope", "data"),
)
def save_correction(then: str, *form: Any) -> None:
    view, correction = _correction(*form)
    told = sent_to_compliance(make_correction(view, correction))
    close_dialog("correction")
    if then == "analyse":
        start_analysis(view.book.id)
    if told or then != "analyse":
        notify(f"Saved. It applies from the next run.{told}")
    redraw()


def _correction(
    label: str | None,
    name: str | None,
    into: str | None,
    splits: bool | None,
    reach: str | None,
    request: dict,
    scope: Scope,
) -> tuple[RunView, Correction]:
    if "bank_category" in request:
        view = view_of(scope)
        return view, of_bank_category(view, request["bank_category"], label or "")
    client = open_client(scope, request["client"])
    change = Change(label, name, whole_number(into), bool(splits), reach == "book")
    return client.view, of_party(client, request["row"], change)
