"""Buttons that ask the server to do something, and the callbacks that answer them."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import dash
from dash import Input, Output, State, dcc, html, no_update

from dashboard.access.permissions import May, needs


def attributes(**values: object) -> dict[str, Any]:
    """HTML attributes with hyphens in their names: aria_label becomes aria-label."""
    return {name.replace("_", "-"): value for name, value in values.items()}


def action(
    children: Any,
    store: str,
    value: object = True,
    kind: str = "button",
    confirm: str | None = None,
    **props: Any,
) -> html.Button:
    """A button that puts `value` in a Store (see actions.js), so that one callback serves a whole list."""
    data = attributes(data_store=store, data_value=json.dumps(value), data_confirm=confirm)
    return html.Button(children, className=kind, type="button", **data, **props)


def action_store(id: str) -> dcc.Store:
    # Without an explicit None, a Store that is drawn again restores its last value, and so acts twice.
    return dcc.Store(id=id, data=None)


def on_action(permission: May, store: str, *states: State) -> Callable[[Callable[..., None]], None]:
    """Call the function with the pressed button's value and `states`, and never merely because a page was drawn."""

    def register(act: Callable[..., None]) -> None:
        checked = needs(permission)(act)

        # Dash can call this when the Store is drawn, for someone who was never offered the button.
        @wraps(checked)
        def answer(value: object, *rest: object) -> object:
            if value is not None:
                checked(value, *rest)
            return no_update

        # The output is never set. It makes those calls rarer.
        dash.callback(
            Output(store, "clear_data"),
            Input(store, "data"),
            *states,
            running=[(Output("main", "className"), "busy", "")],
            prevent_initial_call=True,
        )(answer)

    return register
