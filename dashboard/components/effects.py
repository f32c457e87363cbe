"""What a callback can ask of the browser, besides its outputs."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from dash import set_props
from flask import g, request

from pipeline.core.errors import InputError
from pipeline.store.records import new_id


def notify(message: str, is_error: bool = False) -> None:
    """Show a message in the corner."""
    toast = {
        "action": "show",
        "id": new_id(),
        "message": message,
        "color": "red" if is_error else "navy",
        "autoClose": 15_000 if is_error else 6000,
        "closeButtonProps": {"aria-label": "Close"},
    }
    set_props("toasts", {"sendNotifications": [toast]})


@contextmanager
def errors_beside(**inputs: str | dict) -> Iterator[None]:
    """End the block or callback at an error in one of these fields, and show it under the input with that id."""
    shown = {}
    try:
        yield
    except InputError as error:
        if error.field not in inputs:
            raise
        shown = {error.field: error.plain}
    for field, id in inputs.items():
        set_props(id, {"error": shown.get(field)})


def go_to(href: str | None) -> None:
    """Open another page, or with None draw the current one again."""
    g.led_to = href
    set_props("navigation", {"data": {"href": href, "once": new_id()}})


def redraw() -> None:
    """Draw the current page again."""
    go_to(None)


def redraw_unless_typing() -> None:
    """For a change that the reader did not just ask for, which must not cost them what they have typed."""
    set_props("navigation", {"data": {"href": None, "once": new_id(), "unlessTyping": True}})


def keep_in_link(**parameters: object) -> None:
    """Put the page's state in its address, so that it can be shared or reloaded.

    A search can be a client's name, which the browser's history would keep. So it is left out, with its page.
    """
    if "search" in parameters:
        parameters |= {"search": None} | ({"page": None} if parameters["search"] else {})
    set_props(
        "link-state", {"data": {"path": urlsplit(request.referrer or "").path, "parameters": parameters}}
    )
