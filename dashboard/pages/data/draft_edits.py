"""Apply a person's corrections and answers to a waiting file, and read it again."""

from typing import Any, TypeVar

from dash import ALL, Input, State, ctx, set_props
from pydantic import BaseModel, ValidationError

from dashboard.access.permissions import May, callback, current_viewer, enter_book
from dashboard.components.actions import on_action
from dashboard.context import open_book
from dashboard.jobs.tasks import read_soon
from pipeline.core.errors import InputError
from pipeline.intake import ROLES, ReadOptions
from pipeline.intake.model import EVERY_SHEET
from pipeline.services.opening import get_store
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.drafts import Draft, Drafts
from pipeline.store.records import new_id

# A drop-down cannot hold an empty value. Headers are trimmed, so none is a space.
NO_COLUMN = AUTOMATIC = " "
NEW_CLIENT = " new"  # Nor does an id start with one.
_NOT_A_CHOICE = "That is not one of the choices."
# The earlier answers that a change of each field sets aside.
_FORGETS = {"kind": "columns", "sheet": "columns", "encoding": "columns", "currency": "rates"}
Model = TypeVar("Model", bound=BaseModel)


def field_values(draft: Draft) -> dict[str, str | None]:
    """What each of the card's fields shows now."""
    values = {
        name: getattr(draft.options, name) or AUTOMATIC
        for name in ("date_order", "decimal", "spending_sign", "encoding")
    }
    if outline := draft.outline:
        is_joined = draft.reading and outline.sheets and not draft.reading.outline.sheet
        values |= {"kind": outline.kind, "sheet": EVERY_SHEET if is_joined else outline.sheet}
        values |= {f"columns.{role}": outline.columns.get(role, NO_COLUMN) for role in ROLES[outline.kind]}
    return values | {
        "client_id": NEW_CLIENT if draft.is_for_new_client else draft.client_id or AUTOMATIC,
        "currency": draft.question.currency if draft.question else None,
    }


def files_changed() -> None:
    set_props("files-changed", {"data": new_id()})


@callback(May.UPLOAD, Input({"draft": ALL, "field": ALL}, "value"), prevent_initial_call=True)
def correct(_: list) -> None:
    # Dash also calls this when the cards are drawn. A person changes one field at a time.
    if len(ctx.triggered) == 1 and ctx.triggered_id:
        draft = own_draft(ctx.triggered_id["draft"])
        field, value = ctx.triggered_id["field"], ctx.triggered[0]["value"]
        if value is not None and value != field_values(draft).get(field):
            _set(draft, field, value)


@on_action(
    May.UPLOAD,
    "draft-action",
    State({"draft": ALL, "answer": ALL}, "value"),
    State({"draft": ALL, "answer": ALL}, "id"),
)
def act(request: dict, answers: list, answer_ids: list[dict]) -> None:
    draft = own_draft(request["draft"])
    pairs = zip(answer_ids, answers, strict=True)
    given = {field["answer"]: answer for field, answer in pairs if field["draft"] == draft.id}
    if request.get("remove"):
        Drafts(get_store()).discard(draft.id)
        files_changed()
    elif "rates_in" in request:
        _read_again(
            draft,
            {"currency": request["rates_in"], "rates": draft.options.rates | given},
            "Give a rate above 0 for each currency.",
        )
    elif "texts" in request:
        kinds = {text: given[n] for n, text in enumerate(request["texts"]) if given.get(n)}
        if not kinds:
            raise InputError("Choose a kind of activity.")
        _read_again(draft, {"activities": draft.options.activities | kinds})
    elif request.get("typed") == "account":
        _set(draft, "account", given.get("account") or "")
    elif "typed" in request:
        _read_again(draft, {request["typed"]: given.get(request["typed"]) or ""}, "Give a whole date.")
    else:
        _set(draft, request["field"], request["value"])


def own_draft(draft_id: str) -> Draft:
    draft = Drafts(get_store()).get(draft_id)
    if draft is None or draft.actor != current_viewer().name:
        raise InputError("That file is no longer waiting to be added.")
    enter_book(open_book(draft.book_id) if draft.book_id else None)
    return draft


def _set(draft: Draft, field: str, value: str) -> None:
    if field == "client_id":
        client_id = None if value in (NEW_CLIENT, AUTOMATIC) else value
        kept = Choices(account=draft.choices.account, accounts_of=draft.choices.accounts_of)
        _reset(draft, client_id=client_id, is_for_new_client=value == NEW_CLIENT, choices=kept)
    elif field == "accept_unproved":
        options = draft.options.model_copy(update={field: bool(value)})
        Drafts(get_store()).save(draft.model_copy(update={"options": options}))
        files_changed()
    elif field in Choices.model_fields:
        _reset(draft, choices=_checked(Choices, draft.choices.model_dump() | {field: value}))
    elif role := field.partition("columns.")[2]:
        # A column has one role, so the choice takes it from any that it was given before.
        others = {other: header for other, header in draft.options.columns.items() if header != value}
        _read_again(draft, {"columns": others | {role: value.strip()}})
    else:
        forgotten: dict[str, Any] = {_FORGETS[field]: {}} if field in _FORGETS else {}
        _read_again(draft, {field: None if value == AUTOMATIC else value, **forgotten})


def _read_again(draft: Draft, changes: dict[str, Any], refusal: str = _NOT_A_CHOICE) -> None:
    """A go-ahead, and answers about joining the book, were for the reading that is now set aside."""
    options = _checked(
        ReadOptions, draft.options.model_dump() | changes | {"accept_unproved": False}, refusal
    )
    _reset(draft, options=options, choices=Choices())


def _reset(draft: Draft, **changes: object) -> None:
    read_soon(Drafts(get_store()).reset(draft, **changes))
    files_changed()


def _checked(model: type[Model], values: dict[str, Any], refusal: str = _NOT_A_CHOICE) -> Model:
    try:
        return model(**values)
    except ValidationError:
        raise InputError(refusal) from None
