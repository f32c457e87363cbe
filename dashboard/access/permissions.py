"""Who may do what. Which clients they may do it to is decided by their RunView.

In presenter mode the answer also depends on the book. So a request passes `require`, which notes whether it writes,
and then `enter_book`, when it opens its book. Until then `may` takes the book to be real.
"""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

import dash
from flask import g

from pipeline.core.errors import InputError
from pipeline.store.kinds import Role
from pipeline.store.records import Book
from pipeline.views.viewer import Viewer

Function = TypeVar("Function", bound=Callable[..., Any])


class May(Enum):
    READ = "see this"
    NOTE = "add notes or work on cases"
    UPLOAD = "add files or start an analysis"
    DECIDE = "record decisions"
    CORRECT = "correct a client’s parties"
    OVERSEE = "use the compliance tools"
    REPORT = "open the board’s report"
    HOLD = "place or lift a legal hold"
    ADMINISTER = "change settings, users or a whole book"


_GRANTS = {
    Role.MANAGER: {May.READ, May.NOTE, May.UPLOAD, May.DECIDE, May.CORRECT},
    Role.COMPLIANCE: {May.READ, May.NOTE, May.OVERSEE, May.REPORT, May.HOLD},
    # Whoever can erase a client must not also be able to lift the hold that prevents it.
    Role.ADMIN: set(May) - {May.HOLD},
}
# What presenter mode allows on the demo. On a real book it allows only reading.
_ON_THE_DEMO = {May.READ, May.NOTE, May.UPLOAD, May.DECIDE, May.REPORT}
NOT_WHILE_PRESENTING = "This is closed in presenter mode. Stop presenting, at the top right, to use it."


class Forbidden(InputError):
    pass


def current_viewer() -> Viewer:
    """Set by the guard. A request that it did not identify fails here."""
    return g.viewer


def may(permission: May) -> bool:
    """Whether to offer it on the page that is being drawn."""
    is_masked = current_viewer().presenting and not g.get("is_on_demo")
    return _is_granted(permission) and (permission == May.READ or not is_masked)


def require(permission: May) -> None:
    if current_viewer().presenting and permission not in _ON_THE_DEMO:
        raise Forbidden(NOT_WHILE_PRESENTING)
    if not _is_granted(permission):
        raise Forbidden(f"Your role does not allow you to {permission.value}.")
    g.is_write = g.get("is_write") or permission != May.READ


def enter_book(book: Book | None) -> None:
    """A request names its book, or None for a new one. Presenter mode changes nothing but the demo."""
    g.is_on_demo = book is not None and book.simulated
    if current_viewer().presenting and g.get("is_write") and not g.is_on_demo:
        raise Forbidden(NOT_WHILE_PRESENTING)


def _is_granted(permission: May) -> bool:
    viewer = current_viewer()
    by_role = viewer.role is None or permission in _GRANTS[viewer.role]
    return by_role and (permission in _ON_THE_DEMO or not viewer.presenting)


def needs(permission: May) -> Callable[[Function], Function]:
    """Check before every call. A test fails for any route, page or callback without this mark."""

    def guard(function: Any) -> Any:
        @wraps(function)
        def checked(*arguments: Any, **named: Any) -> Any:
            require(permission)
            return function(*arguments, **named)

        checked.__dict__["needs"] = permission
        return checked

    return guard


def callback(permission: May, *dependencies: Any, **options: Any) -> Callable[[Callable], Callable]:
    """Dash's own `callback`, behind a permission."""
    return lambda function: dash.callback(*dependencies, **options)(needs(permission)(function))
