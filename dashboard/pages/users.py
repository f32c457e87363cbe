"""Users: who may sign in, and as what."""

import dash_mantine_components as dmc
from dash import State, html

from dashboard.access.passwords import SHORTEST, hash_password
from dashboard.access.permissions import May, current_viewer
from dashboard.components.actions import action, on_action
from dashboard.components.controls import badge, close_dialog, dialog, open_dialog, select
from dashboard.components.effects import errors_beside, redraw
from dashboard.components.layout import card, heading
from dashboard.components.managers import CHOSEN_MANAGER, chosen_manager, manager_fields
from dashboard.components.states import Query, page
from dashboard.components.tables import Column, table
from dashboard.settings import Settings
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.services.admin.sign_ins import is_locked_out
from pipeline.services.admin.users import add_user, change_user, list_users, login_of
from pipeline.services.opening import get_store
from pipeline.store.kinds import Role
from pipeline.store.records import User
from pipeline.views.managers import clients_of, known_managers

ROLES = {
    Role.MANAGER: "Manager: their own clients only",
    Role.COMPLIANCE: "Compliance: sees all, rewrites nothing",
    Role.ADMIN: "Admin: users, policy and erasure",
}
COLUMNS: list[Column | str] = [
    "Name",
    "Role",
    "Clients",
    "Digest goes to",
    "Signs in by",
    Column("Action", True),
]
FIELDS = ("name", "role", "email", "password")


@page(May.ADMINISTER)
def layout(_: Query) -> object:
    users, known = list_users(get_store()), known_managers(get_store())
    rows = [
        [
            user.name,
            user.role.title(),
            _clients(user, known),
            user.email or "No email address",
            _signs_in_by(user),
            action("Edit", "user-open", {"login": user.login}, "button small"),
        ]
        for user in users
    ]
    advice = "Anyone at this computer can open ClientLens. Add an admin, and everyone must then sign in."
    return html.Div(
        [
            heading(
                formats.count(len(users), "user") if users else "No users yet",
                "Editing a user signs them out everywhere." if users else advice,
                action("Add a user", "user-open", {"login": None}, "button primary"),
            ),
            card(None, table(COLUMNS, rows, "Users"), kind="stacking") if users else None,
            dialog("user", "User"),
        ],
        className="stack",
    )


def _clients(user: User, known: dict[str, int]) -> object:
    if user.role != Role.MANAGER:
        return "All"
    if count := clients_of(known, user.manager):
        return f"{formats.count(count, 'client')}, as {user.manager}"
    return html.Span([badge("No clients"), f" No book names “{user.manager}” as a manager"])


def _signs_in_by(user: User) -> str:
    if user.disabled:
        return "Disabled"
    if not user.password_hash:
        return "Single sign-on"
    if is_locked_out(get_store(), user):
        return "Locked out: a new password lifts it"
    return "Their own password" if user.chose_password else "A password that they must change"


@on_action(May.ADMINISTER, "user-open")
def open_user(request: dict) -> None:
    users = list_users(get_store())
    user = next((user for user in users if user.login == request["login"]), None)
    blank = None
    if user:
        blank = "keep the present one"
    elif Settings().clientlens_oidc_issuer:
        blank = "use single sign-on"
    buttons = [action("Save", "user-save", request, "button primary")]
    if user:
        label = "Enable" if user.disabled else "Disable"
        buttons.append(action(label, "user-save", request | {"disabled": not user.disabled}, "button danger"))
    form = [
        dmc.TextInput(id="user-name", label="Name", value=user.name if user else "", disabled=bool(user)),
        select("user-role", "Role", ROLES, user.role if user else Role.MANAGER if users else Role.ADMIN),
        manager_fields(
            known_managers(get_store()),
            "Whose clients they see",
            "For a manager. If blank, their own name.",
            user.manager if user and user.role == Role.MANAGER else "",
        ),
        dmc.TextInput(
            id="user-email",
            label="Email address",
            description="For their morning digest of what is new. If blank, they get none.",
            value=(user and user.email) or "",
        ),
        dmc.TextInput(
            id="user-password",
            label="Password",
            description=f"At least {SHORTEST} characters. They must change it when they first use it."
            + (f" Leave it blank to {blank}." if blank else ""),
            value="",
            inputProps={"type": "password", "autoComplete": "new-password"},
        ),
        html.Div(buttons, className="toolbar"),
    ]
    open_dialog("user", form)


@on_action(
    May.ADMINISTER, "user-save", *(State(f"user-{field}", "value") for field in FIELDS), *CHOSEN_MANAGER
)
@errors_beside(name="user-name", role="user-role", email="user-email", password="user-password")
def save_user(
    request: dict, name: str, role: str, email: str, password: str, picked: str | None, typed: str | None
) -> None:
    store, viewer, manager = get_store(), current_viewer(), chosen_manager(picked, typed)
    is_needed_admin = viewer.role is None or request["login"] == login_of(viewer.name)
    if is_needed_admin and (role != Role.ADMIN or request.get("disabled")):
        raise InputError(
            "That would leave you unable to manage users. This account must be an admin.", field="role"
        )
    if request["login"] is None:
        by_provider = not password and Settings().clientlens_oidc_issuer
        hashed = None if by_provider else hash_password(password)
        add_user(store, name, Role(role), hashed, manager, viewer.name, email)
    else:
        changes: dict[str, object] = {"role": Role(role), "manager": " ".join(manager.split()) or name}
        changes["email"] = email
        changes |= {"password_hash": hash_password(password)} if password else {}
        changes |= {"disabled": bool(request["disabled"])} if "disabled" in request else {}
        change_user(store, request["login"], viewer.name, **changes)
    close_dialog("user")
    redraw()
