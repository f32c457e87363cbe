"""Who may do what. Which clients they may do it to is decided by their RunView."""

import getpass
from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

import dash
from flask import g

from pipeline.errors import InputError
from pipeline.store.users import Role
from pipeline.store.view import Viewer

Function = TypeVar("Function", bound=Callable[..., Any])


class May(Enum):
    READ = "see this"
    NOTE = "add notes or review concerns"
    UPLOAD = "add files or start an analysis"
    DECIDE = "record decisions"
    OVERSEE = "use the compliance tools"
    HOLD = "place or lift a legal hold"
    ADMINISTER = "change settings, users or a whole book"


_GRANTS = {
    Role.MANAGER: {May.READ, May.NOTE, May.UPLOAD, May.DECIDE},
    Role.COMPLIANCE: {May.READ, May.NOTE, May.OVERSEE, May.HOLD},
    # Whoever can erase a client must not also be able to lift the hold that prevents it.
    Role.ADMIN: set(May) - {May.HOLD},
}


class Forbidden(InputError):
    pass


def current_viewer() -> Viewer:
    """Set by the guard. A request that it did not identify fails here."""
    return g.viewer


def machine_owner() -> Viewer:
    return Viewer(getpass.getuser())


def may(permission: May) -> bool:
    role = current_viewer().role
    return role is None or permission in _GRANTS[role]


def require(permission: May) -> None:
    if not may(permission):
        raise Forbidden(f"Your role does not allow you to {permission.value}.")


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
